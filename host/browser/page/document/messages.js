// Catches what a page says only for a moment: toasts, live regions and validation bubbles.
import { DOM } from '../element/dom.js';
import { flatContains, innermostFocus } from '../element/registry.js';
import { markedText } from '../element/unseen-mark.js';
import { isLaidOut } from '../element/visibility.js';
import { mention } from '../element/errors.js';
import { post } from './post.js';
import { motion } from './watch.js';

const MESSAGE_HOLDERS = `[aria-live]:not([aria-live=off]), [role=alert], [role=status],
  [class*=toast i], [class*=snackbar i], [class*=notification i], [id*=toast i]`;
const MAX_UNREAD = 20;
const MAX_MESSAGE_CHARS = 1000;

/** @typedef {{ text: string, marked: string | null }} Message `marked` is null once a person could see all of it. */

/** @type {Map<Element, Message>} Messages that are showing, and that no snapshot has had yet. */
const unreadMessages = new Map();
/** @type {Map<Element, string>} Those that a snapshot has had. */
const readMessages = new Map();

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
    if (text === '') readMessages.delete(holder);
    else if (!wasRead(holder, text) && text !== unreadMessages.get(holder)?.text && unreadMessages.size < MAX_UNREAD) {
      unreadMessages.set(holder, { text, marked: withMarks(holder) });
    }
  }
}

/**
 * A toast has several holders, one inside the other, and its going changes others than its coming.
 * @param {Element} holder
 * @param {string} text
 */
function wasRead(holder, text) {
  for (const [other, read] of readMessages) {
    if (!DOM.connected(other)) readMessages.delete(other);
    else if (read === text && (flatContains(other, holder) || flatContains(holder, other)) && shownText(other) === read) return true;
  }
  return false;
}

/**
 * Tells the host of each message that went away unread.
 * @param {boolean} reading Whether a snapshot is being taken, which will hold those that remain.
 * @param {boolean} leaving Whether the document is going away.
 */
export function reviewMessages(reading, leaving = false) {
  for (const [holder, message] of unreadMessages) {
    const { text, marked } = message;
    const gone = leaving || !shownText(holder).includes(text);
    if (gone) post('passed', marked ?? text);
    else if (reading) readMessages.set(holder, text);
    // A toast is often added transparent, and shown by a later change.
    else if (marked !== null) message.marked = withMarks(holder);
    if (gone || reading) unreadMessages.delete(holder);
  }
}

/**
 * @param {Element} holder
 * @returns {string | null} Null if a person can see all its text.
 */
function withMarks(holder) {
  const { text, marked } = markedText(holder);
  return marked ? text : null;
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
