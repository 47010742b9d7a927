// CSS selectors that reach into shadow roots, as Playwright's do.
import { DOM } from './dom.js';
import { allElements, shadowOf } from './registry.js';

/**
 * @param {Document | Element} root
 * @param {string} selector
 * @returns {Element[]}
 * @throws {DOMException} If the selector is not valid.
 */
export function findByCss(root, selector) {
  const direct = new Set(DOM.all(root, selector));
  const elements = allElements(root);
  const hasShadows = (root instanceof Element && shadowOf(root)) || elements.some((element) => shadowOf(element));
  if (!hasShadows) return [...direct];
  const chains = selectorChains(selector);
  const home = root instanceof Element ? DOM.root(root) : root;
  return elements.filter((element) => {
    if (direct.has(element)) return true;
    if (DOM.root(element) === home || selector.includes(':scope')) return false;
    return DOM.matches(element, selector) || chains.some((chain) => matchesChain(element, chain, chain.length - 1));
  });
}

/**
 * Splits a selector list at its commas, and each selector at its descendant and child combinators.
 * @param {string} selector
 * @returns {{ part: string, child: boolean }[][]} `child` says that `>` comes before the part.
 */
function selectorChains(selector) {
  /** @type {{ part: string, child: boolean }[][]} */
  const chains = [[{ part: '', child: false }]];
  let depth = 0;
  for (const [token] of selector.trim().matchAll(/\\[\da-f]{1,6} ?|\\[^]|"(?:\\[^]|[^"])*"|'(?:\\[^]|[^'])*'|\s*[,>+~]\s*|\s+|[^]/gi)) {
    const chain = chains[chains.length - 1];
    const mark = token.trim();
    if (mark === '(' || mark === '[') depth++;
    if (mark === ')' || mark === ']') depth--;
    if (depth === 0 && mark === ',') chains.push([{ part: '', child: false }]);
    else if (depth === 0 && (mark === '' || mark === '>')) chain.push({ part: '', child: mark === '>' });
    else chain[chain.length - 1].part += token;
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
