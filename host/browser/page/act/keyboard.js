// The focus, and what a key will reach.
import { DOM } from '../see/dom.js';
import { flatContains, idOf, innermostFocus, isPassword, parentOf } from '../see/registry.js';
import { appearsOnPage } from '../see/describe.js';
import { isDisabled, isShutOff } from '../see/visibility.js';
import { offerPaste } from './clipboard.js';
import { fieldText, isTextField, labelled } from './fields.js';
import { arm } from './guard.js';
import { Halt, mention, required } from './halt.js';
import { isFrameElement } from './hit.js';
import { receiverFor } from './receiver.js';

/** @typedef {{ gesture: import('./receiver.js').InputGesture, key: string }} Stroke */

/**
 * Gives an element the focus, so that keys reach it.
 * @param {Element} element
 */
export function takeFocus(element) {
  const has = () => flatContains(element, innermostFocus());
  if (has() && document.hasFocus()) return;
  let focusable = element;
  // A part of an editor is focused through the editor.
  for (let outer = parentOf(focusable); outer instanceof HTMLElement && DOM.editable(outer); outer = parentOf(outer)) focusable = outer;
  if (focusable instanceof HTMLElement) HTMLElement.prototype.focus.call(focusable);
  else if (focusable instanceof SVGElement) focusable.focus();
  if (has() || innermostFocus() === focusable) return;
  if (DOM.tag(element) === 'body' || DOM.tag(element) === 'html') {
    const holder = innermostFocus();
    if (holder instanceof HTMLElement) holder.blur();
    return;
  }
  if (isShutOff(element)) throw new Halt('notReady', 'it is behind a modal dialog, or inert');
  if (Reflect.get(element, 'tabIndex') >= 0) throw new Halt('notReady', 'the page keeps moving the focus away from it');
  throw new Halt('invalid', `${mention(element)} cannot take the focus, so no key would reach it. Name a field or a control, or click it first and give no target.`);
}

/**
 * @param {number} id
 * @param {boolean} typing Whether text will follow, which goes after what is there.
 * @param {boolean} dry Whether only to check, because the gate has not spoken yet.
 * @param {Stroke} stroke
 * @param {string[]} selectors
 */
export function focusOn(id, typing, dry, stroke, selectors) {
  const element = labelled(required(id));
  if (!appearsOnPage(element) && DOM.tag(element) !== 'body') throw new Halt('notReady', 'it is not visible');
  if (isDisabled(element)) throw new Halt('notReady', 'it is disabled');
  if (typing && Reflect.get(element, 'readOnly') === true) throw new Halt('notReady', 'it is read-only');
  if (dry) return keyTaker(element, stroke, selectors);
  const had = flatContains(element, innermostFocus());
  takeFocus(element);
  const selectedByPage = Reflect.get(element, 'selectionStart') !== Reflect.get(element, 'selectionEnd');
  if (typing && !had && !selectedByPage && isTextField(element)) getSelection()?.modify('move', 'forward', 'documentboundary');
  return null;
}

/**
 * @param {Element | null} element
 * @param {Stroke} stroke
 * @param {string[]} selectors
 */
function keyTaker(element, { gesture, key }, selectors) {
  const field = element !== null && isTextField(element);
  const shown = element && DOM.tag(element) !== 'body' || field ? element : null;
  const receiver = receiverFor(shown, element, field && gesture === 'space' ? 'key' : gesture, selectors, key);
  return { receiver, password: element !== null && isPassword(element), before: field ? fieldText(element) : null };
}

/**
 * @param {Stroke} stroke
 * @param {string | null} paste What the key pastes.
 * @param {string[]} selectors
 */
export function aimKey(stroke, paste, selectors) {
  const focus = innermostFocus();
  if (focus && isFrameElement(focus)) return { frame: idOf(focus) };
  const taker = keyTaker(focus, stroke, selectors);
  arm('keyboard', focus, taker.receiver, selectors);
  offerPaste(paste);
  return { taker };
}
