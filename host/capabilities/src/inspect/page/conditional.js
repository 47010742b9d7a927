// Finds the rules that would match an element but for a condition. The browser does not report those.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { idOf } from '#engine/element/registry.js';
import { matches } from './properties.js';

const MAX_RULES = 100;
const DECLARATION = /([^\s:;]+): ((?:"(?:\\.|[^"\\])*"|[^;"])*);/g;

/**
 * @typedef {object} Context
 * @property {CSSStyleSheet} sheet
 * @property {string} selector With its nesting resolved.
 * @property {string[]} path The selectors and conditions around the rule in its sheet, as they are written.
 * @property {string} condition One that does not hold, or a container query, which only the browser can test.
 */

/**
 * @param {number} id
 * @param {[string, string][]} texts By URL, those of the sheets that no script may read.
 */
export function conditionalRules(id, texts) {
  const element = required(id);
  const [rules, unread] = [/** @type {object[]} */ ([]), /** @type {string[]} */ ([])];

  /**
   * @param {CSSStyleSheet} sheet
   * @param {MediaList} media
   * @param {string} condition
   */
  function walkSheet(sheet, { mediaText }, condition) {
    if (sheet.disabled) return;
    const own = mediaText && !matchMedia(mediaText).matches ? `@media ${mediaText}` : condition;
    const list = rulesOf(sheet, texts);
    if (list) walk(list, { sheet, selector: '', path: [], condition: own });
    else unread.push(sheet.href ?? '');
  }

  /**
   * @param {CSSRuleList} list
   * @param {Context} outer
   */
  function walk(list, outer) {
    for (const rule of list) {
      if (rule instanceof CSSImportRule) {
        if (rule.styleSheet) walkSheet(rule.styleSheet, rule.media, outer.condition);
        continue;
      }
      const context = inside(rule, outer);
      const { sheet, selector, path, condition } = context;
      const style = rule instanceof CSSStyleRule || rule instanceof CSSNestedDeclarations ? rule.style : null;
      if (condition && style && style.length > 0 && rules.length < MAX_RULES && matches(element, selector)) {
        const declarations = [...style.cssText.toWellFormed().matchAll(DECLARATION)].map(([, name, value]) => [name, value]);
        const owner = sheet.ownerNode instanceof Element && !sheet.href ? idOf(sheet.ownerNode) : null;
        rules.push({ url: sheet.href, owner, selector, path, condition, declarations });
      }
      const isGroup = rule instanceof CSSStyleRule || rule instanceof CSSConditionRule || rule instanceof CSSLayerBlockRule;
      if (isGroup && rule.cssRules.length > 0) walk(rule.cssRules, context);
    }
  }

  const root = DOM.root(element);
  const read = (/** @type {string} */ name) => Reflect.get(root instanceof Document ? Document.prototype : ShadowRoot.prototype, name, root);
  for (const sheet of [...read('styleSheets'), ...read('adoptedStyleSheets')]) walkSheet(sheet, sheet.media, '');
  return { rules, unread };
}

/**
 * @param {CSSStyleSheet} sheet
 * @param {[string, string][]} texts
 * @returns {CSSRuleList | null}
 */
function rulesOf(sheet, texts) {
  try {
    return sheet.cssRules;
  } catch {
    const text = texts.find(([url]) => url === sheet.href)?.[1];
    if (text === undefined) return null;
    const copy = new CSSStyleSheet();
    // A constructed sheet warns in the console about an import.
    copy.replaceSync(text.replace(/@import\s*(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])*;/gi, ''));
    return copy.cssRules;
  }
}

/**
 * @param {CSSRule} rule
 * @param {Context} outer
 * @returns {Context}
 */
function inside(rule, outer) {
  if (rule instanceof CSSStyleRule) {
    const parent = outer.selector.includes(',') ? `:is(${outer.selector})` : outer.selector;
    const selector = parent ? rule.selectorText.replaceAll('&', () => parent) : rule.selectorText;
    return { ...outer, selector, path: [...outer.path, rule.selectorText] };
  }
  if (!(rule instanceof CSSConditionRule)) return outer;
  const text = rule.conditionText;
  const [keyword, holds] = rule instanceof CSSMediaRule ? ['media', matchMedia(text).matches] : rule instanceof CSSSupportsRule ? ['supports', CSS.supports(text)] : ['container', false];
  const head = `@${keyword} ${text}`;
  const isKnown = holds || (keyword === 'container' && outer.condition !== '');
  return { ...outer, path: [...outer.path, head], condition: isKnown ? outer.condition : head };
}
