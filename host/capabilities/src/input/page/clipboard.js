// Gives each session a clipboard of its own. The browser has one for all sessions, and in a
// window it is the user's, so a paste that a tool causes never reads it.
import { onHint } from '#engine/document/hints.js';
import { post } from '#engine/document/post.js';
import { motion } from '#engine/document/watch.js';
import { innermostFocus, isPassword } from '#engine/element/registry.js';
import { noteReplaced, noteSecrets, secretsIn } from '#engine/element/secrets.js';

/** More than any secret's length. */
const CONTEXT_CHARS = 8192;
const MAX_COPY_CHARS = 1 << 20;

/** @type {{ text: string, secrets: string[] } | null} */
let offeredPaste = null;

/**
 * @param {string} text What the next key pastes.
 * @param {string[]} secrets The names of those that it holds a part of.
 */
export function offerPaste(text, secrets) {
  offeredPaste = { text, secrets };
}

/** The selected text and what is around it, by which the host tells whether it is a part of a secret. */
function selectedText() {
  const [focus, selection] = [innermostFocus(), getSelection()];
  const text = String(selection).slice(0, MAX_COPY_CHARS);
  const secrets = focus ? secretsIn(focus) : [];
  if (focus instanceof HTMLInputElement || focus instanceof HTMLTextAreaElement) {
    const { value, selectionStart, selectionEnd } = focus;
    // A field for an email address or a number does not say where its selection is.
    const start = selectionStart ?? Math.max(0, value.indexOf(text));
    return { text, secrets, before: value.slice(0, start).slice(-CONTEXT_CHARS), after: value.slice(selectionEnd ?? start + text.length).slice(0, CONTEXT_CHARS) };
  }
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const before = range?.startContainer instanceof Text ? range.startContainer.data.slice(0, range.startOffset) : '';
  const after = range?.endContainer instanceof Text ? range.endContainer.data.slice(range.endOffset) : '';
  return { text, secrets, before: before.slice(-CONTEXT_CHARS), after: after.slice(0, CONTEXT_CHARS) };
}

export function watchClipboard() {
  onHint('copied', (text) => post('copied', { text: text.slice(0, MAX_COPY_CHARS) }));
  for (const type of ['copy', 'cut']) {
    /** @type {ReturnType<typeof selectedText> | null} */
    let selected = null;
    addEventListener(type, () => {
      const focus = innermostFocus();
      selected = focus && isPassword(focus) ? null : selectedText();
      if (selected) post('copied', selected);
    }, true);
    addEventListener(type, (event) => {
      const set = event instanceof ClipboardEvent && event.defaultPrevented && event.clipboardData?.getData('text/plain');
      if (set) post('copied', { ...selected, text: set.slice(0, MAX_COPY_CHARS) });
    });
  }
  addEventListener('dragstart', () => post('dragged', selectedText()), true);
  addEventListener('beforeinput', ({ inputType }) => {
    const focus = innermostFocus();
    if (focus && inputType === 'historyUndo') noteReplaced(focus, false);
  }, true);
  addEventListener('paste', onPaste, true);
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  if (!event.isTrusted || motion.began === null) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const [offer, focus] = [offeredPaste, innermostFocus()];
  offeredPaste = null;
  if (!offer?.text || !focus) return;
  noteSecrets(focus, offer.secrets, null);
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', offer.text);
  const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  if (focus.dispatchEvent(paste)) document.execCommand('insertText', false, focus instanceof HTMLInputElement ? offer.text.replace(/\r?\n/g, ' ') : offer.text);
}

/** An offer that no key took must not reach the next one. */
export function withdrawPaste() {
  offeredPaste = null;
}
