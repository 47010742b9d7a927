// What makes the page, or the pane that stands for it, scroll sideways.
import { computed, declaration, mention, native } from '../dom.js';
import { containers, heightOf, isFixed, isTransformed, widthOf } from './boxes.js';

/**
 * @typedef {import('./boxes.js').Box} Box
 * @typedef {import('./boxes.js').Page} Page
 * @typedef {import('./boxes.js').Rect} Rect
 * @typedef {{ box: Box, property: string }} Cause The property is empty where content alone sets the width.
 */

const TOLERANCE_PX = 1;
const REPLACED = /^(img|video|canvas|iframe|svg|embed|object|input|select|textarea)$/;

/** @param {Page} page */
export function overflows(page) {
  const scrolls = (/** @type {Element} */ element) => native(element).scrollWidth > native(element).clientWidth + TOLERANCE_PX;
  const panes = page.boxes.filter((box) => box.x === 'scroll' && scrolls(box.element) && standsForPage(box, page));
  const isPageWide = page.x === 'scroll' && scrolls(document.scrollingElement ?? document.documentElement);
  return [...(isPageWide ? [null] : []), ...panes].flatMap((pane) => culprits(page, pane));
}

/**
 * An app's shell often scrolls its main pane. Any other scroller, such as a table's, is meant to be one.
 * @param {Box} box
 * @param {Page} page
 */
function standsForPage({ element, rect }, { viewport }) {
  const isLarge = widthOf(rect) >= widthOf(viewport) / 2 && heightOf(rect) >= heightOf(viewport) / 2;
  return isLarge && (native(element).matches('body, main, [role=main]') || native(element).querySelector('main, [role=main], h1') !== null);
}

/**
 * @param {Page} page
 * @param {Box | null} pane Null for the viewport.
 */
function culprits(page, pane) {
  const left = pane ? pane.rect.left + native(pane.element).clientLeft - native(pane.element).scrollLeft : page.viewport.left;
  const room = pane ? native(pane.element).clientWidth : widthOf(page.viewport);
  const isRightToLeft = getComputedStyle(pane?.element ?? document.body ?? document.documentElement).direction === 'rtl';
  const excess = (/** @type {Rect} */ rect) => (isRightToLeft ? left - rect.left : rect.right - left - room);
  /** Whether what lies in this box counts towards the pane's width. */
  const reachesPane = (/** @type {Box | null} */ box) => (box ? (containers(box).find(({ x }) => x !== 'visible') ?? null) : null) === pane;
  const counts = (/** @type {Box} */ box) => pane !== null || !isFixed(box);

  const isOut = (/** @type {Box} */ box) => excess(box.rect) > TOLERANCE_PX && widthOf(box.rect) > 0 && reachesPane(box.container) && counts(box);
  const out = new Set(page.boxes.filter(isOut));
  const isInsideOut = (/** @type {Box | null} */ box) => box !== null && containers(box).some((each) => out.has(each));

  /** @type {Map<Box, Cause & { px: number }>} */
  const found = new Map();
  const add = (/** @type {Cause} */ cause, /** @type {number} */ px) => {
    if (px > (found.get(cause.box)?.px ?? 0)) found.set(cause.box, { ...cause, px });
  };
  for (const box of out) if (!isInsideOut(box.container)) add(causeOf(box, room), excess(box.rect));
  for (const { box, lines } of page.texts) {
    const px = lines.reduce((most, line) => Math.max(most, excess(line)), 0);
    if (px > TOLERANCE_PX && reachesPane(box) && counts(box) && !isInsideOut(box)) add(textCause(box), px);
  }
  // No box is out, so a pseudo-element or a margin is. The innermost element that it widens holds it.
  if (found.size === 0) {
    const reach = (/** @type {Box} */ { element, rect }) =>
      excess({ ...rect, left: rect.right - native(element).scrollWidth, right: rect.left + native(element).scrollWidth });
    const holder = page.boxes.findLast((box) => reach(box) > TOLERANCE_PX && reachesPane(box) && counts(box));
    if (holder) add({ box: holder, property: '' }, reach(holder));
  }

  return [...found.values()].map(({ box, property, px }) => ({
    at: mention(box.element),
    pane: pane && mention(pane.element),
    px,
    width: Math.max(widthOf(box.rect), native(box.element).scrollWidth),
    rule: property ? declaration(box.element, property) : null,
  }));
}

/**
 * @param {Box} box The outermost one that is out.
 * @param {number} room
 * @returns {Cause}
 */
function causeOf(box, room) {
  const { parent, style } = box;
  const isInFlow = !/absolute|fixed/.test(style.position);
  const available = isInFlow && parent ? Math.min(room, contentWidth(parent)) : room;
  const isTooWide = widthOf(box.rect) > available + TOLERANCE_PX;
  const own = isTooWide ? widthCause(box) : null;
  if (own) return own;

  if (isTransformed(style)) return { box, property: style.transform === 'none' ? 'translate' : 'transform' };
  const offset = style.position !== 'static' && ['left', 'right'].find((side) => !/^(auto|0px)$/.test(computed(box.element, side)));
  if (offset) return { box, property: offset };
  if (parent && isInFlow) {
    const { display, flexDirection, flexWrap } = parent.style;
    if (display.endsWith('grid')) return { box: parent, property: 'grid-template-columns' };
    if (display.endsWith('flex') && flexDirection.startsWith('row') && flexWrap === 'nowrap' && parent.children.length > 1) {
      const wide = parent.children.filter((child) => widthOf(child.rect) > available + TOLERANCE_PX);
      return wide.map(widthCause).find(Boolean) ?? { box: parent, property: 'flex-wrap' };
    }
    if (style.display.startsWith('inline') && parent.style.textWrapMode === 'nowrap') return textCause(parent);
  }
  const margin = ['margin-right', 'margin-left'].find((side) => (isTooWide ? -1 : 1) * parseFloat(style.getPropertyValue(side)) > 0);
  return { box, property: margin ?? (computed(box.element, 'width') === 'auto' ? '' : 'width') };
}

/**
 * What sets the width of a box: a rule of its own, or something inside that stretches it.
 * @param {Box} box
 * @returns {Cause | null}
 */
function widthCause(box) {
  const { element, style, rect } = box;
  const isSet = (/** @type {string} */ property) => /^[\d.]+px$|^calc/.test(computed(element, property));
  if (isSet('min-width') && parseFloat(style.minWidth) >= parseFloat(style.width) - TOLERANCE_PX) return { box, property: 'min-width' };
  if (isSet('flex-basis') && style.flexShrink === '0') return { box, property: 'flex-basis' };
  const width = computed(element, 'width');
  if (isSet('width') || parseFloat(width) > 100) return { box, property: 'width' };
  if (width === '100%' && style.boxSizing === 'content-box' && widthOf(rect) > parseFloat(style.width) + TOLERANCE_PX) return { box, property: 'box-sizing' };
  if (REPLACED.test(native(element).localName)) return { box, property: 'max-width' };

  const filling = box.children.filter((child) => widthOf(child.rect) >= contentWidth(box) * 0.8);
  for (const child of filling) {
    const inner = widthCause(child);
    if (inner) return inner;
  }
  if (width === 'max-content') return { box, property: 'width' };
  return style.textWrapMode === 'nowrap' ? textCause(box) : null;
}

/**
 * @param {Box} box One whose text does not fit.
 * @returns {Cause}
 */
function textCause(box) {
  if (box.style.textWrapMode !== 'nowrap') return { box, property: 'overflow-wrap' };
  while (box.parent?.style.textWrapMode === 'nowrap') box = box.parent;
  return { box, property: 'white-space' };
}

/**
 * @param {Box} box
 * @returns {number}
 */
function contentWidth({ parent, rect, style }) {
  if (parent && /^(contents|inline)$/.test(style.display)) return contentWidth(parent);
  return widthOf(rect) - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
}
