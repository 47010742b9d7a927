// Local and session storage.
import { PageError } from '#engine/element/errors.js';
import { readStores, removeStores } from './indexeddb.js';
import { requireOrigin } from './origin.js';

/** @param {boolean} ofSession */
function area(ofSession) {
  requireOrigin();
  return ofSession ? sessionStorage : localStorage;
}

/**
 * An item may be called `length` or `key`, so none is read as a property.
 * @param {Storage} storage
 * @param {string | null} name
 * @returns {string[]} That name if it is there, or else every name.
 */
function namesIn(storage, name) {
  const all = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  return all.filter((each) => name === null || each === name);
}

/**
 * @param {boolean} ofSession
 * @param {string | null} wanted
 */
function readItems(ofSession, wanted) {
  const storage = area(ofSession);
  return namesIn(storage, wanted).map((name) => {
    const value = storage.getItem(name) ?? '';
    return { name, value, size: new TextEncoder().encode(value).length };
  });
}

/**
 * @param {boolean} ofSession
 * @param {string} name
 * @param {string} value
 */
function setItem(ofSession, name, value) {
  const storage = area(ofSession);
  try {
    storage.setItem(name, value);
  } catch {
    throw new PageError('invalid', 'The site has no room for that value, so nothing was set. Delete some items first.');
  }
}

/**
 * @param {boolean} ofSession
 * @param {string | null} wanted
 */
function removeItems(ofSession, wanted) {
  const storage = area(ofSession);
  const names = namesIn(storage, wanted);
  for (const name of names) storage.removeItem(name);
  return names.length;
}

export default { methods: { readItems, readStores, removeItems, removeStores, setItem } };
