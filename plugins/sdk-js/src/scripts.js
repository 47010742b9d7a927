// The scripts that plugin.toml lists, which the build puts into the component.

import * as pinned from 'tabwarden:plugin/pinned-script';

import { fromHost } from './host.js';
import { ToolError, toJson } from './reply.js';

/** @typedef {string | { ref: string | null }} Ref A ref, or an element that has one. */

/**
 * @typedef {object} RunOptions
 * @property {unknown} [args] The function's first argument, passed as JSON.
 * @property {string[]} [libraries] Listed files that run first, for the globals that they define.
 * @property {Ref[]} [elements] The function gets them as its second argument.
 * @property {Ref} [frame] The `iframe` to run in.
 * @property {boolean} [isAction] The script changes the page, so the host waits for what it causes.
 * @property {number} [timeout] In milliseconds. The default is 10,000.
 */

/** @type {Map<string, string>} */
const carried = new Map();

/** @param {[file: string, text: string][]} scripts */
export function carryScripts(scripts) {
  for (const [file, text] of scripts) carried.set(normalize(file), text);
}

/**
 * Runs a script in the page. Its last statement is a function, which may be `async`. It needs `pinned-script`.
 * @template [T=unknown]
 * @param {string} file As `scripts` in plugin.toml has it.
 * @param {RunOptions} [options]
 * @returns {T} The function's value, in which an element is its ref.
 */
export function run(file, { args, libraries = [], elements = [], frame, isAction = false, timeout = 10_000 } = {}) {
  if (!(timeout >= 0 && timeout < 2 ** 31)) throw new ToolError('`timeout` is a number of milliseconds.', 'invalid');
  const invocation = {
    script: textOf(file),
    libraries: libraries.map(textOf),
    arguments: toJson(args),
    elements: elements.map(refOf),
    frame: frame === undefined ? undefined : refOf(frame),
    isAction: Boolean(isAction),
    timeoutMs: Math.ceil(timeout),
  };
  const completion = fromHost(() => pinned.run(invocation));
  if (completion.tag === 'thrown') throw new ToolError(`The script ${file} threw ${completion.val}`);
  return JSON.parse(completion.val.json);
}

/** @param {string} file */
function textOf(file) {
  const text = carried.get(normalize(file));
  if (text !== undefined) return text;
  const listed = carried.size > 0 ? ` It lists ${[...carried.keys()].join(', ')}.` : '';
  throw new ToolError(`Add ${JSON.stringify(file)} to \`scripts\` in plugin.toml, and build again.${listed}`, 'invalid');
}

/** @param {Ref} element */
function refOf(element) {
  const ref = typeof element === 'string' ? element : element?.ref;
  if (typeof ref !== 'string') throw new ToolError('Give a ref, or an element that has one.', 'invalid');
  return ref;
}

/** @param {string} file */
function normalize(file) {
  return String(file).replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}
