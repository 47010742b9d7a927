// Follows chains of timers, so that the host can tell a heartbeat from what an action set off.
import { keepIfSlow, slowCode } from './slow-code.js';
import { wrap } from '../wrap.js';

/** A callback's promises count as a part of it for this many turns. */
const MICROTASK_TURNS = 24;
/** Shorter timers are how frameworks schedule all their work. */
const MIN_BEAT_MS = 100;
/** A beat that waits for its request sets its next timer within this. */
const RESET_MS = 2000;
const MAX_FIRED = 200;
/** A chain that starts this long after input is not that input's doing. */
const CALM_MS = 1000;

/**
 * @typedef {object} Chain
 * @property {number} set When its first timer was set.
 * @property {number} date The same by `Date.now()`, which all documents and workers share.
 * @property {string} key Of its latest timer: the delay and the callback's source.
 * @property {boolean} repeats
 * @property {boolean} isOwn Whether it has started or gone on with no input.
 */

const currentEvent = Object.getOwnPropertyDescriptor(globalThis, 'event')?.get?.bind(globalThis);

const now = performance.now.bind(performance);
const dateNow = Date.now;
let lastInput = -Infinity;

/** Milliseconds since this document last got input, or null if it has had none. */
export const sinceInput = () => (lastInput < 0 ? null : now() - lastInput);

export function isInInputEvent() {
  const event = currentEvent?.();
  return event?.isTrusted === true && /^(pointer|mouse|touch|key|drag|drop|(dbl)?click|(before)?input|change|submit|paste)/.test(event.type);
}

/** @returns {() => { age: number, date: number, repeats: boolean } | null} The timer whose callback is running. */
export function watchTimers() {
  const { apply } = Reflect;
  const { toString } = Function.prototype;

  /** @type {Chain | null} */
  let running = null;
  /** @type {Map<string, Chain & { at: number }>} When each callback last ran, until it is set again. */
  const fired = new Map();

  /** @param {Chain} chain */
  async function enter(chain) {
    running = chain;
    for (let turn = 0; turn < MICROTASK_TURNS; turn++) await null;
    if (running === chain) running = null;
  }

  /**
   * @param {string} key
   * @param {number} delay
   * @returns {Chain}
   */
  function chainFor(key, delay) {
    const last = fired.get(key);
    fired.delete(key);
    if (running) return { ...running, key, repeats: running.repeats || (running.key === key && delay >= MIN_BEAT_MS) };
    const goesOn = last && delay >= MIN_BEAT_MS && now() - last.at < RESET_MS && (last.at > lastInput || last.isOwn) && !isInInputEvent();
    if (goesOn) return { set: last.set, date: last.date, key, repeats: true, isOwn: true };
    return { set: now(), date: dateNow(), key, repeats: false, isOwn: now() - lastInput > CALM_MS };
  }

  if ('document' in globalThis) {
    for (const type of ['pointerup', 'keydown', 'input', 'drop']) addEventListener(type, () => (lastInput = now()), { capture: true, passive: true });
  }

  for (const name of ['setTimeout', 'setInterval']) {
    wrap(globalThis, name, (original, self, args) => {
      const [callback, wait, ...rest] = args;
      if (typeof callback !== 'function') return apply(original, self, args);
      const delay = typeof wait === 'number' ? wait : 0;
      let chain = chainFor(delay < MIN_BEAT_MS ? '' : `${delay} ${apply(toString, callback, []).slice(0, 80)}`, delay);
      /** @type {(this: unknown, ...given: unknown[]) => unknown} */
      const fire = function (...given) {
        if (fired.size > MAX_FIRED) fired.clear();
        const start = now();
        fired.set(chain.key, { ...chain, at: start });
        enter(chain);
        chain = { ...chain, repeats: true };
        const result = apply(callback, this, given);
        keepIfSlow(slowCode.timers, { start, end: now(), callback });
        return result;
      };
      return apply(original, self, [fire, wait, ...rest]);
    });
  }

  return () => running && { age: now() - running.set, date: running.date, repeats: running.repeats };
}
