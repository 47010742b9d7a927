// Time since the call began. The engine's own `performance` counts from the build.

import * as monotonic from 'wasi:clocks/monotonic-clock@0.2.0';

import { isCalling } from './phase.js';

let began = BigInt(0);

export const performance = {
  timeOrigin: 0,
  now: () => (isCalling() ? Number(monotonic.now() - began) / 1e6 : 0),
};

export function startClock() {
  began = monotonic.now();
  performance.timeOrigin = Date.now();
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  const timer = monotonic.subscribeDuration(BigInt(Math.ceil(milliseconds * 1e6)));
  timer.block();
  timer[Symbol.dispose]();
}
