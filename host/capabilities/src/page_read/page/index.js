import { noteSnapshot } from '#engine/document/watch.js';
import { describe } from '#engine/element/describe.js';
import { required } from '#engine/element/errors.js';
import { listOf } from '#engine/element/fields.js';
import { elementOf, flatContains } from '#engine/element/registry.js';
import { isVisible } from '#engine/element/visibility.js';
import { pageTitle } from '#engine/index.js';
import { comparedTexts, findElements } from './find.js';
import { findability } from './traits.js';
import { readTree } from './tree.js';

/** @param {Parameters<typeof readTree>[0]} options */
function readPage(options) {
  if (options.scope !== null) required(options.scope);
  noteSnapshot();
  return { title: pageTitle(), ...readTree(options) };
}

/**
 * @param {number[]} ids
 * @param {number | null} within
 * @returns {number[]} Those that are visible and lie in that scope.
 */
function shownWithin(ids, within) {
  const scope = within === null ? null : required(within);
  return ids.filter((id) => {
    const element = elementOf(id);
    return element && isVisible(element) && (!scope || flatContains(scope, element));
  });
}

/** @param {number} id */
function choicesOf(id) {
  return [...listOf(id).options].map((option) => ({
    label: option.label.toWellFormed(), value: option.value.toWellFormed(), selected: option.selected, disabled: option.matches(':disabled'),
  }));
}

/** @typedef {Parameters<typeof findElements>[0]} Query */

/** @type {Set<string>} What the host has last searched for secrets. */
let checkedTexts = new Set();

/** @param {Query} query */
function textsToCheck(query) {
  checkedTexts = new Set(comparedTexts(query));
  return { sealed: [...checkedTexts] };
}

/**
 * @param {Query} query
 * @param {{ sealed: string[] } | null} secret Those of the checked texts that hold a secret. Null if the host knows none.
 */
function find(query, secret) {
  // A text that has appeared since the check may hold one too.
  const secretTexts = secret ? [...secret.sealed, ...comparedTexts(query).filter((text) => !checkedTexts.has(text))] : [];
  checkedTexts = new Set();
  return findElements({ ...query, secretTexts });
}

export default {
  methods: {
    choicesOf, find, readPage, shownWithin, textsToCheck,
    findability: (/** @type {number} */ id) => findability(required(id)),
    inspect: (/** @type {number} */ id) => describe(required(id)),
  },
};
