// Clears nearly all of a page's text of being unseen, at little cost. What is left is judged in full.
import { clipsOverflow, isSlit, liesWithin, overflows, showsIn } from '#engine/element/area.js';
import { DOM } from '#engine/element/dom.js';
import { sightOf } from '#engine/element/sight.js';
import { REPLACED_TAGS, boxOf, isFaint, isPlainlyLegible } from '#engine/element/unseen.js';

/** @typedef {import('./visit.js').Visit} Visit */

/** A margin of this many pixels may push a box out of the page. */
const LARGE_MARGIN = 100;

/** What holds for all the elements that are styled alike. */
export class SharedStyle {
  /** @param {Element} element Any one of them. */
  constructor(element) {
    const sight = sightOf(element);
    const { style } = sight;
    const { position, marginLeft, marginTop } = style;
    this.faint = isFaint(sight);
    // An SVG's text takes its colour from other properties.
    this.legible = isPlainlyLegible(sight) && !(element instanceof SVGElement);
    this.floats = position === 'absolute' || position === 'fixed';
    this.moves =
      (position === 'relative' && style.inset !== '0px') ||
      sight.transformed ||
      [marginLeft, marginTop].some((margin) => parseFloat(margin) < 0 || parseFloat(margin) >= LARGE_MARGIN);
    this.indents = style.textIndent !== '0px';
    this.clips = clipsOverflow(element, style);
    this.scrolls = this.clips && !/hidden|clip/.test(style.overflow);
    /** @type {Map<string, SharedStyle> | null} Those of their children, by the key of each likeness. */
    this.children = null;
  }

  /**
   * @param {Element} element
   * @param {string | null} key
   * @returns {SharedStyle}
   */
  ofChild(element, key) {
    if (key === null) return new SharedStyle(element);
    let shared = (this.children ??= new Map()).get(key);
    if (!shared) this.children.set(key, (shared = new SharedStyle(element)));
    return shared;
  }
}

/**
 * Works out where the element's content can be seen, and whether some may lie elsewhere.
 * @param {Visit} visit Holds its parent's answers so far.
 */
export function locate(visit) {
  const { element, shared } = visit;
  if (shared.indents) visit.strays = true;
  if (!(shared.floats || shared.moves || shared.clips || (visit.strays && visit.display !== 'inline'))) return;
  const box = DOM.box(element);
  if (shared.floats) visit.area = sightOf(element).area;
  const inside = liesWithin(box, visit.area) && !isSlit(box);
  const spills = (shared.clips || visit.strays) && overflows(element);
  if (shared.clips) visit.area = inside && !spills ? box : sightOf(element).area;
  // What overflows a scroller can be scrolled to.
  visit.strays = shared.indents || !inside || (spills && !shared.scrolls);
}

/**
 * @param {Visit} visit
 * @param {Text} text
 */
export function textMayBeUnseen({ element, shared, strays, area }, text) {
  return !shared.legible || (strays && !showsIn(boxOf(element, text), area));
}

/** @param {Visit} visit */
export function boxMayBeUnseen({ element, tag, shared, strays, area }) {
  if (shared.faint || (tag !== 'img' && REPLACED_TAGS.has(tag))) return true;
  if (!strays && tag !== 'img') return false;
  const box = DOM.box(element);
  return isSlit(box) || (strays && !showsIn(box, area));
}
