// The values of IndexedDB as JSON, in the notation of Playwright's `storageState`. The tags `blob`,
// `key`, `view` and `boxed` are our additions to it.
import { fromBase64, toBase64 } from '../encoding/base64.js';

/** A value that cannot be written down. The message says what it is. */
export class Unkeepable extends Error {}
export class TooLarge extends Error {}

/** @type {Record<string, string>} */
const TYPED_ARRAYS = {
  i8: 'Int8Array', ui8: 'Uint8Array', ui8c: 'Uint8ClampedArray', i16: 'Int16Array', ui16: 'Uint16Array', i32: 'Int32Array', ui32: 'Uint32Array',
  f16: 'Float16Array', f32: 'Float32Array', f64: 'Float64Array', bi64: 'BigInt64Array', bui64: 'BigUint64Array',
};
const CONSTANTS = new Map(Object.entries({ undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 }));
const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

/**
 * @param {unknown} root
 * @param {number} room How many bytes of binary data it may hold.
 * @returns {Promise<{ encoded: unknown } | null>} Null if JSON holds the value as it is.
 */
export async function encode(root, room) {
  /** @type {Map<object, number>} */
  const containers = new Map();
  /** @type {(() => Promise<unknown>)[]} Fill in what can only be read later. */
  const reads = [];
  let isPlain = true;

  /** @param {number} size */
  function spend(size) {
    room -= size;
    if (room < 0) throw new TooLarge();
  }

  /** @param {{ buffer: ArrayBufferLike, byteOffset: number, byteLength: number }} view */
  function bytesOf({ buffer, byteOffset, byteLength }) {
    spend(byteLength);
    return toBase64(new Uint8Array(buffer, byteOffset, byteLength));
  }

  /**
   * @param {object} container
   * @param {string} tag
   * @param {unknown[]} members
   * @returns {unknown[]}
   */
  function list(container, tag, members) {
    containers.set(container, containers.size + 1);
    return [tag, ...members.map(visit)];
  }

  /**
   * @param {any} value
   * @returns {unknown}
   */
  function visit(value) {
    if (value === null) return { v: 'null' };
    if (typeof value === 'string' || typeof value === 'boolean' || (Number.isFinite(value) && !Object.is(value, -0))) return value;
    if (!containers.has(value)) {
      if (Array.isArray(value)) return list(value, 'a', Array.from(value));
      if (value && Object.getPrototypeOf(value) === Object.prototype) return list(value, 'o', Object.entries(value).flat());
    }
    isPlain = false;
    if (containers.has(value)) return { ref: containers.get(value) };
    if (typeof value === 'bigint') return { bi: String(value) };
    if (typeof value !== 'object') return { v: Object.is(value, -0) ? '-0' : String(value) };
    if (value instanceof Map) return list(value, 'm', [...value].flat());
    if (value instanceof Set) return list(value, 's', [...value]);
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof Error) return { e: { n: value.name, m: value.message, s: value.stack } };
    if (value instanceof ArrayBuffer) return { ab: { b: bytesOf(new Uint8Array(value)) } };
    if (value instanceof DataView) return { view: bytesOf(value) };
    const type = value[Symbol.toStringTag] ?? value.constructor.name;
    if (ArrayBuffer.isView(value)) return { ta: { b: bytesOf(value), k: Object.keys(TYPED_ARRAYS).find((key) => TYPED_ARRAYS[key] === type) } };
    if (['Boolean', 'Number', 'String', 'BigInt'].includes(type)) return { boxed: visit(value.valueOf()) };
    if (value instanceof Blob) {
      spend(value.size);
      const blob = { b: '', type: value.type, ...(value instanceof File && { name: value.name, lastModified: value.lastModified }) };
      reads.push(async () => (blob.b = toBase64(new Uint8Array(await value.arrayBuffer()))));
      return { blob };
    }
    if (type !== 'CryptoKey') throw new Unkeepable(`a value of type ${type}`);
    if (!value.extractable) throw new Unkeepable('a CryptoKey that is not extractable');
    const key = { jwk: {}, algorithm: { name: value.algorithm.name, hash: value.algorithm.hash, namedCurve: value.algorithm.namedCurve }, usages: value.usages };
    reads.push(async () => (key.jwk = await crypto.subtle.exportKey('jwk', value)));
    return { key };
  }

  const encoded = visit(root);
  await Promise.all(reads.map((read) => read()));
  return isPlain ? null : { encoded };
}

/**
 * Also reads the notation of Playwright's older versions, in which a container is an object with an `id`.
 * @param {unknown} root
 */
export function decode(root) {
  /** @type {Map<number, unknown>} */
  const containers = new Map();

  /**
   * @param {string} tag
   * @param {unknown[]} encoded
   * @param {number} id
   */
  async function container(tag, encoded, id) {
    /** @type {any} */
    const made = { a: [], o: {}, m: new Map(), s: new Set() }[tag];
    if (!made) throw new TypeError();
    containers.set(id, made);
    const inPairs = tag === 'o' || tag === 'm';
    for (let at = 0; at < encoded.length; at++) {
      const key = inPairs ? await visit(encoded[at++]) : at;
      const value = await visit(encoded[at]);
      if (tag === 'm') made.set(key, value);
      else if (tag === 's') made.add(value);
      // An assignment to `__proto__` would set no property.
      else Object.defineProperty(made, key, { value, enumerable: true, writable: true, configurable: true });
    }
    return made;
  }

  /**
   * @param {any} value
   * @returns {Promise<any>}
   */
  async function visit(value) {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return container(value[0], value.slice(1), containers.size + 1);
    if ('a' in value) return container('a', value.a, value.id);
    if ('o' in value) return container('o', value.o.flatMap((/** @type {{ k: string, v: unknown }} */ { k, v }) => [k, v]), value.id);
    if (containers.has(value.ref)) return containers.get(value.ref);
    if (CONSTANTS.has(value.v)) return CONSTANTS.get(value.v);
    if ('d' in value) return new Date(value.d ?? NaN);
    if ('bi' in value) return BigInt(value.bi);
    if ('r' in value) return new RegExp(value.r.p, value.r.f);
    if ('e' in value) return Object.assign(new (ERRORS.find(({ name }) => name === value.e.n) ?? Error)(value.e.m), { stack: value.e.s });
    if ('ab' in value) return fromBase64(value.ab.b);
    if ('ta' in value) return new (Reflect.get(globalThis, TYPED_ARRAYS[value.ta.k]))(fromBase64(value.ta.b));
    if ('view' in value) return new DataView(fromBase64(value.view));
    if ('boxed' in value) return Object(await visit(value.boxed));
    if ('key' in value) return crypto.subtle.importKey('jwk', value.key.jwk, value.key.algorithm, true, value.key.usages);
    if (!('blob' in value)) throw new TypeError();
    const { b, name, ...options } = value.blob;
    return name === undefined ? new Blob([fromBase64(b)], options) : new File([fromBase64(b)], name, options);
  }

  return visit(root);
}
