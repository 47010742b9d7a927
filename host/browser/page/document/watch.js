// Watches the document, to know whether it is at rest and what an action changed.
import { DOM } from '../element/dom.js';
import { revision } from '../element/memo.js';
import { notePassword } from '../element/registry.js';
import { endSpan, noteOffscreen, traceEvent, traceMutations, tracePointer } from './changes.js';
import { askHooks, onHint } from './hints.js';
import { noticeMessages, reviewMessages, watchValidation } from './messages.js';
import { forgetBusyMarks, noticeBusyMarks } from './readiness.js';
import { countAction, noticeTickers } from './tickers.js';

/** Changes to one node that are closer together than this form one streak. */
const STREAK_GAP = 250;
const RECORDS_LOOKED_AT = 200;
/** A streak that has gone on for this long, and began before the action, is not the action's doing. */
const TICKER_MS = 1000;

export const motion = {
  /** Counts changes, leaving out those of a ticker that ran before the action. */
  changes: 0,
  /** When the last of those changes, or a canvas's, came. */
  lastChange: 0,
  /** The URLs of the responses that the running action reads as streams. */
  streams: /** @type {string[]} */ ([]),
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
  for (const type of ['pointerover', 'pointerdown']) addEventListener(type, tracePointer, { capture: true, passive: true });
  onHint('closed-root', () => {
    motion.hidRoot = motion.grown = true;
  });
  onHint('stream', (url) => void (motion.streams = [url, ...motion.streams.slice(0, 19)]));
  onHint('offscreen', (_, event) => noteOffscreen(event.composedPath()[0]));
  onHint('painted', (_, event) => {
    const [canvas] = event.composedPath();
    if (isOfAction(canvas)) motion.lastChange = performance.now();
    traceEvent(canvas, 'painted');
  });
}

/** @param {Document | ShadowRoot} root */
export function watchRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  if (watchedRoots.has(document)) revision.number++;
  motion.grown = true;
  documentObserver?.observe(root, { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true });
  const listening = root instanceof ShadowRoot ? root : window;
  listening.addEventListener('scroll', ({ target }) => {
    noteChange(target ?? root);
    traceEvent(target, 'scrolled');
  }, { capture: true, passive: true });
  for (const type of ['play', 'pause', 'timeupdate', 'volumechange']) listening.addEventListener(type, ({ target }) => traceEvent(target, 'media'), true);
  watchValidation(listening);
}

export function beginAction() {
  if (motion.began === null) {
    forgetBusyMarks();
    countAction();
  }
  motion.began ??= performance.now();
  askHooks('begin');
}

export function endAction() {
  afterInput.forEach((listener) => listener());
  motion.began = null;
  motion.streams = [];
  askHooks('end');
}

/** @param {MutationRecord[]} records */
function onMutations(records) {
  if (revision.number > 0) revision.number++;
  for (const { type, target, attributeName, oldValue } of records) {
    if (type === 'childList') motion.grown = true;
    else if (attributeName === 'type' && oldValue?.toLowerCase() === 'password' && target instanceof Element) notePassword(target);
  }
  const some = records.length > RECORDS_LOOKED_AT ? [...records.slice(0, RECORDS_LOOKED_AT), ...records.slice(-20)] : records;
  for (const { target } of some) noteChange(target instanceof Text ? (DOM.parent(target) ?? target) : target);
  noticeMessages(some);
  noticeBusyMarks(some);
  noticeTickers(some, motion.began === null);
  traceMutations(records);
}

/** @param {object} target */
function noteChange(target) {
  motion.changed = true;
  if (isOfAction(target)) {
    motion.changes++;
    motion.lastChange = performance.now();
  }
  motion.onChange?.();
}

/**
 * Adds a change to the target's streak, and says whether that began with the running action.
 * @param {object} target
 */
function isOfAction(target) {
  const now = performance.now();
  const earlier = streaks.get(target);
  const since = earlier && now - earlier.last < STREAK_GAP ? earlier.since : now;
  streaks.set(target, { since, last: now });
  return since > (motion.began ?? 0) - 100;
}

let lastSnapshot = 0;

/** A snapshot is being taken, so what has happened until now counts as seen. */
export function noteSnapshot() {
  reviewMessages(true);
  const spanBegan = lastSnapshot;
  lastSnapshot = performance.now();
  endSpan((element) => (streaks.get(element)?.since ?? Infinity) < spanBegan - TICKER_MS);
}
