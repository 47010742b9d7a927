// Asking for computed styles is most of the cost of reading a large page. The style sheets tell
// cheaply which elements no rule can reach, and those keep the browser's defaults.
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { HidingRules, hidingBy } from './hiding-rules.js';
import { shadowOf } from './registry.js';

/** What the page's own styles may set on an element, as bits. */
export const STYLED = { layout: 1, visibility: 2, cursor: 4, content: 8, all: 15 };

/** Asking each element is cheaper than reading the sheets, until about this many have been asked. */
const ASKED_BEFORE_INDEXING = 500;

/** A rule such as `.menu span` would cast doubt on most of a page, so a few of those are run instead. */
const COMMONEST_TAGS = new Set(['span', 'p']);
const MAX_SELECTORS_RUN = 12;

const STYLED_BY_PROPERTY = new Map(
  Object.entries({
    all: STYLED.all,
    display: STYLED.layout,
    float: STYLED.layout,
    position: STYLED.layout,
    'overflow-x': STYLED.layout,
    'overflow-y': STYLED.layout,
    'overflow-block': STYLED.layout,
    'overflow-inline': STYLED.layout,
    'content-visibility': STYLED.layout,
    visibility: STYLED.visibility,
    cursor: STYLED.cursor,
  }),
);

/** The tags whose `display` the browser sets whatever their state, `hidden` and `popover` aside. */
export const DEFAULT_DISPLAY = new Map(
  Object.entries({
    inline: 'a span b i em strong code small kbd time abbr label sub sup',
    block: 'div p pre ul ol dl dt dd section article blockquote h1 h2 h3 h4 h5 h6',
    'list-item': 'li',
    'inline-block': 'button',
    'table-row': 'tr',
    'table-cell': 'td th',
  }).flatMap(([display, tags]) => tags.split(' ').map((tag) => /** @type {[string, string]} */ ([tag, display]))),
);

const CSS_IDENTIFIER = /(?:\\[\da-f]{1,6} ?|\\[^]|[\w\u0080-\uffff-])+/.source;
const SELECTOR_TOKEN = new RegExp(`"(?:\\\\[^]|[^"])*"|(?:::?|[.#])?${CSS_IDENTIFIER}|[^]`, 'gi');

/** @param {string} text An identifier or a string, as CSS writes it. */
export function unescapeCss(text) {
  return text.replace(/\\(?:([\da-f]{1,6}) ?|([^]))/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));
}

/** Errs towards "may be styled": a rule is filed under one class, id or tag of its subject. */
export class StyleReach {
  constructor() {
    this.asked = 0;
    this.indexed = false;
    /** @type {Map<string, number>} By `.class`, `#id` or tag, in lower case. */
    this.byKey = new Map();
    /** @type {Map<Element, number>} For selectors that have no such key. */
    this.byElement = new Map();
    /** @type {Map<string, number>} By a whole `class` attribute. */
    this.byClassList = new Map();
    this.hiding = new HidingRules();
  }

  /** @param {number} count How many elements are about to be asked. */
  prepare(count) {
    if (count < ASKED_BEFORE_INDEXING || this.asked >= ASKED_BEFORE_INDEXING) return;
    this.asked = ASKED_BEFORE_INDEXING;
    this.indexed = this.index();
  }

  /**
   * @param {Element} element An HTML element outside any shadow tree.
   * @param {string} tag
   * @param {boolean} classed False if it is known to have no class.
   * @param {boolean} identified False if it is known to have no id.
   * @returns {number} Bits of `STYLED`.
   */
  of(element, tag, classed, identified) {
    if (++this.asked === ASKED_BEFORE_INDEXING) this.indexed = this.index();
    if (!this.indexed) return STYLED.all;
    const bits = (this.byKey.get(tag) ?? 0) | (this.byElement.get(element) ?? 0);
    const id = identified && DOM.attr(element, 'id');
    const classes = classed && DOM.attr(element, 'class');
    return bits | (id ? (this.byKey.get(`#${id.toLowerCase()}`) ?? 0) : 0) | (classes ? this.ofClasses(classes) : 0);
  }

  /** @param {string} classes */
  ofClasses(classes) {
    let bits = this.byClassList.get(classes);
    if (bits === undefined) {
      bits = classes.toLowerCase().split(/[ \t\n\r\f]+/).reduce((all, name) => all | (this.byKey.get(`.${name}`) ?? 0), 0);
      this.byClassList.set(classes, bits);
    }
    return bits;
  }

  /** @returns {boolean} False where a sheet is another site's, or the sheets outweigh the page. */
  index() {
    /** @type {Map<string, number>} */
    const keyless = new Map([['[style], [hidden], [popover], [align]', STYLED.all & ~STYLED.content]]);
    try {
      /** @type {(name: string) => Iterable<CSSStyleSheet>} */
      const listed = (name) => Reflect.get(Document.prototype, name, document);
      const sheets = [...listed('styleSheets'), ...listed('adoptedStyleSheets')];
      if (sheets.reduce((sum, sheet) => sum + sheet.cssRules.length, 0) > Document.prototype.getElementsByTagName.call(document, '*').length) return false;
      for (const sheet of sheets) this.fileRules(sheet.cssRules, '', keyless);
      for (const [selector, bits] of keyless) {
        for (const element of DOM.all(document, selector)) this.byElement.set(element, bits | (this.byElement.get(element) ?? 0));
      }
    } catch {
      return false;
    }
    for (const { effect } of Document.prototype.getAnimations.call(document)) {
      if (effect instanceof KeyframeEffect && effect.target) this.byElement.set(effect.target, STYLED.all);
    }
    return true;
  }

  /**
   * @param {CSSRuleList} rules
   * @param {string} outer The selector of the rule that they are nested in.
   * @param {Map<string, number>} keyless
   * @param {boolean} [conditional] Whether they apply only within some container or scope.
   */
  fileRules(rules, outer, keyless, conditional = false) {
    for (const rule of rules) {
      const selector = rule instanceof CSSStyleRule ? rule.selectorText : outer;
      const declares = rule instanceof CSSStyleRule || rule.constructor.name === 'CSSNestedDeclarations';
      if (declares) this.fileRule(/** @type {CSSStyleRule} */ (rule).style, selector || '*', keyless, conditional);
      if (rule instanceof CSSImportRule && rule.styleSheet) this.fileRules(rule.styleSheet.cssRules, '', keyless);
      if (rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule) {
        this.fileRules(rule.cssRules, selector, keyless, conditional || /^CSS(Container|Scope)Rule$/.test(rule.constructor.name));
      }
    }
  }

  /**
   * @param {CSSStyleDeclaration} style
   * @param {string} selectors
   * @param {Map<string, number>} keyless
   * @param {boolean} conditional
   */
  fileRule(style, selectors, keyless, conditional) {
    let own = 0;
    let hides = 0;
    for (let at = 0; at < style.length; at++) {
      const property = style.item(at);
      own |= STYLED_BY_PROPERTY.get(property) ?? 0;
      hides |= hidingBy(style, property);
    }
    const generates = !/^(|none|normal|"\s*")$/.test(style.content);
    if (own === 0 && !generates && hides === 0) return;
    for (const { selector, key, pseudo } of selectorSubjects(selectors)) {
      const bits = pseudo ? (generates ? STYLED.content : 0) : own;
      const standsAlone = !/&|:scope|^[>+~]/.test(selector);
      if (hides !== 0 && !pseudo) this.hiding.add(key, standsAlone && !conditional ? selector : null, hides);
      if (bits === 0) continue;
      const worthRunning = standsAlone && COMMONEST_TAGS.has(key) && keyless.size < MAX_SELECTORS_RUN;
      const [map, name] = key && !worthRunning ? [this.byKey, key] : [keyless, standsAlone ? selector : '*'];
      map.set(name, bits | (map.get(name) ?? 0));
    }
  }
}

/**
 * @param {string} selectors A selector list.
 * @returns {{ selector: string, key: string, pseudo: boolean }[]} Each without its pseudo-element.
 */
function selectorSubjects(selectors) {
  let subject = { selector: '', key: '', pseudo: false };
  const subjects = [subject];
  let depth = 0;
  for (const [token] of selectors.matchAll(SELECTOR_TOKEN)) {
    if (depth === 0 && token === ',') {
      subjects.push((subject = { selector: '', key: '', pseudo: false }));
      continue;
    }
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (subject.pseudo || (subject.selector === '' && token === ' ')) continue;
    if (depth === 0 && token.startsWith('::')) {
      subject.pseudo = true;
      subject.selector += ':is(*)';
      continue;
    }
    subject.selector += token;
    if (depth > 0) continue;
    if (/^[ >+~|]$/.test(token)) subject.key = '';
    else if (/^[.#\w\\]/.test(token)) subject.key = unescapeCss(token).toLowerCase();
  }
  return subjects;
}

export function newStyleReach() {
  return new StyleReach();
}

/**
 * @param {Element} element
 * @returns {boolean} False for nearly all elements without a `::before` or an `::after`.
 */
export function mayGenerateText(element) {
  // A shadow root has sheets of its own, which also reach its host.
  if (DOM.root(element) !== document || shadowOf(element)) return true;
  return (memoized(newStyleReach, null).of(element, DOM.tag(element), true, true) & STYLED.content) !== 0;
}
