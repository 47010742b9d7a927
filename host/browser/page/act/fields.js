// Fields, lists and file inputs.
import { describe } from '../see/describe.js';
import { DOM } from '../see/dom.js';
import { allElements, elementOf, idOf, innermostFocus, isPassword } from '../see/registry.js';
import { isDisabled, isShutOff, isVisible } from '../see/visibility.js';
import { arm } from './guard.js';
import { Halt, mention, required } from './halt.js';
import { takeFocus } from './keyboard.js';
import { receiverFor } from './receiver.js';
import { beginAction } from './watch.js';

const TYPED_INPUTS = /^(text|search|url|tel|email|password|number)$/;
/** @type {Record<string, string>} Inputs that take no text, each with the form of its value. */
const SET_INPUTS = {
  date: '2026-01-31', time: '14:30', 'datetime-local': '2026-01-31T14:30', month: '2026-01', week: '2026-W05', color: '#ff8800', range: '50',
};

/**
 * @param {Element} element
 * @returns {Element} A label's control, or the one field inside a component, or else the element.
 */
export function labelled(element) {
  if (DOM.matches(element, 'input, textarea, select, button, a, body') || isTextField(element)) return element;
  const label = DOM.closest(element, 'label');
  if (label instanceof HTMLLabelElement && label.control) return label.control;
  if (!DOM.tag(element).includes('-') && !DOM.matches(element, '[role=combobox], [role=textbox], [role=searchbox]')) return element;
  const inner = allElements(element).filter((each) => DOM.matches(each, 'input, textarea, select') && isVisible(each));
  return inner.length === 1 ? inner[0] : element;
}

/** @param {Element} element */
export function isTextField(element) {
  if (element instanceof HTMLInputElement) return TYPED_INPUTS.test(element.type);
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && DOM.editable(element));
}

/**
 * Only for comparing, in the host: it may be a password.
 * @param {Element} element
 */
export function fieldText(element) {
  const isControl = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  // Editors pad their lines in ways of their own.
  const text = isControl ? element.value : DOM.innerText(/** @type {HTMLElement} */ (element)).replace(/\s+/g, ' ').trim();
  return text.toWellFormed();
}

/** @param {Element} element */
function requireUsable(element) {
  if (isDisabled(element)) throw new Halt('notReady', 'it is disabled');
  if (isShutOff(element)) throw new Halt('notReady', 'it is behind a modal dialog, or inert');
}

/**
 * @param {number} id
 * @param {string[]} selectors
 */
export function aimFill(id, selectors) {
  const field = labelled(required(id));
  if (!isTextField(field) && !(field instanceof HTMLInputElement && field.type in SET_INPUTS)) {
    const better = DOM.matches(field, 'select') ? 'select' : DOM.matches(field, '[type=file]') ? 'upload' : DOM.matches(field, '[type=checkbox], [type=radio]') ? 'check' : null;
    throw new Halt('invalid', `${mention(field)} is not a field that takes text. ${better ? `Use the ${better} action.` : 'Name a text field, or click it first.'}`);
  }
  if (!isVisible(field)) throw new Halt('notReady', 'it is not visible');
  requireUsable(field);
  if (Reflect.get(field, 'readOnly') === true || DOM.attr(field, 'aria-readonly') === 'true') throw new Halt('notReady', 'it is read-only');
  const taker = { receiver: receiverFor(field, field, 'fill', selectors), password: isPassword(field), before: fieldText(field) };
  return { taker, isTyped: isTextField(field) };
}

/**
 * Selects a field's content for the host to replace, or sets a value that cannot be typed.
 * @param {number} id
 * @param {string} text
 * @param {boolean} password Whether it was a password field when it was judged.
 * @param {string[]} selectors
 * @returns {'set' | 'line' | 'lines'}
 */
export function beginFill(id, text, password, selectors) {
  const field = required(id);
  if (field instanceof HTMLInputElement && field.type in SET_INPUTS) {
    const value = checkedValue(field, text.trim());
    beginAction();
    takeFocus(field);
    field.value = value;
    announceChange(field);
    return 'set';
  }
  if (field instanceof HTMLInputElement && field.type === 'number' && !Number.isFinite(Number(text))) {
    throw new Halt('invalid', `${mention(field)} takes a number, such as 42 or 0.5. It was not changed.`);
  }
  beginAction();
  takeFocus(field);
  if (isPassword(field) !== password) throw new Halt('notReady', 'it changed its type');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  const focus = innermostFocus();
  arm('keyboard', focus, receiverFor(null, focus, 'fill', selectors), selectors);
  return field instanceof HTMLInputElement ? 'line' : 'lines';
}

/**
 * Tries the value on a spare input, so that a malformed one changes nothing.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function checkedValue(field, text) {
  const spare = Object.assign(document.createElement('input'), { type: field.type, min: field.min, max: field.max, step: field.step });
  spare.value = text;
  if (field.type === 'range' && (text === '' || Number(spare.value) !== Number(text))) {
    throw new Halt('invalid', `${mention(field)} takes a number from ${field.min || 0} to ${field.max || 100}, in steps of ${field.step || 1}. It was not changed.`);
  }
  if (field.type === 'color' ? spare.value !== text.toLowerCase() : spare.value === '' && text !== '') {
    throw new Halt('invalid', `${mention(field)} takes a ${field.type} written like ${SET_INPUTS[field.type]}. It was not changed.`);
  }
  return spare.value;
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/** @param {number} id */
export function fieldState(id) {
  const field = elementOf(id);
  return field && { element: describe(field), text: fieldText(field), editor: !DOM.matches(field, 'input, textarea') };
}

/** @param {number} id */
function listOf(id) {
  const list = labelled(required(id));
  if (list instanceof HTMLSelectElement) return list;
  throw new Halt('invalid', `${mention(list)} is not a <select>. Click it to open its list, then click the option.`);
}

/** @param {number} id */
export function choicesOf(id) {
  return [...listOf(id).options].map((option) => ({
    label: option.label.toWellFormed(), value: option.value.toWellFormed(), selected: option.selected, disabled: option.matches(':disabled'),
  }));
}

/**
 * @param {number} id
 * @param {number[]} indexes
 * @param {string[]} selectors
 */
export function aimSelect(id, indexes, selectors) {
  const list = listOf(id);
  if (!isVisible(list)) throw new Halt('notReady', 'it is not visible');
  requireUsable(list);
  if (indexes.length !== 1 && !list.multiple) throw new Halt('invalid', `${mention(list)} takes exactly one option.`);
  const options = indexes.map((index) => list.options[index]);
  if (options.some((option) => !option)) throw new Halt('notReady', 'its options changed');
  if (options.some((option) => option.matches(':disabled'))) throw new Halt('notReady', 'that option is disabled');
  const receivers = (options.length > 0 ? options : [list]).map((taker) => receiverFor(list, taker, 'select', selectors));
  return { receivers, labels: options.map((option) => option.label.toWellFormed()), options: options.map(idOf) };
}

/**
 * The browser draws a list's menu outside the page, where no input can be sent, so the events are made here.
 * @param {number} id
 * @param {number[]} optionIds
 */
export function finishSelect(id, optionIds) {
  const list = listOf(id);
  const chosen = optionIds.map(elementOf);
  if (chosen.includes(null)) throw new Halt('notReady', 'its options changed');
  beginAction();
  list.focus();
  for (const option of list.options) {
    if (list.multiple || chosen.includes(option)) option.selected = chosen.includes(option);
  }
  announceChange(list);
}

/**
 * @param {number} id
 * @param {number} count
 * @param {string[]} selectors
 * @returns {import('./receiver.js').InputReceiver | null} Null if it is not a file input, and so must be clicked.
 */
export function aimUpload(id, count, selectors) {
  const input = fileInput(id);
  if (!input) return null;
  if (isDisabled(input)) throw new Halt('notReady', 'it is disabled');
  if (count > 1 && !input.multiple) throw new Halt('invalid', `${mention(input)} takes one file, and ${count} were given.`);
  beginAction();
  return receiverFor(input, input, 'upload', selectors);
}

/** @type {Element | null} The input behind the last file chooser, which many pages never put in the document. */
let chooserInput = null;

/** @param {Element} input */
export function holdChooser(input) {
  chooserInput = input;
  return idOf(input);
}

/**
 * @param {number} id
 * @returns {HTMLInputElement | null}
 */
export function fileInput(id) {
  const input = chooserInput && idOf(chooserInput) === id ? chooserInput : labelled(required(id));
  return input instanceof HTMLInputElement && input.type === 'file' ? input : null;
}
