// Finds the style rule behind a value, among the style sheets that the page may read.
import { address, computed, whole } from '../dom.js';

/** @typedef {{ property: string, value: string, selector: string, sheet: string }} Declaration */

const LOGICAL = new Map([['width', 'inline-size'], ['min-width', 'min-inline-size'], ['height', 'block-size'], ['max-height', 'max-block-size']]);

/**
 * @param {Element} element
 * @param {string} property
 * @returns {Declaration} With no selector if the value is inherited or a default, or if its rule is in doubt.
 */
export function declaration(element, property) {
  const value = whole(computed(element, property));
  const valueIn = (/** @type {CSSStyleDeclaration | undefined} */ style) =>
    whole(style?.getPropertyValue(property) || style?.getPropertyValue(LOGICAL.get(property) ?? property) || '');
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const found = [...root.styleSheets, ...root.adoptedStyleSheets]
    .flatMap((sheet) => [...styleRules(sheet)])
    .filter(({ rule, selector }) => valueIn(rule.style) && matches(element, selector))
    .map(({ rule, selector }) => ({ property, value: valueIn(rule.style), selector: whole(selector), sheet: sheetName(rule.parentStyleSheet) }));
  const inline = valueIn(Reflect.get(element, 'style'));
  if (inline) found.push({ property, value: inline, selector: 'style attribute', sheet: '' });

  // The cascade is not worked out again. A rule that says something else in plain pixels or words has lost.
  const possible = found.filter((each) => each.value === value || !/^([\d.]+px|[\d.]+%|[a-z-]+)$/.test(each.value));
  const winner = possible.findLast((each) => each.value === value) ?? (possible.length === 1 ? possible[0] : null);
  return winner ?? { property, value, selector: '', sheet: '' };
}

/**
 * @param {CSSStyleSheet | CSSGroupingRule} group
 * @param {string} [outer] The selector of the rule that it is nested in.
 * @returns {Generator<{ rule: CSSStyleRule, selector: string }>} Those whose conditions hold.
 */
function* styleRules(group, outer) {
  if (group instanceof CSSSupportsRule && !CSS.supports(group.conditionText)) return;
  if (group instanceof CSSStyleSheet && group.disabled) return;
  if ((group instanceof CSSStyleSheet || group instanceof CSSMediaRule) && !matchMedia(group.media.mediaText).matches) return;
  for (const rule of rulesOf(group)) {
    if (rule instanceof CSSStyleRule) {
      const selector = outer ? rule.selectorText.replaceAll('&', () => (outer.includes(',') ? `:is(${outer})` : outer)) : rule.selectorText;
      yield { rule, selector };
      yield* styleRules(rule, selector);
    } else if (rule instanceof CSSImportRule && rule.styleSheet) {
      yield* styleRules(rule.styleSheet);
    } else if (rule instanceof CSSGroupingRule) {
      yield* styleRules(rule, outer);
    }
  }
}

/** @param {CSSStyleSheet | CSSGroupingRule} group */
function rulesOf(group) {
  try {
    return [...group.cssRules];
  } catch {
    // It is from another origin.
    return [];
  }
}

/**
 * @param {Element} element
 * @param {string} selector
 */
function matches(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    // It has a namespace, which only its own style sheet knows.
    return false;
  }
}

/** @param {CSSStyleSheet | null} sheet */
function sheetName(sheet) {
  return address(sheet?.href ?? '');
}
