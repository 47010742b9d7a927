// Finds a point at which the pointer reaches an element, or says why there is none.
import { requireStill, scrollToShow } from '#engine/document/position.js';
import { nextFrame } from '#engine/document/settle.js';
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { editorOf } from '#engine/element/editors.js';
import { PageError, required } from '#engine/element/errors.js';
import { hitAt, isFrameElement, obstacle, takesHit } from '#engine/element/hit.js';
import { elementOf, flatClosest, flatContains, parentOf } from '#engine/element/registry.js';
import { isDisabled, isShutOff, isVisible, standInLabel } from '#engine/element/visibility.js';
import { arm } from './guard.js';
import { otherPoints, placesIn, usualPoints } from './points.js';
import { receiverFor } from './receiver.js';
import { CONTROLS, fieldFrames, isCaptionOf, isPartOfField, wrapsDisabled } from './wrappers.js';

/** @typedef {import('#engine/document/position.js').Point} Point */

const ROWS = 'li, tr, [role=row], [role=listitem], [role=option], [role=treeitem]';
const MAX_LIFT_MS = 1000;

/** @type {import('#engine/element/describe.js').ElementDescription | null} What was last aimed at, as it was then. */
let aimedAt = null;

/**
 * @param {number} id
 * @param {{ gesture: import('./receiver.js').InputGesture, at: Point | null, scroll: ScrollLogicalPosition | null, guard: boolean }} how
 * @param {string[]} selectors
 */
export async function aimPointer(id, { gesture, at, scroll, guard }, selectors) {
  const named = required(id);
  // What takes a code editor's keys is tiny and hidden.
  const target = editorOf(named)?.root ?? named;
  if (isFrameElement(target)) throw new PageError('invalid', 'That is a frame. Name an element inside it.');
  if (target instanceof HTMLOptionElement && !isVisible(target)) {
    throw new PageError('invalid', 'An option of a closed list cannot be clicked. Use the select action on its list.');
  }
  const surfaces = surfacesOf(target);
  const frames = at ? [] : fieldFrames(target);
  if (surfaces.length + frames.length === 0) throw new PageError('notReady', 'it is not visible');
  const disabled = new PageError('notReady', 'it is disabled');
  if ((gesture === 'click' || gesture === 'drag') && isDisabled(target)) throw disabled;
  if (gesture === 'click' && !at && wrapsDisabled(target)) throw disabled;

  const drawn = drawnOf(surfaces) ?? frames[0];
  if (scroll) scrollToShow(drawn, scroll);
  const steady = gesture === 'drop' ? null : await requireStill(drawn, scroll !== null);
  required(id);

  /** @type {(point: Point, hit: Element | null, guarded: Element) => { point: Point, receiver: ReturnType<typeof receiverFor> }} */
  const aimAt = (point, hit, guarded) => {
    const receiver = receiverFor(named, hit, gesture, selectors);
    if (guard) arm('pointer', guarded, receiver, selectors);
    aimedAt = receiver.element;
    return { point, receiver };
  };
  /** @type {Element | null} */
  let cover = null;
  let metDisabled = false;
  for (const point of at ? [offsetIn(drawn, at)] : pointsOn(surfaces, steady)) {
    const hit = hitAt(point.x, point.y);
    // What is being dragged travels under the pointer, and covers where it will land.
    const under = gesture === 'drop' && document.elementsFromPoint(point.x, point.y).some((each) => flatContains(each, target) ? each === target : flatContains(target, each));
    const isOnShape = isCaptionOf(target, hit);
    if (!under && !isOnShape && !takesHit(target, hit)) cover ??= hit;
    else if (gesture === 'click' && hit && isDisabled(hit)) metDisabled = true;
    else return aimAt(point, hit, hit && isOnShape ? hit : target);
  }
  for (const frame of frames) {
    for (const point of usualPoints(frame)) {
      const hit = hitAt(point.x, point.y);
      if (isPartOfField(target, frame, hit)) return aimAt(point, hit, frame);
      cover ??= hit;
    }
  }
  throw metDisabled ? disabled : obstacle(target, cover);
}

/**
 * Where to rest the pointer on what covers an element, in case that makes way.
 * @param {number} id
 * @param {Point | null} at
 * @param {string[]} selectors
 */
export function aimAtCover(id, at, selectors) {
  const target = required(id);
  const drawn = drawnOf(surfacesOf(target));
  if (!drawn || isShutOff(target)) return null;
  scrollToShow(drawn, 'center');
  const [point] = at ? [offsetIn(drawn, at)] : usualPoints(drawn);
  const cover = point && hitAt(point.x, point.y);
  if (!cover || isFrameElement(cover) || takesHit(target, cover)) return null;
  return { point, receiver: receiverFor(cover, cover, 'hover', selectors) };
}

/** Waits for the transitions that are running, with which a cover may be making way. */
export async function awaitLift() {
  const start = performance.now();
  const isLifting = (/** @type {Animation} */ animation) =>
    animation.playState === 'running' && Number(animation.effect?.getComputedTiming().endTime) <= MAX_LIFT_MS;
  do await nextFrame();
  while (document.getAnimations().some(isLifting) && performance.now() - start < MAX_LIFT_MS);
}

/**
 * Aims the next click of a double click, after the one before it changed the element.
 * @param {Point} point
 * @param {string[]} selectors
 * @returns {ReturnType<typeof receiverFor> | null} Null if another element is there now.
 */
export function aimAgain({ x, y }, selectors) {
  if (!aimedAt) return null;
  const { id, tag, text } = aimedAt;
  const [hit, target] = [hitAt(x, y), elementOf(id)];
  if (!hit || isFrameElement(hit)) return null;
  const isSame = target ? takesHit(target, hit) || isCaptionOf(target, hit) || isPlainPartOfRow(target, hit) : isInRedrawn(hit, tag, text);
  if (!isSame) return null;
  const receiver = receiverFor(hit, hit, 'click', selectors);
  arm('pointer', hit, receiver, selectors);
  return receiver;
}

/**
 * A mark of selection may push a row's text aside, or lie over it.
 * @param {Element} target
 * @param {Element} hit
 */
function isPlainPartOfRow(target, hit) {
  const row = flatClosest(target, ROWS);
  return row !== null && flatClosest(hit, `${ROWS}, ${CONTROLS}`) === row;
}

/**
 * Whether it lies in a new copy of an element, which says what the old one did and maybe more.
 * @param {Element} hit
 * @param {string} tag
 * @param {string} text
 */
function isInRedrawn(hit, tag, text) {
  const words = text.replace(/…$/, '');
  for (let each = /** @type {Element | null} */ (hit), level = 0; each && level < 5; each = parentOf(each), level++) {
    if (DOM.tag(each).toLowerCase() !== tag) continue;
    const now = describe(each).text;
    const at = now.indexOf(words);
    // "Row 10" is not "Row 1" with more to say.
    const isLongerNumber = /\d$/.test(text) && /\d/.test(now.charAt(at + words.length));
    if (words === '' ? now === '' : at >= 0 && !isLongerNumber) return true;
  }
  return false;
}

/** @param {Element} target */
function surfacesOf(target) {
  return [target, standInLabel(target)].filter((surface) => surface !== null).filter(isVisible);
}

/**
 * @param {Element[]} surfaces
 * @returns {Element | undefined}
 */
function drawnOf(surfaces) {
  return surfaces.find((surface) => DOM.box(surface).width > 1 && DOM.box(surface).right + scrollX > 0) ?? surfaces[0];
}

/**
 * @param {Element} element
 * @param {Point} offset
 */
function offsetIn(element, offset) {
  const { x, y } = DOM.box(element);
  return { x: x + offset.x, y: y + offset.y };
}

/**
 * @param {Element[]} surfaces
 * @param {DOMRect | null} steady The area that a moving element does not leave.
 * @returns {Generator<Point>}
 */
function* pointsOn(surfaces, steady) {
  if (steady) yield* placesIn(steady);
  yield* surfaces.flatMap(usualPoints);
  for (const surface of surfaces) yield* otherPoints(surface);
}
