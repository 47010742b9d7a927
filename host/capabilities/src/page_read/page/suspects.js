// Clears nearly all of a page's text of being unseen, at little cost. What is left is judged in full.
import { areaOf, clipsOverflow, isSlit, liesWithin, overflows, showsIn } from '#engine/element/area.js';
import { DOM } from '#engine/element/dom.js';
import { HIDES } from '#engine/element/hiding-rules.js';
import { paintedUnder, sightOf, sightUnder } from '#engine/element/sight.js';
import { isBlankText } from '#engine/element/strings.js';
import { REPLACED_TAGS, boxOf, isFaint, isPlainlyLegible } from '#engine/element/unseen.js';

/** @typedef {import('./visit.js').Visit} Visit */

/** A margin of this many pixels may push a box out of the page. */
const LARGE_MARGIN = 100;

/** What holds for all the elements that are styled alike. */
export class SharedStyle {
  /** @type {import('#engine/element/sight.js').Sight} */
  sight;
  faint = false;
  legible = false;
  indents = false;
  fixed = false;
  moves = false;
  clips = false;
  scrolls = false;
  /** @type {Map<string, SharedStyle> | null} Those of their children, by the key of each likeness. */
  children = null;

  /**
   * @param {Element} element Any one of them.
   * @param {SharedStyle | null} parent
   * @param {number} [hides] Bits of `HIDES`, for what need be asked.
   */
  constructor(element, parent, hides = HIDES.all) {
    if (parent && !(hides & HIDES.place)) {
      this.sight = hides === 0 ? parent.sight : paintedUnder(parent.sight, element);
      this.indents = parent.indents;
    } else {
      this.sight = parent ? sightUnder(parent.sight, element) : sightOf(element);
      this.readPlacement(element);
    }
    this.faint = isFaint(this.sight);
    // An SVG's text takes its colour from other properties.
    this.legible = parent && hides === 0 ? parent.legible : isPlainlyLegible(this.sight) && !(element instanceof SVGElement);
  }

  /** @param {Element} element */
  readPlacement(element) {
    const { style, transformed } = this.sight;
    const { position } = style;
    this.fixed = position === 'fixed';
    this.indents = style.textIndent !== '0px';
    const offset = position === 'absolute' || this.fixed || (position === 'relative' && style.inset !== '0px');
    this.moves = transformed || offset || style.margin.split(' ').some(isLargeOrNegative);
    this.clips = clipsOverflow(element, style);
    this.scrolls = this.clips && !/hidden|clip/.test(style.overflow);
  }

  /**
   * @param {Visit} visit
   * @param {import('./likeness.js').Likeness} likeness
   * @returns {SharedStyle}
   */
  ofChild(visit, likeness) {
    const key = likeness.keyOf(visit);
    if (key === null) return new SharedStyle(visit.element, this);
    let shared = (this.children ??= new Map()).get(key);
    if (!shared) this.children.set(key, (shared = new SharedStyle(visit.element, this, likeness.hidingOf(visit, key))));
    return shared;
  }
}

/** @param {string} margin */
function isLargeOrNegative(margin) {
  return margin.startsWith('-') || parseFloat(margin) >= LARGE_MARGIN;
}

/**
 * Works out where the element's content can be seen, and whether some may lie elsewhere.
 * @param {Visit} visit Holds its parent's answers so far.
 */
export function locate(visit) {
  const { element, shared } = visit;
  if (shared.indents) visit.strays = true;
  if (!(shared.moves || shared.clips || (visit.strays && visit.display !== 'inline'))) return;
  const box = DOM.box(element);
  if (shared.fixed) visit.area = areaOf(element);
  const inside = liesWithin(box, visit.area) && !isSlit(box);
  const spills = (shared.clips || visit.strays) && overflows(element);
  if (shared.clips) visit.area = inside && !spills ? box : areaOf(element);
  // What overflows a scroller can be scrolled to.
  visit.strays = shared.indents || !inside || (spills && !shared.scrolls);
}

/**
 * @param {Visit} visit
 * @param {Text} text
 */
export function textMayBeUnseen({ element, shared, strays, area }, text) {
  return !shared.legible || (strays && !isBlankText(text.data) && !showsIn(boxOf(element, text), area));
}

/** @param {Visit} visit */
export function boxMayBeUnseen({ element, tag, shared, strays, area }) {
  if (shared.faint || (tag !== 'img' && REPLACED_TAGS.has(tag))) return true;
  if (!strays && tag !== 'img') return false;
  const box = DOM.box(element);
  return isSlit(box) || (strays && !showsIn(box, area));
}
