// Finds a point at which the pointer reaches an element, or says why there is none.
import { requireStill, scrollToShow } from '#engine/document/position.js';
import { DOM } from '#engine/element/dom.js';
import { PageError, required } from '#engine/element/errors.js';
import { hitAt, isFrameElement, obstacle, takesHit } from '#engine/element/hit.js';
import { flatContains, parentOf } from '#engine/element/registry.js';
import { imageOfArea, isDisabled, isVisible, standInLabel } from '#engine/element/visibility.js';
import { arm } from './guard.js';
import { receiverFor } from './receiver.js';

/** @typedef {import('#engine/document/position.js').Point} Point */

/** The middle first, then places that a partial cover may leave free. */
const PLACES = [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.15, 0.5], [0.85, 0.5], [0.05, 0.1], [0.95, 0.9]];

/**
 * @param {number} id
 * @param {{ gesture: import('./receiver.js').InputGesture, at: Point | null, scroll: ScrollLogicalPosition | null, guard: boolean }} how
 * @param {string[]} selectors
 */
export async function aimPointer(id, { gesture, at, scroll, guard }, selectors) {
  const target = required(id);
  if (isFrameElement(target)) throw new PageError('invalid', 'That is a frame. Name an element inside it.');
  if (target instanceof HTMLOptionElement && !isVisible(target)) {
    throw new PageError('invalid', 'An option of a closed list cannot be clicked. Use the select action on its list.');
  }
  const surfaces = [target, standInLabel(target)].filter((surface) => surface !== null).filter(isVisible);
  if (surfaces.length === 0) throw new PageError('notReady', 'it is not visible');
  if ((gesture === 'click' || gesture === 'drag') && isDisabled(target)) throw new PageError('notReady', 'it is disabled');

  const drawn = surfaces.find((surface) => DOM.box(surface).width > 1 && DOM.box(surface).right + scrollX > 0) ?? surfaces[0];
  if (scroll) scrollToShow(drawn, scroll);
  if (gesture !== 'drop') await requireStill(drawn, scroll !== null);
  required(id);

  const points = at ? [{ x: DOM.box(drawn).x + at.x, y: DOM.box(drawn).y + at.y }] : surfaces.flatMap(pointsOn);
  /** @type {Element | null} */
  let cover = null;
  for (const point of points) {
    const hit = hitAt(point.x, point.y);
    // What is being dragged travels under the pointer, and covers where it will land.
    const under = gesture === 'drop' && document.elementsFromPoint(point.x, point.y).some((each) => flatContains(each, target) ? each === target : flatContains(target, each));
    if (under || takesHit(target, hit)) {
      const receiver = receiverFor(target, hit, gesture, selectors);
      if (guard) arm('pointer', target, receiver, selectors);
      return { point, receiver };
    }
    cover ??= hit;
  }
  throw obstacle(target, cover);
}

/**
 * @param {Element} element
 * @returns {Point[]} Points on each of its lines, within the part that is not scrolled or clipped away.
 */
function pointsOn(element) {
  const contents = new Range();
  contents.selectNodeContents(element);
  const own = [...Element.prototype.getClientRects.call(element)];
  const boxes = element instanceof HTMLAreaElement ? boxesOfArea(element) : own.length > 0 ? own : [...contents.getClientRects()];
  const clip = clipOf(element);
  return boxes.slice(0, 4).flatMap((box) => {
    const [left, top] = [Math.max(box.left, clip.left), Math.max(box.top, clip.top)];
    const [width, height] = [Math.min(box.right, clip.right) - left, Math.min(box.bottom, clip.bottom) - top];
    return width > 0 && height > 0 ? PLACES.map(([across, down]) => ({ x: left + width * across, y: top + height * down })) : [];
  });
}

/** @param {Element} element */
function clipOf(element) {
  const clip = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  // An element that is taken out of the flow may escape what clips its ancestors.
  const escapes = (/** @type {Element} */ each) => /^(absolute|fixed)$/.test(getComputedStyle(each).position);
  for (let inner = element, outer = parentOf(inner); outer && !escapes(inner); inner = outer, outer = parentOf(outer)) {
    const { overflow, display } = getComputedStyle(outer);
    if (overflow === 'visible' || display === 'inline' || display === 'contents' || /^(html|body)$/.test(DOM.tag(outer))) continue;
    const box = DOM.box(outer);
    [clip.left, clip.top] = [Math.max(clip.left, box.left), Math.max(clip.top, box.top)];
    [clip.right, clip.bottom] = [Math.min(clip.right, box.right), Math.min(clip.bottom, box.bottom)];
  }
  return clip;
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
