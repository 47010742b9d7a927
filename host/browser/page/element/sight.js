// What an element and its ancestors do to the visibility of its content.
import { areaInside, clipsOverflow, documentArea, isEmptyClip, isEmptyClipPath, isSlit, liesWithin, overflows, viewportArea } from './area.js';
import { blend, colourOf } from './colour.js';
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { parentOf } from './registry.js';
import { STYLED } from './styles.js';

/** @typedef {import('./area.js').Area} Area */
/** @typedef {import('./colour.js').Colour} Colour */

/**
 * What a frame cannot tell of how the document around it shows it.
 * @typedef {{ unseen: boolean, background: Colour | null, opacity: number, scale: number }} Embedding
 */

/** The bits of `STYLED` that can change a sight. */
const AFFECTS_SIGHT = STYLED.ink | STYLED.background | STYLED.fade | STYLED.scale | STYLED.shift | STYLED.clip;

/** @type {Embedding} As of the last snapshot of the document around this frame. */
let embedding = { unseen: false, background: null, opacity: 1, scale: 1 };

/** @param {Embedding} latest */
export function setEmbedding(latest) {
  embedding = latest;
}

/**
 * An element that changes none of this shares its parent's.
 * @typedef {object} Sight
 * @property {CSSStyleDeclaration} style Where the text's colour and size are read.
 * @property {number} opacity
 * @property {number} scale
 * @property {boolean} erased Whether a clip, or the frame, hides all of it.
 * @property {Colour | null} background Null on an image or a gradient.
 * @property {boolean} fillsText Whether a background is painted into the letters.
 * @property {Area} area Where its content can be seen.
 * @property {boolean} strays Whether some content may lie outside that area, so that each text must be measured.
 * @property {boolean | null} legible Whether its text is large enough and stands out, once that is known.
 */

/**
 * @param {CSSStyleDeclaration} style
 * @returns {Sight} That of the document, and of its top layer.
 */
function rootSight(style) {
  const { opacity, scale, unseen } = embedding;
  const area = memoized(documentArea, null);
  return { style, opacity, scale, erased: unseen, background: canvasColour(), fillsText: false, area, strays: false, legible: null };
}

/**
 * @param {Sight} parent
 * @param {CSSStyleDeclaration} style
 * @returns {Sight}
 */
function inherited({ opacity, scale, erased, background, fillsText, area, strays }, style) {
  return { style, opacity, scale, erased, background, fillsText, area, strays, legible: null };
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
 * Asks only about what the page's styles may set, so the browser's own are missed: a sight from here
 * can clear a text, and one from `sightOf` must confirm that it is unseen.
 * @param {Sight} parent
 * @param {{ element: Element, styled: number, style: CSSStyleDeclaration }} subject
 * @returns {Sight}
 */
export function sightUnder(parent, subject) {
  if (!(subject.styled & AFFECTS_SIGHT)) return parent;
  const { element, styled, style } = subject;
  const position = styled & STYLED.shift ? style.position : 'static';
  const floats = position === 'absolute' || position === 'fixed';
  const sight = floats && DOM.matches(element, ':modal, :popover-open') ? rootSight(style) : inherited(parent, style);
  addPaint(sight, styled);
  if (styled & STYLED.scale) addScale(sight, element);
  if (floats) sight.area = containingArea(element, position);
  if (styled & STYLED.shift) {
    sight.strays ||= style.textIndent !== '0px' || !liesWithin(DOM.box(element), sight.area);
  }
  if (styled & STYLED.clip) addClips(sight, element, floats);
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
  addPaint(sight, STYLED.all);
  sight.scale *= ownScale(style);
  const box = new DOMRect(0, 0, parseFloat(style.width), parseFloat(style.height));
  const offsets = style.position === 'static' ? [style.textIndent] : [style.textIndent, style.left, style.top];
  sight.erased ||=
    offsets.some((offset) => parseFloat(offset) <= -innerWidth) ||
    (style.position === 'absolute' && isEmptyClip(style.clip)) ||
    isEmptyClipPath(style.clipPath, box) ||
    (style.overflow !== 'visible' && style.display !== 'inline' && isSlit(box));
  return sight;
}

/**
 * @param {Sight} sight
 * @param {number} styled
 */
function addPaint(sight, styled) {
  const { style } = sight;
  if (styled & STYLED.fade) {
    const { opacity, filter } = style;
    if (opacity !== '1' && style.display !== 'contents') sight.opacity *= Number(opacity);
    if (filter !== 'none') for (const [, amount] of filter.matchAll(/opacity\(([^)]+)\)/g)) sight.opacity *= Number(amount);
  }
  if (styled & STYLED.background) {
    const { backgroundColor, backgroundImage } = style;
    const colour = colourOf(backgroundColor);
    if (colour[3] === 0 && backgroundImage === 'none') return;
    if (style.backgroundClip.includes('text')) sight.fillsText = true;
    else sight.background = backgroundImage === 'none' ? blend(colour, sight.background) : null;
  }
}

/**
 * @param {Sight} sight
 * @param {Element} element
 */
function addScale(sight, element) {
  if (element instanceof SVGGraphicsElement) {
    const matrix = element.getScreenCTM();
    if (matrix) sight.scale = embedding.scale * smallerScale(matrix);
  } else {
    sight.scale *= ownScale(sight.style);
  }
}

/** @param {CSSStyleDeclaration} style */
function ownScale({ transform, scale, zoom }) {
  let factor = zoom === '1' ? 1 : Number(zoom) || 1;
  if (transform.startsWith('matrix')) factor *= smallerScale(new DOMMatrix(transform));
  if (scale !== 'none' && scale !== '') factor *= Math.min(...scale.split(' ').slice(0, 2).map((part) => Math.abs(Number(part))));
  return factor;
}

/** @param {DOMMatrix} matrix */
function smallerScale({ a, b, c, d }) {
  return Math.min(Math.hypot(a, b), Math.hypot(c, d));
}

/**
 * A positioned element escapes the overflow of every ancestor below its containing block.
 * @param {Element} element
 * @param {string} position
 * @returns {Area}
 */
function containingArea(element, position) {
  const body = DOM.body(document);
  for (let at = parentOf(element); at && !DOM.matches(element, ':modal, :popover-open'); at = parentOf(at)) {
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
  if (!clipsOverflow(element, style)) return;
  sight.area = areaInside(element, style, sight.area);
  sight.strays ||= isSlit(sight.area) || overflows(element);
}

/** @returns {Map<Element, Sight>} */
function newSights() {
  return new Map();
}

/**
 * @param {Element} element
 * @returns {Sight} From every style of it and of its ancestors.
 */
export function sightOf(element) {
  const known = memoized(newSights, null);
  const unknown = [];
  let at = /** @type {Element | null} */ (element);
  for (; at && !known.has(at); at = parentOf(at)) unknown.push(at);
  let sight = (at && known.get(at)) ?? rootSight(getComputedStyle(element));
  for (const each of unknown.reverse()) {
    sight = sightUnder(sight, { element: each, styled: STYLED.all, style: getComputedStyle(each) });
    known.set(each, sight);
  }
  return sight;
}
