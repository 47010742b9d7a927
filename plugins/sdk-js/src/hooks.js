// What a hook gets and returns.

import { ToolError, wellFormed } from './reply.js';

/**
 * More facts, by name. Later versions add names.
 * @typedef {Record<string, string | undefined>} Facts
 */

/**
 * A document that a tab's main frame has loaded.
 * @typedef {object} Load
 * @property {string} url
 * @property {string} title
 * @property {Facts} facts
 */

/**
 * Input that is about to go to a page.
 * @typedef {object} Action
 * @property {string} kind As the audit log has it, such as `click`, `fill` or `press`.
 * @property {string} url That of the frame that gets it.
 * @property {string} role The role of the element that gets it.
 * @property {string} name Its accessible name.
 * @property {string | null} value The text, the key or the options. Never a password or a secret.
 * @property {Facts} facts
 */

/**
 * A write that is about to be sent.
 * @typedef {object} Write
 * @property {string} method
 * @property {string} url
 * @property {string} pageUrl That of the frame that sends it. Empty for a plugin's own request.
 * @property {URLSearchParams} fields The query's, then those of a form or of JSON, whose names are dotted. A name may repeat.
 * @property {boolean} isComplete Whether `fields` has all that the body holds.
 * @property {Facts} facts
 */

/**
 * The reason that this call's guard gave. Each call has an instance of its own.
 * @type {string | undefined}
 */
let refusal;

/**
 * Ends a `before-action` or `before-write` hook, and refuses. It holds even if the hook catches what this throws.
 * @param {string} reason The model reads it.
 * @returns {never}
 */
export function refuse(reason) {
  refusal ??= wellFormed(reason);
  throw new ToolError(refusal);
}

/**
 * @param {() => unknown} guard Returns its verdict.
 * @returns {unknown}
 */
export function unlessRefused(guard) {
  try {
    const verdict = guard();
    if (refusal === undefined) return verdict;
  } catch (thrown) {
    if (refusal === undefined) throw thrown;
  }
  return { tag: 'refuse', val: refusal };
}

/** @param {{ facts: [string, string][] }} event */
export function factsOf(event) {
  return { ...event, facts: Object.fromEntries(event.facts) };
}

/**
 * @param {unknown} value What an `after-load` hook returned.
 * @returns {string | null}
 */
export function lineOf(value) {
  if (value == null) return null;
  if (typeof value === 'string') return wellFormed(value);
  throw new ToolError('An after-load hook returns nothing, or a line as a string.');
}

/**
 * Any other value is a failure, so that a guard that returns `false` does not allow.
 * @param {unknown} value What a guard returned.
 * @returns {{ tag: string, val?: string }}
 */
export function verdictOf(value) {
  if (value == null) return { tag: 'proceed' };
  if (typeof value === 'string') return { tag: 'note', val: wellFormed(value) };
  throw new ToolError('A guard returns nothing, or a note as a string. To refuse, it calls refuse(reason).');
}
