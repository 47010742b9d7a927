// The storage of a saved login. It crosses as JSON text, which keeps half a surrogate pair and
// every digit of a number, and it is sealed, so that no secret in it is masked.
import { PageError } from '../element/errors.js';
import { readDatabases, writeDatabase } from './databases.js';

/** @typedef {{ name: string, value: string }} Item */

/**
 * An item may be called `length` or `key`, so none is read as a property.
 * @param {Storage} storage
 * @returns {Item[]}
 */
function itemsOf(storage) {
  const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return names.map((name) => ({ name, value: storage.getItem(name) ?? '' }));
}

/**
 * @param {Storage} storage
 * @param {Item[]} items
 */
function setItems(storage, items) {
  for (const { name, value } of items) storage.setItem(name, value);
}

/** @param {string} wanted */
function requireOrigin(wanted) {
  if (origin !== wanted) throw new PageError('invalid', 'the browser would not open that origin');
}

async function hasPrivateFiles() {
  const folder = await navigator.storage?.getDirectory().catch(() => null);
  return Boolean(folder && !(await Reflect.get(folder, 'keys').call(folder).next()).done);
}

/**
 * @param {string} wanted
 * @param {number} room
 * @param {string} limit
 */
async function exportLogin(wanted, room, limit) {
  requireOrigin(wanted);
  const read = await readDatabases(room, limit);
  if (await hasPrivateFiles()) read.leftOut.push('the files of its private file system');
  const sealed = JSON.stringify({ origin, localStorage: itemsOf(localStorage), indexedDB: read.databases });
  return { sealed, leftOut: read.leftOut, room: read.room };
}

/**
 * @param {string} wanted
 * @param {string} json
 */
async function importLogin(wanted, json) {
  requireOrigin(wanted);
  /** @type {{ localStorage: Item[], indexedDB?: import('./databases.js').Database[] }} */
  const login = JSON.parse(json);
  try {
    for (const database of login.indexedDB ?? []) await writeDatabase(database);
    setItems(localStorage, login.localStorage);
  } catch (error) {
    if (error instanceof PageError) throw error;
    // The error's own message could quote a value.
    const isFull = error instanceof Error && error.name === 'QuotaExceededError';
    throw new PageError('invalid', isFull ? 'the browser has no room for it' : 'one of its databases is not valid. Log in and save it again');
  }
}

/** @param {string} wanted */
function exportSession(wanted) {
  requireOrigin(wanted);
  try {
    return { sealed: JSON.stringify(itemsOf(sessionStorage)) };
  } catch {
    // The browser keeps storage from this frame, so it has none.
    return { sealed: '[]' };
  }
}

/**
 * @param {string} wanted
 * @param {string} json
 */
function importSession(wanted, json) {
  requireOrigin(wanted);
  try {
    setItems(sessionStorage, JSON.parse(json));
  } catch {
    throw new PageError('invalid', 'the browser refused its session storage');
  }
}

/**
 * Runs ahead of every document of a tab, until one is at that origin.
 * @param {string} wanted
 * @param {string} json
 */
function seedSession(wanted, json) {
  // A page at that origin around this frame has had the items, and may have changed them since.
  if (origin === wanted && !location.ancestorOrigins.contains(wanted)) importSession(wanted, json);
}

async function hasLastingStorage() {
  return localStorage.length > 0 || (await indexedDB.databases()).length > 0;
}

/** A window that a page opens starts with a copy of the tab's session storage, for every origin. */
function openCopy() {
  return open() !== null;
}

export default { methods: { exportLogin, exportSession, hasLastingStorage, importLogin, importSession, openCopy, seedSession } };
