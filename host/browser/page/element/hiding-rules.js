// The style rules that can hide text. A general one treats alike all elements that have the same tags
// and classes on their path. A particular one also depends on ids, attributes or siblings.
import { DOM } from './dom.js';

/** How a rule can hide text, as bits. */
export const HIDES = { paint: 1, place: 2, all: 3 };

const PAINT_PROPERTY = /^(--|all$|color|-webkit-text-fill|background-(color|image|clip)|opacity|filter|font-size)/;
const PLACE_PROPERTY = /^(--|all$|transform$|translate|scale|zoom|position|left|top|right|bottom|inset|text-indent|clip|overflow-[xybi])/;

/** Nearly every rule sets a margin, and only a negative or a large one moves text out of sight. */
const SMALL_MARGIN = /^(0|\d{1,2}(\.\d+)?px|\d(\.\d+)?r?em)$/;

/** Few elements are in these states at a time. A reader singles them out, so a rule for one stays general. */
const STATE_OR_ESCAPE = /:(hover|active|focus(-within|-visible)?|target|visited|root)(?![\w-])|\\[^]/g;

/** Up to this many selectors for a tag are each tried on the whole page, where most match nothing. */
const MAX_SELECTORS_TRIED = 12;

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} property
 * @returns {number} Bits of `HIDES`.
 */
export function hidingBy(style, property) {
  if (property.startsWith('margin')) return SMALL_MARGIN.test(style.getPropertyValue(property)) ? 0 : HIDES.place;
  return (PAINT_PROPERTY.test(property) ? HIDES.paint : 0) | (PLACE_PROPERTY.test(property) ? HIDES.place : 0);
}

/** @param {string} selector In `:is()`. */
function matchesAny(selector) {
  // In `.menu span`, only what is in a menu need be searched.
  const around = /\.([\w-]+) (?:> )?[^\s()"]+\)$/.exec(selector)?.[1];
  const roots = around && !selector.includes('\\') ? [...Document.prototype.getElementsByClassName.call(document, around)] : [document];
  return roots.some((root) => DOM.all(root, selector).length > 0);
}

/**
 * The rules for a tag with some classes.
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} general Bits of `HIDES`.
 * @property {string[] | null} particular Their selectors. Null if one cannot be run.
 */

export class HidingRules {
  constructor() {
    /** @type {Map<string, number>} By their subject's `.class`, `#id` or tag. */
    this.general = new Map();
    /** @type {Map<string, (string | null)[]>} The same, or by the empty string. */
    this.particular = new Map();
    /** @type {Map<string, Map<string, Kind>>} By tag and by `class` attribute. */
    this.kinds = new Map();
    /** @type {Map<Element, string> | null} What each element matches of the selectors with no key. */
    this.byElement = null;
  }

  /**
   * @param {string} key
   * @param {string | null} selector Null if it alone does not tell where the rule applies.
   * @param {number} hides
   */
  add(key, selector, hides) {
    if (selector !== null && key !== '' && !/[#[+~:]/.test(selector.replace(STATE_OR_ESCAPE, ''))) {
      this.general.set(key, hides | (this.general.get(key) ?? 0));
      return;
    }
    const selectors = this.particular.get(key) ?? [];
    this.particular.set(key, selectors);
    // `:is` forgives a selector that only a style sheet can parse.
    selectors.push(selector && `:is(${selector})`);
  }

  /**
   * @param {string} tag
   * @param {string} classes
   * @returns {Kind}
   */
  kindOf(tag, classes) {
    let byClasses = this.kinds.get(tag);
    if (!byClasses) {
      this.kinds.set(tag, (byClasses = new Map()));
      this.dropUnmatched(tag);
    }
    let kind = byClasses.get(classes);
    if (!kind) {
      const keys = [tag, ...classes.toLowerCase().split(/[ \t\n\r\f]+/).map((name) => `.${name}`)];
      const selectors = keys.flatMap((key) => this.particular.get(key) ?? []);
      const runnable = !selectors.includes(null) && !this.particular.get('')?.includes(null);
      const general = keys.reduce((bits, key) => bits | (this.general.get(key) ?? 0), 0);
      byClasses.set(classes, (kind = { name: `${tag} ${classes}`, general, particular: runnable ? /** @type {string[]} */ (selectors) : null }));
    }
    return kind;
  }

  /** @param {string} tag */
  dropUnmatched(tag) {
    const selectors = this.particular.get(tag);
    if (!selectors || selectors.length > MAX_SELECTORS_TRIED) return;
    this.particular.set(tag, selectors.filter((selector) => selector === null || matchesAny(selector)));
  }

  /**
   * @param {Element} element
   * @param {Kind} kind
   * @param {string} id
   * @returns {string | null} Stands for the particular rules that it matches. Null if that cannot be told.
   */
  matchedBy(element, { particular }, id) {
    if (!particular || (id !== '' && this.particular.has(`#${id.toLowerCase()}`))) return null;
    this.byElement ??= this.runKeyless();
    let matched = (this.byElement.size > 0 && this.byElement.get(element)) || '';
    for (let at = 0; at < particular.length; at++) if (DOM.matches(element, particular[at])) matched += `+${at}`;
    return matched;
  }

  runKeyless() {
    /** @type {Map<Element, string>} */
    const matched = new Map();
    for (const [at, selector] of (this.particular.get('') ?? []).entries()) {
      for (const element of selector ? DOM.all(document, selector) : []) matched.set(element, `${matched.get(element) ?? ''}*${at}`);
    }
    return matched;
  }
}
