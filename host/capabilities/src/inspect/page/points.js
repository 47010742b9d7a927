// Which element is drawn at a point, also outside the viewport.
import { DOM } from '#engine/element/dom.js';
import { hitAt, isFrameElement } from '#engine/element/hit.js';
import { allElements, flatContains } from '#engine/element/registry.js';
import { clippersOf, intersection, sizeOf, windowOf } from './clipping.js';
import { nodeOf } from './node.js';

/** @typedef {import('#engine/document/position.js').Point} Point */
/** @typedef {import('#engine/element/area.js').Area} Area */

/** An outline, a shadow or an accent is drawn a little outside its box. */
const SPILL = 3;

/**
 * @param {Area} area
 * @param {Point} point
 * @param {number} margin
 */
const holds = ({ left, top, right, bottom }, { x, y }, margin) => x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;

/**
 * @param {Point[]} given
 * @param {boolean} areOfPage Whether they are measured from the corner of the page, and not of the viewport.
 * @param {number} limit
 */
export function elementsAt(given, areOfPage, limit) {
  const points = given.map(({ x, y }) => (areOfPage ? { x: x - scrollX, y: y - scrollY } : { x, y }));
  const boxes = boxesNear(points);
  /** @type {Map<Element, number[]>} */
  const found = new Map();
  for (const [index, point] of points.entries()) {
    // A hit test knows what is in front, and passes by what takes no pointer.
    const hit = frontAt(point);
    const smallest = (/** @type {number} */ margin) => boxes.find(({ element, area }) => holds(area, point, margin) && (!hit || flatContains(hit, element)))?.element;
    const inner = smallest(0) ?? hit;
    const element = (inner && DOM.children(inner).length === 0 ? inner : smallest(SPILL)) ?? inner ?? DOM.top(document);
    if (element) found.set(element, [...(found.get(element) ?? []), index]);
  }
  const most = [...found].sort(([, a], [, b]) => b.length - a.length).slice(0, limit);
  return most.map(([element, indexes]) => ({
    node: nodeOf(element),
    points: indexes,
    inFrame: isFrameElement(element) && element instanceof HTMLElement ? indexes.map((index) => intoFrame(element, points[index])) : [],
  }));
}

/** @param {Point} point A hit test takes in a whole pixel, so at an edge it finds a neighbour. */
function frontAt(point) {
  const hit = hitAt(point.x, point.y);
  return hit && !holds(DOM.box(hit), point, 0) && holds(DOM.box(hit), point, 1) ? null : hit;
}

/**
 * @param {Point[]} points
 * @returns {{ element: Element, area: Area }[]} What each visible element shows, smallest first.
 */
function boxesNear(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const near = { left: Math.min(...xs) - SPILL, top: Math.min(...ys) - SPILL, right: Math.max(...xs) + SPILL, bottom: Math.max(...ys) + SPILL };
  const boxes = allElements(document).flatMap((element) => {
    const box = DOM.box(element);
    if (sizeOf(intersection(box, near)) === 0 || !DOM.rendered(element, { opacityProperty: true, visibilityProperty: true })) return [];
    return { element, area: clippersOf(element).clippers.map(windowOf).reduce(intersection, box) };
  });
  // Of two that are alike, the later is the inner one.
  return boxes.filter(({ area }) => sizeOf(area) > 0).reverse().sort((a, b) => sizeOf(a.area) - sizeOf(b.area));
}

/**
 * @param {HTMLElement} owner
 * @param {Point} point
 * @returns {Point} In the viewport of the frame that it holds.
 */
function intoFrame(owner, { x, y }) {
  const [box, { paddingLeft, paddingTop }] = [DOM.box(owner), getComputedStyle(owner)];
  return {
    x: ((x - box.x) * owner.offsetWidth) / box.width - owner.clientLeft - parseFloat(paddingLeft) || 0,
    y: ((y - box.y) * owner.offsetHeight) / box.height - owner.clientTop - parseFloat(paddingTop) || 0,
  };
}
