// Copies an origin's IndexedDB databases out and in.
import { PageError } from '../element/errors.js';
import { TooLarge, Unkeepable, decode, encode } from './values.js';

/**
 * @typedef {{ keyPath?: string, keyPathArray?: string[] }} KeyPath
 * @typedef {KeyPath & { name: string, multiEntry: boolean, unique: boolean }} Index
 * @typedef {{ key?: unknown, keyEncoded?: unknown, value?: unknown, valueEncoded?: unknown }} StoredRecord
 * @typedef {KeyPath & { name: string, autoIncrement: boolean, indexes: Index[], records: StoredRecord[] }} Store
 * @typedef {{ name: string, version: number, stores: Store[] }} Database
 */

/** A store that is too large is given up after at most this many records too many. */
const BATCH = 200;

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

/**
 * @param {string | string[] | null} path
 * @returns {KeyPath}
 */
const describePath = (path) => (Array.isArray(path) ? { keyPathArray: path } : { keyPath: path ?? undefined });

/** @param {KeyPath} described */
const pathOf = ({ keyPath, keyPathArray }) => keyPathArray ?? keyPath ?? null;

/**
 * @param {IDBDatabase} connection
 * @returns {Store[]} With no records.
 */
function describeStores(connection) {
  return [...connection.objectStoreNames].map((name) => {
    const store = connection.transaction(name).objectStore(name);
    const indexes = [...store.indexNames].map((each) => store.index(each));
    return {
      name,
      autoIncrement: store.autoIncrement,
      ...describePath(store.keyPath),
      indexes: indexes.map(({ name, keyPath, multiEntry, unique }) => ({ name, ...describePath(keyPath), multiEntry, unique })),
      records: [],
    };
  });
}

/** @param {Store[]} stores */
function schemaOf(stores) {
  /** @param {Index} index */
  const ofIndex = (index) => JSON.stringify([index.name, pathOf(index), !index.multiEntry, !index.unique]);
  return stores.map((store) => JSON.stringify([store.name, pathOf(store), !store.autoIncrement, store.indexes.map(ofIndex).sort()])).sort().join();
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase | null>} Null if there is none, and none is made.
 */
function openExisting(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.transaction?.abort();
  return resultOf(opening).catch((error) => (error.name === 'AbortError' ? null : Promise.reject(error)));
}

/**
 * @param {'key' | 'value'} name
 * @param {unknown} value
 * @param {number} room
 */
async function field(name, value, room) {
  const special = await encode(value, room);
  return special ? { [`${name}Encoded`]: special.encoded } : { [name]: value };
}

/**
 * @param {IDBDatabase} connection
 * @param {Store} store
 * @param {number} room
 */
async function readRecords(connection, store, room) {
  /** @type {StoredRecord[]} */
  const records = [];
  /** @type {Map<string, number>} How many records each reason has kept out. */
  const skipped = new Map();
  const utf8 = new TextEncoder();
  let size = 0;
  /** @type {IDBKeyRange | null} */
  let rest = null;
  do {
    /** @type {IDBObjectStore} */
    const source = connection.transaction(store.name).objectStore(store.name);
    /** @type {[IDBValidKey[], unknown[]]} */
    const [keys, values] = await Promise.all([resultOf(source.getAllKeys(rest, BATCH)), resultOf(source.getAll(rest, BATCH))]);
    for (const [at, key] of keys.entries()) {
      try {
        const record = { ...(pathOf(store) === null && (await field('key', key, room))), ...(await field('value', values[at], room - size)) };
        size += utf8.encode(JSON.stringify(record)).length;
        records.push(record);
      } catch (error) {
        if (error instanceof TooLarge) throw error;
        const reason = error instanceof Unkeepable ? error.message : 'a value that could not be read';
        skipped.set(reason, (skipped.get(reason) ?? 0) + 1);
      }
      if (size > room) throw new TooLarge();
    }
    rest = keys.length === BATCH ? IDBKeyRange.lowerBound(keys.at(-1), true) : null;
  } while (rest);
  return { records, skipped, size };
}

/**
 * @param {number} room How many bytes the records may take as JSON.
 * @param {string} limit The limit that `room` is left of, in words.
 */
export async function readDatabases(room, limit) {
  /** @type {Database[]} */
  const databases = [];
  /** @type {string[]} */
  const leftOut = [];
  for (const { name = '' } of await indexedDB.databases()) {
    const connection = await openExisting(name);
    if (!connection) continue;
    try {
      const stores = describeStores(connection);
      for (const store of stores) {
        const place = `the IndexedDB store ${JSON.stringify(`${name}/${store.name}`)}`;
        try {
          const { records, skipped, size } = await readRecords(connection, store, room);
          store.records = records;
          room -= size;
          for (const [reason, count] of skipped) leftOut.push(`${count} record${count === 1 ? '' : 's'} of ${place}, with ${reason}`);
        } catch (error) {
          leftOut.push(`the records of ${place}, which ${error instanceof TooLarge ? `would pass ${limit}` : 'could not be read'}`);
        }
      }
      databases.push({ name, version: connection.version, stores });
    } finally {
      connection.close();
    }
  }
  return { databases, leftOut, room };
}

/**
 * Opens the database with the given version and stores. One that has them already is kept, since
 * a page that holds it open would block its deletion.
 * @param {Database} database
 */
async function openAs({ name, version, stores }) {
  const existing = await openExisting(name);
  if (existing?.version === version && schemaOf(describeStores(existing)) === schemaOf(stores)) return existing;
  if (existing) {
    existing.close();
    const deleting = indexedDB.deleteDatabase(name);
    const blocked = new Promise((resolve) => deleting.addEventListener('blocked', () => resolve(true)));
    if (await Promise.race([resultOf(deleting), blocked])) {
      throw new PageError('invalid', `a page holds another version of the database ${JSON.stringify(name)} open. Close the site's tabs, and load the login again`);
    }
  }
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    try {
      for (const store of stores) {
        const made = opening.result.createObjectStore(store.name, { keyPath: pathOf(store), autoIncrement: store.autoIncrement });
        for (const index of store.indexes) made.createIndex(index.name, pathOf(index) ?? '', index);
      }
    } catch {
      opening.transaction?.abort();
    }
  };
  return resultOf(opening);
}

/**
 * @param {StoredRecord} record
 * @returns {Promise<[unknown, any]>} Its value and its key.
 */
async function decodeRecord(record) {
  return ['value' in record ? record.value : await decode(record.valueEncoded), record.key ?? (await decode(record.keyEncoded))];
}

/**
 * Replaces the database of that name.
 * @param {Database} database
 */
export async function writeDatabase(database) {
  const { stores } = database;
  const contents = await Promise.all(stores.map((store) => Promise.all(store.records.map(decodeRecord))));
  const connection = await openAs(database);
  try {
    if (stores.length === 0) return;
    const transaction = connection.transaction(stores.map(({ name }) => name), 'readwrite');
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        for (const [at, { name }] of stores.entries()) {
          const store = transaction.objectStore(name);
          store.clear();
          for (const [value, key] of contents[at]) store.put(value, store.keyPath === null ? key : undefined);
        }
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  } finally {
    connection.close();
  }
}
