// The plugin's own key-value store, with JSON values. It needs `store`.

import * as store from 'tabwarden:plugin/store';

import { fromHost } from './host.js';
import { ToolError, toJson, wellFormed } from './reply.js';

/**
 * @template [T=unknown]
 * @overload
 * @param {string} key
 * @returns {T | undefined} Undefined if the key is not there.
 */
/**
 * @template T
 * @overload
 * @param {string} key
 * @param {T} fallback What to return if the key is not there.
 * @returns {T}
 */
/**
 * @param {string} key
 * @param {unknown} [fallback]
 * @returns {unknown}
 */
export function get(key, fallback) {
  const text = fromHost(() => store.get(checked(key)));
  if (text == null) return fallback;
  try {
    return JSON.parse(text);
  } catch {
    throw new ToolError(`The stored value of ${JSON.stringify(key)} is not JSON. Read it with tabwarden:plugin/store.`);
  }
}

/**
 * The value is on disk when this returns.
 * @param {string} key
 * @param {unknown} value Stored as JSON.
 * @returns {void}
 */
export function set(key, value) {
  if (value === undefined) throw new ToolError('store.set needs a value. To remove a key, use store.delete.', 'invalid');
  fromHost(() => store.set(checked(key), toJson(value)));
}

/**
 * @param {string} key
 * @returns {boolean} Whether the key was there.
 */
function remove(key) {
  return fromHost(() => store.delete(checked(key)));
}

export { remove as delete };

/**
 * @param {string} [prefix]
 * @returns {string[]} The keys that start with it, the least recently set first.
 */
export function keys(prefix = '') {
  return fromHost(() => store.keys(checked(prefix)));
}

/**
 * The bindings would trap, and repairing a key could make two keys one.
 * @param {string} key
 */
function checked(key) {
  if (typeof key === 'string' && wellFormed(key) === key) return key;
  throw new ToolError('A key of the store is a string, with no half of a surrogate pair.', 'invalid');
}
