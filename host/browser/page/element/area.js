// The part of the plane that a person can bring into view, and how an element narrows it.
import { DOM } from './dom.js';
import { inheritedDown } from './inherited.js';
import { memoized } from './memo.js';
import { flatChildren, parentOf } from './registry.js';

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area In the viewport's coordinates. */

/** Nothing can be read through a thinner slit. The usual screen-reader box is 1 pixel wide. */
const MIN_SIDE = 2.5;

/** A box that hides its overflow and is at least this long may be scrolled by script. */
const MIN_SCRIPTED_SCROLLER = 100;

/** @type {Area} */
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

const AXES = /** @type {const} */ ([
  { start: 'left', end: 'right', overflow: 'overflowX', offset: 'scrollLeft', content: 'scrollWidth', client: 'clientWidth' },
  { start: 'top', end: 'bottom', overflow: 'overflowY', offset: 'scrollTop', content: 'scrollHeight', client: 'clientHeight' },
]);

/** @typedef {typeof AXES[number]} Axis */

/** @param {Area} box */
export function isSlit({ left, top, right, bottom }) {
  return right - left < MIN_SIDE || bottom - top < MIN_SIDE;
}

/**
 * Whether enough of the box lies in the area. One that is thin itself must lie there whole.
 * @param {Area} box
 * @param {Area} area
 */
export function showsIn(box, area) {
  return AXES.every(({ start, end }) => {
    const shared = Math.min(box[end], area[end]) - Math.max(box[start], area[start]);
    return shared >= Math.min(MIN_SIDE, box[end] - box[start]);
  });
}

/**
 * @param {Area} box
 * @param {Area} area
 */
export function liesWithin(box, area) {
  return box.left >= area.left - 1 && box.top >= area.top - 1 && box.right <= area.right + 1 && box.bottom <= area.bottom + 1;
}

/** @type {(element: Element) => Area} Where an element's content can be seen. */
export const areaOf = inheritedDown((element, /** @type {Area | undefined} */ parent) => {
  const style = getComputedStyle(element);
  const { position } = style;
  const outer = position === 'absolute' || position === 'fixed' ? containingArea(element, position) : (parent ?? memoized(documentArea, null));
  return clipsOverflow(element, style) ? areaInside(element, style, outer) : outer;
});

/**
 * A positioned element escapes the overflow of every ancestor below its containing block.
 * @param {Element} element
 * @param {string} position
 * @returns {Area}
 */
function containingArea(element, position) {
  const onTop = DOM.matches(element, ':modal, :popover-open');
  for (let at = parentOf(element); at && !onTop; at = parentOf(at)) {
    const contains = memoized(containedPositions, at);
    if (contains.includes(position)) return areaOf(at);
  }
  return position === 'fixed' && element !== DOM.body(document) ? viewportArea() : memoized(documentArea, null);
}

/**
 * @param {Element} element
 * @returns {string[]} The positions for which it is the containing block.
 */
export function containedPositions(element) {
  const { position, transform, translate, scale, rotate, filter, perspective, contain, willChange } = getComputedStyle(element);
  const moved = [transform, translate, scale, rotate, filter, perspective].some((value) => value !== 'none');
  if (moved || /paint|layout|strict|content/.test(contain) || willChange.includes('transform')) return ['absolute', 'fixed'];
  return position === 'static' ? [] : ['absolute'];
}

/** @returns {Area} */
function viewportArea() {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

/** @returns {Area} All that scrolling the document can show. */
function documentArea() {
  const area = viewportArea();
  const root = DOM.top(document);
  if (!root) return area;
  const body = DOM.body(document) ?? root;
  const scroller = Reflect.get(Document.prototype, 'scrollingElement', document) ?? root;
  const rootStyle = getComputedStyle(root);
  const { overflowX } = rootStyle.overflow === 'visible' ? getComputedStyle(body) : rootStyle;
  const { direction, writingMode } = getComputedStyle(body);
  const [across, down] = AXES;
  if (!/hidden|clip/.test(overflowX)) addScrollRange(area, scroller, across, direction === 'rtl' || writingMode.endsWith('-rl'));
  // A page that shows a dialog locks its scrolling, and may pin its body where it was scrolled to.
  addScrollRange(area, scroller, down, false);
  for (const axis of AXES) include(area, DOM.box(body), axis);
  return area;
}

/**
 * @param {Area} area
 * @param {Element} scroller
 * @param {Axis} axis
 * @param {boolean} fromEnd Whether scrolling starts at the right or the bottom.
 */
function addScrollRange(area, scroller, axis, fromEnd) {
  const range = DOM.metric(scroller, axis.content) - DOM.metric(scroller, axis.client);
  const offset = DOM.metric(scroller, axis.offset);
  const before = fromEnd || offset < 0 ? range + offset : offset;
  area[axis.start] -= before;
  area[axis.end] += range - before;
}

/**
 * @param {Area} area
 * @param {Area} box
 * @param {Axis} axis
 */
function include(area, box, { start, end }) {
  area[start] = Math.min(area[start], box[start]);
  area[end] = Math.max(area[end], box[end]);
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function clipsOverflow(element, style) {
  if (style.overflow === 'visible' || /^(inline|contents|table-row.*)$/.test(style.display)) return false;
  // The root's overflow, or else the body's, belongs to the viewport.
  const root = DOM.top(document);
  return element !== root && !(root && element === DOM.body(document) && getComputedStyle(root).overflow === 'visible');
}

/** @param {Element} element */
export function overflows(element) {
  return AXES.some(({ content, client }) => DOM.metric(element, content) > DOM.metric(element, client));
}

/**
 * @param {Element} element One that clips its overflow.
 * @param {CSSStyleDeclaration} style
 * @param {Area} outer Where the element itself can be seen.
 * @returns {Area} Where its content can.
 */
function areaInside(element, style, outer) {
  const box = DOM.box(element);
  const area = { ...outer };
  const clipped = AXES.filter((axis) => style[axis.overflow] !== 'visible');
  for (const { start, end } of clipped) {
    area[start] = Math.max(box[start], outer[start]);
    area[end] = Math.min(box[end], outer[end]);
  }
  if (isSlit(area)) return NOWHERE;
  for (const axis of clipped) {
    const overflow = style[axis.overflow];
    if (overflow === 'auto' || overflow === 'scroll') {
      if (DOM.metric(element, axis.content) <= DOM.metric(element, axis.client)) continue;
      include(area, box, axis);
      addScrollRange(area, element, axis, scrollsFromEnd(style, axis));
    } else if (box[axis.end] - box[axis.start] >= MIN_SCRIPTED_SCROLLER) {
      includeContent(area, element, axis);
    }
  }
  return area;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Axis} axis
 */
function scrollsFromEnd({ display, flexDirection, direction, writingMode }, axis) {
  const reversed = display.endsWith('flex') && flexDirection === (axis.start === 'top' ? 'column-reverse' : 'row-reverse');
  return reversed !== (axis.start === 'left' && (direction === 'rtl' || writingMode.endsWith('-rl')));
}

/**
 * Adds what a scrollbar drawn by script would reach: children that show in part, and those stacked in the flow.
 * @param {Area} area
 * @param {Element} element
 * @param {Axis} axis
 */
function includeContent(area, element, axis) {
  const frame = DOM.box(element);
  const top = frame.top - DOM.metric(element, 'scrollTop');
  const children = flatChildren(element).filter((child) => child instanceof Element);
  // With nothing after its end, it can only have been scrolled there, by moving one child that holds the rest.
  for (const child of DOM.metric(element, axis.content) > DOM.metric(element, axis.client) ? children : children.slice(0, 1)) {
    const box = DOM.box(child);
    if (isSlit(box) || liesWithin(box, area)) continue;
    const { position, transform } = getComputedStyle(child);
    const stacked = axis.start === 'top' && box.top >= top - 1 && position !== 'absolute' && position !== 'fixed' && transform === 'none';
    if (stacked || showsIn(box, frame)) include(area, box, axis);
  }
}

/**
 * Whether `clip` leaves too little of a positioned element to read.
 * @param {string} clip The computed value.
 */
export function isEmptyClip(clip) {
  if (!clip.startsWith('rect(')) return false;
  const [top, right, bottom, left] = clip.slice(5).split(',').map(parseFloat);
  return isSlit({ left: left || 0, top: top || 0, right, bottom });
}

/**
 * The same for the basic shapes of `clip-path`.
 * @param {string} clipPath The computed value.
 * @param {DOMRect} box
 */
export function isEmptyClipPath(clipPath, { width, height }) {
  const [, shape, list] = /^(\w+)\((.*)\)/.exec(clipPath) ?? [];
  if (!shape) return false;
  const values = list.split(/(?:^| )(?:at|round) /)[0].match(/calc\([^)]*\)|-?[\d.]+(?:e[+-]?\d+)?(?:px|%)/g) ?? [];
  const [x, y] = [width, height].map((whole) => values.map((value) => pixels(value, whole)));
  if (values.length === 0) return false;
  switch (shape) {
    case 'inset':
      return isSlit({ top: y[0], right: width - (x[1] ?? x[0]), bottom: height - (y[2] ?? y[0]), left: x[3] ?? x[1] ?? x[0] });
    case 'circle':
    case 'ellipse':
      return Math.min(x[0], y[1] ?? x[0]) * 2 < MIN_SIDE;
    case 'polygon': {
      const [xs, ys] = [x.filter((_, at) => at % 2 === 0), y.filter((_, at) => at % 2 === 1)];
      return isSlit({ left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) });
    }
    default:
      return false;
  }
}

/**
 * @param {string} length Pixels, a percentage, or a `calc()` that adds the two.
 * @param {number} whole
 */
function pixels(length, whole) {
  const terms = length.replaceAll(' ', '').match(/-?[\d.]+(?:e[+-]?\d+)?%?/g) ?? [];
  return terms.reduce((sum, term) => sum + parseFloat(term) * (term.endsWith('%') ? whole / 100 : 1), 0);
}
