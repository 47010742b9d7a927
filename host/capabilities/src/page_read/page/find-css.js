// CSS selectors that reach into shadow roots, as Playwright's do.
import { DOM } from '#engine/element/dom.js';
import { withoutSecretComparisons } from './find-secrets.js';
import { parseSelector } from './find-selector.js';
import { allElements, shadowOf } from '#engine/element/registry.js';

/**
 * @param {Document | Element} root
 * @param {string} written
 * @param {string[]} secretTexts Attribute values that satisfy no comparison.
 * @returns {Element[]}
 * @throws {DOMException} If the selector is not valid. Its message may hold a secret.
 */
export function findByCss(root, written, secretTexts) {
  const tokens = withoutSecretComparisons(parseSelector(written), secretTexts);
  const selector = tokens.map(({ text }) => text).join('');
  const direct = new Set(DOM.all(root, selector));
  const elements = allElements(root);
  const hasShadows = (root instanceof Element && shadowOf(root)) || elements.some((element) => shadowOf(element));
  if (!hasShadows) return [...direct];
  const chains = selectorChains(tokens);
  const home = root instanceof Element ? DOM.root(root) : root;
  return elements.filter((element) => {
    if (direct.has(element)) return true;
    if (DOM.root(element) === home || written.includes(':scope')) return false;
    return DOM.matches(element, selector) || chains.some((chain) => matchesChain(element, chain, chain.length - 1));
  });
}

/**
 * Splits a selector list at its commas, and each selector at its descendant and child combinators.
 * @param {import('./find-selector.js').SelectorToken[]} tokens
 * @returns {{ part: string, child: boolean }[][]} `child` says that `>` comes before the part.
 */
function selectorChains(tokens) {
  /** @type {{ part: string, child: boolean }[][]} */
  const chains = [[{ part: '', child: false }]];
  /** @param {number} at */
  const absorbsSpace = (at) => /^[,>+~]$/.test(tokens[at]?.text ?? ',');
  for (const [at, { text, depth }] of tokens.entries()) {
    const chain = chains[chains.length - 1];
    if (depth === 0 && text === ' ' && (absorbsSpace(at - 1) || absorbsSpace(at + 1))) continue;
    if (depth === 0 && text === ',') chains.push([{ part: '', child: false }]);
    else if (depth === 0 && (text === ' ' || text === '>')) chain.push({ part: '', child: text === '>' });
    else chain[chain.length - 1].part += text;
  }
  return chains.filter((chain) => chain.length > 1 && chain.every(({ part }) => part !== ''));
}

/**
 * @param {Element} element
 * @param {{ part: string, child: boolean }[]} chain
 * @param {number} at The part that `element` must match.
 * @returns {boolean}
 */
function matchesChain(element, chain, at) {
  if (!DOM.matches(element, chain[at].part)) return false;
  if (at === 0) return true;
  for (let above = parentOrHost(element); above; above = parentOrHost(above)) {
    if (matchesChain(above, chain, at - 1)) return true;
    if (chain[at].child) break;
  }
  return false;
}

/** @param {Element} element */
function parentOrHost(element) {
  const parent = DOM.parent(element);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}
