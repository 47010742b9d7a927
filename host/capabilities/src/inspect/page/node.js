// An element in enough words to recognize it.
import { DOM } from '#engine/element/dom.js';
import { nameOf } from '#engine/element/name.js';
import { idOf, innermostFocus, parentOf } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { heldValue } from '#engine/element/state.js';
import { comparableText } from '#engine/element/strings.js';
import { textParts } from '#engine/element/unseen-mark.js';

const TEXT_CHARS = 80;

/** @param {Element} element Its text is not cut here, since the host masks first. */
export function nodeOf(element) {
  const role = roleOf(element);
  const hasText = heldValue(element, role) === null && !DOM.matches(element, 'html, body');
  const text = () => comparableText(textParts(element, TEXT_CHARS).map((part) => part.text).join(''));
  return {
    key: idOf(element),
    tag: DOM.tag(element).toWellFormed(),
    id: (DOM.attr(element, 'id') ?? '').toWellFormed(),
    classes: (DOM.attr(element, 'class') ?? '').toWellFormed(),
    role,
    text: nameOf(element) || (hasText ? text() : ''),
    focused: innermostFocus() === element,
  };
}

/**
 * @param {Element} element
 * @returns {Element[]} It and its ancestors in the flat tree, innermost first.
 */
export function chainOf(element) {
  const chain = [];
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) chain.push(at);
  return chain;
}

/**
 * @param {string} kind One of those that `inspect.wit` lists.
 * @param {Element | null} by
 * @param {string[]} properties
 * @param {number} amount
 */
export function hindrance(kind, by, properties = [], amount = 0) {
  return { kind, by: by && nodeOf(by), properties, amount };
}

/** @typedef {ReturnType<typeof hindrance>} Hindrance */
