// What an element and its ancestors do to the look of its content.
import { isEmptyClip, isEmptyClipPath, isSlit } from './area.js';
import { blend, colourOf } from './colour.js';
import { DOM } from './dom.js';
import { inheritedDown } from './inherited.js';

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
 * @property {boolean} transformed Whether the element itself is moved, turned or scaled.
 */

/**
 * @param {CSSStyleDeclaration} style
 * @returns {Sight} That of the document, and of its top layer.
 */
function rootSight(style) {
  const { opacity, scale, unseen } = embedding;
  return { style, opacity, scale, erased: unseen, background: canvasColour(), fillsText: false, transformed: false };
}

/**
 * @param {Sight} parent
 * @param {CSSStyleDeclaration} style
 * @returns {Sight}
 */
function inherited({ opacity, scale, erased, background, fillsText }, style) {
  return { style, opacity, scale, erased, background, fillsText, transformed: false };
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
export function sightUnder(parent, element) {
  const style = getComputedStyle(element);
  const { position } = style;
  const floats = position === 'absolute' || position === 'fixed';
  const onTop = floats && DOM.matches(element, ':modal, :popover-open');
  const sight = onTop ? rootSight(style) : inherited(parent, style);
  addPaint(sight);
  addTransform(sight);
  const matrix = element instanceof SVGGraphicsElement && element.getScreenCTM();
  if (matrix) sight.scale = embedding.scale * smallerScale(matrix);
  const { clipPath } = style;
  sight.erased ||= (floats && isEmptyClip(style.clip)) || (clipPath !== 'none' && isEmptyClipPath(clipPath, DOM.box(element)));
  return sight;
}

/**
 * @param {Sight} parent
 * @param {Element} element One that no style moves, scales or clips.
 * @returns {Sight}
 */
export function paintedUnder(parent, element) {
  const sight = inherited(parent, getComputedStyle(element));
  addPaint(sight);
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

/** @type {(element: Element) => Sight} */
export const sightOf = inheritedDown((element, parent) => sightUnder(parent ?? rootSight(getComputedStyle(element)), element));
