// Finds where to turn the wheel, and what moved.
import { DOM } from '#engine/element/dom.js';
import { flatContains, idOf, parentOf } from '#engine/element/registry.js';
import { isVisible } from '#engine/element/visibility.js';
import { scrollToShow } from '#engine/document/position.js';
import { PageError, required } from '#engine/element/errors.js';
import { hitAt, isFrameElement } from '#engine/element/hit.js';
import { visibleArea } from './points.js';
import { receiverFor } from './receiver.js';
import { nextFrame } from '#engine/document/settle.js';
import { beginAction } from '#engine/document/watch.js';

/** @typedef {import('./aim.js').Point} Point */

const WHEEL_GRID = [0.5, 0.3, 0.7, 0.1, 0.9, 0.01, 0.99];

/** @type {{ box: Element, x: number, y: number }[]} Innermost first. */
let scrollStarts = [];

/**
 * @param {Element | null} element
 * @returns {Element[]} The boxes around it that can scroll, innermost first.
 */
function scrollersAround(element) {
  const page = document.scrollingElement;
  const boxes = [];
  for (let each = element; each; each = parentOf(each)) {
    const overflows = each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    if (each !== page && overflows && /auto|scroll/.test(getComputedStyle(each).overflow)) boxes.push(each);
  }
  return page ? [...boxes, page] : boxes;
}

/**
 * @param {Element} box
 * @returns {DOMRect} The part of its content that it shows. A phone's pan counts as scrolling the page.
 */
function shownOf(box) {
  const isPage = box === document.scrollingElement && window === window.top;
  const { x, y, width, height } = isPage ? visibleArea() : new DOMRect(0, 0, box.clientWidth, box.clientHeight);
  return new DOMRect(box.scrollLeft + x, box.scrollTop + y, Math.round(width), Math.round(height));
}

/** @param {{ box: Element, x: number, y: number }} start */
function hasMoved({ box, x, y }) {
  const now = shownOf(box);
  return now.x !== x || now.y !== y;
}

/** @param {Element | null} element */
function noteScrollStarts(element) {
  scrollStarts = scrollersAround(element).map((box) => ({ box, x: shownOf(box).x, y: shownOf(box).y }));
}

/**
 * The wheel turns the innermost box under the pointer, so the point must be clear of other ones.
 * @param {number | null} id
 * @param {boolean} scroll Whether to bring the target into view first.
 * @param {string[]} selectors
 */
export function aimWheel(id, scroll, selectors) {
  const target = id === null ? null : required(id);
  if (target && !isVisible(target)) throw new PageError('notReady', 'it is not visible');
  if (target && scroll) scrollToShow(target, 'nearest');
  const wanted = scrollersAround(target)[0];
  const view = visibleArea();
  const box = target ? DOM.box(target) : view;
  const [left, top] = [Math.max(box.left, view.left), Math.max(box.top, view.top)];
  const [width, height] = [Math.min(box.right, view.right) - left, Math.min(box.bottom, view.bottom) - top];
  const spots = WHEEL_GRID.flatMap((across) => WHEEL_GRID.map((down) => ({ x: left + width * across, y: top + height * down })))
    .map((point) => ({ point, hit: hitAt(point.x, point.y) }))
    .filter(({ hit }) => hit && (!target || flatContains(target, hit)));
  const moves = wanted && (wanted.scrollHeight > wanted.clientHeight + 1 || wanted.scrollWidth > wanted.clientWidth + 1);
  const clear = spots.find(({ hit }) => hit && !isFrameElement(hit) && (scrollersAround(hit)[0] === wanted) === Boolean(moves));
  const spot = clear ?? spots[0];
  if (!spot) throw new PageError('notReady', 'it is covered or outside the viewport');
  noteScrollStarts(spot.hit);
  beginAction();
  const frame = spot.hit && isFrameElement(spot.hit) ? idOf(spot.hit) : null;
  return { point: spot.point, frame, receiver: receiverFor(target, spot.hit, 'scroll', selectors) };
}

/**
 * For a frame that the wheel is turned over.
 * @param {string[]} selectors
 */
export function inspectForWheel(selectors) {
  return receiverFor(null, null, 'scroll', selectors);
}

/** @param {number} id */
export function bringIntoView(id) {
  const element = required(id);
  if (!isVisible(element)) throw new PageError('notReady', 'it is not visible');
  noteScrollStarts(parentOf(element));
  beginAction();
  scrollToShow(element, 'center');
}

/** The wheel scrolls on another thread, and the page hears of it a few frames later. */
export async function awaitScroll() {
  for (let frames = 0; frames < 8 && !scrollStarts.some(hasMoved); frames++) await nextFrame();
}

/** @returns {{ moved: Point, position: Point, end: Point }} */
export function wheelOutcome() {
  const start = scrollStarts.find(hasMoved) ?? scrollStarts[0];
  scrollStarts = [];
  if (!start) throw new PageError('stale', '');
  const { x, y, width, height } = shownOf(start.box);
  const { scrollWidth, scrollHeight } = start.box;
  return { moved: { x: x - start.x, y: y - start.y }, position: { x, y }, end: { x: scrollWidth - width, y: scrollHeight - height } };
}
