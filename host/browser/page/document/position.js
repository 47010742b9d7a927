// Where an element or a frame is on screen, and whether it stays there.
import { DOM } from '../element/dom.js';
import { PageError, required } from '../element/errors.js';
import { hitAt, obstacle } from '../element/hit.js';
import { flatChildren, flatContains, parentOf } from '../element/registry.js';
import { ignoreNextScroll } from './changes.js';
import { nextFrame } from './settle.js';
import { motion } from './watch.js';

/** @typedef {{ x: number, y: number }} Point */

/** An animation that ends within this is waited for. */
const ARRIVAL_MS = 2000;
/** An element moves on the spot if its middle stays within so many pixels for so long. */
const MAX_SWAY = 60;
const SWAY_MS = 400;

/** @type {WeakMap<Element, number>} When each was first seen to move, over several tries. */
const movingSince = new WeakMap();

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} block
 */
export function scrollToShow(element, block) {
  ignoreNextScroll();
  const boxed = DOM.rendered(element) ? element : (flatChildren(element).find((child) => child instanceof Element) ?? parentOf(element));
  Element.prototype.scrollIntoView.call(boxed, { block, inline: block === 'center' ? 'nearest' : block, behavior: 'instant' });
}

/**
 * Waits until an element is at rest, or only moves on the spot, as one that pulses or bounces does.
 * A page at rest needs no wait, which saves two frames on most clicks.
 * @param {Element} element
 * @param {boolean} scrolled
 * @returns {Promise<DOMRect | null>} If it moves, the area that it was never seen to leave, if any.
 */
export async function requireStill(element, scrolled) {
  const running = document.getAnimations().filter(({ playState }) => playState === 'running');
  if (!scrolled && !motion.changed && running.length === 0 && DOM.root(element) === document) return null;
  const carrying = running.filter(({ effect }) => effect instanceof KeyframeEffect && effect.target && flatContains(effect.target, element));
  const boxes = carrying.length > 0 ? [DOM.box(element)] : [];
  const look = async () => {
    await nextFrame();
    boxes.push(DOM.box(element));
  };
  // An animation can be in the same place for two frames, as it turns or before it starts.
  for (let frames = carrying.length > 0 ? 4 : 2; frames > 0; frames--) await look();
  if (boxes.every((box) => JSON.stringify(box) === JSON.stringify(boxes[0]))) {
    movingSince.delete(element);
    return null;
  }

  const now = performance.now();
  if (!movingSince.has(element)) movingSince.set(element, now);
  const moving = new PageError('notReady', 'it is still moving');
  // A script can keep an element pulsing with one short transition after another.
  if (carrying.some(endsSoon) && now - (movingSince.get(element) ?? now) < ARRIVAL_MS) throw moving;
  while (travel(boxes) > 0.1 && travel(boxes) <= MAX_SWAY && performance.now() - now < SWAY_MS) await look();
  if (travel(boxes) > MAX_SWAY) throw moving;
  movingSince.delete(element);
  return overlap(boxes);
}

/** @param {Animation} animation */
function endsSoon({ effect, currentTime }) {
  return Number(effect?.getComputedTiming().endTime) - Number(currentTime) < ARRIVAL_MS;
}

/**
 * @param {DOMRect[]} boxes
 * @returns {number} How far apart their middles lie.
 */
function travel(boxes) {
  const spread = (/** @type {number[]} */ values) => Math.max(...values) - Math.min(...values);
  return Math.max(spread(boxes.map((box) => box.x + box.width / 2)), spread(boxes.map((box) => box.y + box.height / 2)));
}

/**
 * @param {DOMRect[]} boxes
 * @returns {DOMRect | null}
 */
export function overlap(boxes) {
  const [left, top] = [Math.max(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.min(...boxes.map((box) => box.right)), Math.min(...boxes.map((box) => box.bottom))];
  return right > left && bottom > top ? new DOMRect(left, top, right - left, bottom - top) : null;
}

/**
 * Maps a point in a frame's viewport into this one, through any CSS transforms.
 * @param {number} id The element that holds the frame.
 * @param {Point} point
 * @param {boolean} check Whether the pointer must reach the frame there.
 * @returns {Promise<Point>}
 */
export async function throughFrame(id, point, check) {
  const owner = required(id);
  if (!(owner instanceof HTMLElement)) throw new PageError('stale', '');
  if (check) await requireStill(owner, false);
  let matrix = new DOMMatrix().scale(owner.currentCSSZoom);
  for (let each = /** @type {Element | null} */ (owner); each; each = parentOf(each)) {
    const { transform, rotate, scale } = getComputedStyle(each);
    const turn = /^\S+$/.test(rotate) && rotate !== 'none' ? `rotate(${rotate})` : '';
    const grow = scale === 'none' ? '' : `scale(${scale.split(' ').slice(0, 2).join(',')})`;
    matrix = new DOMMatrix(`${turn} ${grow} ${transform === 'none' ? '' : transform}`.trim()).multiply(matrix);
  }
  // Any such transform keeps the middle of a box at the middle of its bounding box.
  const { paddingLeft, paddingTop } = getComputedStyle(owner);
  const across = owner.clientLeft + parseFloat(paddingLeft) + point.x - owner.offsetWidth / 2;
  const down = owner.clientTop + parseFloat(paddingTop) + point.y - owner.offsetHeight / 2;
  const box = DOM.box(owner);
  const x = box.x + box.width / 2 + matrix.a * across + matrix.c * down;
  const y = box.y + box.height / 2 + matrix.b * across + matrix.d * down;
  if (check && hitAt(x, y) !== owner) throw obstacle(owner, hitAt(x, y));
  return { x, y };
}
