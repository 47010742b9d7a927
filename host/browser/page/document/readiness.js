// Whether a page says that it is working, or has yet to show anything.
import { DOM } from '../element/dom.js';
import { flatChildren, parentOf } from '../element/registry.js';
import { isVisible } from '../element/visibility.js';

/** A word of a class or of a data attribute that marks work under way, as in `phx-click-loading`. */
const BUSY_WORD = /(?<!\b(?:not|no|done|finished)[-_])(?<![a-z])(loading|busy|recalculating|generating|saving|submitting)(?![a-z])/i;
/** Of a whole app it means the same. Of a row it is a lasting state, such as a job's or a kernel's. */
const RUNNING = /(?<!\bnot[-_])(?<![a-z])running(?![a-z])/i;
const BUSY_TEXT = /^(\p{L}+ing\b.{0,40}(…|\.\.\.)|(loading|please wait)\b.{0,30})$/iu;
const BUSY_ELEMENT = '[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow]), [class*=spinner i]';
const CONTROL = 'a[href], button, input:not([type=hidden]), select, textarea, [contenteditable]';
const PICTURE = 'img, svg, canvas, video, iframe, embed, object';
/** A smaller picture may be a logo or a spinner. */
const MIN_PICTURE_AREA = 200 * 200;
const MAX_MARKS = 20;
const MAX_LOOKED_AT = 400;

/** @type {Map<Element, () => boolean>} What has turned busy during the running action, and whether it still is. */
const marks = new Map();

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function saysBusy(element, name, value) {
  if (value === null || value.length > 500 || !/^(class$|aria-busy$|data-)/.test(name)) return false;
  if (BUSY_WORD.test(name)) return value !== 'false';
  return BUSY_WORD.test(value) || (RUNNING.test(value) && isWholeApp(element));
}

/** @param {Element} element */
function isWholeApp(element) {
  const { width, height } = DOM.box(element);
  return DOM.matches(element, 'html, body') || width * height > (innerWidth * innerHeight) / 2;
}

/** @param {Element} element */
const showsBusy = (element) => DOM.matches(element, BUSY_ELEMENT) || BUSY_TEXT.test(DOM.text(element).trim());

/** @param {MutationRecord[]} records */
export function noticeBusyMarks(records) {
  /** @type {Set<Element>} A redraw may take a mark off and put it back. */
  const wereBusy = new Set();
  for (const { target, attributeName: name, oldValue, addedNodes } of records) {
    if (marks.size === MAX_MARKS) return;
    if (name !== null && target instanceof Element) {
      const isBusy = () => saysBusy(target, name, DOM.attr(target, name));
      if (saysBusy(target, name, oldValue)) wereBusy.add(target);
      else if (!wereBusy.has(target) && isBusy()) marks.set(target, isBusy);
    }
    for (const node of target instanceof Text ? [target] : addedNodes.length > 5 ? [] : addedNodes) {
      const element = node instanceof Element ? node : parentOf(node);
      if (element && showsBusy(element)) marks.set(element, () => showsBusy(element));
    }
  }
}

export function forgetBusyMarks() {
  marks.clear();
}

export function isMarkedBusy() {
  for (const [element, isBusy] of marks) {
    if (!DOM.connected(element) || !isBusy()) marks.delete(element);
    else if (element === DOM.top(document) || isVisible(element)) return true;
  }
  return false;
}

/** Whether it shows nothing, or nothing but a sign that it is loading. It stops at the first content. */
export function isBlank() {
  const body = DOM.body(document);
  /** @type {Node[]} */
  const pending = body ? [body] : [];
  for (let count = 0, node; (node = pending.pop()); count++) {
    if (count === MAX_LOOKED_AT) return false;
    if (node instanceof Text) {
      const text = node.data.trim();
      if (text !== '' && !BUSY_TEXT.test(text)) return false;
    } else if (node instanceof Element && !DOM.matches(node, 'noscript') && (DOM.rendered(node) || getComputedStyle(node).display === 'contents')) {
      if (DOM.matches(node, CONTROL)) return false;
      if (DOM.matches(node, PICTURE)) {
        const { width, height } = DOM.box(node);
        if (width * height >= MIN_PICTURE_AREA) return false;
      } else {
        for (const child of flatChildren(node).slice(0, MAX_LOOKED_AT).reverse()) pending.push(child);
      }
    }
  }
  return body !== null || document.readyState === 'loading';
}
