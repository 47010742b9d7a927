// An element's box and attributes, and what keeps it from being seen.
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { shownAttributes } from '../../page_source/page/conceal.js';
import { clippedBy, cutsContent, intersection, sizeOf, viewport } from './clipping.js';
import { coveredBy, coveredOutOfView, untouchable } from './cover.js';
import { hiddenBy } from './hidden.js';
import { hindrance, nodeOf } from './node.js';

/** @typedef {import('#engine/element/area.js').Area} Area */

const MAX_ATTRIBUTES = 100;

/** @param {number} id */
export function examine(id) {
  const element = required(id);
  const [style, box] = [getComputedStyle(element), DOM.box(element)];
  const sides = (/** @type {string} */ name) => ['top', 'right', 'bottom', 'left'].map((side) => parseFloat(style.getPropertyValue(name.replace('*', side))) || 0);
  const sight = sightOf(element, box, true);
  return {
    node: nodeOf(element),
    bounds: DOM.rendered(element) ? [box.x, box.y, box.width, box.height] : null,
    margin: sides('margin-*'),
    border: sides('border-*-width'),
    padding: sides('padding-*'),
    attributes: shownAttributes(element).slice(0, MAX_ATTRIBUTES),
    sight,
  };
}

/**
 * @param {number} id The element that holds a frame.
 * @param {Area | null} part Where something in that frame shows, in this one's viewport.
 */
export function examineFrame(id, part) {
  return sightOf(required(id), part, false);
}

/**
 * @param {Element} element
 * @param {Area | null} box
 * @param {boolean} isWhole Whether that is its own box.
 * @returns {{ hindrances: import('./node.js').Hindrance[], shown: Area | null }} `shown` is the part that is in the viewport.
 */
function sightOf(element, box, isWhole) {
  const hidden = hiddenBy(element);
  if (hidden.length > 0 || !box || sizeOf(box) === 0) return { hindrances: hidden, shown: null };
  const { causes, shown } = clippedBy(element, box);
  const inView = intersection(shown, viewport());
  const isInView = sizeOf(inView) > 0;
  const isInReach = causes.every(({ kind, amount }) => kind !== 'off-page' && !(kind === 'clipped' && amount > 0.999));
  const covers = isInView ? coveredBy(element, shown) : isWhole && isInReach ? coveredOutOfView(element) : [];
  const hindrances = [...covers, ...causes, ...(isWhole ? cutsContent(element) : []), ...untouchable(element)];
  if (isWhole && hindrances.every(({ kind }) => kind === 'out-of-view') && describe(element).attributes.some(([fact, value]) => fact === 'unseen' && value === '')) {
    hindrances.push(hindrance('unseen', element, ['color', 'background-color', 'opacity', 'font-size', 'text-indent', 'width', 'height']));
  }
  return { hindrances, shown: isInView ? inView : null };
}
