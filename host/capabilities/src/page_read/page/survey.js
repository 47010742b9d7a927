// Measures what a pane holds along one axis.
import { DOM } from '#engine/element/dom.js';
import { flatChildren, shadowOf } from '#engine/element/registry.js';
import { isBlankText } from '#engine/element/strings.js';

/** @typedef {{ element: Element, start: number, end: number, side: number }} Span In the viewport's coordinates. `side` is on the other axis. */

export const DOWN = /** @type {const} */ ({ start: 'top', end: 'bottom', side: 'left', offset: 'scrollTop', content: 'scrollHeight', client: 'clientHeight' });
export const ACROSS = /** @type {const} */ ({ start: 'left', end: 'right', side: 'top', offset: 'scrollLeft', content: 'scrollWidth', client: 'clientWidth' });

/** @typedef {typeof DOWN | typeof ACROSS} Axis */

const DRAWN_TAGS = new Set('img svg canvas video iframe object embed input textarea select button hr'.split(' '));

/** No virtual list renders more, so a larger pane is not measured. */
const MAX_BOXES = 1500;
const MAX_DEPTH = 16;

export class Survey {
  /** @type {Span[]} All that has content. */
  spans = [];
  /** @type {Span[][]} Siblings of one tag that have content. */
  groups = [];
  /** @type {Element[]} */
  empties = [];
  boxes = 0;

  /**
   * @param {Axis} axis
   * @param {number} view The pane's own length.
   */
  constructor(axis, view) {
    this.axis = axis;
    this.view = view;
  }

  /**
   * @param {Element} parent
   * @returns {boolean} False if there is too much to measure.
   */
  add(parent, depth = 0) {
    const children = childElements(parent);
    if ((this.boxes += children.length) > MAX_BOXES) return false;
    /** @type {Span[]} */
    const filled = [];
    for (const element of children) {
      if (!hasContent(element)) {
        this.empties.push(element);
        continue;
      }
      const span = this.spanOf(element);
      const length = span.end - span.start;
      if (length > 0) filled.push(span);
      else if (getComputedStyle(element).display === 'none') continue;
      const mayWrap = (length === 0 || length > this.view / 2) && depth < MAX_DEPTH && !DRAWN_TAGS.has(DOM.tag(element)) && !hasOwnText(element);
      if (!mayWrap) this.spans.push(span);
      else if (!this.add(element, depth + 1)) return false;
    }
    this.groups.push(...Map.groupBy(filled, ({ element }) => DOM.tag(element)).values());
    return true;
  }

  /**
   * @param {Element} element
   * @returns {Span}
   */
  spanOf(element) {
    const box = DOM.box(element);
    return { element, start: box[this.axis.start], end: box[this.axis.end], side: Math.round(box[this.axis.side]) };
  }
}

/** @param {Element} parent */
export function childElements(parent) {
  return flatChildren(parent).filter((child) => child instanceof Element);
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function hasContent(element, depth = 0) {
  const tag = DOM.tag(element);
  if (DRAWN_TAGS.has(tag) || depth > MAX_DEPTH * 2) return true;
  if (tag === 'style' || tag === 'script') return false;
  /** @type {(node: Node) => boolean} */
  const fills = (node) => (node instanceof Text ? !isBlankText(node.data) : node instanceof Element && hasContent(node, depth + 1));
  if (tag === 'slot') return flatChildren(element).some(fills);
  for (let child = DOM.first(shadowOf(element) ?? element); child; child = DOM.next(child)) if (fills(child)) return true;
  return false;
}

/** @param {Element} element */
function hasOwnText(element) {
  return flatChildren(element).some((child) => child instanceof Text && !isBlankText(child.data));
}
