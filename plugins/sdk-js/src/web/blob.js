// `Blob` and `File`, less streams.

/** @typedef {string | ArrayBuffer | ArrayBufferView | Blob} Part */

/** @type {WeakMap<Blob, Uint8Array<ArrayBuffer>>} */
const contents = new WeakMap();

export class Blob {
  /**
   * @param {Iterable<Part>} [parts]
   * @param {{ type?: string }} [options]
   */
  constructor(parts = [], { type = '' } = {}) {
    if (typeof parts !== 'object' || ArrayBuffer.isView(parts)) {
      throw new TypeError('A Blob takes a list of parts, as in new Blob([bytes]).');
    }
    const chunks = [...parts].map(bytesOf);
    const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
    let offset = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    contents.set(this, bytes);
    this.size = bytes.length;
    this.type = /^[ -~]*$/.test(type) ? String(type).toLowerCase() : '';
  }

  /**
   * @param {number} [start]
   * @param {number} [end]
   * @param {string} [type]
   */
  slice(start, end, type) {
    return new Blob([bytesOf(this).subarray(start, end)], { type });
  }

  async bytes() {
    return bytesOf(this).slice();
  }

  async arrayBuffer() {
    return bytesOf(this).slice().buffer;
  }

  async text() {
    return new TextDecoder().decode(bytesOf(this));
  }

  get [Symbol.toStringTag]() {
    return 'Blob';
  }
}

export class File extends Blob {
  /**
   * @param {Iterable<Part>} parts
   * @param {string} name
   * @param {{ type?: string, lastModified?: number }} [options]
   */
  constructor(parts, name, options = {}) {
    super(parts, options);
    this.name = String(name);
    this.lastModified = options.lastModified ?? Date.now();
  }

  get [Symbol.toStringTag]() {
    return 'File';
  }
}

/**
 * The bytes of a part, not copied. Anything that is not binary is text.
 * @param {unknown} part
 * @returns {Uint8Array}
 */
export function bytesOf(part) {
  if (part instanceof ArrayBuffer) return new Uint8Array(part);
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return contents.get(/** @type {Blob} */ (part)) ?? new TextEncoder().encode(String(part));
}
