// jco supplies `AbortController` and `AbortSignal`. No timer runs while the host sends a request,
// so this notes when each signal will time out, and `fetch` passes that on.

import { performance } from './clock.js';

/** @type {WeakMap<AbortSignal, number>} */
const deadlines = new WeakMap();
const { timeout, any } = AbortSignal;

AbortSignal.timeout = (milliseconds) => {
  const signal = timeout(milliseconds);
  deadlines.set(signal, performance.now() + milliseconds);
  return signal;
};

AbortSignal.any = (signals) => {
  const all = [...signals];
  const signal = any(all);
  deadlines.set(signal, Math.min(...all.map((each) => deadlines.get(each) ?? Infinity)));
  return signal;
};

/**
 * @param {AbortSignal} signal
 * @returns {number | undefined} Whole milliseconds, if the signal has a timeout.
 */
export function timeLeft(signal) {
  const left = (deadlines.get(signal) ?? Infinity) - performance.now();
  return left < 2 ** 31 ? Math.max(Math.ceil(left), 1) : undefined;
}
