// What a tool returns or throws.

/** @typedef {import('tabwarden:plugin/types').Content} Content */
/** @typedef {import('tabwarden:plugin/types').ErrorKind} ErrorKind */

/** A failure, in words that tell the model what to do next. */
export class ToolError extends Error {
  /**
   * @param {string} message
   * @param {ErrorKind} [kind]
   */
  constructor(message, kind = 'failed') {
    super(message);
    this.name = 'ToolError';
    this.kind = kind;
  }

  /**
   * The error that a host function threw, or null for any other thrown value.
   * @param {unknown} thrown
   * @returns {ToolError | null}
   */
  static from(thrown) {
    if (thrown instanceof ToolError) return thrown;
    const { payload } = /** @type {{ payload?: { kind?: ErrorKind, message: string } }} */ (thrown ?? {});
    if (!payload?.kind) return null;
    const { kind, message } = payload;
    return new ToolError(kind === 'not-ready' ? `Not ready: ${message}. Try again.` : message, kind);
  }
}

/** The blocks of a result. */
export class Reply {
  /** @param {Content[]} blocks */
  constructor(blocks) {
    this.blocks = blocks;
  }

  /**
   * One block for each value: text for a string, and JSON for anything else.
   * @param {...unknown} values
   * @returns {Reply}
   */
  static of(...values) {
    return new Reply(values.flatMap(blocksOf));
  }

  /**
   * @param {Uint8Array} data
   * @param {string} [mimeType]
   * @returns {Reply}
   */
  static image(data, mimeType = 'image/png') {
    return new Reply([{ tag: 'image', val: { mimeType, data } }]);
  }

  /** Every block but the images, as one text. */
  get text() {
    return this.blocks.flatMap((block) => (block.tag === 'image' ? [] : block.val)).join('\n');
  }

  /**
   * The first JSON block, parsed.
   * @returns {unknown}
   */
  get json() {
    const block = this.blocks.find((block) => block.tag === 'json');
    if (!block) throw new ToolError(`The result has no JSON: ${this.text}`);
    return JSON.parse(block.val);
  }
}

/**
 * @param {unknown} value
 * @returns {Content[]}
 */
function blocksOf(value) {
  if (value instanceof Reply) return value.blocks;
  if (typeof value === 'string') return [{ tag: 'text', val: wellFormed(value) }];
  return [{ tag: 'json', val: toJson(value) }];
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(value) {
  const json = JSON.stringify(value ?? null, readable);
  if (json === undefined) throw new ToolError(`A ${typeof value} cannot be written as JSON.`, 'invalid');
  return json;
}

/**
 * The bindings trap on half of a surrogate pair, which cutting a text may leave.
 * @param {unknown} text
 * @returns {string}
 */
export function wellFormed(text) {
  // The jsconfig.json of an older project has a library without this method.
  return /** @type {string & { toWellFormed(): string }} */ (String(text)).toWellFormed();
}

/**
 * JSON would turn a Map, a Set or a promise into `{}`, and refuses the BigInt that stands for a WIT `u64`.
 * @param {string} _key
 * @param {unknown} value
 * @returns {unknown}
 */
function readable(_key, value) {
  if (value instanceof Promise) throw new ToolError('A promise cannot be written as JSON. Put `await` before it.');
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (typeof value !== 'bigint') return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
