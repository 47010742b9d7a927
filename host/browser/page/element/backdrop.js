// What may be painted behind a text, other than the background colours of its ancestors.
import { MAX_UNSEEN_OPACITY, blend, colourOf, coloursIn, standsOut } from './colour.js';
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { flatChildren, flatContains, parentOf } from './registry.js';

/** @typedef {import('./colour.js').Colour} Colour */

const PICTURE_TAGS = new Set('img video canvas iframe object embed image use'.split(' '));
/** @type {Colour} */
const WHITE = [255, 255, 255, 1];

/**
 * Whether a text that is lost on its ancestors' background shows all the same.
 * @param {Element} element The text's parent.
 * @param {DOMRect} box The text's.
 * @param {(colour: Colour | null) => boolean} showsOn Null stands for an image.
 */
export function hasBackdrop(element, box, showsOn) {
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  let base = element;
  let isOutside = false;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    base = at;
    const { colours, opaque } = memoized(decorationsOf, at);
    if (colours.some(showsOn)) return true;
    if (!opaque) continue;
    // Whatever lies outside an opaque box is behind that too, unless the text hangs out of it.
    if (hangsOutOf(at, x, y)) isOutside = true;
    else if (isOutside && fillOf(getComputedStyle(at)).some(showsOn)) return true;
    else break;
  }
  if (isOutside && !memoized(decorationsOf, base).opaque && showsOn(WHITE)) return true;
  // Geometry, and not a hit test, which would miss all that is out of view or takes no pointer input.
  const margin = innerHeight;
  const pending = [base];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    for (const { child, left, top, right, bottom } of memoized(childBoxes, parent)) {
      // What is positioned may lie outside its parent, but seldom far.
      if (bottom === top || (y >= top - margin && y <= bottom + margin)) pending.push(child);
      if (y < top || y > bottom || x < left || x > right) continue;
      if (memoized(paintOf, child).some(showsOn) && !flatContains(child, element)) return true;
    }
  }
  return false;
}

/**
 * As the value of a slider does, above its thumb. The background of `body` fills the window.
 * @param {Element} element
 * @param {number} x
 * @param {number} y
 */
function hangsOutOf(element, x, y) {
  const { left, top, right, bottom } = DOM.box(element);
  const isWithin = x >= left && x <= right && y >= top && y <= bottom;
  return !isWithin && !DOM.matches(element, 'html, body') && getComputedStyle(element).overflow === 'visible';
}

/**
 * @param {Element} element
 * @returns {{ colours: (Colour | null)[], opaque: boolean }} What it paints besides its background.
 */
function decorationsOf(element) {
  const style = getComputedStyle(element);
  /** @type {(Colour | null)[]} */
  const colours = style.boxShadow.includes('inset') ? coloursIn(style.boxShadow) : [];
  if (style.mixBlendMode !== 'normal' || style.backdropFilter !== 'none' || style.borderImageSource !== 'none') colours.push(null);
  if (style.filter.includes('invert') && colourOf(style.backgroundColor)[3] < 1) colours.push(null);
  for (const pseudo of ['::before', '::after']) {
    const layer = getComputedStyle(element, pseudo);
    if (layer.content !== 'none' && layer.display !== 'none' && layer.position !== 'static') colours.push(...fillOf(layer));
  }
  return { colours, opaque: colourOf(style.backgroundColor)[3] === 1 };
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {(Colour | null)[]} Its background, if it has one.
 */
function fillOf(style) {
  if (Number(style.opacity) <= MAX_UNSEEN_OPACITY) return [];
  if (style.backgroundImage !== 'none') return [null];
  const colour = colourOf(style.backgroundColor);
  return colour[3] > MAX_UNSEEN_OPACITY ? [colour] : [];
}

/** @param {Element} parent */
function childBoxes(parent) {
  return flatChildren(parent).flatMap((child) => {
    if (!(child instanceof Element)) return [];
    const { left, top, right, bottom } = DOM.box(child);
    return bottom === top && !DOM.rendered(child) && getComputedStyle(child).display !== 'contents' ? [] : { child, left, top, right, bottom };
  });
}

/**
 * @param {Element} element
 * @returns {(Colour | null)[]}
 */
function paintOf(element) {
  if (!DOM.rendered(element, { opacityProperty: true, visibilityProperty: true })) return [];
  if (PICTURE_TAGS.has(DOM.tag(element))) return [null];
  if (element instanceof SVGGeometryElement) {
    const { fill } = getComputedStyle(element);
    return fill.startsWith('url') ? [null] : coloursIn(fill);
  }
  return fillOf(getComputedStyle(element));
}

/**
 * @param {Colour[]} inks
 * @param {Colour | null} background
 * @param {number} opacity
 * @returns {(colour: Colour | null) => boolean} Whether any of them shows on a colour laid over the background.
 */
export function showsOnLayer(inks, background, opacity) {
  return (colour) => inks.some((ink) => standsOut(ink, colour && blend(colour, background), opacity));
}
