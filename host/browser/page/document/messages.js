// Catches what a page says only for a moment: toasts, live regions and validation bubbles.
import { DOM } from '../element/dom.js';
import { innermostFocus } from '../element/registry.js';
import { isLaidOut } from '../element/visibility.js';
import { mention } from '../element/errors.js';
import { post } from './post.js';
import { motion } from './watch.js';

const MESSAGE_HOLDERS = `[aria-live]:not([aria-live=off]), [role=alert], [role=status],
  [class*=toast i], [class*=snackbar i], [class*=notification i], [id*=toast i]`;
const MAX_UNSEEN = 20;
const MAX_MESSAGE_CHARS = 1000;

/** @type {Map<Element, string>} Messages that are showing, and that no snapshot has had yet. */
const unseenMessages = new Map();
/** @type {WeakMap<Element, string>} */
const seenMessages = new WeakMap();

/** @param {MutationRecord[]} records */
export function noticeMessages(records) {
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const { target, addedNodes } of records) {
    const element = target instanceof Element ? target : DOM.parent(target);
    const around = element instanceof Element && DOM.closest(element, MESSAGE_HOLDERS);
    if (around) holders.add(around);
    for (const added of around || addedNodes.length > 5 ? [] : addedNodes) {
      if (!(added instanceof Element)) continue;
      const inner = DOM.matches(added, MESSAGE_HOLDERS) ? added : DOM.all(added, MESSAGE_HOLDERS)[0];
      if (inner) holders.add(inner);
      else if (motion.began !== null && records.length < 10 && getComputedStyle(added).position === 'fixed') holders.add(added);
    }
  }
  reviewMessages(false);
  for (const holder of holders) {
    const text = shownText(holder);
    if (text === '') seenMessages.delete(holder);
    else if (text !== seenMessages.get(holder) && unseenMessages.size < MAX_UNSEEN) unseenMessages.set(holder, text);
  }
}

/**
 * Tells the host of each message that went away unseen.
 * @param {boolean} reading Whether a snapshot is being taken, which will hold those that remain.
 * @param {boolean} leaving Whether the document is going away.
 */
export function reviewMessages(reading, leaving = false) {
  for (const [holder, text] of unseenMessages) {
    const gone = leaving || !shownText(holder).includes(text);
    if (gone) post('passed', text);
    else if (reading) seenMessages.set(holder, text);
    if (gone || reading) unseenMessages.delete(holder);
  }
}

/** @param {Element} holder */
function shownText(holder) {
  if (!DOM.connected(holder) || !isLaidOut(holder) || DOM.text(holder).length > MAX_MESSAGE_CHARS) return '';
  return (holder instanceof HTMLElement ? DOM.innerText(holder) : DOM.text(holder)).replace(/\s+/g, ' ').trim();
}

/** @param {EventTarget} root */
export function watchValidation(root) {
  root.addEventListener('invalid', async (event) => {
    const { target, isTrusted } = event;
    if (!isTrusted || motion.began === null || !(target instanceof Element)) return;
    const message = Reflect.get(target, 'validationMessage');
    await null;
    // A script's `checkValidity()` fires this too, and stops nothing. Its event is over by now,
    // and it does not move the focus to the field as a stopped submit does.
    if (event.eventPhase === Event.NONE && innermostFocus() !== target) return;
    post('problem', `The browser's validation rejected ${mention(target)}: ${message || 'it is not valid.'}`);
  }, true);
}
