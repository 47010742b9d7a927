// Where an element stands in the layout, and what it passes down to its children.
import { isTicker } from '#engine/document/tickers.js';
import { areaOf } from '#engine/element/area.js';
import { internalsOf } from '#engine/element/aria.js';
import { TERMINAL_ROWS } from '#engine/element/aria-hidden.js';
import { DOM } from '#engine/element/dom.js';
import { shadowOf } from '#engine/element/registry.js';
import { DEFAULT_DISPLAY, STYLED } from '#engine/element/styles.js';
import { SharedStyle, locate } from './suspects.js';

/** @typedef {import('./draft.js').Draft} Draft */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} ViewClip */

/** How an element sits among the text around it. */
export const FLOW = { inline: 0, spaced: 1, block: 2 };

/** Layout makes these blocks inside a flex row, where a reader still sees one line. */
const PHRASE_TAGS = new Set('span a b i em strong small code time label abbr kbd sub sup'.split(' '));

/** Content stays inside these, so when one is out of view nothing under it is measured. */
const CONTAINING_TAGS = new Set('tr td th table tbody p li dl dt dd pre a button section article h1 h2 h3 h4 h5 h6'.split(' '));

const QUIET_ATTRIBUTES = new Set('style href type target rel name value for scope colspan rowspan lang dir'.split(' '));
const MAYBE_DISABLED = '[disabled], [aria-disabled]';

/** @type {string[]} */
const NO_ATTRIBUTES = [];

/** One element on the path from the root to where the walk is. */
export class Visit {
  /** @type {Draft | null} Its own row. */
  draft = null;
  /** @type {Node[] | null} Its children, where they are not simply the DOM's. */
  listed = null;
  at = 0;
  /** @type {Node | null} */
  next = null;

  /** Whether it has attributes that could matter. Most have none, and skip nearly all questions. */
  marked = false;
  classed = false;
  identified = false;
  attributeNames = NO_ATTRIBUTES;
  /** @type {CSSStyleDeclaration | null} */
  computed = null;
  styled = STYLED.all;
  display = '';
  visible = true;
  flow = FLOW.inline;
  /** Whether it may change its children's display, as a flex or grid container does. */
  arranges = false;
  /** Whether a child has been seen below the view, where the later ones are too. */
  pastView = false;
  scrolls = false;
  generates = false;
  cues = 0;
  /** Whether it holds the pointer or the focus. */
  engaged = false;
  /** Whether it is a terminal's screen, with an element for each line. */
  terminal = false;
  /** Whether its name is its content. */
  namedByContent = false;
  /** Whether a text or an image under it may be unseen. */
  holdsUnseen = false;
  /** Whether a style attribute in it has a large length, as a virtual list's has. */
  holdsOffsets = false;
  /** Whether an element under it gets a ref. */
  holdsRefs = false;
  /** How much its children look like rows. */
  rowSigns = 0;
  /** Whether a text under it keeps changing by itself. */
  holdsTicker = false;

  // The rest is inherited.
  /** @type {SharedStyle} */
  shared;
  /** @type {import('#engine/element/area.js').Area} Where its content can be seen. */
  area;
  /** Whether some content may lie outside that area, so that each text must be measured. */
  strays = false;
  /** Whether it is in a shadow tree or an SVG, which the document's sheets do not explain. */
  foreign = false;
  /** Whether it or an ancestor might be disabled. */
  underDisabled = false;
  underAriaHidden = false;
  /** Whether its text keeps changing by itself. */
  ticks = false;
  /** Whether its text is already told, by a name or a value above it. */
  muted = false;
  /** Whether a click here is a click on a button or a link above it. */
  claimed = false;
  /** Whether inline markup gets rows. */
  markup = false;
  preformatted = false;
  inView = true;
  measured = true;
  cursor = 'auto';
  /** @type {ViewClip | null} Null for the viewport. */
  clip = null;

  /**
   * @param {Element} element
   * @param {string} tag
   * @param {Draft} holder The nearest row above it, which takes its text.
   * @param {Visit | null} parent
   */
  constructor(element, tag, holder, parent) {
    this.element = element;
    this.tag = tag;
    this.holder = holder;
    this.parent = parent;
    this.shadow = shadowOf(element);
    this.shared = parent ? parent.shared : new SharedStyle(element, null);
    this.area = parent ? parent.area : areaOf(element);
    if (parent) {
      this.inherit(parent);
    } else {
      this.foreign = DOM.root(element) !== document || element instanceof SVGElement;
      this.underDisabled = DOM.closest(element, MAYBE_DISABLED) !== null;
    }
    if (DOM.hasAny(element)) this.readAttributeNames();
    if (tag.includes('-') && internalsOf(element)) this.marked = true;
    if (this.shadow || tag === 'svg' || tag === 'math') this.foreign = true;
    if (this.marked && DOM.matches(element, MAYBE_DISABLED)) this.underDisabled = true;
    if (this.marked && DOM.attr(element, 'aria-hidden') === 'true') this.underAriaHidden = true;
    if (isTicker(element)) this.ticks = this.holdsTicker = true;
    this.terminal = this.classed && this.marked && DOM.matches(element, TERMINAL_ROWS);
    if (tag === 'pre' || this.terminal) this.preformatted = true;
  }

  /** @param {Visit} parent */
  inherit(parent) {
    this.strays = parent.strays;
    this.foreign = parent.foreign;
    this.underDisabled = parent.underDisabled;
    this.underAriaHidden = parent.underAriaHidden;
    this.ticks = parent.ticks;
    this.muted = parent.muted;
    this.claimed = parent.claimed;
    this.markup = parent.markup;
    this.preformatted = parent.preformatted;
    this.inView = parent.inView;
    this.measured = parent.measured;
    this.cursor = parent.cursor;
    this.clip = parent.clip;
  }

  readAttributeNames() {
    const control = this.tag === 'a' || this.tag === 'button';
    this.attributeNames = DOM.attrNames(this.element);
    for (const name of this.attributeNames) {
      if (name === 'class') this.classed = true;
      else if (name === 'id') this.identified = true;
      else if (!QUIET_ATTRIBUTES.has(name) && !name.startsWith('data-') && !(control && name === 'title')) this.marked = true;
    }
  }

  get style() {
    return (this.computed ??= getComputedStyle(this.element));
  }

  /**
   * Works out its display and visibility, without asking where no rule can have changed them.
   * @param {import('#engine/element/styles.js').StyleReach} reach
   * @param {Visit | null} inheritsFrom
   */
  resolveStyle(reach, inheritsFrom) {
    const usual = DEFAULT_DISPLAY.get(this.tag);
    if (inheritsFrom && !this.foreign) {
      this.styled = reach.of(this.element, this.tag, this.classed, this.identified);
      if (!usual || inheritsFrom.arranges) this.styled |= STYLED.layout;
    }
    this.display = usual && !(this.styled & STYLED.layout) ? usual : this.style.display;
    this.arranges = this.display !== usual && /flex|grid|box|contents/.test(this.display);
    const inherits = inheritsFrom && usual && !(this.styled & STYLED.visibility);
    this.visible = this.display !== 'none' && (inherits ? inheritsFrom.visible : this.style.visibility === 'visible');
  }

  /**
   * Works out what may keep its text from being seen.
   * @param {import('./likeness.js').Likeness} likeness
   * @param {Visit | null} inheritsFrom
   */
  resolveSight(likeness, inheritsFrom) {
    this.engaged = (!inheritsFrom || inheritsFrom.engaged) && DOM.matches(this.element, ':hover, :focus-within');
    if (inheritsFrom) {
      this.shared = inheritsFrom.shared.ofChild(this, likeness);
    } else {
      this.shared = new SharedStyle(this.element, null);
      this.area = areaOf(this.element);
      this.strays = true;
    }
    locate(this);
  }

  /**
   * Works out its flow, whether it is in view and whether it scrolls.
   * @returns {boolean} False if `content-visibility` hides what it holds.
   */
  place() {
    const { display, tag, element } = this;
    if (display === 'inline' || display === 'contents') {
      if (tag === 'text' || tag === 'foreignObject') this.flow = FLOW.block;
      return true;
    }
    const inRow = PHRASE_TAGS.has(tag) && this.parent?.isFlexRow();
    this.flow = inRow || /^(inline|ruby)|math$/.test(display) ? FLOW.spaced : FLOW.block;
    if (display === 'table-cell' || display === 'table-row' || !(this.styled & STYLED.layout)) {
      this.measureInFlow();
      return true;
    }
    const { style } = this;
    if (style.position === 'fixed') {
      this.measured = true;
      this.clip = null;
    }
    this.measure();
    if (/auto|scroll/.test(style.overflow) && !scrollsTheViewport(element, tag)) {
      const down = /auto|scroll/.test(style.overflowY) && overhang(element, 'Height') > 2;
      this.scrolls = down || (/auto|scroll/.test(style.overflowX) && overhang(element, 'Width') > 2);
      if (this.scrolls) this.clip = overlapOf(this.clip ?? viewportClip(), DOM.box(element));
    }
    return style.contentVisibility !== 'hidden';
  }

  isFlexRow() {
    return this.arranges && this.display.endsWith('flex') && this.style.flexDirection.startsWith('row');
  }

  /** Boxes in normal flow only go down, so a long table is measured no further than the view. */
  measureInFlow() {
    const { parent } = this;
    const stacked = parent && (this.display === 'table-row' || (this.flow === FLOW.block && parent.display === 'block'));
    if (stacked && parent.pastView) this.inView = this.measured = false;
    else if (this.measure() && stacked) parent.pastView = true;
  }

  /** @returns {boolean} Whether it was found to lie below the view. */
  measure() {
    if (!this.measured || this.display === 'contents') return false;
    const box = DOM.box(this.element);
    const clip = (this.clip ??= viewportClip());
    this.inView = box.bottom > clip.top && box.top < clip.bottom && box.right > clip.left && box.left < clip.right;
    if (!this.inView && box.height > 0 && CONTAINING_TAGS.has(this.tag)) this.measured = false;
    return box.top >= clip.bottom;
  }

  /** @returns {Node | null} */
  nextChild() {
    if (this.listed) return this.listed[this.at++] ?? null;
    const child = this.next;
    if (child) this.next = DOM.next(child);
    return child;
  }
}

/** @returns {ViewClip} */
function viewportClip() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/**
 * @param {ViewClip} a
 * @param {ViewClip} b
 * @returns {ViewClip}
 */
function overlapOf(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return right > left && bottom > top ? { left, top, right, bottom } : { left: Infinity, top: Infinity, right: 0, bottom: 0 };
}

/**
 * @param {Element} element
 * @param {'Width' | 'Height'} side
 * @returns {number} How much of its content does not fit, in pixels.
 */
function overhang(element, side) {
  return DOM.metric(element, `scroll${side}`) - DOM.metric(element, `client${side}`);
}

/**
 * The body's overflow belongs to the viewport, unless the root has one of its own.
 * @param {Element} element
 * @param {string} tag
 */
function scrollsTheViewport(element, tag) {
  if (tag !== 'body') return tag === 'html';
  const root = DOM.parent(element);
  return root instanceof Element && getComputedStyle(root).overflow === 'visible';
}
