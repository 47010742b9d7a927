// What an element and its ancestors do to the visibility of its content.
import { areaInside, clipsOverflow, documentArea, isEmptyClip, isEmptyClipPath, isSlit, viewportArea } from './area.js';
import { blend, colourOf } from './colour.js';
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { parentOf } from './registry.js';

/** @typedef {import('./area.js').Area} Area */
/** @typedef {import('./colour.js').Colour} Colour */

/**
 * What a frame cannot tell of how the document around it shows it.
 * @typedef {{ unseen: boolean, background: Colour | null, opacity: number, scale: number }} Embedding
 */

/** @type {Embedding} As of the last snapshot of the document around this frame. */
let embedding = { unseen: false, background: null, opacity: 1, scale: 1 };

/** @param {Embedding} latest */
export function setEmbedding(latest) {
  embedding = latest;
}

/**
 * @typedef {object} Sight
 * @property {CSSStyleDeclaration} style Where the text's colour and size are read.
 * @property {number} opacity
 * @property {number} scale
 * @property {boolean} erased Whether a clip, or the frame, hides all of it.
 * @property {Colour | null} background Null on an image or a gradient.
 * @property {boolean} fillsText Whether a background is painted into the letters.
 * @property {Area} area Where its content can be seen.
 * @property {boolean} transformed Whether the element itself is moved, turned or scaled.
 */

/**
 * @param {CSSStyleDeclaration} style
 * @returns {Sight} That of the document, and of its top layer.
 */
function rootSight(style) {
  const { opacity, scale, unseen } = embedding;
  const area = memoized(documentArea, null);
  return { style, opacity, scale, erased: unseen, background: canvasColour(), fillsText: false, area, transformed: false };
}

/**
 * @param {Sight} parent
 * @param {CSSStyleDeclaration} style
 * @returns {Sight}
 */
function inherited({ opacity, scale, erased, background, fillsText, area }, style) {
  return { style, opacity, scale, erased, background, fillsText, area, transformed: false };
}

/** @returns {Colour | null} What shows where a document has no background. */
function canvasColour() {
  const root = DOM.top(document);
  const declared = root ? getComputedStyle(root).colorScheme : 'normal';
  const meta = DOM.all(document, 'meta[name=color-scheme i]')[0];
  const schemes = declared === 'normal' && meta ? (DOM.attr(meta, 'content') ?? '') : declared;
  const dark = schemes.includes('dark') && (!schemes.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  if (window !== window.top) return dark ? null : embedding.background;
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

/**
 * @param {Sight} parent
 * @param {Element} element
 * @returns {Sight}
 */
function sightUnder(parent, element) {
  const style = getComputedStyle(element);
  const { position } = style;
  const floats = position === 'absolute' || position === 'fixed';
  const onTop = floats && DOM.matches(element, ':modal, :popover-open');
  const sight = onTop ? rootSight(style) : inherited(parent, style);
  addPaint(sight);
  addTransform(sight);
  const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
  if (matrix) sight.scale = embedding.scale * smallerScale(matrix);
  if (floats) sight.area = containingArea(element, position, onTop);
  addClips(sight, element, floats);
  return sight;
}

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 * @returns {Sight} A pseudo-element has no box to measure, so its offsets stand in for one.
 */
export function sightOfPseudo(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const sight = inherited(sightOf(element), style);
  addPaint(sight);
  addTransform(sight);
  const box = new DOMRect(0, 0, parseFloat(style.width), parseFloat(style.height));
  const offsets = style.position === 'static' ? [style.textIndent] : [style.textIndent, style.left, style.top];
  sight.erased ||=
    offsets.some((offset) => parseFloat(offset) <= -innerWidth) ||
    (style.position === 'absolute' && isEmptyClip(style.clip)) ||
    isEmptyClipPath(style.clipPath, box) ||
    (style.overflow !== 'visible' && style.display !== 'inline' && isSlit(box));
  return sight;
}

/** @param {Sight} sight */
function addPaint(sight) {
  const { style } = sight;
  const { opacity, filter, backgroundColor, backgroundImage } = style;
  if (opacity !== '1' && style.display !== 'contents') sight.opacity *= Number(opacity);
  if (filter !== 'none') for (const [, amount] of filter.matchAll(/opacity\(([^)]+)\)/g)) sight.opacity *= Number(amount);
  const colour = colourOf(backgroundColor);
  if (colour[3] === 0 && backgroundImage === 'none') return;
  if (style.backgroundClip.includes('text')) sight.fillsText = true;
  else sight.background = backgroundImage === 'none' ? blend(colour, sight.background) : null;
}

/** @param {Sight} sight */
function addTransform(sight) {
  const { display, zoom } = sight.style;
  sight.scale *= Number(zoom) || 1;
  if (display === 'inline' || display === 'contents') return;
  const { transform, scale, translate } = sight.style;
  sight.transformed = transform !== 'none' || scale !== 'none' || translate !== 'none';
  if (transform.startsWith('matrix')) sight.scale *= smallerScale(new DOMMatrix(transform));
  if (scale !== 'none') sight.scale *= Math.min(...scale.split(' ').slice(0, 2).map((part) => Math.abs(Number(part))));
}

/** @param {DOMMatrix} matrix */
function smallerScale({ a, b, c, d }) {
  return Math.min(Math.hypot(a, b), Math.hypot(c, d));
}

/**
 * A positioned element escapes the overflow of every ancestor below its containing block.
 * @param {Element} element
 * @param {string} position
 * @param {boolean} onTop Whether it is in the top layer, where no element contains it.
 * @returns {Area}
 */
function containingArea(element, position, onTop) {
  const body = DOM.body(document);
  for (let at = parentOf(element); at && !onTop; at = parentOf(at)) {
    const contains = memoized(containedPositions, at);
    if (contains.includes(position)) return sightOf(at).area;
  }
  return position === 'fixed' && element !== body ? viewportArea() : memoized(documentArea, null);
}

/**
 * @param {Element} element
 * @returns {string[]} The positions for which it is the containing block.
 */
function containedPositions(element) {
  const { position, transform, translate, scale, rotate, filter, perspective, contain, willChange } = getComputedStyle(element);
  const moved = [transform, translate, scale, rotate, filter, perspective].some((value) => value !== 'none');
  if (moved || /paint|layout|strict|content/.test(contain) || willChange.includes('transform')) return ['absolute', 'fixed'];
  return position === 'static' ? [] : ['absolute'];
}

/**
 * @param {Sight} sight
 * @param {Element} element
 * @param {boolean} floats
 */
function addClips(sight, element, floats) {
  const { style } = sight;
  const { clipPath } = style;
  sight.erased ||= (floats && isEmptyClip(style.clip)) || (clipPath !== 'none' && isEmptyClipPath(clipPath, DOM.box(element)));
  if (clipsOverflow(element, style)) sight.area = areaInside(element, style, sight.area);
}

/** @returns {Map<Element, Sight>} */
function newSights() {
  return new Map();
}

/**
 * @param {Element} element
 * @returns {Sight}
 */
export function sightOf(element) {
  const known = memoized(newSights, null);
  const unknown = [];
  let at = /** @type {Element | null} */ (element);
  for (; at && !known.has(at); at = parentOf(at)) unknown.push(at);
  let sight = (at && known.get(at)) ?? rootSight(getComputedStyle(element));
  for (const each of unknown.reverse()) {
    sight = sightUnder(sight, each);
    known.set(each, sight);
  }
  return sight;
}
