// Whether a person can see a text or a box that is laid out. This is hygiene: a page can evade it.
import { areaOf, isSlit, showsIn } from './area.js';
import { hasBackdrop, showsOnLayer } from './backdrop.js';
import { MAX_UNSEEN_OPACITY, colourOf, coloursIn, standsOut } from './colour.js';
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { parentOf } from './registry.js';
import { sightOf, sightOfPseudo } from './sight.js';

/** @typedef {import('./colour.js').Colour} Colour */
/** @typedef {import('./sight.js').Sight} Sight */
/** @typedef {Text | '::before' | '::after' | null} TextSource Null for what a field draws itself. */

const MIN_FONT_PIXELS = 5;
const MIN_BOX_SCALE = 0.3;

/** An animation that takes longer to reveal a text does not count as doing so. */
const MAX_REVEAL_MS = 10_000;

/** For each way of hiding, the properties whose animation may undo it. */
const UNDONE_BY = {
  fade: /^(opacity|filter)$/,
  colour: /^(opacity|filter)$|color$|^fill/i,
  size: /^(transform|scale|zoom|fontSize)$/,
  place: /^(transform|translate|scale|clip|inset|margin|grid|flex|textIndent)|(left|top|right|bottom|width|height|size)$/i,
};

/** These have no content that could overflow a box with no size. */
export const REPLACED_TAGS = new Set('img iframe frame input textarea select canvas video'.split(' '));

/** @type {Range | undefined} Every live range slows down each change to the document, so there is only one. */
let range;

/**
 * Whether its styles alone show that its text can be read, wherever that is in view.
 * @param {Sight} sight
 */
export function isPlainlyLegible({ style, erased, background, opacity, scale }) {
  return !erased && parseFloat(style.fontSize) * scale >= MIN_FONT_PIXELS && standsOut(colourOf(style.webkitTextFillColor), background, opacity);
}

/**
 * Whether its styles alone may hide its whole box.
 * @param {Sight} sight
 */
export function isFaint({ erased, opacity, scale }) {
  return erased || opacity <= MAX_UNSEEN_OPACITY || scale < MIN_BOX_SCALE;
}

/**
 * @param {Element} element The text's parent.
 * @param {TextSource} source
 */
export function isTextUnseen(element, source) {
  const sight = typeof source === 'string' ? sightOfPseudo(element, source) : sightOf(element);
  if (isHiddenWhole(element, sight)) return true;
  if (parseFloat(sight.style.fontSize) * sight.scale < MIN_FONT_PIXELS && !isAnimated(element, UNDONE_BY.size)) return true;
  if (isOutside(element, boxOf(element, source))) return true;
  if (sight.fillsText) return false;
  const { background, opacity } = sight;
  const inks = inksOf(element, sight.style);
  if (inks.some((ink) => standsOut(ink, background, opacity)) || isAnimated(element, UNDONE_BY.colour)) return false;
  const showsOn = showsOnLayer(inks, background, opacity);
  return !showsOn(null) || !hasBackdrop(element, boxOf(element, source), showsOn);
}

/**
 * Whether no part of the element's own box shows. Positioned content may still.
 * @param {Element} element
 */
export function isBoxUnseen(element) {
  const sight = sightOf(element);
  if (isHiddenWhole(element, sight)) return true;
  if (!DOM.rendered(element)) return false;
  const box = DOM.box(element);
  const loading = element instanceof HTMLImageElement && !element.complete;
  const collapses = sight.scale < MIN_BOX_SCALE || (REPLACED_TAGS.has(DOM.tag(element)) && !loading);
  if (collapses && isSlit(box) && !isAnimated(element, UNDONE_BY.place)) return true;
  return isOutside(element, box);
}

/**
 * @param {Element} element
 * @param {Sight} sight
 */
function isHiddenWhole(element, { erased, opacity }) {
  return (erased && !isAnimated(element, /^clip/)) || (opacity <= MAX_UNSEEN_OPACITY && !isAnimated(element, UNDONE_BY.fade));
}

/**
 * @param {Element} element
 * @param {DOMRect} box
 */
function isOutside(element, box) {
  const area = areaOf(element);
  // What has no box, such as the options of a closed select, is reported at the origin.
  const hasBox = box.x !== 0 || box.y !== 0 || box.width > 0 || box.height > 0;
  return (hasBox ? !showsIn(box, area) : isSlit(area)) && !isAnimated(element, UNDONE_BY.place);
}

/**
 * @param {Element} element
 * @param {TextSource} source
 */
export function boxOf(element, source) {
  if (!(source instanceof Text)) return DOM.box(element);
  range ??= new Range();
  range.selectNodeContents(source);
  return range.getBoundingClientRect();
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Colour[]} Every colour in which its letters are drawn.
 */
function inksOf(element, style) {
  const shadows = coloursIn(style.textShadow);
  if (!(element instanceof SVGElement)) {
    const outline = parseFloat(style.webkitTextStrokeWidth) > 0 ? [colourOf(style.webkitTextStrokeColor)] : [];
    return [colourOf(style.webkitTextFillColor), ...outline, ...shadows];
  }
  /** @type {(paint: string, opacity: string) => Colour[]} */
  const painted = (paint, opacity) =>
    // A gradient or a pattern is taken to hold both black and white.
    coloursIn(paint.startsWith('url') ? 'rgb(0, 0, 0) rgb(255, 255, 255)' : paint).map(([r, g, b, alpha]) => [r, g, b, alpha * Number(opacity)]);
  return [...painted(style.fill, style.fillOpacity), ...painted(style.stroke, style.strokeOpacity), ...shadows];
}

/**
 * Whether one of these properties is changing on the element or on an ancestor, as in a fade-in.
 * @param {Element} element
 * @param {RegExp} properties
 */
function isAnimated(element, properties) {
  return memoized(changingProperties, element).some((name) => properties.test(name));
}

/**
 * @param {Element} element
 * @returns {string[]} Its ancestors' too.
 */
function changingProperties(element) {
  const names = [];
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    names.push(...(memoized(animatedWithin, DOM.root(at)).get(at) ?? []));
  }
  return names;
}

/**
 * @param {Document | ShadowRoot} root
 * @returns {Map<Element, string[]>}
 */
function animatedWithin(root) {
  const animated = new Map();
  const animations = root instanceof Document ? Document.prototype.getAnimations.call(root) : root instanceof ShadowRoot ? root.getAnimations() : [];
  for (const { effect, playState } of animations) {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
    const { delay = 0, duration, iterations, localTime } = effect.getComputedTiming();
    // One that follows the scroll position has no times, and one that loops has no end.
    const remaining = delay + (iterations === Infinity ? 0 : Number(duration)) - Number(localTime);
    if (remaining > MAX_REVEAL_MS) continue;
    const frames = effect.getKeyframes();
    const names = [...new Set(frames.flatMap(Object.keys))];
    const changing = names.filter((name) => frames.length === 1 || frames.some((frame) => frame[name] !== frames[0][name]));
    animated.set(effect.target, [...(animated.get(effect.target) ?? []), ...changing]);
  }
  return animated;
}

/**
 * @param {Element} owner The element that holds a frame.
 * @returns {import('./sight.js').Embedding}
 */
export function embeddingOf(owner) {
  const { background, opacity, scale } = sightOf(owner);
  let floats = false;
  for (let at = /** @type {Element | null} */ (owner); at && !floats; at = parentOf(at)) floats = /absolute|fixed/.test(sightOf(at).style.position);
  return {
    unseen: isBoxUnseen(owner),
    // Anything may lie behind a frame that is out of the flow.
    background: floats ? null : background,
    opacity: isAnimated(owner, UNDONE_BY.fade) ? 1 : opacity,
    scale: isAnimated(owner, UNDONE_BY.size) ? 1 : scale,
  };
}
