// Whether a test could find a text or an element again, with only the DOM and its open shadow roots.
import { internalsOf } from '#engine/element/aria.js';
import { DOM, TEXT_NODE } from '#engine/element/dom.js';
import { flatClosest } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { isVisible } from '#engine/element/visibility.js';

/** Bits of a row's flags. `nodes.rs` has the same. */
export const TRAIT = {
  /** A text is all that some element holds. An element is named by its one text node. */
  whole: 4,
  /** Some of its spaces come from the layout. */
  spaced: 8,
  /** It keeps changing by itself. */
  ticking: 16,
  /** It is in a shadow tree or a drawing, so the elements around it in the tree may not hold it in the DOM. */
  foreign: 32,
  /** A text can be found by its words, and an element by its role. */
  findable: 64,
};

/** Stands for text that the DOM holds and the page does not show. */
export const GAP = '…';

/** Playwright gives these another role, or none. */
const ODD_ROLES = 'summary, iframe, canvas, audio, video, [contenteditable]:not([role]), input:is([type=file], [type=color])';

/** @param {Node} node */
export function isInClosedRoot(node) {
  for (let root = DOM.root(node); root instanceof ShadowRoot; root = DOM.root(root.host)) {
    // Reading `mode` of one of the browser's own roots crashes the tab.
    if (DOM.openShadow(root.host) !== root) return true;
  }
  return false;
}

/**
 * @param {import('./visit.js').Visit} visit
 * @param {import('./draft.js').Draft} draft Complete with its children.
 */
export function elementTraits(visit, { role, name, children }) {
  const { element, tag, foreign, marked } = visit;
  const isOdd =
    visit.underAriaHidden || tag === 'summary' || (foreign && isInClosedRoot(element)) ||
    (marked && (DOM.has(element, 'aria-owns') || hasOwnRole(element))) ||
    // The parts of a row with pinned columns were joined.
    (role === 'row' && tag !== 'tr' && children.some((child) => !Node.prototype.contains.call(element, child.element)));
  const only = name !== '' && !visit.holdsUnseen && !visit.shadow ? DOM.first(element) : null;
  const isWhole = only !== null && DOM.type(only) === TEXT_NODE && !DOM.next(only);
  return (isOdd ? 0 : TRAIT.findable) | (isWhole ? TRAIT.whole : 0) | (foreign ? TRAIT.foreign : 0) | (visit.ticks || visit.holdsTicker ? TRAIT.ticking : 0);
}

/** @param {Element} element */
function hasOwnRole(element) {
  return !DOM.has(element, 'role') && Boolean(internalsOf(element));
}

/**
 * @param {Element} element
 * @returns {{ atAll: boolean, byRole: boolean }}
 */
export function findability(element) {
  const atAll = isVisible(element) && !isInClosedRoot(element);
  const hasPlainRole = roleOf(element) !== 'generic' && !DOM.matches(element, ODD_ROLES) && !hasOwnRole(element);
  return { atAll, byRole: atAll && hasPlainRole && !flatClosest(element, '[aria-hidden=true]') };
}
