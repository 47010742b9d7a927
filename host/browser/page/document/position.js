// Where an element or a frame is on screen, and whether it stays there.
import { DOM } from '../element/dom.js';
import { PageError, required } from '../element/errors.js';
import { hitAt, obstacle } from '../element/hit.js';
import { flatChildren, flatContains, parentOf } from '../element/registry.js';
import { nextFrame } from './settle.js';
import { motion } from './watch.js';

/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {Element} element
 * @param {ScrollLogicalPosition} block
 */
export function scrollToShow(element, block) {
  const boxed = DOM.rendered(element) ? element : (flatChildren(element).find((child) => child instanceof Element) ?? parentOf(element));
  Element.prototype.scrollIntoView.call(boxed, { block, inline: block === 'center' ? 'nearest' : block, behavior: 'instant' });
}

/**
 * A page at rest needs no wait, which saves two frames on most clicks.
 * @param {Element} element
 * @param {boolean} scrolled
 */
export async function requireStill(element, scrolled) {
  const running = document.getAnimations().filter(({ playState }) => playState === 'running');
  if (!scrolled && !motion.changed && running.length === 0 && DOM.root(element) === document) return;
  const carried = running.some(({ effect }) => effect instanceof KeyframeEffect && effect.target && flatContains(effect.target, element));
  const place = () => JSON.stringify(DOM.box(element));
  const first = carried ? place() : null;
  await nextFrame();
  const before = first ?? place();
  // An animation can be in the same place for two frames, as it turns or before it starts.
  for (let frames = carried ? 3 : 1; frames > 0; frames--) {
    await nextFrame();
    if (place() !== before) throw new PageError('notReady', 'it is still moving');
  }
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
