// Tells which texts keep changing by themselves, as a clock or a polled number does.
import { DOM } from '../element/dom.js';

/** Comparing the text of an element with more descendants would slow every change. */
const MAX_DESCENDANTS = 12;
const MAX_TEXT_CHARS = 500;
/** A number that changes faster than this is counting up to its value. */
const MIN_INTERVAL_MS = 90;
const TIMER_JITTER_MS = 30;

/**
 * @typedef {object} Changes
 * @property {string} text
 * @property {number} at When it last changed.
 * @property {number} interval Between the last two changes.
 * @property {number} action The number of the last action before that.
 * @property {number} idle How often it has changed since that action ended.
 * @property {number} repeats How often it has changed again since that action began.
 */

/** @type {WeakMap<Element, Changes>} */
const textChanges = new WeakMap();
/** @type {WeakSet<Element> | null} */
let tickers = null;
let actions = 0;

export function countAction() {
  actions++;
}

/** @param {Element} element */
export function isTicker(element) {
  return tickers?.has(element) ?? false;
}

/**
 * @param {MutationRecord[]} records
 * @param {boolean} isIdle Whether no action is running.
 */
export function noticeTickers(records, isIdle) {
  for (const { type, target } of records) {
    const element = target instanceof Text ? DOM.parent(target) : target;
    if (type === 'attributes' || !(element instanceof Element) || isTicker(element)) continue;
    if (!Element.prototype.getElementsByTagName.call(element, '*').item(MAX_DESCENDANTS)) noteText(element, isIdle);
  }
}

/**
 * @param {Element} element
 * @param {boolean} isIdle
 */
function noteText(element, isIdle) {
  const [text, at, last] = [DOM.text(element), performance.now(), textChanges.get(element)];
  if (text === last?.text || text.length > MAX_TEXT_CHARS) return;
  const isSameAction = last?.action === actions;
  const interval = last ? at - last.at : NaN;
  const idle = (isSameAction ? last.idle : 0) + Number(isIdle);
  const repeats = isSameAction ? last.repeats + 1 : 0;
  textChanges.set(element, { text, at, interval, action: actions, idle, repeats });
  if (!last) return;
  const drift = interval > MIN_INTERVAL_MS ? Math.abs(interval - last.interval) : NaN;
  const isRegular = drift < Math.max(TIMER_JITTER_MS, interval / 20);
  // An action may bring two changes: a placeholder, and then its answer. Those differ in more than digits.
  const ticks =
    text.replace(/\d+/g, '') === last.text.replace(/\d+/g, '')
      ? (isSameAction && isIdle) || (isRegular && (repeats + last.repeats > 0 || (interval > 900 && drift < interval / 100)))
      : idle > 2 || (isRegular && repeats > 2);
  if (ticks) (tickers ??= new WeakSet()).add(element);
}
