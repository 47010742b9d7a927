// A list may give a row's nodes to another item. They then lose their ids, so that the old refs are
// refused and the next tree has new ones.
import { DOM } from './dom.js';
import { memoized, revision, withMemo } from './memo.js';
import { flatChildren, flatContains, idOf, innermostFocus, isRetired, parentOf, retireId } from './registry.js';
import { Peers, findReused } from './row-identity.js';
import { readRow, rowsIn, skimRow } from './row-reading.js';

/** @typedef {import('./row-reading.js').RowReading} RowReading */

/** @type {WeakMap<Element, { reading: RowReading, peers: Peers }>} Each row as it was last read. */
const shownRows = new WeakMap();
/** @type {WeakMap<Element, string | null>} Each list that a result had: its text if its rows are skimmed, and null if they are read closely. */
const shownLists = new WeakMap();
/** @type {WeakMap<Element, number>} A change that this misses is still found when a ref is used. */
const notedRevisions = new WeakMap();
/** @type {Set<Element>} Lists that are skimmed once the result has left, while the host works on it. */
const postponed = new Set();
/** @type {WeakRef<Element> | null} */
let lastUsed = null;

/** One call reads this many rows closely. It skims the rest, so that a large page stays quick. */
const MAX_CLOSE_READINGS = 400;

/**
 * Records the rows around elements that a result is about to name. It must come before their ids are taken.
 * @param {Element[]} elements
 */
export function noteShown(elements) {
  const lists = new Set();
  for (const element of elements) {
    for (let list = parentOf(element); list && !lists.has(list); list = parentOf(list)) lists.add(list);
  }
  noteLists(lists);
}

/**
 * The same, for a caller that knows which elements may hold rows.
 * @param {Iterable<Element>} lists
 */
export function noteLists(lists) {
  const call = memoized(newCall, null);
  for (const list of lists) {
    if (call.noted.has(list) || notedRevisions.get(list) === revision.number) continue;
    call.noted.add(list);
    if (revision.number > 0) notedRevisions.set(list, revision.number);
    const text = shownLists.get(list);
    const length = Reflect.get(Element.prototype, 'childElementCount', list);
    if (text === null && length > MAX_CLOSE_READINGS) forget(list);
    const isTooLong = !shownLists.has(list) && call.closeReadings + length > MAX_CLOSE_READINGS;
    // A list with the same text may still have new nodes.
    if (isTooLong || (text && text === DOM.text(list))) postpone(list);
    else call.closeReadings += review(list, rowsOf(list));
  }
}

/** @param {Element} element */
export function wasList(element) {
  return shownLists.has(element);
}

/**
 * Retires an element's id if a row around it is no longer the item that was shown.
 * @param {Element} element
 */
export function checkRowsAround(element) {
  for (let row = element, list = parentOf(row); list; row = list, list = parentOf(row)) {
    const shown = shownRows.get(row);
    const parent = list;
    if (shown && !readsAlike(shown.reading, readerOf(list)(row))) withMemo(() => review(parent, rowsOf(parent)));
  }
  lastUsed = new WeakRef(element);
}

/** @param {Element} element Whether its row has become another item since it was last checked. */
export function wasJustReused(element) {
  const id = idOf(element);
  checkRowsAround(element);
  return isRetired(id);
}

function newCall() {
  return { noted: new Set(), closeReadings: 0 };
}

/** @param {Element} list Readings compare only if they are made in one way. */
function readerOf(list) {
  return typeof shownLists.get(list) === 'string' ? skimRow : readRow;
}

/** @param {Element} list A filter may have left too few rows for it to look like one. */
function rowsOf(list) {
  return rowsIn(list, (child) => shownRows.has(child));
}

/** @param {Element} list One that has grown too long to be read closely. */
function forget(list) {
  const known = rowsOf(list).filter((row) => shownRows.has(row));
  review(list, known);
  for (const row of known) shownRows.delete(row);
  shownLists.delete(list);
}

/** @param {Element} list */
function postpone(list) {
  if (postponed.size === 0) setTimeout(skimPostponed);
  postponed.add(list);
}

/** Records only rows that are new. What has changed meanwhile is in no result yet. */
function skimPostponed() {
  for (const list of postponed) {
    if (shownLists.get(list) === null) continue;
    const rows = rowsOf(list);
    if (rows.every((row) => shownRows.has(row))) continue;
    if (!shownLists.has(list)) shownLists.set(list, DOM.text(list));
    const peers = new Peers(rows.map(skimRow));
    rows.forEach((row, at) => shownRows.has(row) || shownRows.set(row, { reading: peers.readings[at], peers }));
  }
  postponed.clear();
}

/**
 * @param {RowReading} a
 * @param {RowReading} b
 */
function readsAlike(a, b) {
  /** @type {(these: string[], those: string[]) => boolean} */
  const same = (these, those) => these.length === those.length && these.every((text, at) => text === those[at]);
  return same(a.texts, b.texts) && same(a.labels, b.labels);
}

/**
 * Retires the rows that are now other items, and records all as they are.
 * @param {Element} list
 * @param {Element[]} rows
 * @returns {number} How many rows it read closely.
 */
function review(list, rows) {
  if (rows.length === 0) return 0;
  const reader = readerOf(list);
  const peers = new Peers(rows.map(reader));
  const changes = [];
  for (const [at, row] of rows.entries()) {
    const [shown, now] = [shownRows.get(row), peers.readings[at]];
    if (!shown || readsAlike(shown.reading, now)) continue;
    changes.push({ row, now, before: shown.reading, peers: shown.peers, engaged: isEngaged(row) });
  }
  const isEdit = changes.length === 1 && isBeingEdited(changes[0].row);
  for (const [at, isReused] of findReused(changes, peers).entries()) if (isReused && !isEdit) retire(changes[at].row);
  rows.forEach((row, at) => shownRows.set(row, { reading: peers.readings[at], peers }));
  shownLists.set(list, reader === readRow ? null : DOM.text(list));
  return reader === readRow ? rows.length : 0;
}

/** @param {Element} row Whether it is in use. A toggle may have moved from under the pointer. */
function isEngaged(row) {
  return DOM.matches(row, ':hover, :focus-within') || flatContains(row, lastUsed?.deref() ?? null);
}

/** @param {Element} row */
function isBeingEdited(row) {
  const focus = memoized(innermostFocus, null);
  return focus instanceof HTMLElement && (DOM.editable(focus) || focus instanceof HTMLTextAreaElement) && flatContains(row, focus);
}

/** @param {Element} row */
function retire(row) {
  const pending = [row];
  for (let element = pending.pop(); element; element = pending.pop()) {
    // The host knows a frame by the id of the element that holds it.
    if (!DOM.matches(element, 'iframe, frame, object, embed')) retireId(element);
    for (const child of flatChildren(element)) if (child instanceof Element) pending.push(child);
  }
}
