// The focus, and what a key will reach.
import { DOM } from '#engine/element/dom.js';
import { flatContains, idOf, innermostFocus, isPassword, parentOf } from '#engine/element/registry.js';
import { editorOf } from '#engine/element/editors.js';
import { isDisabled, isShutOff } from '#engine/element/visibility.js';
import { isInputProxy, isTextField, labelled } from '#engine/element/fields.js';
import { noteSecrets } from '#engine/element/secrets.js';
import { arm } from './guard.js';
import { PageError, mention, required } from '#engine/element/errors.js';
import { isFrameElement } from '#engine/element/hit.js';
import { modelOf } from '../../editor/page/model.js';
import { receiverFor } from './receiver.js';
import { isInTerminal, isReadOnly, isShown, textTarget } from './text-target.js';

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
  if (isShutOff(element)) throw new PageError('notReady', 'it is behind a modal dialog, or inert');
  if (Reflect.get(element, 'tabIndex') >= 0) throw new PageError('notReady', 'the page keeps moving the focus away from it');
  throw new PageError('invalid', `${mention(element)} cannot take the focus, so no key would reach it. Name a field or a control, or click it first and give no target.`);
}

/**
 * @param {number} id
 * @param {boolean} typing Whether text will follow, which goes after what is there.
 * @param {boolean} dry Whether only to check, because the gate has not judged it yet.
 * @param {Stroke} stroke
 * @param {string[]} selectors
 */
export function focusOn(id, typing, dry, stroke, selectors) {
  const named = required(id);
  // A notebook's cell has keys of its own, apart from those of the editor in it.
  const keepsKeys = !typing && DOM.matches(named, 'body, [tabindex]') && !DOM.matches(named, '.cm-scroller');
  const element = keepsKeys ? labelled(named) : textTarget(named);
  if (!isShown(element) && DOM.tag(element) !== 'body') throw new PageError('notReady', 'it is not visible');
  if (isDisabled(element)) throw new PageError('notReady', 'it is disabled');
  if (typing && isReadOnly(element)) throw new PageError('notReady', 'it is read-only');
  if (dry) return { receiver: keyReceiver(element, stroke, selectors), context: keyContext(element) };
  const had = flatContains(element, innermostFocus());
  takeFocus(element);
  const editor = editorOf(element);
  if (editor && typing && !had) modelOf(editor, 'moveToEnd');
  if (isInputProxy(element)) return null;
  const selectedByPage = Reflect.get(element, 'selectionStart') !== Reflect.get(element, 'selectionEnd');
  if (typing && !had && !selectedByPage && isTextField(element)) getSelection()?.modify('move', 'forward', 'documentboundary');
  return null;
}

/**
 * @param {Element | null} element
 * @param {Stroke} stroke
 * @param {string[]} selectors
 */
function keyReceiver(element, { gesture, key }, selectors) {
  const field = element !== null && isTextField(element);
  const shown = element && DOM.tag(element) !== 'body' || field ? element : null;
  return receiverFor(shown, element, field && gesture === 'space' ? 'key' : gesture, selectors, key);
}

/**
 * @param {Stroke} stroke
 * @param {string[]} selectors
 */
export function aimKey(stroke, selectors) {
  const focus = innermostFocus();
  if (focus && isFrameElement(focus)) return { frame: idOf(focus) };
  const receiver = keyReceiver(focus, stroke, selectors);
  arm('keyboard', focus, receiver, selectors);
  return { receiver: { receiver, context: keyContext(focus) } };
}

/**
 * What decides which keys are sent to an element.
 * @param {Element | null} element
 */
export function keyContext(element) {
  return {
    isMac: /^Mac/.test(navigator.platform) || navigator.userAgent.includes('Macintosh'),
    isTerminal: element !== null && isInTerminal(element),
  };
}

/**
 * Arms the guard for more keys of a fill that has been judged.
 * @param {number} id
 * @param {boolean} password Whether it was a password field then.
 * @param {string[]} selectors
 * @returns {import('./receiver.js').InputReceiver | null} Null if it has lost the focus, or changed its type.
 */
export function armField(id, password, selectors) {
  const [field, focus] = [required(id), innermostFocus()];
  if (!flatContains(field, focus) || isPassword(field) !== password) return null;
  const receiver = receiverFor(null, focus, 'fill', selectors);
  arm('keyboard', focus, receiver, selectors);
  return receiver;
}

/**
 * @param {number} id A field that is about to be typed into.
 * @param {string[]} names
 * @param {string} text
 */
export function expectSecrets(id, names, text) {
  noteSecrets(required(id), names, text);
}
