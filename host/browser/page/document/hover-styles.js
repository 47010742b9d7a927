// What a style sheet changes because the pointer has moved, which no mutation shows.

const MAX_RULES = 20_000;
const PSEUDO_ELEMENT = /::?(before|after)\b|::[\w-]+(\([^)]*\))?/g;

/**
 * The elements that a `:hover` rule styles now, each with the names of its properties.
 * @returns {[Element, string[]][] | null} Null if there are rules that cannot be read.
 */
export function hoverStyles() {
  /** @type {Map<Element, string[]>} */
  const styled = new Map();
  /** @type {CSSRule[]} */
  const pending = [];
  let isWhole = true;
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
    try {
      for (const rule of sheet.cssRules) pending.push(rule);
    } catch {
      // A sheet from another origin.
      isWhole = false;
    }
  }
  for (let count = 0, rule; (rule = pending.pop()); count++) {
    if (count === MAX_RULES) return null;
    if (rule instanceof CSSStyleRule && rule.selectorText.includes(':hover')) {
      const element = firstMatch(rule);
      if (element) styled.set(element, [...(styled.get(element) ?? []), ...rule.style]);
    }
    const inner = rule instanceof CSSImportRule ? null : Reflect.get(rule, 'cssRules');
    isWhole &&= inner !== null;
    for (const nested of inner ?? []) pending.push(nested);
  }
  return isWhole || styled.size > 0 ? [...styled] : null;
}

/** @param {CSSStyleRule} rule */
function firstMatch(rule) {
  let selector = rule.selectorText.replace(PSEUDO_ELEMENT, '');
  for (let outer = rule.parentRule; outer; outer = outer.parentRule) {
    if (outer instanceof CSSStyleRule) selector = selector.replaceAll('&', `:is(${outer.selectorText})`);
  }
  // The rest of a list such as `a, a:hover` applies with or without the pointer.
  const always = selector.replaceAll(':hover', ':not(*)');
  return document.querySelector(`:is(${selector}):not(:is(${always}))`);
}
