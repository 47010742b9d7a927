// Pasting. The browser has one clipboard for all sessions, and in a window it is the user's, so a
// paste that a tool causes never reads it.
import { post } from '#engine/document/post.js';
import { motion } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { PageError } from '#engine/element/errors.js';
import { editContextOf, isInputProxy, isTextField } from '#engine/element/fields.js';
import { elementOf, innermostFocus } from '#engine/element/registry.js';
import { noteSecrets } from '#engine/element/secrets.js';
import { forgetDocument } from '../../editor/page/copied.js';
import { steadyEvidence } from './gate/inspect.js';
import { safeMarkup } from './markup.js';
import { evidenceFor } from './receiver.js';
import { isInTerminal } from './text-target.js';

/**
 * @typedef {object} Clip
 * @property {string} text
 * @property {Record<string, string>} [flavours] Its other texts, by MIME type.
 * @property {Record<string, string>} [images] In base64, by MIME type.
 */

/** @type {{ clip: Clip | null, secrets: string[] } | null} */
let offeredPaste = null;

/**
 * @param {Clip | null} clip What the next key pastes.
 * @param {string[]} secrets The names of those that it holds a part of.
 */
export function offerPaste(clip, secrets) {
  offeredPaste = { clip, secrets };
}

/** An offer that no key took must not reach the next one. */
export function withdrawPaste() {
  offeredPaste = null;
}

export function watchPaste() {
  addEventListener('paste', (event) => {
    if (!event.isTrusted || motion.began === null) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const [offer, focus] = [offeredPaste, innermostFocus()];
    offeredPaste = null;
    if (!offer || !focus) return;
    if (!offer.clip) return post('problem', 'Nothing was pasted, since nothing has been copied in this session.');
    noteSecrets(focus, offer.secrets, null);
    if (!sendPaste(focus, offer.clip)) insert(focus, offer.clip, offer.secrets);
  }, true);
}

/**
 * Pastes with no key, which a terminal would take for a control character.
 * @param {number | null} id What had the focus when it was judged.
 * @param {{ sealed: import('./receiver.js').InputFacts }} judged
 * @param {Clip} clip
 * @param {{ names: string[], isWhole: boolean }} secrets
 * @param {string[]} selectors
 * @returns {boolean} False if the host must still enter the text.
 */
export function pasteAtFocus(id, { sealed }, clip, secrets, selectors) {
  const focus = innermostFocus();
  const isSame = focus !== null && (id === null ? DOM.tag(focus) === 'body' : focus === elementOf(id));
  if (!isSame || steadyEvidence(evidenceFor(focus, sealed.gesture, selectors, sealed.key)) !== steadyEvidence(sealed)) {
    throw new PageError('notReady', 'the page changed just as the input arrived');
  }
  noteSecrets(focus, secrets.names, secrets.isWhole ? clip.text : null);
  if (sendPaste(focus, clip)) return true;
  if (editContextOf(focus)) return false;
  insert(focus, clip, secrets.names);
  return true;
}

/**
 * @param {Element} target
 * @param {Clip} clip
 * @returns {boolean} Whether the page dealt with it, so that nothing is to be inserted.
 */
export function sendPaste(target, { text, flavours = {}, images = {} }) {
  forgetDocument();
  const clipboardData = new DataTransfer();
  if (text !== '') clipboardData.setData('text/plain', text);
  for (const [type, data] of Object.entries(flavours)) clipboardData.setData(type, data);
  for (const [type, data] of Object.entries(images)) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    clipboardData.items.add(new File([bytes], `image.${type.slice('image/'.length)}`, { type }));
  }
  const isCancelled = !target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  // xterm.js only stops the event, and would take inserted text for more keys.
  if (isCancelled || isInTerminal(target)) return true;
  return innermostFocus() === target && !editContextOf(target) && announcePaste(target, text, clipboardData);
}

/**
 * Editors tell a paste from typing by the `inputType` of these events.
 * @param {Element} target
 * @param {string} data
 * @param {DataTransfer} dataTransfer
 * @returns {boolean} Whether nothing is left to insert.
 */
function announcePaste(target, data, dataTransfer) {
  if (!isTextField(target) || Reflect.get(target, 'readOnly') === true) return true;
  const isControl = DOM.matches(target, 'input, textarea');
  const init = { inputType: 'insertFromPaste', bubbles: true, composed: true, ...(isControl ? { data } : { dataTransfer }) };
  if (!target.dispatchEvent(new InputEvent('beforeinput', { ...init, cancelable: true }))) return true;
  if (!(target instanceof HTMLTextAreaElement && isInputProxy(target))) return false;
  target.setRangeText(data, target.selectionStart, target.selectionEnd, 'end');
  target.dispatchEvent(new InputEvent('input', init));
  return true;
}

/**
 * What the browser does after a paste event.
 * @param {Element} target
 * @param {Clip} clip
 * @param {string[]} secrets
 */
function insert(target, { text, flavours = {}, images = {} }, secrets) {
  const focus = innermostFocus();
  // Some editors move the focus to a box that catches the paste. A secret may go only where it was judged.
  if (focus !== target && secrets.length > 0) return;
  const isRich = focus instanceof HTMLElement && DOM.editable(focus) && !DOM.closest(focus, '[contenteditable=plaintext-only]');
  const pictures = Object.entries(images).map(([type, data]) => `<img src="data:${type};base64,${data}">`);
  const source = flavours['text/html'] ?? (text === '' ? pictures.join('') : '');
  const markup = isRich && source !== '' ? safeMarkup(source) : '';
  if (markup !== '') document.execCommand('insertHTML', false, markup);
  else if (text !== '') document.execCommand('insertText', false, focus instanceof HTMLInputElement ? text.replace(/\r?\n/g, ' ') : text);
}
