// Finds a point at which the pointer reaches an element, or says why there is none.
import { DOM } from '../see/dom.js';
import { flatChildren, flatClosest, flatContains, parentOf } from '../see/registry.js';
import { imageOfArea, isDisabled, isShutOff, isVisible, standInLabel } from '../see/visibility.js';
import { arm } from './guard.js';
import { Halt, mention, required } from './halt.js';
import { hitAt, isFrameElement, takesHit } from './hit.js';
import { receiverFor } from './receiver.js';
import { nextFrame } from './settle.js';
import { motion } from './watch.js';

/** @typedef {{ x: number, y: number }} Point */

/** The middle first, then places that a partial cover may leave free. */
const PLACES = [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.15, 0.5], [0.85, 0.5], [0.05, 0.1], [0.95, 0.9]];

/**
 * @param {number} id
 * @param {{ gesture: import('./receiver.js').InputGesture, at: Point | null, scroll: ScrollLogicalPosition | null, guard: boolean }} how
 * @param {string[]} selectors
 */
export async function aimPointer(id, { gesture, at, scroll, guard }, selectors) {
  const target = required(id);
  if (isFrameElement(target)) throw new Halt('invalid', 'That is a frame. Name an element inside it.');
  if (target instanceof HTMLOptionElement && !isVisible(target)) {
    throw new Halt('invalid', 'An option of a closed list cannot be clicked. Use the select action on its list.');
  }
  const surfaces = [target, standInLabel(target)].filter((surface) => surface !== null).filter(isVisible);
  if (surfaces.length === 0) throw new Halt('notReady', 'it is not visible');
  if ((gesture === 'click' || gesture === 'drag') && isDisabled(target)) throw new Halt('notReady', 'it is disabled');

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
async function requireStill(element, scrolled) {
  const running = document.getAnimations().filter(({ playState }) => playState === 'running');
  if (!scrolled && !motion.stirred && running.length === 0 && DOM.root(element) === document) return;
  const carried = running.some(({ effect }) => effect instanceof KeyframeEffect && effect.target && flatContains(effect.target, element));
  const place = () => JSON.stringify(DOM.box(element));
  const first = carried ? place() : null;
  await nextFrame();
  const before = first ?? place();
  // An animation can be in the same place for two frames, as it turns or before it starts.
  for (let frames = carried ? 3 : 1; frames > 0; frames--) {
    await nextFrame();
    if (place() !== before) throw new Halt('notReady', 'it is still moving');
  }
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

/**
 * @param {Element} target
 * @param {Element | null} cover
 */
function obstacle(target, cover) {
  if (!cover) return new Halt('obstructed', 'it is outside the viewport');
  if (flatContains(cover, target) && !isShutOff(target)) {
    if (getComputedStyle(target).pointerEvents === 'none') return new Halt('notReady', 'it takes no pointer input');
    return new Halt('obstructed', 'it is clipped out of view or covered');
  }
  // Name the whole banner or dialog, not the bit of it that is over the point.
  let whole = flatClosest(cover, 'dialog, [role=dialog], [role=alertdialog]');
  for (let each = /** @type {Element | null} */ (cover); !whole && each && !flatContains(each, target); each = parentOf(each)) {
    if (/^(fixed|sticky|absolute)$/.test(getComputedStyle(each).position) && DOM.text(each).trim() !== '') whole = each;
  }
  return new Halt('obstructed', `it is covered by ${mention(whole && !flatContains(whole, target) ? whole : cover)}`);
}

/**
 * Maps a point in a frame's viewport into this one, through any CSS transforms.
 * @param {number} id The element that holds the frame.
 * @param {Point} point
 * @param {boolean} check Whether the pointer must reach the frame there.
 * @returns {Promise<{ point: Point, selector: string }>}
 */
export async function throughFrame(id, point, check) {
  const owner = required(id);
  if (!(owner instanceof HTMLElement)) throw new Halt('stale', '');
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
  const naming = ['title', 'name', 'id', 'src'].find((name) => DOM.attr(owner, name));
  const selector = DOM.tag(owner) + (naming ? `[${naming}=${JSON.stringify(DOM.attr(owner, naming))}]` : '');
  return { point: { x, y }, selector };
}

/**
 * @param {number} id
 * @returns {Promise<Point[]>} The corners of its box, once it is in view.
 */
export async function boundsOf(id) {
  const element = required(id);
  if (!isVisible(element)) throw new Halt('notReady', 'it is not visible');
  scrollToShow(element, 'nearest');
  await requireStill(element, true);
  const { left, top, right, bottom } = DOM.box(element);
  return [{ x: left, y: top }, { x: right, y: top }, { x: left, y: bottom }, { x: right, y: bottom }];
}

export function layoutOf() {
  const scroller = document.scrollingElement ?? DOM.top(document);
  const [width, height] = [Math.max(innerWidth, scroller?.scrollWidth ?? 0), Math.max(innerHeight, scroller?.scrollHeight ?? 0)];
  return { viewport: { x: Math.max(0, scrollX), y: scrollY, width: innerWidth, height: innerHeight }, page: { x: 0, y: 0, width, height } };
}
