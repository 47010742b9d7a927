// Measures the page and its elements for a screenshot.
import { requireStill, scrollToShow } from '#engine/document/position.js';
import { nextFrame } from '#engine/document/settle.js';
import { DOM } from '#engine/element/dom.js';
import { PageError, required } from '#engine/element/errors.js';
import { isVisible } from '#engine/element/visibility.js';
import { panesOf } from './panes.js';
import { hasSizeBack, muteMediaChanges, standStill } from './stand-still.js';

/** @typedef {import('#engine/document/position.js').Point} Point */

/**
 * @param {number} id
 * @returns {Promise<Point[]>} The corners of its box, once it is in view.
 */
async function boundsOf(id) {
  const element = required(id);
  if (!isVisible(element)) throw new PageError('notReady', 'it is not visible');
  scrollToShow(element, 'nearest');
  await requireStill(element, true);
  return cornersOf(DOM.box(element));
}

/**
 * The browser works this out, since which ancestors clip a box depends on how each is positioned.
 * @param {number} id
 * @returns {Promise<Point[]>} The corners of the part that is not cut off.
 */
async function visibleBoundsOf(id) {
  const element = required(id);
  let box = DOM.box(element);
  let isKnown = false;
  // The margin keeps the viewport from counting, as a picture goes beyond it.
  const observer = new IntersectionObserver(([{ intersectionRect }]) => {
    [box, isKnown] = [intersectionRect, true];
  }, { rootMargin: '1000000px' });
  observer.observe(element);
  for (let frames = 0; frames < 10 && !isKnown; frames++) await nextFrame();
  observer.disconnect();
  return cornersOf(box);
}

/**
 * @param {DOMRectReadOnly} box
 * @returns {Point[]}
 */
function cornersOf({ left, top, right, bottom }) {
  return [{ x: left, y: top }, { x: right, y: top }, { x: left, y: bottom }, { x: right, y: bottom }];
}

/** @param {boolean} isMobile A phone shows only a part of the viewport of a page that is too wide for it. */
function layoutOf(isMobile) {
  const scroller = document.scrollingElement ?? DOM.top(document);
  const [width, height] = [Math.max(innerWidth, scroller?.scrollWidth ?? 0), Math.max(innerHeight, scroller?.scrollHeight ?? 0)];
  const view = isMobile ? visualViewport : null;
  const [x, y, ...size] = view ? [view.pageLeft, view.pageTop, Math.round(view.width), Math.round(view.height)] : [scrollX, scrollY, innerWidth, innerHeight];
  return { viewport: [Math.max(0, x), y, ...size], page: [0, 0, width, height] };
}

/**
 * A new viewport reaches the page by another way than the host's calls do.
 * @param {number} width
 * @param {number} height
 */
async function awaitSize(width, height) {
  for (let frames = 0; frames < 30 && (innerWidth !== width || innerHeight !== height); frames++) await nextFrame();
}

export default {
  methods: { awaitSize, boundsOf, layoutOf, panesOf, standStill, visibleBoundsOf },
  // A method's answer is a promise, which a stopped process never settles.
  nodeFunctions: { hasSizeBack },
  onDocument: muteMediaChanges,
};
