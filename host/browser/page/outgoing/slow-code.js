// Keeps what lay behind a slow timer or a slow event. The browser's timings name only the function
// that it called: the wrapper in timers.js, or a framework's one listener.

const SLOW_MS = 50;
const MAX_KEPT = 50;
const EVENTS = 'click dblclick contextmenu pointerdown pointerup mousedown mouseup keydown keyup input change submit focusin focusout';
const { getOwnPropertyDescriptor, ownKeys } = Reflect;

/**
 * @typedef {[string | symbol, unknown][]} Properties
 * @typedef {{ start: number, end: number, callback: Function }} SlowTimer
 * @typedef {{ start: number, end: number, type: string, tag: string, path: Properties[] }} SlowEvent
 */

export const slowCode = { timers: /** @type {SlowTimer[]} */ ([]), events: /** @type {SlowEvent[]} */ ([]) };

/**
 * @template {{ start: number, end: number }} Run
 * @param {Run[]} kept
 * @param {Run} run
 */
export function keepIfSlow(kept, run) {
  if (run.end - run.start >= SLOW_MS && kept.push(run) > MAX_KEPT) kept.shift();
}

/**
 * A framework keeps the app's handlers in properties of the elements. They are noted as the event
 * sets out, since the render that it causes may remove them.
 */
export function watchEvents() {
  const now = performance.now.bind(performance);
  const { Element, scheduler } = /** @type {any} */ (globalThis);
  // An action would wait for a timer.
  const later = scheduler?.postTask?.bind(scheduler);
  if (!later) return;
  /** @type {SlowEvent[]} */
  let running = [];

  function review() {
    for (const event of running) keepIfSlow(slowCode.events, { ...event, end: now() });
    running = [];
  }

  /** @param {Event} event */
  function note(event) {
    if (!event.isTrusted || running.length >= MAX_KEPT) return;
    const path = event.composedPath().filter(/** @returns {node is Element} */ (node) => node instanceof Element);
    const noted = { type: event.type, tag: path[0]?.localName, path: path.map(propertiesOf), start: now(), end: Infinity };
    if (running.push(noted) === 1) later(review);
  }
  for (const type of EVENTS.split(' ')) addEventListener(type, note, { capture: true, passive: true });
}

/**
 * @param {object} object
 * @returns {Properties} Its own, without running a getter, and less the items of a form or a list.
 */
export function propertiesOf(object) {
  const keys = ownKeys(object).filter((key) => typeof key === 'symbol' || key[0] > '9' || key[0] === '$');
  return keys.map((key) => [key, getOwnPropertyDescriptor(object, key)?.value]);
}
