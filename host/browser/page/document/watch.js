// Watches the document, to know whether it is at rest and what an action changed.
import { DOM } from '../element/dom.js';
import { notePassword } from '../element/registry.js';
import { askHooks, onHint } from './hints.js';
import { noticeMessages, reviewMessages, watchValidation } from './messages.js';

/** Changes to one node that are closer together than this form one streak. */
const STREAK_GAP = 250;
const RECORDS_LOOKED_AT = 200;

export const motion = {
  /** Counts changes, leaving out those of a ticker that ran before the action. */
  changes: 0,
  /** Whether anything has changed since the last frame in which nothing did. */
  changed: true,
  /** Whether elements may have been added since the last look for closed shadow roots. */
  grown: true,
  /** Whether the page has made a closed shadow root since then. */
  hidRoot: false,
  /** When the running action began, or null. */
  began: /** @type {number | null} */ (null),
  /** @type {(() => void) | null} */
  onChange: null,
};

/** @type {Set<() => void>} Called once an action's input has been handled, and when the action ends. */
export const afterInput = new Set();

/** @type {WeakMap<object, { since: number, last: number }>} */
const streaks = new WeakMap();
/** @type {WeakSet<Node>} */
const watchedRoots = new WeakSet();
/** @type {MutationObserver | undefined} */
let documentObserver;

export function watchDocument() {
  documentObserver = new MutationObserver(onMutations);
  // Watching the parser would cost a record for each node of the page.
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', () => watchRoot(document), true);
  else watchRoot(document);
  addEventListener('pagehide', () => reviewMessages(false, true), true);
  onHint('closed-root', () => {
    motion.hidRoot = motion.grown = true;
  });
}

/** @param {Document | ShadowRoot} root */
export function watchRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  motion.grown = true;
  documentObserver?.observe(root, { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true });
  const listening = root instanceof ShadowRoot ? root : window;
  listening.addEventListener('scroll', (event) => noteChange(event.target ?? root), { capture: true, passive: true });
  watchValidation(listening);
}

export function beginAction() {
  motion.began ??= performance.now();
  askHooks('begin');
}

export function endAction() {
  afterInput.forEach((listener) => listener());
  motion.began = null;
  askHooks('end');
}

/** @param {MutationRecord[]} records */
function onMutations(records) {
  for (const { type, target, attributeName, oldValue } of records) {
    if (type === 'childList') motion.grown = true;
    else if (attributeName === 'type' && oldValue?.toLowerCase() === 'password' && target instanceof Element) notePassword(target);
  }
  const some = records.length > RECORDS_LOOKED_AT ? [...records.slice(0, RECORDS_LOOKED_AT), ...records.slice(-20)] : records;
  for (const { target } of some) noteChange(target instanceof Text ? (DOM.parent(target) ?? target) : target);
  noticeMessages(some);
}

/** @param {object} target */
function noteChange(target) {
  const now = performance.now();
  const earlier = streaks.get(target);
  const since = earlier && now - earlier.last < STREAK_GAP ? earlier.since : now;
  streaks.set(target, { since, last: now });
  motion.changed = true;
  if (since > (motion.began ?? 0) - 100) motion.changes++;
  motion.onChange?.();
}

/** A snapshot is being taken, so what has happened until now counts as seen. */
export function noteSnapshot() {
  reviewMessages(true);
}
