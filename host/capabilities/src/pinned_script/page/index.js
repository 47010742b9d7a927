// The engine's side of the elements that go to a plugin's script and come back from it.
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { withMemo } from '#engine/element/memo.js';
import { allElements, elementOf, idOf, shadowOf } from '#engine/element/registry.js';
import { noteShown } from '#engine/element/reuse.js';
import { comparableText } from '#engine/element/strings.js';
import { textParts } from '#engine/element/unseen-mark.js';

/** The host masks this much of a text before it shortens it, so that no long secret is cut in two. */
const MASKED_TEXT_LENGTH = 8000;

/**
 * @param {unknown[]} nodes
 * @returns {string} The JSON of their ids, with null for one that has left this document.
 */
function idsOfReturned(...nodes) {
  const elements = nodes.map((node) => (node instanceof Element && DOM.connected(node) && DOM.owner(node) === document ? node : null));
  withMemo(() => noteShown(elements.filter((element) => element !== null)));
  return JSON.stringify(elements.map((element) => element && idOf(element)));
}

/** @param {number[]} ids Those that have left the page are left out. */
function describeEach(ids) {
  return withMemo(() => ids.map(elementOf).flatMap((element) => (element ? { ...describe(element), text: longText(element) } : [])));
}

/** @param {Element} element */
function longText(element) {
  const parts = textParts(element, MASKED_TEXT_LENGTH);
  return comparableText(parts.map((part) => part.text).join('').slice(0, MASKED_TEXT_LENGTH));
}

export default {
  methods: {
    describeEach,
    requireElement: (/** @type {number} */ id) => void required(id),
  },
  nodeFunctions: {
    idsOfReturned,
    elementForScript: elementOf,
    closedRoots: () => allElements(document).map(shadowOf).filter((root) => root?.mode === 'closed'),
  },
};
