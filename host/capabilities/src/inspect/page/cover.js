// What lies over an element. Only a hit test knows the order in which boxes are painted.
import { ignoreNextScroll } from '#engine/document/changes.js';
import { DOM } from '#engine/element/dom.js';
import { hitAt } from '#engine/element/hit.js';
import { allElements, flatContains } from '#engine/element/registry.js';
import { isShutOff, topModalDialog } from '#engine/element/visibility.js';
import { clippersOf, intersection, scroller, sizeOf, viewport, windowOf } from './clipping.js';
import { chainOf, hindrance } from './node.js';

/** @typedef {import('#engine/element/area.js').Area} Area */
/** @typedef {import('./node.js').Hindrance} Hindrance */

/** So many points are tested across a box, and down it. */
const GRID = 9;
const MAX_COVERS = 3;
const STACKING = ['position', 'z-index', 'transform', 'margin-top', 'margin-left'];

/**
 * @param {Element} element
 * @returns {Hindrance[]} What makes a hit test pass it by.
 */
export function untouchable(element) {
  const chain = chainOf(element);
  if (isShutOff(element)) {
    const inert = chain.find((at) => DOM.has(at, 'inert'));
    return [inert ? hindrance('inert', inert) : hindrance('behind-modal', topModalDialog(document))];
  }
  const end = chain.findIndex((at) => getComputedStyle(at).pointerEvents !== 'none');
  return end === 0 ? [] : [hindrance('no-pointer', chain[(end < 0 ? chain.length : end) - 1], ['pointer-events'])];
}

/**
 * @param {Element} element
 * @param {Area} shown The part of it to test.
 * @returns {Hindrance[]}
 */
export function coveredBy(element, shown) {
  const inView = intersection(shown, viewport());
  return sizeOf(inView) > 0 ? probe(element, inView, false) : [];
}

/**
 * A hit test reaches only the viewport. So if another box overlaps the element, it is scrolled to
 * and back within one task, and no frame is drawn in between.
 * @param {Element} element
 * @returns {Hindrance[]}
 */
export function coveredOutOfView(element) {
  const box = DOM.box(element);
  const overlaps = (/** @type {Element} */ other) => {
    const { left, top, right, bottom } = intersection(box, DOM.box(other));
    return right - left > 1 && bottom - top > 1 && !flatContains(other, element) && !flatContains(element, other) && DOM.rendered(other) && !followsScroll(other, element);
  };
  if (!allElements(document).some(overlaps)) return [];
  const { clippers } = clippersOf(element);
  const scrollers = [...clippers.filter((at) => /auto|scroll/.test(getComputedStyle(at).overflow)), scroller()];
  const places = scrollers.map((at) => ({ left: DOM.metric(at, 'scrollLeft'), top: DOM.metric(at, 'scrollTop') }));
  const scroll = (/** @type {string} */ how, /** @type {Element} */ at, /** @type {ScrollToOptions} */ place) =>
    Reflect.apply(Reflect.get(Element.prototype, how), at, [{ ...place, behavior: 'instant' }]);
  ignoreNextScroll();
  try {
    for (const at of scrollers) {
      const [now, area] = [DOM.box(element), clippers.includes(at) ? windowOf(at) : viewport()];
      scroll('scrollBy', at, { left: (now.left + now.right - area.left - area.right) / 2, top: (now.top + now.bottom - area.top - area.bottom) / 2 });
    }
    const shown = clippers.map(windowOf).reduce(intersection, intersection(DOM.box(element), viewport()));
    return sizeOf(shown) > 0 ? probe(element, shown, true) : [];
  } finally {
    scrollers.forEach((at, index) => scroll('scrollTo', at, places[index]));
  }
}

/**
 * @param {Element} other
 * @param {Element} element
 */
function followsScroll(other, element) {
  return chainOf(other).some((at) => /fixed|sticky/.test(getComputedStyle(at).position) && !flatContains(at, element));
}

/**
 * @param {Element} element
 * @param {Area} box
 * @param {boolean} isScrolled Whether a bar that stays in place is over it only by chance.
 * @returns {Hindrance[]}
 */
function probe(element, box, isScrolled) {
  // A hit test takes in a whole pixel, so at the edge it finds a neighbour.
  const area = { left: box.left, top: box.top, right: Math.max(box.left, box.right - 1), bottom: Math.max(box.top, box.bottom - 1) };
  const root = DOM.root(element);
  const { elementsFromPoint } = root instanceof Document ? Document.prototype : root;
  /** @type {Map<Element, { points: number, isDrawn: boolean }>} */
  const covers = new Map();
  let reached = 0;
  for (let index = 0; index < GRID * GRID; index++) {
    const x = area.left + ((area.right - area.left) * ((index % GRID) + 0.5)) / GRID;
    const y = area.top + ((area.bottom - area.top) * (Math.floor(index / GRID) + 0.5)) / GRID;
    const top = hitAt(x, y);
    const isOnTop = flatContains(element, top);
    // A round corner, or the gap beside a wrapped line, is no part of it.
    if (!top || !(isOnTop || elementsFromPoint.call(root, x, y).some((under) => flatContains(element, under)))) continue;
    reached++;
    if (isOnTop || (isScrolled && followsScroll(top, element))) continue;
    const own = chainOf(top).filter((at) => !flatContains(at, element));
    const placed = own.filter((at) => getComputedStyle(at).position !== 'static');
    const lifted = placed.findLast((at) => getComputedStyle(at).zIndex !== 'auto') ?? placed.findLast((at) => getComputedStyle(at).position !== 'relative');
    const cover = lifted ?? placed[0] ?? own.at(-1) ?? top;
    const known = covers.get(cover) ?? { points: 0, isDrawn: false };
    covers.set(cover, { points: known.points + 1, isDrawn: known.isDrawn || own.length === 0 || isDrawn(own) });
  }
  const largest = [...covers].sort(([, a], [, b]) => b.points - a.points).slice(0, MAX_COVERS);
  const causes = largest.map(([cover, { points, isDrawn }]) => hindrance(isDrawn ? 'covered' : 'overlaid', cover, STACKING, points / reached));
  const shaped = reached < GRID * GRID && untouchable(element).length === 0 && chainOf(element).find((at) => getComputedStyle(at).clipPath !== 'none');
  return shaped ? [hindrance('clipped', shaped, ['clip-path'], 1 - reached / (GRID * GRID)), ...causes] : causes;
}

/** @param {Element[]} elements One that was hit, and its ancestors. */
function isDrawn(elements) {
  if (elements.some((at) => getComputedStyle(at).opacity === '0')) return false;
  const [hit] = elements;
  if (!(hit instanceof HTMLElement) || DOM.matches(hit, 'img, video, canvas, iframe, input, textarea, select') || DOM.text(hit).trim() !== '') return true;
  return elements.some((at) =>
    [null, '::before', '::after'].some((pseudo) => {
      const { backgroundColor, backgroundImage, backdropFilter } = getComputedStyle(at, pseudo);
      return !/^rgba\(.*, 0\)$/.test(backgroundColor) || backgroundImage !== 'none' || backdropFilter !== 'none';
    }),
  );
}
