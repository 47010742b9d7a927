// From a plugin's functions to the `tools` and `hooks` exports.

import './environment.js';

import { factsOf, lineOf, unlessRefused, verdictOf } from './hooks.js';
import { log } from './host.js';
import { Reply, ToolError } from './reply.js';
import { startClock } from './web/clock.js';
import { NeverSettles, settle } from './web/loop.js';
import { beginCall } from './web/phase.js';

export { carryScripts } from './scripts.js';

/** @typedef {Record<string, (input: unknown) => unknown>} Functions */

/**
 * What `tabwarden plugin build` read from a function's doc comment.
 * @typedef {object} Declaration
 * @property {string} function
 * @property {string} name
 * @property {string} description
 * @property {string[]} needs
 */

/**
 * @param {(Declaration & { schema: object, mayUse: string[] })[]} declarations
 * @param {Functions} functions
 */
export function exportTools(declarations, functions) {
  const run = runner('tool', declarations, functions);
  return {
    describe: () =>
      declarations.map((tool) => ({ ...tool, inputSchema: JSON.stringify(tool.schema), positional: [] })),
    /** @type {(name: string, args: string) => unknown} */
    call: (name, args) => run(name, JSON.parse(args), (value) => Reply.of(value).blocks),
  };
}

/**
 * @param {(Declaration & { event: string })[]} declarations
 * @param {Functions} functions
 */
export function exportHooks(declarations, functions) {
  const run = runner('hook', declarations, functions);
  /** @type {(name: string, event: object) => unknown} */
  const guard = (name, event) => unlessRefused(() => run(name, event, verdictOf));
  /** @typedef {{ facts: [string, string][] }} Event */
  return {
    describe: () => declarations,
    /** @type {(name: string, load: Event) => unknown} */
    afterLoad: (name, load) => run(name, factsOf(load), lineOf),
    /** @type {(name: string, action: Event) => unknown} */
    beforeAction: (name, action) => guard(name, factsOf(action)),
    /** @type {(name: string, write: Event & { fields: [string, string][] }) => unknown} */
    beforeWrite: (name, write) => guard(name, { ...factsOf(write), fields: new URLSearchParams(write.fields) }),
  };
}

/**
 * @param {'tool' | 'hook'} kind
 * @param {Declaration[]} declarations
 * @param {Functions} functions
 * @returns {(name: string, input: unknown, convert: (value: unknown) => unknown) => unknown}
 */
function runner(kind, declarations, functions) {
  return (name, input, convert) => {
    beginCall();
    startClock();
    // The bindings pass a thrown string to the host as the call's error, and trap on anything else.
    const declared = declarations.find((each) => each.name === name);
    if (!declared) throw `This plugin has no ${kind} named ${name}.`;
    try {
      return convert(settle(functions[declared.function](input)));
    } catch (thrown) {
      throw messageOf(kind, thrown).toWellFormed();
    }
  };
}

/**
 * @param {string} kind
 * @param {unknown} thrown
 * @returns {string}
 */
function messageOf(kind, thrown) {
  if (thrown instanceof NeverSettles) {
    return `The ${kind} waits for a promise that never settles: no timer or callback is left that could resolve it.`;
  }
  const expected = ToolError.from(thrown);
  if (expected) return expected.message;
  if (thrown instanceof Error) log(`${thrown}\n${thrown.stack}`, 'error');
  return `The ${kind} threw ${String(thrown)}`;
}
