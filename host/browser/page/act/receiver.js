// Describes what will receive input, for the element gate and for the record.
import { inspectInput } from '../gate/inspect.js';
import { describe } from '../see/describe.js';
import { required } from './halt.js';

/** @typedef {Parameters<typeof inspectInput>[1]} InputGesture */

/**
 * @typedef {object} InputReceiver
 * @property {InputGesture} gesture
 * @property {string | null} key
 * @property {string} url By which the policy judges this frame, or empty if it has no origin of its own.
 * @property {ReturnType<typeof inspectInput> | null} evidence
 * @property {string | null} failure Why there is no evidence.
 * @property {ReturnType<typeof describe> | null} element
 */

/**
 * @param {Element | null} aimedAt
 * @param {Element | null} taker What the pointer hits or what has the focus.
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 * @param {string | null} key
 * @returns {InputReceiver}
 */
export function receiverFor(aimedAt, taker, gesture, selectors, key = null) {
  const url = /^https?:$/.test(location.protocol) ? location.href : origin === 'null' ? '' : origin;
  return { gesture, key, url, element: aimedAt && describe(aimedAt), ...evidenceFor(taker, gesture, selectors, key) };
}

/**
 * @param {Element | null} taker
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 * @param {string | null} key
 * @returns {Pick<InputReceiver, 'evidence' | 'failure'>}
 */
export function evidenceFor(taker, gesture, selectors, key) {
  try {
    return { evidence: taker && inspectInput(taker, gesture, selectors, key), failure: null };
  } catch (error) {
    return { evidence: null, failure: String(error) };
  }
}

/**
 * For input that is judged while its element may be out of view: a scroll to it, or the end of a drag.
 * @param {number} id
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 */
export function inspectFor(id, gesture, selectors) {
  const element = required(id);
  return receiverFor(element, element, gesture, selectors);
}
