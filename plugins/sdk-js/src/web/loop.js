// The event loop of one call.
//
// The engine runs its own job queue only for an `async` WIT export, and gives a script no way to
// run it. So the bundler turns `async` functions into generators, and `Promise` is replaced by one
// whose jobs come here.

import { performance, sleep } from './clock.js';
import { isCalling } from './phase.js';

/** @typedef {(...args: unknown[]) => void} Callback */
/** @typedef {{ due: number, run: () => void, period?: number }} Timer */

const queueInEngine = globalThis.queueMicrotask;

/** @type {(() => void)[]} */
let jobs = [];
/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<number, () => void>} */
const immediates = new Map();
let lastId = 0;

/** Nothing is left to run, and the promise is still pending. */
export class NeverSettles extends Error {}

/** The functions that become globals. */
export const scheduling = {
  /** @param {() => void} callback */
  queueMicrotask(callback) {
    // The engine does run its queue during the build, which a top-level `await` needs.
    if (jobs.push(bind(callback, [])) === 1 && !isCalling()) queueInEngine(runJobs);
  },
  /** @type {(callback: Callback, delay?: number, ...args: unknown[]) => number} */
  setTimeout: (callback, delay, ...args) => addTimer(bind(callback, args), delay, false),
  /** @type {(callback: Callback, delay?: number, ...args: unknown[]) => number} */
  setInterval: (callback, delay, ...args) => addTimer(bind(callback, args), delay, true),
  /** @type {(callback: Callback, ...args: unknown[]) => number} */
  setImmediate(callback, ...args) {
    immediates.set(++lastId, bind(callback, args));
    return lastId;
  },
  clearTimeout: (/** @type {number} */ id) => void timers.delete(id),
  clearInterval: (/** @type {number} */ id) => void timers.delete(id),
  clearImmediate: (/** @type {number} */ id) => void immediates.delete(id),
};

/**
 * Runs jobs and timers until `value` has settled, and returns its result or throws its reason.
 * What a callback throws is thrown too. Timers that are left never fire.
 * @param {unknown} value
 * @returns {unknown}
 */
export function settle(value) {
  /** @type {{ value: unknown } | undefined} */
  let outcome;
  Promise.resolve(value).then(
    (value) => (outcome = { value }),
    // A job of its own, since a throw from here would only reject another promise.
    (reason) =>
      scheduling.queueMicrotask(() => {
        throw reason;
      }),
  );
  for (;;) {
    runJobs();
    const reached = outcome;
    // One more turn after the result, in which a rejection that nothing handled is reported.
    runImmediates();
    if (reached) return reached.value;
    if (!outcome) runNextTimer();
  }
}

function runJobs() {
  while (jobs.length > 0) {
    const batch = jobs;
    jobs = [];
    for (const job of batch) job();
  }
}

function runImmediates() {
  for (const [id, run] of [...immediates]) {
    if (immediates.delete(id)) run();
    runJobs();
  }
}

/** Waits for it only if there is nothing else to do. */
function runNextTimer() {
  /** @type {[number, Timer] | undefined} */
  let next;
  for (const entry of timers) if (!next || entry[1].due < next[1].due) next = entry;
  const isIdle = immediates.size === 0;
  if (!next) {
    if (isIdle) throw new NeverSettles();
    return;
  }
  const [id, timer] = next;
  const early = timer.due - performance.now();
  if (early > 0 && !isIdle) return;
  if (early > 0) sleep(early);
  if (timer.period === undefined) timers.delete(id);
  else timer.due = performance.now() + timer.period;
  timer.run();
}

/**
 * @param {() => void} run
 * @param {unknown} delay
 * @param {boolean} repeats
 * @returns {number}
 */
function addTimer(run, delay, repeats) {
  const milliseconds = Math.max(Number(delay) | 0, 0);
  timers.set(++lastId, { due: performance.now() + milliseconds, run, period: repeats ? milliseconds : undefined });
  return lastId;
}

/**
 * @param {Callback} callback
 * @param {unknown[]} args
 * @returns {() => void}
 */
function bind(callback, args) {
  if (typeof callback !== 'function') throw new TypeError('The callback must be a function.');
  return args.length > 0 ? () => callback(...args) : callback;
}
