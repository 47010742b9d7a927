// What a drag will drop on. A page can change that at any moment after the drag begins.
import { nextFrame } from '#engine/document/settle.js';
import { PageError } from '#engine/element/errors.js';
import { hitAt, isFrameElement } from '#engine/element/hit.js';
import { elementOf, flatContains, parentOf } from '#engine/element/registry.js';
import { steadyEvidence } from './gate/inspect.js';
import { armDrop } from './guard.js';
import { receiverFor } from './receiver.js';

/** @typedef {import('#engine/document/position.js').Point} Point */

const MAX_FRAMES = 40;

/**
 * Describes what is under the pointer now, and guards the drop against any later change.
 * @param {Point} point In this frame's viewport.
 * @param {number | null} sourceId What is being dragged, if it is in this frame.
 * @param {string[]} selectors
 */
export async function aimDrop(point, sourceId, selectors) {
  const source = sourceId === null ? null : elementOf(sourceId);
  const inspect = () => dropTargets(point, source).map((target) => receiverFor(target, target, 'drop', selectors));
  /** @param {ReturnType<typeof inspect>} receivers */
  const summary = (receivers) => receivers.map(({ facts }) => steadyEvidence(facts.sealed)).join();
  // A sortable list slides its items under the pointer.
  for (let frames = 0; frames < MAX_FRAMES && isSliding(); frames++) await nextFrame();
  if (dropTargets(point, source).some(isFrameElement)) throw new PageError('notReady', 'a frame has come to cover it');
  const judged = inspect();
  armDrop(() => summary(inspect()) === summary(judged));
  return judged;
}

function isSliding() {
  return document.getAnimations().some((animation) => animation instanceof CSSTransition && animation.transitionProperty === 'transform' && animation.playState === 'running');
}

/**
 * The element on top. That may be a copy of what is dragged, which travels with the pointer, so
 * where it floats the first element under it counts too.
 * @param {Point} point
 * @param {Element | null} source
 * @returns {Element[]}
 */
function dropTargets({ x, y }, source) {
  const top = hitAt(x, y);
  if (!top) return [];
  const isSource = source !== null && flatContains(source, top);
  /** @type {Element | null} */
  let floating = isSource ? source : top;
  while (floating && !isSource && !/^(absolute|fixed)$/.test(getComputedStyle(floating).position)) floating = parentOf(floating);
  const layer = floating;
  const under = layer && document.elementsFromPoint(x, y).find((each) => !flatContains(layer, each));
  return [...(isSource ? [] : [top]), ...(under && !isFrameElement(under) ? [under] : [])];
}
