// Which elements are styled alike, so that one can be asked for all.
import { DOM } from '#engine/element/dom.js';

/** @typedef {import('./visit.js').Visit} Visit */

/** Where the sheets are not known, a page with fewer elements has every one asked. */
const MIN_ELEMENTS_TO_GUESS = 2000;

/** Attributes through which the browser's own styles set a colour, a size or a position. */
const PRESENTATIONAL = '[bgcolor], [background], [popover], font, dialog, marquee, input, textarea';

/** Attributes that differ on nearly every element, and that styles seldom depend on. */
const UNSTYLED_ATTRIBUTES = new Set('href src srcset alt title name value for datetime aria-label'.split(' '));

export class Likeness {
  /**
   * @param {import('#engine/element/styles.js').StyleReach} reach
   * @param {number} count Of the elements that will be read.
   */
  constructor(reach, count) {
    reach.prepare(count);
    this.reach = reach;
    this.guesses = !reach.indexed && count >= MIN_ELEMENTS_TO_GUESS;
    this.animated = new Set(Document.prototype.getAnimations.call(document).map(({ effect }) => effect instanceof KeyframeEffect && effect.target));
  }

  /**
   * Two elements with the same key, under parents that are alike, are alike.
   * @param {Visit} visit
   * @returns {string | null} Null if it must be asked itself.
   */
  keyOf({ element, tag, classed, identified, marked, foreign, attributeNames }) {
    if (foreign || (this.animated.size > 0 && this.animated.has(element)) || (marked && DOM.matches(element, PRESENTATIONAL))) return null;
    if (this.guesses) {
      let key = tag;
      for (const name of attributeNames) key += UNSTYLED_ATTRIBUTES.has(name) ? `\0${name}` : `\0${name}=${DOM.attr(element, name)}`;
      return key;
    }
    if (!this.reach.indexed) return null;
    const kind = classed ? `${tag} ${DOM.attr(element, 'class')}` : tag;
    const matched = this.reach.particular.matchedBy(element, kind, identified);
    if (matched === null) return null;
    const inline = attributeNames.includes('style') ? DOM.attr(element, 'style') : '';
    return matched || inline ? `${kind}\0${matched}\0${inline}` : kind;
  }
}
