// Turns a script's value into JSON in the page's own world, keeping what JSON lacks readable.

const MAX_DEPTH = 100;
const MAX_MARKUP_CHARS = 300;

/**
 * @param {unknown} given
 * @returns {Promise<string>}
 */
export default async function serialize(given) {
  return jsonOf(await given, []);
}

/**
 * Written out by hand, because old libraries put a faulty `toJSON` on arrays.
 * @param {any} value
 * @param {unknown[]} above
 * @returns {string}
 */
function jsonOf(value, above) {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'boolean' || (typeof value === 'number' && Number.isFinite(value))) return String(value);
  const text = above.includes(value) ? '[Circular]' : above.length > MAX_DEPTH ? '[Too deep]' : textOf(value);
  if (text !== null) return JSON.stringify(text.toWellFormed());

  const path = [...above, value];
  const kind = kindOf(value);
  if (kind === 'Map' && ![...value.keys()].every((key) => typeof key === 'string')) return jsonOf([...value], path);
  if (kind !== 'Map' && typeof value[Symbol.iterator] === 'function' && kind !== 'Object') {
    return `[${Array.from(value, (item) => jsonOf(item, path)).join(',')}]`;
  }
  if (typeof value.toJSON === 'function') {
    const own = value.toJSON();
    if (own !== value) return jsonOf(own, path);
  }
  const entries = kind === 'Map' ? [...value] : entriesOf(value, kind);
  const members = entries.map(([key, item]) => `${JSON.stringify(key.toWellFormed())}:${jsonOf(item, path)}`);
  return members.length > 0 || kind === 'Object' ? `{${members.join(',')}}` : `"[${kind === 'Map' ? 'empty Map' : kind}]"`;
}

/** @param {unknown} value Works across frames, where `instanceof` does not. */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/**
 * @param {any} value
 * @returns {string | null} Null for a value that has parts.
 */
function textOf(value) {
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return `[Function ${value.name || 'anonymous'}]`;
  if (typeof value !== 'object') return String(value);
  if (value.window === value) return '[Window]';
  const kind = kindOf(value);
  if (kind === 'Date') return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
  if (['Error', 'DOMException', 'RegExp', 'URL', 'String', 'Number', 'Boolean'].includes(kind)) return String(value);
  if (kind === 'ArrayBuffer') return `[ArrayBuffer of ${value.byteLength} bytes]`;
  if (kind === 'Object' || typeof value.nodeType !== 'number') return null;
  const markup = value.outerHTML ?? value.nodeValue ?? `[${kind}]`;
  return markup.length > MAX_MARKUP_CHARS ? `${markup.slice(0, MAX_MARKUP_CHARS)}…` : markup;
}

/**
 * The browser's own objects keep their fields on their prototypes.
 * @param {any} value
 * @param {string} kind
 * @returns {[string, unknown][]}
 */
function entriesOf(value, kind) {
  /** @type {[string, unknown][]} */
  const entries = [];
  for (const key in value) {
    const own = Object.hasOwn(value, key);
    if (!own && kind === 'Object') continue;
    try {
      if (own || typeof value[key] !== 'function') entries.push([key, value[key]]);
    } catch (error) {
      entries.push([key, `[Threw ${error}]`]);
    }
  }
  return entries;
}
