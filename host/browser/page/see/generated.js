// Text that CSS puts before and after an element.
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { shadowOf } from './registry.js';

/** Asking one element is cheaper than reading the style sheets, until about this many have been asked. */
const ASKED_BEFORE_INDEXING = 400;

const GENERATED_PSEUDO = /::?(before|after)\b/g;
const CONTENT_TOKEN = /[\w-]+\((?:"(?:\\[^]|[^"\\])*"|[^)"])*\)|"((?:\\[^]|[^"\\])*)"|\//g;

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 * @returns {string}
 */
export function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === 'none' || style.visibility !== 'visible') return '';
  let text = '';
  for (const [token, quoted] of content.matchAll(CONTENT_TOKEN)) {
    // What follows a slash is the alternative text.
    if (token === '/') text = '';
    else if (quoted) text += unescapeCss(quoted);
  }
  // An icon font's glyphs mean nothing outside that font.
  text = text.replace(/\p{Co}/gu, '');
  return text && style.display !== 'inline' ? ` ${text} ` : text;
}

/** @param {string} quoted */
function unescapeCss(quoted) {
  return quoted.replace(/\\(?:([\da-f]{1,6}) ?|([^]))/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));
}

/**
 * A cheap test that is false for nearly all elements without generated text.
 * @param {Element} element
 * @returns {boolean}
 */
export function mayGenerateText(element) {
  const state = memoized(generatorState, document);
  if (++state.asked === ASKED_BEFORE_INDEXING) state.index = indexGenerators();
  if (!state.index || state.index.has(element)) return true;
  // A shadow root has style sheets of its own, which also reach its host.
  return DOM.root(element) !== document || shadowOf(element) !== null;
}

/** @returns {{ asked: number, index: Set<Element> | null }} */
function generatorState() {
  return { asked: 0, index: null };
}

/** @returns {Set<Element> | null} Null when a sheet cannot be read or understood. */
function indexGenerators() {
  /** @type {string[]} */
  const selectors = [];
  try {
    for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
      collectGenerators(sheet.cssRules, selectors);
    }
    if (selectors.some((selector) => /&|:scope/.test(selector))) return null;
    return new Set(selectors.length > 0 ? DOM.all(document, selectors.join()) : []);
  } catch {
    return null;
  }
}

/**
 * @param {CSSRuleList} rules
 * @param {string[]} selectors Receives a selector for the elements of each rule that generates text.
 */
function collectGenerators(rules, selectors) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      const { content } = rule.style;
      if (content && !/^(none|normal|"\s*")$/.test(content)) {
        selectors.push(rule.selectorText.replace(GENERATED_PSEUDO, ':is(*)'));
      }
    }
    if (rule instanceof CSSImportRule) {
      if (rule.styleSheet) collectGenerators(rule.styleSheet.cssRules, selectors);
    } else if (rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule) {
      collectGenerators(rule.cssRules, selectors);
    }
  }
}
