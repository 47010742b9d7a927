// Random numbers from the host. A generator's state would be in the snapshot, and so the same in every call.

import { getRandomBytes } from 'wasi:random/random@0.2.0';

import { isCalling } from './phase.js';

const POOL_BYTES = 4096;
const MAX_BYTES = 65536;

const duringBuild = Math.random;
let pool = new Uint32Array(0);
let used = 0;

/** `Math.random`. */
export function random() {
  if (!isCalling()) return duringBuild();
  if (used === pool.length) {
    pool = new Uint32Array(getRandomBytes(BigInt(POOL_BYTES)).buffer);
    used = 0;
  }
  // A double holds 53 bits.
  return ((pool[used++] >>> 11) * 2 ** 32 + pool[used++]) / 2 ** 53;
}

export const crypto = {
  /**
   * @template {ArrayBufferView} T
   * @param {T} array
   * @returns {T}
   */
  getRandomValues(array) {
    if (!isCalling()) {
      throw new Error(
        'The top level of a module runs once, during the build, so every call would get the same random value. Use `crypto` inside a function.',
      );
    }
    if (!ArrayBuffer.isView(array) || !/Int|Uint/.test(Object.prototype.toString.call(array))) {
      throw new DOMException('getRandomValues takes an array of integers, such as a Uint8Array.', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_BYTES) {
      throw new DOMException(`getRandomValues fills at most ${MAX_BYTES} bytes.`, 'QuotaExceededError');
    }
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(getRandomBytes(BigInt(array.byteLength)));
    return array;
  },

  /** @returns {string} */
  randomUUID() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    // Version 4, and the variant of RFC 9562.
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return bytes.toHex().replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  },
};
