// The style rules that can hide one element's text and not that of another with the same tags and
// classes on its path: those that depend on ids, attributes, siblings or state.
import { DOM } from './dom.js';

const HIDING_PROPERTY =
  /^(--|all$|color|-webkit-text-fill|background-(color|image|clip)|opacity|filter|font-size|transform$|translate|scale|zoom|position|left|top|right|bottom|inset|text-indent|clip|overflow-[xybi])/;

/** Nearly every rule sets a margin, and only a negative or a large one moves text out of sight. */
const SMALL_MARGIN = /^(0|\d{1,2}(\.\d+)?px|\d(\.\d+)?r?em)$/;

/**
 * @param {CSSStyleDeclaration} style
 * @param {string} property
 */
export function mayHide(style, property) {
  return property.startsWith('margin') ? !SMALL_MARGIN.test(style.getPropertyValue(property)) : HIDING_PROPERTY.test(property);
}

export class ParticularRules {
  constructor() {
    /** @type {Map<string, (string | null)[]>} Selectors by their subject's `.class`, `#id`, tag or nothing. Null for one that cannot be run. */
    this.byKey = new Map();
    /** @type {Map<string, { any: string, each: string[] } | null>} By a tag with its classes. */
    this.byKind = new Map();
    /** @type {Map<Element, string> | null} What each element matches of the selectors with no key. */
    this.byElement = null;
  }

  /**
   * @param {string} key
   * @param {string} selector
   * @param {boolean} decides Whether the selector alone tells where the rule applies.
   */
  add(key, selector, decides) {
    if (decides && !/[#[+~:]/.test(selector.replace(/\\[^]/g, ''))) return;
    const selectors = this.byKey.get(key) ?? [];
    this.byKey.set(key, selectors);
    selectors.push(decides ? selector : null);
  }

  /**
   * @param {Element} element
   * @param {string} kind Its tag and its classes, with spaces between.
   * @param {boolean} identified False if it is known to have no id.
   * @returns {string | null} Stands for the rules that it matches. Null if that cannot be told.
   */
  matchedBy(element, kind, identified) {
    let candidates = this.byKind.get(kind);
    if (candidates === undefined) this.byKind.set(kind, (candidates = this.candidatesFor(kind)));
    if (!candidates || (identified && this.byKey.has(`#${DOM.attr(element, 'id')?.toLowerCase()}`))) return null;
    this.byElement ??= this.runKeyless();
    const keyless = this.byElement.get(element) ?? '';
    if (candidates.any === '' || !DOM.matches(element, candidates.any)) return keyless;
    return keyless + candidates.each.map((selector) => (DOM.matches(element, selector) ? 'y' : 'n')).join('');
  }

  /** @param {string} kind */
  candidatesFor(kind) {
    const selectors = kind.toLowerCase().split(/[ \t\n\r\f]+/).flatMap((name, at) => this.byKey.get(at === 0 ? name : `.${name}`) ?? []);
    if (selectors.includes(null) || this.byKey.get('')?.includes(null)) return null;
    // `:is` forgives a selector that only a style sheet can parse.
    const each = selectors.map((selector) => `:is(${selector})`);
    return { any: each.join(), each };
  }

  runKeyless() {
    /** @type {Map<Element, string>} */
    const matched = new Map();
    const selectors = (this.byKey.get('') ?? []).map((selector) => `:is(${selector})`);
    for (const element of selectors.length > 0 ? DOM.all(document, selectors.join()) : []) {
      matched.set(element, selectors.map((selector) => (DOM.matches(element, selector) ? '1' : '0')).join(''));
    }
    return matched;
  }
}
