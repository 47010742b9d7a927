// Finding elements the way Playwright's locators do.
import { ariaValue } from '#engine/element/aria.js';
import { isListed } from '#engine/element/aria-hidden.js';
import { appearsOnPage, describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { findByCss } from './find-css.js';
import { comparedValues } from './find-secrets.js';
import { parseSelector } from './find-selector.js';
import { findByText } from './find-text.js';
import { findByPlaywright } from './playwright-match.js';
import { ariaLabels, nativeLabels } from '#engine/element/labels.js';
import { withMemo } from '#engine/element/memo.js';
import { labelTextFor, nameOf } from '#engine/element/name.js';
import { allElements, elementOf } from '#engine/element/registry.js';
import { noteShown } from '#engine/element/reuse.js';
import { canonicalRole, roleOf } from '#engine/element/role.js';
import { placeholderOf } from '#engine/element/state.js';
import { comparableText, matchableText } from '#engine/element/strings.js';
import { isShutOff } from '#engine/element/visibility.js';

/** @typedef {{ element: Element, fit: number }} Finding Fit 0 is exact, 1 another case, 2 a part. */
/** @typedef {(matched: string) => boolean} TextFilter Is asked about each text that fits, and says whether it counts. */

/**
 * @typedef {object} FindQuery
 * @property {'css' | 'role' | 'label' | 'text' | 'placeholder' | 'testId'} kind
 * @property {string} value
 * @property {string | null} name
 * @property {number | null} within
 * @property {number} limit
 * @property {string[]} [secretTexts] Those of `comparedTexts` that must not match.
 */

/**
 * This script is never given the secrets. So that no match tells of one, the host first asks
 * for these texts, and names those that hold a secret in the query's `secretTexts`.
 * @param {FindQuery} query
 * @returns {string[]} The distinct texts of this frame that the query compares with what its caller wrote.
 */
export function comparedTexts(query) {
  return withMemo(() => {
    const root = query.within === null ? document : elementOf(query.within);
    if (!root) return [];
    /** @type {Set<string>} */
    const texts = new Set();
    /** @type {(scope: Document | Element, plain: FindQuery) => Finding[]} */
    const collect = (scope, plain) => {
      if (plain.kind !== 'css') return findingsOf(scope, plain, (matched) => Boolean(texts.add(matched)));
      if (isValidSelector(plain.value)) comparedValues(parseSelector(plain.value)).forEach((text) => texts.add(text));
      return [];
    };
    if (!playwrightFindings(root, query, collect)) collect(root, query);
    return [...texts];
  });
}

/**
 * @param {FindQuery} query
 * @returns {{ invalid?: string, total: number, items: { element: import('#engine/element/describe.js').ElementDescription, fit: number }[] }}
 */
export function findElements(query) {
  const { kind, value, within, limit, secretTexts } = query;
  return withMemo(() => {
    const root = within === null ? document : elementOf(within);
    if (!root) return { total: 0, items: [] };
    const invalid = { invalid: `${JSON.stringify(value)} is not a valid CSS selector.`, total: 0, items: [] };
    const secret = new Set(secretTexts);
    /** @type {(scope: Document | Element, plain: FindQuery) => Finding[]} */
    const findPlain = (scope, plain) => {
      if (plain.kind === 'css' && !isValidSelector(plain.value)) throw new DOMException();
      return findingsOf(scope, plain, (matched) => !secret.has(matched));
    };
    let all;
    try {
      all = playwrightFindings(root, query, findPlain) ?? findPlain(root, query);
    } catch (error) {
      // The browser's message quotes the selector as it was rewritten, secrets included.
      if (kind === 'css' && error instanceof DOMException) return invalid;
      throw error;
    }
    const findings = kind === 'css' || kind === 'testId' ? all : withoutShutOff(all);
    const best = bestFindings(findings, limit);
    noteShown(best.map(({ element }) => element));
    const items = best.map(({ element, fit }) => ({ element: describe(element), fit }));
    return { total: findings.length, items };
  });
}

/**
 * @param {Document | Element} root
 * @param {FindQuery} query
 * @param {(scope: Document, plain: FindQuery) => Finding[]} findPlain
 * @returns {Finding[] | null} Null unless the query is a selector in Playwright's syntax.
 */
function playwrightFindings(root, query, findPlain) {
  if (query.kind !== 'css') return null;
  const findings = findByPlaywright(root, query.value, (kind, value, name) => findPlain(document, { ...query, kind, value, name }));
  return findings && withoutShutOff(findings);
}

/** @param {string} selector */
function isValidSelector(selector) {
  try {
    new DocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Document | Element} root
 * @param {FindQuery} query
 * @param {TextFilter} mayMatch
 * @returns {Finding[]}
 */
function findingsOf(root, { kind, value, name, secretTexts }, mayMatch) {
  /** @type {(element: Element) => Finding} */
  const exactly = (element) => ({ element, fit: 0 });
  const wanted = matchableText(kind === 'role' ? (name ?? '') : value);
  /** @type {(element: Element, texts: string[]) => Finding[]} */
  const bestFit = (element, texts) => fitting(element, texts, wanted, mayMatch);
  switch (kind) {
    case 'css':
      return findByCss(root, value, secretTexts ?? []).map(exactly);
    case 'testId':
      return allElements(root).filter((element) => DOM.attr(element, 'data-testid') === value && mayMatch(value)).map(exactly);
    case 'text': {
      const top = root instanceof Element ? root : DOM.top(root);
      return top && wanted !== '' ? findByText(top, wanted, mayMatch) : [];
    }
    case 'placeholder':
      return allElements(root).flatMap((element) => bestFit(element, [placeholderOf(element)].filter(Boolean)));
    case 'label':
      return allElements(root).flatMap((element) => bestFit(element, labelTexts(element)));
    case 'role': {
      const role = canonicalRole(value);
      const elements = allElements(root).filter((element) => roleOf(element) === role && isListed(element));
      return name === null ? elements.map(exactly) : elements.flatMap((element) => bestFit(element, [nameOf(element)]));
    }
  }
}

/**
 * @param {Element} element
 * @returns {string[]} Each label by itself, and all of them as the one name that a tree shows.
 */
function labelTexts(element) {
  const labels = [...ariaLabels(element), ...nativeLabels(element)];
  const texts = labels.map((label) => labelTextFor(label, element));
  if (labels.length > 1) texts.push(nameOf(element));
  return [...texts, ariaValue(element, 'aria-label') ?? ''].filter(Boolean);
}

/**
 * @param {Element} element
 * @param {string[]} texts
 * @param {string} wanted
 * @param {TextFilter} mayMatch
 * @returns {Finding[]} The best fit among `texts`, if there is any.
 */
function fitting(element, texts, wanted, mayMatch) {
  /** @type {Finding[]} */
  let best = [];
  for (const text of texts) {
    const matched = matchableText(text);
    const [have, want] = [matched.toLowerCase(), wanted.toLowerCase()];
    // The host knows a secret as it is written, which may not be its plain form.
    if (!have.includes(want) || !mayMatch(matched) || !mayMatch(comparableText(text))) continue;
    const fit = matched === wanted ? 0 : have === want ? 1 : 2;
    if (best.length === 0 || fit < best[0].fit) best = [{ element, fit }];
  }
  return best;
}

/**
 * What lies behind a modal dialog does not compete with as good a match in front of it.
 * Alone it is kept, so that the error can say what covers it.
 * @param {Finding[]} findings
 */
function withoutShutOff(findings) {
  if (findings.length < 2) return findings;
  const shutOff = new Set(findings.filter(({ element }) => isShutOff(element)));
  if (shutOff.size === 0) return findings;
  const open = findings.filter((finding) => !shutOff.has(finding) && appearsOnPage(finding.element));
  const bestOpen = open.reduce((best, { fit }) => Math.min(best, fit), Infinity);
  return findings.filter((finding) => !shutOff.has(finding) || finding.fit < bestOpen);
}

/**
 * @param {Finding[]} findings
 * @param {number} limit
 * @returns {Finding[]} In their order. Over the limit, the visible ones and the better fits stay.
 */
function bestFindings(findings, limit) {
  if (findings.length <= limit) return findings;
  /** @type {Set<Finding>} */
  const kept = new Set();
  const byFit = findings.toSorted((a, b) => a.fit - b.fit);
  for (const finding of byFit) {
    if (kept.size < limit && appearsOnPage(finding.element)) kept.add(finding);
  }
  for (const finding of byFit) {
    if (kept.size < limit) kept.add(finding);
  }
  return findings.filter((finding) => kept.has(finding));
}
