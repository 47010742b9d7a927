// IndexedDB, as a list of object stores that are named `database/store`.
import { requireOrigin } from './origin.js';

const MAX_RECORDS = 1000;

/**
 * Emptied databases whose deletion waits for a page to close them. Opening one would wait as long.
 * @type {Set<string>}
 */
const awaitingDeletion = new Set();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<string[]>} */
async function databaseNames() {
  requireOrigin();
  return (await indexedDB.databases()).map(({ name }) => name ?? '').filter((name) => !awaitingDeletion.has(name));
}

/**
 * Runs `use` on each object store that `wanted` names: one store, a whole database, or else all.
 * @template T
 * @param {string | null} wanted
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, name: string) => Promise<T>} use
 * @returns {Promise<T[]>}
 */
async function eachStore(wanted, mode, use) {
  const results = [];
  for (const database of await databaseNames()) {
    if (wanted !== null && wanted !== database && !wanted.startsWith(`${database}/`)) continue;
    const opening = indexedDB.open(database);
    // It was deleted a moment ago, and looking must not make it again.
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const connection = await resultOf(opening).catch(() => null);
    if (!connection) continue;
    try {
      for (const store of connection.objectStoreNames) {
        const name = `${database}/${store}`;
        if ([null, database, name].includes(wanted)) results.push(await use(connection.transaction(store, mode).objectStore(store), name));
      }
    } finally {
      connection.close();
    }
  }
  return results;
}

/**
 * Puts what JSON lacks in a readable form.
 * @param {string} _key
 * @param {unknown} value
 */
function readable(_key, value) {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Blob) return `[${value.size} bytes]`;
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  return value;
}

/** @param {unknown[]} record Its key and its value. */
function recordText(record) {
  try {
    return JSON.stringify(record, readable);
  } catch {
    return JSON.stringify([record[0], '[circular]'], readable);
  }
}

/** @param {string | null} wanted With a name, each value is the store's records as `[key, value]` pairs. */
export function readStores(wanted) {
  return eachStore(wanted, 'readonly', async (store, name) => {
    const reading = wanted === null ? [] : [store.getAllKeys(null, MAX_RECORDS), store.getAll(null, MAX_RECORDS)];
    const [count, keys, values] = await Promise.all([resultOf(store.count()), ...reading.map((request) => resultOf(request))]);
    const records = keys?.map((key, index) => recordText([key, values[index]]));
    if (records && count > records.length) records.push(JSON.stringify(`and ${count - records.length} more records`));
    return { name, size: 0, value: records ? `[${records}]` : null, attributes: [['records', String(count)]] };
  });
}

/**
 * Deletes a database, or empties a store.
 * @param {string} wanted
 * @returns {Promise<number | null>} How many stores that was, or null if they were emptied and a page holds the database open.
 */
export async function removeStores(wanted) {
  const stores = await eachStore(wanted, 'readwrite', (store) => resultOf(store.clear()));
  if (!(await databaseNames()).includes(wanted)) return stores.length;
  awaitingDeletion.add(wanted);
  const deleting = indexedDB.deleteDatabase(wanted);
  const deleted = resultOf(deleting).finally(() => awaitingDeletion.delete(wanted));
  const blocked = new Promise((resolve) => deleting.addEventListener('blocked', () => resolve(null)));
  return Promise.race([deleted.then(() => Math.max(1, stores.length)), blocked]);
}
