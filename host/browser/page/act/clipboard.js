// Gives each session a clipboard of its own. The browser has one for all sessions, and in a
// window it is the user's, so a paste that a tool causes never reads it.
import { innermostFocus, isPassword } from '../see/registry.js';
import { onHint } from './hints.js';
import { tell } from './tell.js';
import { motion } from './watch.js';

/** @type {string | null} */
let offeredPaste = null;

/** @param {string | null} text What the next key pastes. */
export function offerPaste(text) {
  offeredPaste = text;
}

export function watchClipboard() {
  onHint('copied', (text) => tell('copied', text));
  for (const type of ['copy', 'cut']) {
    addEventListener(type, () => {
      const focus = innermostFocus();
      if (!focus || !isPassword(focus)) tell('copied', String(getSelection()));
    }, true);
    addEventListener(type, (event) => {
      const set = event instanceof ClipboardEvent && event.defaultPrevented && event.clipboardData?.getData('text/plain');
      if (set) tell('copied', set);
    });
  }
  addEventListener('paste', (event) => {
    if (!event.isTrusted || motion.began === null) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const text = offeredPaste;
    offeredPaste = null;
    if (!text) return;
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
    const isLine = innermostFocus() instanceof HTMLInputElement;
    if (innermostFocus()?.dispatchEvent(paste)) document.execCommand('insertText', false, isLine ? text.replace(/\r?\n/g, ' ') : text);
  }, true);
}
