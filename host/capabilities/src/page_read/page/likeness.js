// Which elements are styled alike, so that one can be asked for all.
import { DOM } from '#engine/element/dom.js';
import { HIDES } from '#engine/element/hiding-rules.js';

/** @typedef {import('./visit.js').Visit} Visit */

/** Where the sheets are not known, a page with fewer elements has every one asked. */
const MIN_ELEMENTS_TO_GUESS = 2000;

/** Attributes through which the browser's own styles set a colour, a size or a position. */
const PRESENTATIONAL = '[bgcolor], [background], [popover], font, dialog, marquee, input, textarea';

/** Attributes that differ on nearly every element, and that styles seldom depend on. */
const UNSTYLED_ATTRIBUTES = new Set('href src srcset alt title name value for datetime aria-label'.split(' '));

/** Tags to which the browser gives no colour, no smaller size and no position. */
const PLAIN_TAGS = new Set('span b i em strong code div p pre ul ol li dl dt dd section article table tbody tr td th'.split(' '));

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
    this.target = location.hash === '' ? null : DOM.all(document, ':target')[0];
  }

  /**
   * Two elements with the same key, under parents that are alike, are alike.
   * @param {Visit} visit
   * @returns {string | null} Null if it must be asked itself.
   */
  keyOf(visit) {
    const { element, tag, marked, attributeNames } = visit;
    if (visit.foreign || visit.engaged || element === this.target || (this.animated.size > 0 && this.animated.has(element))) return null;
    if (marked && DOM.matches(element, PRESENTATIONAL)) return null;
    if (this.guesses) {
      let key = tag;
      for (const name of attributeNames) key += UNSTYLED_ATTRIBUTES.has(name) ? `\0${name}` : `\0${name}=${DOM.attr(element, name)}`;
      return key;
    }
    if (!this.reach.indexed) return null;
    const kind = this.kindOf(visit);
    const matched = this.reach.hiding.matchedBy(element, kind, (visit.identified && DOM.attr(element, 'id')) || '');
    if (matched === null) return null;
    const inline = attributeNames.includes('style') ? DOM.attr(element, 'style') : '';
    return matched || inline ? `${kind.name}\0${matched}\0${inline}` : kind.name;
  }

  /**
   * @param {Visit} visit
   * @param {string} key From `keyOf`.
   * @returns {number} Bits of `HIDES`, for the styles that may reach it other than by inheritance.
   */
  hidingOf(visit, key) {
    const kind = this.reach.indexed ? this.kindOf(visit) : null;
    if (key !== kind?.name) return HIDES.all;
    return kind.general | (PLAIN_TAGS.has(visit.tag) ? 0 : visit.tag === 'a' ? HIDES.paint : HIDES.all);
  }

  /** @param {Visit} visit */
  kindOf({ element, tag, classed }) {
    return this.reach.hiding.kindOf(tag, (classed && DOM.attr(element, 'class')) || '');
  }
}
