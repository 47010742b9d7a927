// Keeps a selector from comparing anything with a secret. Otherwise `[value^="a"]`, `[value^="b"]`
// and so on would spell out a password that the page has copied into an attribute.
import { DOM } from '#engine/element/dom.js';
import { LANGUAGE_COMPARISON } from './find-selector.js';
import { allElements, isPassword } from '#engine/element/registry.js';

/** @typedef {import('./find-selector.js').SelectorToken} SelectorToken */

/**
 * The whole frame counts, since a selector also tests the ancestors and siblings of its scope.
 * @param {SelectorToken[]} tokens
 * @returns {string[]} Every value of each attribute that they compare.
 */
export function comparedValues(tokens) {
  const names = new Set(tokens.flatMap(({ compares }) => compares?.toLowerCase() ?? []));
  if (names.size === 0) return [];
  const comparesLanguage = names.delete(LANGUAGE_COMPARISON);
  if (comparesLanguage) names.add('lang');
  const values = [];
  for (const element of allElements(document)) {
    // Listing names is far quicker than making a node for each attribute of each element.
    if (!DOM.attrNames(element).some((name) => name.includes(':') || names.has(name.toLowerCase()))) continue;
    for (const { localName, value } of Reflect.get(Element.prototype, 'attributes', element)) {
      if (names.has(localName.toLowerCase())) values.push(value);
    }
  }
  if (comparesLanguage) {
    for (const meta of DOM.all(document, 'meta[http-equiv="content-language" i]')) values.push(DOM.attr(meta, 'content') ?? '');
  }
  return values.map((value) => value.toWellFormed());
}

/**
 * @param {SelectorToken[]} tokens
 * @param {string[]} secretTexts
 * @returns {SelectorToken[]} With a `:not()` after each comparison that a secret could satisfy.
 */
export function withoutSecretComparisons(tokens, secretTexts) {
  /** @type {Map<string, string>} */
  const exclusions = new Map();
  return tokens.flatMap((token) => {
    if (token.compares === undefined) return token;
    const text = exclusions.get(token.compares) ?? exclusionFor(token, secretTexts);
    exclusions.set(token.compares, text);
    return text === '' ? token : [token, { text, depth: token.depth }];
  });
}

/**
 * It holds no combinator, since `:host()` and `:-webkit-any()` allow none.
 * @param {SelectorToken} comparison
 * @param {string[]} secretTexts
 */
function exclusionFor(comparison, secretTexts) {
  const name = comparison.compares ?? '';
  if (name === LANGUAGE_COMPARISON) {
    // A language is inherited, through shadow roots too, so no selector picks out those who have it.
    const isSecret = secretTexts.length > 0 && comparedValues([comparison]).some((value) => secretTexts.includes(value));
    return isSecret ? ':not(*)' : '';
  }
  const excluded = secretTexts.map((text) => attributeSelector(name, text));
  if (name.toLowerCase() === 'value') {
    const fields = allElements(document).filter((element) => DOM.has(element, 'value') && isPassword(element));
    for (const field of fields) excluded.push(fieldSelector(field));
  }
  return excluded.map((selector) => `:not(${selector})`).join('');
}

/**
 * The value alone will not do: a button "Log in" that stopped matching would give that password away.
 * @param {Element} field
 * @returns {string} A selector for this field, by its place among its siblings and all its attributes.
 */
function fieldSelector(field) {
  let place = 1;
  for (let sibling = previousElement(field); sibling; sibling = previousElement(sibling)) place++;
  const plain = [...Reflect.get(Element.prototype, 'attributes', field)].filter(({ namespaceURI, name }) => namespaceURI === null && name === name.toLowerCase());
  return `:nth-child(${place})${plain.map(({ name, value }) => attributeSelector(name, value)).join('')}`;
}

/**
 * @param {Element} element
 * @returns {Element | null}
 */
function previousElement(element) {
  return Reflect.get(Element.prototype, 'previousElementSibling', element);
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {string} A selector for that attribute with that value, in any namespace.
 */
function attributeSelector(name, value) {
  const attribute = `*|${CSS.escape(name)}`;
  // CSS cannot spell a NUL or half a surrogate pair, so such a value is known by its other parts.
  const parts = value.toWellFormed().split(/[\0\ufffd]/);
  if (parts.length === 1) return `[${attribute}="${CSS.escape(value)}"]`;
  return `[${attribute}]${parts.filter(Boolean).map((part) => `[${attribute}*="${CSS.escape(part)}"]`).join('')}`;
}
