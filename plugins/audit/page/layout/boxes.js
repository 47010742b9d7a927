// One walk over the document, which measures each box and each line of text that is drawn.
import { childrenOf, native, rectOf } from '../dom.js';

/**
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Rect
 *
 * @typedef {object} Box
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Rect} rect
 * @property {number} order Its place in the document.
 * @property {Box | null} parent
 * @property {Box[]} children
 * @property {Box | null} container The next box whose `overflow` applies to it.
 * @property {Box | null} layer What it floats or scrolls in. Layers are meant to pass over each other.
 * @property {Overflow} x
 * @property {Overflow} y
 * @property {boolean} isVisible
 *
 * @typedef {'visible' | 'clip' | 'scroll'} Overflow
 * @typedef {{ box: Box, node: Text, lines: Rect[] }} TextRun
 * @typedef {{ boxes: Box[], texts: TextRun[], viewport: Rect, x: Overflow, y: Overflow, isPartial: boolean }} Page
 */

const MAX_ELEMENTS = 30_000;
/** A box of at most this size hides its text on purpose, for screen readers alone. */
const HIDING_PX = 2;
const POPUPS = 'dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]';
/** What lies in these is not laid out as the page's text is. */
const OPAQUE_TAGS = /^(svg|math|select|textarea|canvas|video|audio|object|iframe)$/;

/** @returns {Page} */
export function measure() {
  const { documentElement: root, body } = document;
  // The viewport takes its `overflow` from one of these.
  const ruling = body && getComputedStyle(root).overflow === 'visible' ? body : root;
  const { clientWidth, clientHeight } = document.scrollingElement ?? root;
  const ofViewport = (/** @type {string} */ value) => (overflowOf(value) === 'clip' ? 'clip' : 'scroll');
  const { overflowX, overflowY } = getComputedStyle(ruling);
  // A phone pans its visual viewport, which counts in `scrollX` and moves no rectangle.
  const { offsetLeft = 0, offsetTop = 0, pageLeft = scrollX, pageTop = scrollY } = visualViewport ?? {};
  const [left, top] = [offsetLeft - pageLeft, offsetTop - pageTop];
  /** @type {Page} */
  const page = {
    boxes: [],
    texts: [],
    // On a phone `innerWidth` grows with what overflows, and `clientWidth` does not.
    viewport: { left, top, right: left + clientWidth, bottom: top + clientHeight },
    x: ofViewport(overflowX),
    y: ofViewport(overflowY),
    isPartial: false,
  };

  const range = document.createRange();
  /** @type {[Node, Box | null][]} */
  const waiting = [[root, null]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, parent] = next;
    if (node instanceof Text && parent?.isVisible && /\S/.test(node.data) && showsText(parent)) {
      range.selectNodeContents(node);
      const lines = [...range.getClientRects()].filter((line) => line.width > 1 && line.height > 1);
      if (lines.length > 0) page.texts.push({ box: parent, node, lines });
    }
    if (!(node instanceof Element)) continue;
    page.isPartial = page.boxes.length >= MAX_ELEMENTS;
    if (page.isPartial) break;
    const box = boxOf(node, parent, page.boxes.length, node === ruling || node === root);
    if (!box) continue;
    page.boxes.push(box);
    parent?.children.push(box);
    if (!OPAQUE_TAGS.test(native(node).localName)) for (const child of childrenOf(node).reverse()) waiting.push([child, box]);
  }
  return page;
}

/**
 * @param {Element} element
 * @param {Box | null} parent
 * @param {number} order
 * @param {boolean} isViewport Whether its `overflow` is the viewport's.
 * @returns {Box | null} Null if nothing in it is drawn.
 */
function boxOf(element, parent, order, isViewport) {
  const style = getComputedStyle(element);
  const { display, position } = style;
  if (display !== 'contents' && !native(element).checkVisibility({ contentVisibilityAuto: true })) return null;
  const rect = rectOf(element);
  const canClip = !isViewport && !/^(inline|contents|table-row.*)$/.test(display);
  const [x, y] = [overflowOf(canClip ? style.overflowX : ''), overflowOf(canClip ? style.overflowY : '')];
  const isTiny = (x !== 'visible' && rect.width <= HIDING_PX) || (y !== 'visible' && rect.height <= HIDING_PX);
  if (isTiny || (style.clip !== 'auto' && /absolute|fixed/.test(position)) || /^inset\((50|100)%/.test(style.clipPath)) return null;

  let container = parent;
  if (position === 'absolute') while (container && container.style.position === 'static' && !holdsFixed(container)) container = container.parent;
  if (position === 'fixed') while (container && !holdsFixed(container)) container = container.parent;
  if (position !== 'static' && native(element).matches(':modal, :popover-open')) container = null;

  /** @type {Box} */
  const box = {
    element, style, rect, order, parent, container, x, y,
    children: [],
    layer: parent && (parent.x === 'scroll' || parent.y === 'scroll' ? parent : parent.layer),
    isVisible: display === 'contents' ? Boolean(parent?.isVisible) : native(element).checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  };
  if (position === 'fixed' || position === 'sticky' || native(element).matches(POPUPS)) box.layer = box;
  return box;
}

/**
 * @param {string} value
 * @returns {Overflow}
 */
function overflowOf(value) {
  if (value === 'hidden' || value === 'clip') return 'clip';
  return value === 'auto' || value === 'scroll' ? 'scroll' : 'visible';
}

/** @param {Box} box */
function holdsFixed({ style }) {
  return isTransformed(style) || style.filter !== 'none' || /paint|layout|strict|content/.test(style.contain);
}

/** @param {Box} box */
function showsText({ element, style }) {
  const isFolded = element instanceof HTMLDetailsElement && !element.open;
  return !isFolded && style.contentVisibility !== 'hidden' && !/^rgba\(.*, 0\)$/.test(style.color);
}

/** @param {CSSStyleDeclaration} style */
export function isTransformed(style) {
  return style.transform !== 'none' || style.translate !== 'none' || style.rotate !== 'none' || style.scale !== 'none';
}

/**
 * @param {Box} box
 * @returns {Box[]} It, and each box around it whose `overflow` applies to it.
 */
export function containers(box) {
  const found = [];
  for (let next = /** @type {Box | null} */ (box); next; next = next.container) found.push(next);
  return found;
}

/** @param {Box} box Whether it stays in place as the page scrolls. */
export const isFixed = (box) => containers(box).at(-1)?.style.position === 'fixed';

/** @param {Rect} rect */
export const widthOf = (rect) => rect.right - rect.left;

/** @param {Rect} rect */
export const heightOf = (rect) => rect.bottom - rect.top;

/**
 * @param {Rect} a
 * @param {Rect} b
 * @returns {Rect} Its width or height is negative if they do not meet.
 */
export function intersection(a, b) {
  return { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/**
 * @param {Rect} line
 * @returns {Rect} The band that its letters fill. Lines that are set tightly meet outside it.
 */
export function inkOf(line) {
  const margin = heightOf(line) / 4;
  return { left: line.left, right: line.right, top: line.top + margin, bottom: line.bottom - margin };
}
