// Waits for the page's side of an action: its timers, its changes and its transitions.
import { DOM } from '../element/dom.js';
import { askHooks } from './hints.js';
import { isBlank, isMarkedBusy } from './readiness.js';
import { afterInput, motion } from './watch.js';

const MAX_TRANSITION_MS = 700;
const SHOWS_OR_MOVES = /^(opacity|transform|translate|scale|visibility|display|top|left|right|bottom|(max)?[hH]eight|(max)?[wW]idth)$/;

/**
 * Resolves in a task after the next frame. A frame that is out of sight draws none, hence the timer.
 * @returns {Promise<void>}
 */
export function nextFrame() {
  return new Promise((resolve) => {
    afterDelay(100, resolve);
    requestAnimationFrame(() => afterDelay(0, resolve));
  });
}

/**
 * Unlike `setTimeout`, this also works in a sandboxed document that may run no script.
 * @param {number} ms
 * @param {() => void} callback
 */
function afterDelay(ms, callback) {
  AbortSignal.timeout(ms).addEventListener('abort', () => callback());
}

/**
 * Returns the host's `Rest`.
 * @param {number} timersMs How long to wait for the page's timers and response bodies.
 * @param {number} changesMs How long to wait for changes to stop.
 * @param {boolean} isNew Whether the action has loaded this document.
 */
export async function settle(timersMs, changesMs, isNew) {
  const atRest = await comesToRest(timersMs, changesMs);
  const isStarting = isNew && isBlank() && !askHooks('failed');
  return {
    atRest,
    isStarting,
    hasPosted: askHooks('posted'),
    hasTimer: isStarting && askHooks('timer'),
    isBusy: isMarkedBusy(),
    quietMs: Math.round(performance.now() - motion.lastChange),
    streams: motion.streams,
    date: Date.now(),
  };
}

/**
 * Waits for at most `ms` for the page to show something, or else to take its busy marks off.
 * @param {number} ms
 * @param {boolean} isStarting
 */
export async function untilReady(ms, isStarting) {
  const end = performance.now() + ms;
  while (performance.now() < end && (isStarting ? isBlank() : isMarkedBusy())) await changed(100);
}

/**
 * @param {number} timersMs
 * @param {number} changesMs
 * @returns {Promise<boolean>} False if the page was still waiting for something.
 */
async function comesToRest(timersMs, changesMs) {
  const start = performance.now();
  let busyAt = start;
  for (;;) {
    const before = motion.changes;
    motion.changed = false;
    await nextFrame();
    afterInput.forEach((listener) => listener());
    const now = performance.now();
    if (askHooks('busy')) {
      if (now - start > timersMs) return false;
      busyAt = now;
    } else if (now - busyAt > changesMs || (motion.changes === before && !isTransitioning())) {
      return true;
    }
  }
}

/** Colour fades and ripples do not count: they change nothing that a snapshot holds. */
function isTransitioning() {
  const began = motion.began;
  if (began === null) return false;
  return document.getAnimations().some(({ effect, playState, startTime }) => {
    if (playState !== 'running' || Number(startTime ?? began) < began - 20 || !(effect instanceof KeyframeEffect)) return false;
    if (Number(effect.getComputedTiming().endTime) > MAX_TRANSITION_MS || effect.pseudoElement) return false;
    const matters = effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => SHOWS_OR_MOVES.test(key)));
    return matters && effect.target !== null && DOM.text(effect.target).trim() !== '';
  });
}

/**
 * Resolves at the next change, or after `ms`, since a style can change with no mutation.
 * @param {number} ms
 * @returns {Promise<void>}
 */
export async function changed(ms) {
  await new Promise((resolve) => {
    motion.onChange = () => resolve(null);
    afterDelay(ms, () => resolve(null));
  });
  motion.onChange = null;
  await nextFrame();
}
