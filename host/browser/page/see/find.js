// Finding elements the way Playwright's locators do.
import { appearsOnPage, describe } from './describe.js';
import { DOM } from './dom.js';
import { findByCss } from './find-css.js';
import { findByText } from './find-text.js';
import { ariaLabels, nativeLabels } from './labels.js';
import { withMemo } from './memo.js';
import { labelTextFor, nameOf } from './name.js';
import { allElements, elementOf } from './registry.js';
import { canonicalRole, roleOf } from './role.js';
import { placeholderOf } from './state.js';
import { comparableText, startOfText } from './strings.js';
import { isExposed, isShutOff } from './visibility.js';

/** @typedef {{ element: Element, fit: number, matched: string }} Finding Fit 0 is exact, 1 another case, 2 a part. */
/** @typedef {'css' | 'role' | 'label' | 'text' | 'placeholder' | 'testId'} LocatorKind */

const MATCHED_TEXT_LENGTH = 2000;

/**
 * @param {{ kind: LocatorKind, value: string, name: string | null, within: number | null, limit: number }} query
 * @returns {{ invalid?: string, total: number, items: { element: import('./describe.js').ElementDescription, fit: number, matched: string }[] }}
 */
export function findElements({ kind, value, name, within, limit }) {
  return withMemo(() => {
    const root = within === null ? document : elementOf(within);
    if (!root) return { total: 0, items: [] };
    if (kind === 'css' && !isValidSelector(value)) {
      return { invalid: `${JSON.stringify(value)} is not a valid CSS selector.`, total: 0, items: [] };
    }
    const all = findingsOf(root, kind, value, name);
    const findings = kind === 'css' || kind === 'testId' ? all : withoutShutOff(all);
    const items = bestFindings(findings, limit).map(({ element, fit, matched }) => ({
      element: describe(element),
      fit,
      matched: startOfText(matched, MATCHED_TEXT_LENGTH),
    }));
    return { total: findings.length, items };
  });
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
 * @param {LocatorKind} kind
 * @param {string} value
 * @param {string | null} name
 * @returns {Finding[]}
 */
function findingsOf(root, kind, value, name) {
  /** @type {(element: Element) => Finding} */
  const exactly = (element) => ({ element, fit: 0, matched: '' });
  const wanted = comparableText(kind === 'role' ? (name ?? '') : value);
  switch (kind) {
    case 'css':
      return findByCss(root, value).map(exactly);
    case 'testId':
      return allElements(root).filter((element) => DOM.attr(element, 'data-testid') === value).map(exactly);
    case 'text': {
      const top = root instanceof Element ? root : DOM.top(root);
      return top && wanted !== '' ? findByText(top, wanted) : [];
    }
    case 'placeholder':
      return allElements(root).flatMap((element) => fitting(element, [placeholderOf(element)].filter(Boolean), wanted));
    case 'label':
      return allElements(root).flatMap((element) => fitting(element, labelTexts(element), wanted));
    case 'role': {
      const role = canonicalRole(value);
      const elements = allElements(root).filter((element) => roleOf(element) === role && isExposed(element));
      return name === null ? elements.map(exactly) : elements.flatMap((element) => fitting(element, [nameOf(element)], wanted));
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
  return [...texts, DOM.attr(element, 'aria-label') ?? ''].filter(Boolean);
}

/**
 * @param {Element} element
 * @param {string[]} texts
 * @param {string} wanted
 * @returns {Finding[]} The best fit among `texts`, if there is any.
 */
function fitting(element, texts, wanted) {
  /** @type {Finding[]} */
  let best = [];
  for (const matched of texts.map(comparableText)) {
    const [have, want] = [matched.toLowerCase(), wanted.toLowerCase()];
    if (!have.includes(want)) continue;
    const fit = matched === wanted ? 0 : have === want ? 1 : 2;
    if (best.length === 0 || fit < best[0].fit) best = [{ element, fit, matched }];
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
