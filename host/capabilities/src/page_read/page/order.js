// A list that places its rows, or a row its cells, keeps them in the document in any order.
import { DOM } from '#engine/element/dom.js';
import { flatChildren } from '#engine/element/registry.js';
import { isBlankText } from '#engine/element/strings.js';

/** No virtual list renders more. */
const MAX_PLACED = 1500;

/**
 * @param {import('./visit.js').Visit} visit One whose children are not yet walked.
 * @returns {Element[] | null} Its children as they are drawn, if it places them all.
 */
export function placedChildren({ element, marked, holdsOffsets, shadow }) {
  if (!holdsOffsets && !marked) return null;
  const first = shadow ? null : Reflect.get(Element.prototype, 'firstElementChild', element);
  if (!holdsOffsets && !(first && DOM.matches(first, '[style]:is([aria-rowindex], [aria-colindex], [role=row], [role=gridcell])'))) return null;
  const nodes = flatChildren(element);
  const children = nodes.filter((child) => child instanceof Element);
  if (children.length < 2 || children.length > MAX_PLACED || nodes.some((child) => child instanceof Text && !isBlankText(child.data))) return null;
  const tag = DOM.tag(children[0]);
  if (!children.every((child) => DOM.tag(child) === tag && getComputedStyle(child).position === 'absolute')) return null;
  const sign = getComputedStyle(element).direction === 'rtl' ? -1 : 1;
  const placed = children.map((child) => ({ child, box: DOM.box(child), index: indexOf(child) }));
  // An index is right at once, while a row may still be gliding to its place.
  const isIndexed = placed.every(({ index }) => index > 0);
  placed.sort((a, b) => (isIndexed && a.index - b.index) || Math.round(a.box.top - b.box.top) || sign * (a.box.left - b.box.left));
  return placed.map(({ child }) => child);
}

/** @param {Element} element */
function indexOf(element) {
  return Number(DOM.attr(element, 'role') === 'row' ? DOM.attr(element, 'aria-rowindex') : 0);
}

/**
 * A grid with pinned columns draws each row in several parts. The leftmost takes the others' cells.
 * @param {import('./draft.js').Draft[]} parts
 */
export function joinRowParts(parts) {
  if (parts.length < 2) return;
  const columnOf = (/** @type {import('./draft.js').Draft} */ { children: [cell] }) => Number(cell && DOM.attr(cell.element, 'aria-colindex')) || Infinity;
  const filled = parts.filter((part) => columnOf(part) < Infinity).sort((a, b) => columnOf(a) - columnOf(b));
  if (new Set(filled.map(columnOf)).size < filled.length) return;
  for (const part of filled.slice(1)) {
    filled[0].children.push(...part.children.splice(0));
    part.dissolved = true;
  }
}
