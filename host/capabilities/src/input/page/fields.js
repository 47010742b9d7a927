// Fields and lists.
import { beginAction } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { PageError, mention, required } from '#engine/element/errors.js';
import { isCodeArea, isInputProxy, isTextField, labelled, listOf } from '#engine/element/fields.js';
import { elementOf, idOf, innermostFocus, isPassword } from '#engine/element/registry.js';
import { noteReplaced, noteSecrets } from '#engine/element/secrets.js';
import { isDisabled, isShutOff, isVisible } from '#engine/element/visibility.js';
import { arm } from './guard.js';
import { keyContext, takeFocus } from './keyboard.js';
import { receiverFor } from './receiver.js';
import { sendPointer } from './scripted-pointer.js';
import { isInTerminal, isKeyedSlider, isReadOnly, isShown, textTarget } from './text-target.js';

/** @type {Record<string, string>} Inputs that take no text, each with the form of its value. */
const SET_INPUTS = {
  date: '2026-01-31', time: '14:30', 'datetime-local': '2026-01-31T14:30', month: '2026-01', week: '2026-W05', color: '#ff8800', range: '50',
};

/** @param {Element} element */
function requireUsable(element) {
  if (isDisabled(element)) throw new PageError('notReady', 'it is disabled');
  if (isShutOff(element)) throw new PageError('notReady', 'it is behind a modal dialog, or inert');
}

/**
 * @param {number} id
 * @param {string[]} selectors
 */
export function aimFill(id, selectors) {
  const field = textTarget(required(id));
  const kind = fillKind(field);
  if (isInTerminal(field)) throw new PageError('invalid', `${mention(field)} is a terminal, whose text cannot be replaced. Use the type or paste action.`);
  if (!kind) {
    const better = DOM.matches(field, 'select') ? 'select' : DOM.matches(field, '[type=file]') ? 'upload' : DOM.matches(field, '[type=checkbox], [type=radio]') ? 'check' : null;
    throw new PageError('invalid', `${mention(field)} is not a field that takes text. ${better ? `Use the ${better} action.` : 'Name a text field, or click it first.'}`);
  }
  if (!isShown(field)) throw new PageError('notReady', 'it is not visible');
  requireUsable(field);
  if (isReadOnly(field) || DOM.attr(field, 'aria-readonly') === 'true') throw new PageError('notReady', 'it is read-only');
  return { receiver: receiverFor(field, field, 'fill', selectors), kind, context: keyContext(field) };
}

/**
 * @param {Element} field
 * @returns {'editor' | 'text' | 'slider' | 'range' | 'value' | null}
 */
function fillKind(field) {
  if (isInputProxy(field) || isCodeArea(field)) return 'editor';
  if (isTextField(field)) return 'text';
  if (isKeyedSlider(field)) return 'slider';
  if (!(field instanceof HTMLInputElement && field.type in SET_INPUTS)) return null;
  return field.type === 'range' ? 'range' : 'value';
}

/**
 * @param {number} id
 * @returns {Element | null} The input or the textarea that it stands for, if that takes text.
 */
export function textControl(id) {
  const element = elementOf(id);
  const field = element && labelled(element);
  return field && DOM.matches(field, 'input, textarea') && isTextField(field) ? field : null;
}

/**
 * Selects a field's content for the host to replace, or sets a value that cannot be typed.
 * @param {number} id
 * @param {string} text
 * @param {string[]} secrets The names of those in the text.
 * @param {boolean} password Whether it was a password field when it was judged.
 * @param {string[]} selectors
 * @returns {{ isOneLine: boolean, isEmpty: boolean }}
 */
export function beginFill(id, text, secrets, password, selectors) {
  const field = required(id);
  if (field instanceof HTMLInputElement && field.type in SET_INPUTS) {
    const value = checkedValue(field, text.trim());
    beginAction();
    takeFocus(field);
    if (field.type === 'range') dragThumb(field, value);
    else setValue(field, value);
    return { isOneLine: true, isEmpty: false };
  }
  if (field instanceof HTMLInputElement && field.type === 'number' && !Number.isFinite(Number(text))) {
    throw new PageError('invalid', `${mention(field)} takes a number, such as 42 or 0.5. It was not changed.`);
  }
  beginAction();
  takeFocus(field);
  if (isPassword(field) !== password) throw new PageError('notReady', 'it changed its type');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  else getSelection()?.selectAllChildren(field);
  const focus = innermostFocus();
  arm('keyboard', focus, receiverFor(null, focus, 'fill', selectors), selectors);
  if (secrets.length > 0) noteReplaced(field, true);
  noteSecrets(field, secrets, text);
  return { isOneLine: field instanceof HTMLInputElement, isEmpty: Reflect.get(field, 'value') === '' };
}

/**
 * @param {HTMLInputElement} field
 * @param {string} value
 */
export function setValue(field, value) {
  field.value = value;
  announceChange(field);
}

/**
 * Sets a slider amid the events of a drag, since many pages take its value only at the release.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
function dragThumb(field, value) {
  const [min, max, box] = [Number(field.min || 0), Number(field.max || 100), DOM.box(field)];
  const share = (Number(value) - min) / (max - min || 1);
  const across = getComputedStyle(field).direction === 'rtl' ? 1 - share : share;
  const point = { x: box.x + box.width * across, y: box.y + box.height / 2 };
  sendPointer(field, 'down', point);
  setValue(field, value);
  sendPointer(field, 'up', point);
}

/**
 * Tries the value on a spare input, so that a malformed one changes nothing.
 * @param {HTMLInputElement} field
 * @param {string} text
 */
export function checkedValue(field, text) {
  const spare = Object.assign(document.createElement('input'), { type: field.type, min: field.min, max: field.max, step: field.step });
  spare.value = text;
  if (field.type === 'range' && (text === '' || Number(spare.value) !== Number(text))) {
    throw new PageError('invalid', `${mention(field)} takes a number from ${field.min || 0} to ${field.max || 100}, in steps of ${field.step || 1}. It was not changed.`);
  }
  if (field.type === 'color' ? spare.value !== text.toLowerCase() : spare.value === '' && text !== '') {
    throw new PageError('invalid', `${mention(field)} takes a ${field.type} written like ${SET_INPUTS[field.type]}. It was not changed.`);
  }
  return spare.value;
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * @param {number} id
 * @param {number[]} indexes
 * @param {string[]} selectors
 */
export function aimSelect(id, indexes, selectors) {
  const list = listOf(id);
  if (!isVisible(list)) throw new PageError('notReady', 'it is not visible');
  requireUsable(list);
  if (indexes.length !== 1 && !list.multiple) throw new PageError('invalid', `${mention(list)} takes exactly one option.`);
  const options = indexes.map((index) => list.options[index]);
  if (options.some((option) => !option)) throw new PageError('notReady', 'its options changed');
  if (options.some((option) => option.matches(':disabled'))) throw new PageError('notReady', 'that option is disabled');
  const receivers = (options.length > 0 ? options : [list]).map((recipient) => receiverFor(list, recipient, 'select', selectors));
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
  if (chosen.includes(null)) throw new PageError('notReady', 'its options changed');
  beginAction();
  list.focus();
  for (const option of list.options) {
    if (list.multiple || chosen.includes(option)) option.selected = chosen.includes(option);
  }
  announceChange(list);
}
