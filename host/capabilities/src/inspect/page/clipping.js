// Which boxes cut an element off, and where it lies on the page.
import { clipsOverflow, containedPositions } from '#engine/element/area.js';
import { DOM } from '#engine/element/dom.js';
import { chainOf, hindrance } from './node.js';

/** @typedef {import('#engine/element/area.js').Area} Area */
/** @typedef {import('./node.js').Hindrance} Hindrance */

const AXES = /** @type {const} */ ([
  { start: 'left', end: 'right', overflow: 'overflow-x', sizes: ['width', 'max-width'], client: 'clientWidth', content: 'scrollWidth' },
  { start: 'top', end: 'bottom', overflow: 'overflow-y', sizes: ['height', 'max-height'], client: 'clientHeight', content: 'scrollHeight' },
]);
const PLACING = ['position', 'left', 'top', 'right', 'bottom', 'transform', 'translate', 'margin-left', 'margin-top'];

/** @param {Area} area */
export const sizeOf = ({ left, top, right, bottom }) => Math.max(0, right - left) * Math.max(0, bottom - top);

/**
 * @param {Area} a
 * @param {Area} b
 * @returns {Area}
 */
export function intersection(a, b) {
  return { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

export const scroller = () => /** @type {Element} */ (Reflect.get(Document.prototype, 'scrollingElement', document) ?? DOM.top(document));

/** @returns {Area} On a phone, `innerWidth` grows with a page that is too wide. */
export function viewport() {
  return { left: 0, top: 0, right: DOM.metric(scroller(), 'clientWidth'), bottom: Math.max(innerHeight, DOM.metric(scroller(), 'clientHeight')) };
}

/**
 * @param {Element} element
 * @returns {{ clippers: Element[], isFixed: boolean }} The ancestors that cut it off, innermost first.
 * A positioned element escapes those below its containing block.
 */
export function clippersOf(element) {
  const clippers = [];
  let [inner, position] = [element, getComputedStyle(element).position];
  for (const at of chainOf(element).slice(1)) {
    if (DOM.matches(inner, ':modal, :popover-open')) break;
    const style = getComputedStyle(at);
    if (style.display === 'contents' || (/absolute|fixed/.test(position) && !containedPositions(at).includes(position))) continue;
    [inner, position] = [at, style.position];
    if (clipsOverflow(at, style) || containsPaint(style)) clippers.push(at);
  }
  return { clippers, isFixed: position === 'fixed' };
}

/** @param {CSSStyleDeclaration} style */
const containsPaint = (style) => /paint|strict|content/.test(style.contain);

/**
 * @param {Element} element
 * @returns {Area} What it shows of its content. It is endless on an axis that it does not cut.
 */
export function windowOf(element) {
  const [box, style] = [DOM.box(element), getComputedStyle(element)];
  const area = { left: box.left, top: box.top, right: box.right, bottom: box.bottom };
  if (element instanceof HTMLElement) {
    const metric = (/** @type {string} */ name) => Reflect.get(HTMLElement.prototype, name, element);
    const [across, down] = [box.width / metric('offsetWidth') || 1, box.height / metric('offsetHeight') || 1];
    area.left += metric('clientLeft') * across;
    area.top += metric('clientTop') * down;
    area.right = area.left + metric('clientWidth') * across;
    area.bottom = area.top + metric('clientHeight') * down;
  }
  for (const { start, end, overflow } of AXES) {
    if (style.getPropertyValue(overflow) === 'visible' && !containsPaint(style)) [area[start], area[end]] = [-Infinity, Infinity];
  }
  return area;
}

/**
 * @param {Element} element
 * @param {Area} box Its own, or a part of it.
 * @returns {{ causes: Hindrance[], shown: Area }} `shown` is what its ancestors leave of the box.
 */
export function clippedBy(element, box) {
  const [causes, { clippers, isFixed }] = [/** @type {Hindrance[]} */ ([]), clippersOf(element)];
  let shown = box;
  for (const at of clippers) {
    const [style, area, before] = [getComputedStyle(at), windowOf(at), shown];
    const cut = AXES.filter(({ start, end }) => before[start] < area[start] - 1 || before[end] > area[end] + 1 || area[end] <= area[start]);
    if (cut.length === 0) continue;
    shown = intersection(shown, area);
    const scrolls = sizeOf(area) > 0 && cut.every(({ overflow }) => /auto|scroll/.test(style.getPropertyValue(overflow)));
    const overflow = style.overflow === 'visible' ? ['contain'] : style.overflow.includes(' ') ? cut.map((axis) => axis.overflow) : ['overflow'];
    const share = (sizeOf(before) - sizeOf(shown)) / sizeOf(box) || 1;
    causes.push(hindrance(scrolls ? 'scrolled' : 'clipped', at, [...overflow, ...cut.flatMap(({ sizes }) => sizes)], share));
    if (sizeOf(shown) === 0) return { causes, shown };
  }
  return { causes: [...causes, ...placement(element, shown, isFixed)], shown };
}

/**
 * @param {Element} element
 * @param {Area} box
 * @param {boolean} isFixed
 * @returns {Hindrance[]}
 */
function placement(element, box, isFixed) {
  const view = viewport();
  const [width, height] = ['scrollWidth', 'scrollHeight'].map((name) => DOM.metric(scroller(), name));
  const isRightToLeft = getComputedStyle(DOM.body(document) ?? scroller()).direction === 'rtl';
  const left = (isRightToLeft ? view.right - width : 0) - scrollX;
  const page = isFixed ? view : { left, top: -scrollY, right: left + width, bottom: Math.max(height, view.bottom) - scrollY };
  const lies = (/** @type {Area} */ it, /** @type {Area} */ area) => AXES.every(({ start, end }) => it[end] > area[start] && it[start] < area[end]);
  const chain = chainOf(element);
  if (!lies(box, page)) return [hindrance('off-page', chain.findLast((at) => sizeOf(DOM.box(at)) > 0 && !lies(DOM.box(at), page)) ?? element, PLACING)];

  const causes = [];
  const before = Math.max(page.top - box.top, isRightToLeft ? box.right - page.right : page.left - box.left);
  if (before > 1 || (isFixed && box.bottom > page.bottom + 1)) causes.push(hindrance('clipped', null, [], 1 - sizeOf(intersection(box, page)) / sizeOf(box)));
  const offset = isFixed ? 0 : scrollX;
  const excess = (/** @type {Area} */ it) => (isRightToLeft ? -(it.left + offset) : it.right + offset - view.right);
  if (excess(box) > 1) {
    const outermost = chain.findLast((at) => excess(DOM.box(at)) > 1) ?? element;
    causes.push(hindrance('past-edge', outermost, ['width', 'min-width', 'white-space', 'flex-shrink', ...PLACING], excess(box)));
  }
  if (!lies(box, view)) causes.push(hindrance('out-of-view', null));
  return causes;
}

/**
 * @param {Element} element
 * @returns {Hindrance[]} Whether it cuts off its own content, where a person cannot scroll to that.
 */
export function cutsContent(element) {
  const style = getComputedStyle(element);
  if (!clipsOverflow(element, style) || DOM.matches(element, 'input, select, img, video, canvas, iframe, svg')) return [];
  return AXES.flatMap(({ overflow, sizes, client, content }, axis) => {
    const excess = DOM.metric(element, content) - DOM.metric(element, client);
    const properties = [style.overflow.includes(' ') ? overflow : 'overflow', ...sizes, ...(axis === 0 ? ['white-space', 'text-overflow'] : ['-webkit-line-clamp'])];
    return excess > 1 && /hidden|clip/.test(style.getPropertyValue(overflow)) ? hindrance('cuts-content', element, properties, excess) : [];
  });
}
