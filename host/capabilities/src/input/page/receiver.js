// Describes what will receive input, for the element gate and for the record.
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { editorOf, isTerminal } from '#engine/element/editors.js';
import { required } from '#engine/element/errors.js';
import { isTextField } from '#engine/element/fields.js';
import { isPassword } from '#engine/element/registry.js';
import { modelOf } from '../../editor/page/model.js';
import { inspectInput, summarizeInput } from './gate/inspect.js';

/** @typedef {Parameters<typeof inspectInput>[1]} InputGesture */

/**
 * What the policy judges. It is not masked, or a typed password could hide a word from the gate.
 * @typedef {object} InputFacts
 * @property {InputGesture} gesture
 * @property {string | null} key
 * @property {string} url By which the policy judges this frame, or empty if it has no origin of its own.
 * @property {ReturnType<typeof inspectInput> | null} evidence
 * @property {string | null} failure Why there is no evidence.
 * @property {ReturnType<typeof summarizeInput> | null} summary What a person who is asked is shown.
 * @property {boolean} password
 * @property {string | null} text What it holds, if it is a text field that gets keys.
 */

/** @typedef {{ element: ReturnType<typeof describe> | null, isTextField: boolean, facts: { sealed: InputFacts } }} InputReceiver */

/**
 * @param {Element | null} aimedAt
 * @param {Element | null} recipient What the pointer hits or what has the focus.
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 * @param {string | null} key
 * @returns {InputReceiver}
 */
export function receiverFor(aimedAt, recipient, gesture, selectors, key = null) {
  const url = /^https?:$/.test(location.protocol) ? location.href : origin === 'null' ? '' : origin;
  const password = recipient !== null && isPassword(recipient);
  const text = recipient && (gesture === 'fill' || (key !== null && isTextField(recipient))) ? fieldText(recipient) : null;
  const inspected = evidenceFor(recipient, gesture, selectors, key);
  const summary = recipient && inspected.evidence && summarizeInput(recipient, gesture, key);
  const sealed = { gesture, key, url, password, text, summary, ...inspected };
  return { element: aimedAt && describe(aimedAt), isTextField: text !== null, facts: { sealed } };
}

/**
 * Only for comparing: it may be a password.
 * @param {Element} element
 */
export function fieldText(element) {
  const editor = editorOf(element);
  const model = editor && !isTerminal(editor) && modelOf(editor);
  if (model) return model.text;
  const isControl = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  // Editors pad their lines in ways of their own.
  const text = isControl ? element.value : DOM.innerText(/** @type {HTMLElement} */ (element)).replace(/\s+/g, ' ').trim();
  return text.toWellFormed();
}

/**
 * @param {Element | null} recipient
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 * @param {string | null} key
 * @returns {Pick<InputFacts, 'evidence' | 'failure'>}
 */
export function evidenceFor(recipient, gesture, selectors, key) {
  try {
    return { evidence: recipient && inspectInput(recipient, gesture, selectors, key), failure: null };
  } catch (error) {
    return { evidence: null, failure: String(error) };
  }
}

/**
 * For input that is judged while its element may be out of view, as a scroll to it is.
 * @param {number} id
 * @param {InputGesture} gesture
 * @param {string[]} selectors
 */
export function inspectFor(id, gesture, selectors) {
  const element = required(id);
  return receiverFor(element, element, gesture, selectors);
}
