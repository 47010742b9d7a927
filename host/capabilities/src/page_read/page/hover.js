// Many pages show a pointer cursor only on `:hover`. Reading those rules finds the elements
// without hovering, and keeps their refs from coming and going with the mouse.
import { DOM } from '#engine/element/dom.js';

/** @type {WeakMap<CSSStyleSheet, { rules: number, selectors: string[] }>} */
const hoverRulesBySheet = new WeakMap();

/**
 * @param {Document} page
 * @returns {Set<Element>} What gets a pointer cursor when the mouse is over it.
 */
export function pointerOnHover(page) {
  /** @type {StyleSheetList} */
  const sheets = Reflect.get(Document.prototype, 'styleSheets', page);
  const selectors = [...sheets].filter((sheet) => !sheet.disabled).flatMap(hoverSelectors);
  // :is() forgives a selector that is no longer valid without its :hover.
  return new Set(selectors.length > 0 ? DOM.all(page, `:is(${selectors.join()})`) : []);
}

/**
 * @param {CSSStyleSheet} sheet
 * @returns {string[]}
 */
function hoverSelectors(sheet) {
  let rules;
  try {
    rules = sheet.cssRules;
  } catch {
    // Another site's sheet cannot be read.
    return [];
  }
  const known = hoverRulesBySheet.get(sheet);
  if (known?.rules === rules.length) return known.selectors;
  const selectors = [];
  for (const rule of rules) {
    if (!(rule instanceof CSSStyleRule) || rule.style.cursor !== 'pointer' || !rule.selectorText.includes(':hover')) continue;
    selectors.push(rule.selectorText.replaceAll(':hover', ':is(*)'));
  }
  hoverRulesBySheet.set(sheet, { rules: rules.length, selectors });
  return selectors;
}
