// Finds the elements that hold more than they show.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { allElements, elementOf, flatContains, idOf } from '#engine/element/registry.js';
import { isVisible } from '#engine/element/visibility.js';

/** @typedef {{ shown: number[], content: number[] }} Extent */

/** Rounding, and the margin under a last line, make this much. */
const MIN_HIDDEN_PIXELS = 8;
/** A box that cannot be scrolled often cuts off a decoration, so it must hide more, and be larger. */
const CUT_OFF = { minRatio: 1.25, areaFactor: 4 };

/**
 * @param {number | null} scopeId
 * @param {number[]} owners The elements that hold frames.
 * @param {number} minArea Of a pane. The scope itself counts at any size.
 * @param {number} limit
 */
export function panesOf(scopeId, owners, minArea, limit) {
  const scope = scopeId === null ? null : required(scopeId);
  const root = document.scrollingElement ?? DOM.top(document);
  const panes = [...(scope ? [scope] : []), ...allElements(scope ?? document)].flatMap((element) => {
    const extent = isViewport(element) ? null : hidingExtent(element, element === scope ? 0 : minArea);
    return extent && isVisible(element) ? { element, extent } : [];
  });
  const frames = owners.filter((id) => {
    const owner = elementOf(id);
    if (!owner || !isVisible(owner) || (scope && !flatContains(scope, owner))) return false;
    return owner === scope || owner.clientWidth * owner.clientHeight >= minArea;
  });
  const whole = root && extentOf(root);
  return {
    panes: panes
      .sort((a, b) => areaOf(b.extent) - areaOf(a.extent))
      .slice(0, limit)
      .map(({ element, extent }) => ({ id: idOf(element), tag: DOM.tag(element).toWellFormed(), extent })),
    document: whole && (hidden(whole, 0) > MIN_HIDDEN_PIXELS || hidden(whole, 1) > MIN_HIDDEN_PIXELS) ? whole : null,
    frames,
  };
}

/**
 * The body's `overflow` applies to the viewport, unless the root has one of its own.
 * @param {Element} element
 */
function isViewport(element) {
  const top = DOM.top(document);
  return element === top || (top !== null && element === DOM.body(document) && getComputedStyle(top).overflow === 'visible');
}

/**
 * @param {Element} element
 * @param {number} minArea
 * @returns {Extent | null} Null unless it is that large, and hides some of its content.
 */
function hidingExtent(element, minArea) {
  const area = DOM.metric(element, 'clientWidth') * DOM.metric(element, 'clientHeight');
  if (area === 0 || area < minArea) return null;
  const extent = extentOf(element);
  const { overflowX, overflowY } = getComputedStyle(element);
  const hides = [overflowX, overflowY].map((overflow, axis) => {
    if (overflow === 'visible' || hidden(extent, axis) <= MIN_HIDDEN_PIXELS) return false;
    if (overflow === 'auto' || overflow === 'scroll' || minArea === 0) return true;
    // Sideways, it is a carousel or a drawer that is put away.
    return axis === 1 && area >= minArea * CUT_OFF.areaFactor && extent.content[1] >= extent.shown[3] * CUT_OFF.minRatio;
  });
  for (const axis of [0, 1]) if (!hides[axis]) extent.content[axis] = extent.shown[axis + 2];
  return hides.includes(true) ? extent : null;
}

/**
 * @param {Element} element
 * @returns {Extent}
 */
function extentOf(element) {
  const [left, top, width, height, ...content] = ['scrollLeft', 'scrollTop', 'clientWidth', 'clientHeight', 'scrollWidth', 'scrollHeight'].map((name) => DOM.metric(element, name));
  // Content that starts at the right or the bottom is scrolled by negative amounts.
  const { direction, display, flexDirection } = getComputedStyle(element);
  const x = left < 0 || direction === 'rtl' ? content[0] - width + left : left;
  const y = top < 0 || (display.endsWith('flex') && flexDirection === 'column-reverse') ? content[1] - height + top : top;
  return { shown: [x, y, width, height], content };
}

/** @param {Extent} extent */
const areaOf = ({ shown }) => shown[2] * shown[3];

/**
 * @param {Extent} extent
 * @param {number} axis 0 is across, and 1 down.
 */
const hidden = ({ shown, content }, axis) => content[axis] - shown[axis + 2];
