// Finds the elements for a selector in Playwright's syntax.
//
// Whatever compares a text or an attribute goes through `Lookups`, once, over the whole frame and
// before any step is taken. So what is compared never depends on what matched, and the check for
// secrets sees all of it.
import { appearsOnPage } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { PageError } from '#engine/element/errors.js';
import { allElements, flatChildren, parentOf, shadowOf } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { factsOf } from '#engine/element/state.js';
import { isBlankText, matchableText, startOfText } from '#engine/element/strings.js';
import { parsePlaywright } from './playwright-parse.js';
import { UnsupportedSelector } from './playwright-steps.js';

/** @typedef {import('./playwright-steps.js').Axis} Axis */
/** @typedef {import('./playwright-steps.js').Step} Step */
/** @typedef {import('./playwright-steps.js').Test} Test */
/** @typedef {{ element: Element, fit: number }} Finding */
/** @typedef {Map<Element | Document, number>} Found Each with its fit. */
/** @typedef {(from: Found) => Found} Move */
/** @typedef {(found: [Element | Document, number][]) => [Element | Document, number][]} Filter */

/**
 * Runs one of the plain queries over the whole frame.
 * @typedef {(kind: 'css' | 'role' | 'label' | 'text' | 'placeholder', value: string, name: string | null) => Finding[]} Lookups
 */

/**
 * @param {Document | Element} root
 * @param {string} selector
 * @param {Lookups} lookUp
 * @returns {Finding[] | null} In document order. Null if the selector has none of that syntax.
 */
export function findByPlaywright(root, selector, lookUp) {
  try {
    const steps = parsePlaywright(selector);
    if (!steps) return null;
    const found = compile(steps, lookUp)(new Map([[root, 0]]));
    return inOrder(found).map(([element, fit]) => ({ element, fit }));
  } catch (error) {
    if (!(error instanceof UnsupportedSelector)) throw error;
    throw new PageError('invalid', `The selector ${JSON.stringify(startOfText(selector, 200))} cannot be used. ${error.message}`.toWellFormed());
  }
}

/**
 * @param {Found} found
 * @returns {[Element, number][]}
 */
function inOrder(found) {
  return allElements(document).filter((element) => found.has(element)).map((element) => [element, found.get(element) ?? 0]);
}

/**
 * @param {Step[]} steps
 * @param {Lookups} lookUp
 * @returns {Move}
 */
function compile(steps, lookUp) {
  const moves = steps.map((step) => compileStep(step, lookUp));
  return (from) => moves.reduce((found, move) => move(found), from);
}

/**
 * @param {Step} step
 * @param {Lookups} lookUp
 * @returns {Move}
 */
function compileStep(step, lookUp) {
  if ('nth' in step) return (from) => new Map(nthOf(inOrder(from), step.nth));
  if ('union' in step) {
    const moves = step.union.map((steps) => compile(steps, lookUp));
    return (from) => new Map(moves.flatMap((move) => [...move(from)]));
  }
  const filters = step.tests.map((test) => compileTest(test, lookUp));
  const skipsNested = step.axis.startsWith('descendant') && !step.tests.some((test) => 'position' in test);
  return (from) => {
    /** @type {Found} */
    const found = new Map();
    const reached = new Set();
    for (const [context, contextFit] of from) {
      if (skipsNested && reached.has(context)) continue;
      const nodes = along(step.axis, context);
      if (skipsNested) nodes.forEach((node) => reached.add(node));
      /** @type {ReturnType<Filter>} */
      const group = nodes.map((node) => [node, step.axis === 'self' ? contextFit : 0]);
      for (const [node, fit] of filters.reduce((left, filter) => filter(left), group)) found.set(node, fit);
    }
    return found;
  };
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} nth
 */
function nthOf(list, nth) {
  const item = list.at(nth);
  return item ? [item] : [];
}

/**
 * @param {Axis} axis
 * @param {Element | Document} node
 * @returns {(Element | Document)[]} Nearest first.
 */
function along(axis, node) {
  if (axis === 'self') return [node];
  if (axis === 'descendant') return allElements(node);
  if (axis === 'descendant-or-self') return [node, ...allElements(node)];
  if (axis === 'child') return [node, node instanceof Element && shadowOf(node)].flatMap((parent) => (parent ? DOM.children(parent) : []));
  if (axis === 'following' || axis === 'preceding') return beyond(node, axis);
  const key = axis === 'preceding-sibling' ? 'previousElementSibling' : 'nextElementSibling';
  /** @type {(element: Element) => Element | null} */
  const next = axis === 'parent' || axis === 'ancestor' ? parentOrHost : (element) => Reflect.get(Element.prototype, key, element);
  const nodes = [];
  for (let each = node instanceof Element ? next(node) : null; each; each = next(each)) {
    nodes.push(each);
    if (axis === 'parent' || axis === 'next') break;
  }
  return nodes;
}

/**
 * @param {Element | Document} node
 * @param {'following' | 'preceding'} side
 * @returns {Element[]} Those on that side of it that neither hold it nor are in it, nearest first.
 */
function beyond(node, side) {
  if (!(node instanceof Element)) return [];
  const all = allElements(document);
  const at = all.indexOf(node);
  const related = new Set(along(side === 'following' ? 'descendant' : 'ancestor', node));
  return (side === 'following' ? all.slice(at + 1) : all.slice(0, at).reverse()).filter((element) => !related.has(element));
}

/** @param {Element} element */
function parentOrHost(element) {
  const parent = DOM.parent(element);
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/**
 * @param {Test} test
 * @param {Lookups} lookUp
 * @returns {Filter}
 */
function compileTest(test, lookUp) {
  if ('position' in test) return (group) => nthOf(group, test.position);
  const fitOf = compileFit(test, lookUp);
  return (group) => group.flatMap(([node, before]) => {
    const fit = node instanceof Element ? fitOf(node) : undefined;
    return fit === undefined ? [] : [[node, Math.max(fit, before)]];
  });
}

/**
 * @param {Test} test
 * @param {Lookups} lookUp
 * @returns {(element: Element) => number | undefined} Its fit, if it passes.
 */
function compileFit(test, lookUp) {
  /** @type {(passes: (element: Element) => boolean) => (element: Element) => number | undefined} */
  const when = (passes) => (element) => (passes(element) ? 0 : undefined);
  /** @type {(findings: Finding[], maxFit?: number) => (element: Element) => number | undefined} */
  const among = (findings, maxFit = 2) => {
    const fits = new Map(findings.filter(({ fit }) => fit <= maxFit).map(({ element, fit }) => [element, fit]));
    return (element) => fits.get(element);
  };
  if ('css' in test) return among(lookUp('css', test.css, null));
  if ('role' in test) return among(lookUp('role', test.role.toLowerCase(), test.name?.text ?? null), test.name?.maxFit);
  if ('visible' in test) return when((element) => appearsOnPage(element) === test.visible);
  if ('state' in test) return when((element) => stateOf(element, test.state) === test.value);
  if ('ownText' in test) {
    const wanted = matchableText(test.ownText);
    const isOwn = (/** @type {Node} */ node) => node instanceof Text && matchableText(node.data) === wanted;
    return among(lookUp('text', wanted, null).filter(({ element, fit }) => fit === 0 || flatChildren(element).some(isOwn)));
  }
  if ('not' in test) {
    const fitOf = compileFit(test.not, lookUp);
    return when((element) => fitOf(element) === undefined);
  }
  if ('has' in test) {
    const move = compile(test.has, lookUp);
    return when((element) => move(new Map([[element, 0]])).size > 0);
  }
  if ('is' in test) {
    const found = compile(test.is, lookUp)(new Map([[document, 0]]));
    return (element) => found.get(element);
  }
  if ('position' in test) throw new UnsupportedSelector('A position cannot stand there.');
  const { text, maxFit } = test.wanted;
  if (test.kind !== 'hasText') return among(lookUp(test.kind, text, null), maxFit);
  return maxFit === 2 && isBlankText(text) ? () => 0 : among(withHolders(lookUp('text', text, null)), maxFit);
}

/**
 * @param {Element} element
 * @param {string} state
 */
function stateOf(element, state) {
  const value = factsOf(element, roleOf(element), false).find(([fact]) => fact === state)?.[1];
  return value === undefined ? 'false' : value || 'true';
}

/**
 * @param {Finding[]} findings The innermost elements that show a text.
 * @returns {Finding[]} Those and their ancestors. One that holds no other text fits as well as they do.
 */
function withHolders(findings) {
  /** @type {Map<Element, number>} */
  const fits = new Map();
  for (const finding of findings) {
    let { fit } = finding;
    for (let each = /** @type {Element | null} */ (finding.element); each && !fits.has(each); ) {
      fits.set(each, fit);
      const parent = parentOf(each);
      const isOtherText = (/** @type {Node} */ node) => node !== each && !(node instanceof Comment) && !isBlankText(DOM.text(node));
      if (fit < 2 && parent && flatChildren(parent).some(isOtherText)) fit = 2;
      each = parent;
    }
  }
  return [...fits].map(([element, fit]) => ({ element, fit }));
}
