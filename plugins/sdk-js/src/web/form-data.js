// `FormData`, and its encoding as multipart/form-data.

import { Blob, File } from './blob.js';
import { crypto } from './random.js';

/** @typedef {[name: string, value: string | File]} Entry */

export class FormData {
  /** @type {Entry[]} */
  #entries = [];

  /** @type {(name: string, value: string | Blob, filename?: string) => void} */
  append(name, value, filename) {
    this.#entries.push(entryOf(name, value, filename));
  }

  /** @type {(name: string, value: string | Blob, filename?: string) => void} */
  set(name, value, filename) {
    const entry = entryOf(name, value, filename);
    const first = this.#entries.findIndex(([other]) => other === entry[0]);
    this.delete(name);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, entry);
  }

  /** @param {string} name */
  delete(name) {
    this.#entries = this.#entries.filter(([other]) => other !== String(name));
  }

  /** @param {string} name */
  getAll(name) {
    return this.#entries.filter(([other]) => other === String(name)).map(([, value]) => value);
  }

  /** @param {string} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.get(name) !== null;
  }

  /** @type {(callback: (value: string | File, name: string, form: FormData) => void, receiver?: unknown) => void} */
  forEach(callback, receiver) {
    for (const [name, value] of this) callback.call(receiver, value, name, this);
  }

  entries() {
    return this.#entries.map(([name, value]) => /** @type {Entry} */ ([name, value])).values();
  }

  keys() {
    return this.entries().map(([name]) => name);
  }

  values() {
    return this.entries().map(([, value]) => value);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  get [Symbol.toStringTag]() {
    return 'FormData';
  }
}

/**
 * The body that a browser would send. Its type has the boundary.
 * @param {FormData} form
 * @returns {Blob}
 */
export function multipart(form) {
  const boundary = `tabwarden-${crypto.randomUUID()}`;
  const parts = [...form].flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrlf(name))}`;
    if (typeof value === 'string') return [`${head}\r\n\r\n${withCrlf(value)}\r\n`];
    const type = value.type || 'application/octet-stream';
    return [`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, '\r\n'];
  });
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

/** @type {(name: string, value: unknown, filename?: string) => Entry} */
function entryOf(name, value, filename) {
  if (value instanceof File && filename === undefined) return [String(name), value];
  if (value instanceof Blob) return [String(name), new File([value], filename ?? 'blob', { type: value.type })];
  // A browser would send bytes as the text "137,80,78".
  if (filename !== undefined || value instanceof ArrayBuffer || ArrayBuffer.isView(value)) {
    throw new TypeError('A file in a FormData must be a Blob, as in new Blob([bytes], { type }).');
  }
  return [String(name), String(value)];
}

const withCrlf = (/** @type {string} */ text) => text.replace(/\r\n?|\n/g, '\r\n');

const quote = (/** @type {string} */ text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
