// The points at which the pointer may reach an element, likeliest first.
import { overlap } from '#engine/document/position.js';
import { DOM } from '#engine/element/dom.js';
import { parentOf } from '#engine/element/registry.js';
import { imageOfArea } from '#engine/element/visibility.js';

/** @typedef {import('#engine/document/position.js').Point} Point */

/** The middle first, then places that a partial cover may leave free. */
const PLACES = [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.15, 0.5], [0.85, 0.5], [0.05, 0.1], [0.95, 0.9]];
const MAX_BOXES = 4;
const MAX_PARTS = 12;
const OUTLINE_POINTS = 31;
const GRID_LINES = 15;

/**
 * @param {Element} element
 * @returns {Point[]} Points on each of its first lines, within the part that is not scrolled or clipped away.
 */
export function usualPoints(element) {
  return shownBoxes(element).slice(0, MAX_BOXES).flatMap(placesIn);
}

/**
 * @param {DOMRect} box
 * @returns {Point[]}
 */
export function placesIn({ x, y, width, height }) {
  return PLACES.map(([across, down]) => ({ x: x + width * across, y: y + height * down }));
}

/**
 * For an element that does not fill its box, such as a stroke, a ring or a clipped shape, or of which little is free.
 * @param {Element} element
 * @returns {Generator<Point>}
 */
export function* otherPoints(element) {
  const shapes = [element, ...DOM.all(element, 'path, line, polyline, polygon, circle, ellipse, rect')];
  for (const shape of shapes.slice(0, MAX_PARTS)) {
    if (shape instanceof SVGGeometryElement && DOM.rendered(shape)) yield* alongOutline(shape);
  }
  const boxes = shownBoxes(element);
  yield* boxes.slice(MAX_BOXES, MAX_PARTS).flatMap(placesIn);
  // A child may lie outside its parent's box.
  for (const part of [...DOM.all(element, '*')].slice(0, MAX_PARTS)) yield* usualPoints(part).slice(0, 1);
  for (const box of boxes.slice(0, 2)) yield* gridOver(box);
}

/**
 * @param {SVGGeometryElement} shape
 * @returns {Point[]} From the middle of its length outwards, since the ends of a wire lie under what it joins.
 */
function alongOutline(shape) {
  const [length, matrix] = [shape.getTotalLength(), shape.getScreenCTM()];
  if (length === 0 || !matrix) return [];
  return fromMiddle(OUTLINE_POINTS).map((share) => {
    const { x, y } = shape.getPointAtLength(length * share).matrixTransform(matrix);
    return { x, y };
  });
}

/**
 * @param {DOMRect} box
 * @returns {Point[]} With points just inside its edges, for a thin border.
 */
function gridOver({ left, top, right, bottom }) {
  /** @type {(from: number, to: number) => number[]} */
  const lines = (from, to) => [...new Set([...fromMiddle(GRID_LINES).map((share) => from + (to - from) * share), from + 1, to - 2].map(Math.round))];
  return lines(top, bottom).flatMap((y) => lines(left, right).map((x) => ({ x, y })));
}

/**
 * @param {number} count
 * @returns {number[]} Evenly spaced between 0 and 1, those nearest to a half first.
 */
function fromMiddle(count) {
  return Array.from({ length: count }, (_, at) => (at + 0.5) / count).sort((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5));
}

/**
 * @param {Element} element
 * @returns {DOMRect[]}
 */
function shownBoxes(element) {
  const contents = new Range();
  contents.selectNodeContents(element);
  const own = [...Element.prototype.getClientRects.call(element)];
  const boxes = element instanceof HTMLAreaElement ? boxesOfArea(element) : own.length > 0 ? own : [...contents.getClientRects()];
  const clip = clipOf(element);
  return boxes.flatMap((box) => overlap([box, clip]) ?? []);
}

/** The part of the viewport that is on screen. A phone pans across that of a page which is too wide for it. */
export function visibleArea() {
  const view = window === window.top ? visualViewport : null;
  return view ? new DOMRect(view.offsetLeft, view.offsetTop, view.width, view.height) : new DOMRect(0, 0, innerWidth, innerHeight);
}

/** @param {Element} element */
function clipOf(element) {
  const { left, top, right, bottom } = visibleArea();
  const clip = { left, top, right, bottom };
  // An element that is taken out of the flow may escape what clips its ancestors.
  const escapes = (/** @type {Element} */ each) => /^(absolute|fixed)$/.test(getComputedStyle(each).position);
  for (let inner = element, outer = parentOf(inner); outer && !escapes(inner); inner = outer, outer = parentOf(outer)) {
    const { overflow, display } = getComputedStyle(outer);
    if (overflow === 'visible' || display === 'inline' || display === 'contents' || /^(html|body)$/.test(DOM.tag(outer))) continue;
    const box = DOM.box(outer);
    [clip.left, clip.top] = [Math.max(clip.left, box.left), Math.max(clip.top, box.top)];
    [clip.right, clip.bottom] = [Math.min(clip.right, box.right), Math.min(clip.bottom, box.bottom)];
  }
  return new DOMRect(clip.left, clip.top, Math.max(clip.right - clip.left, 0), Math.max(clip.bottom - clip.top, 0));
}

/**
 * @param {HTMLAreaElement} area
 * @returns {DOMRect[]}
 */
function boxesOfArea(area) {
  const image = imageOfArea(area);
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  if (!image || numbers.length < 3) return image ? [DOM.box(image)] : [];
  const [x, y, radius] = numbers;
  const corners = area.shape.startsWith('circ') ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [new DOMRect(DOM.box(image).x + left, DOM.box(image).y + top, Math.max(...xs) - left, Math.max(...ys) - top)];
}
