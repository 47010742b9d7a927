// Three questions: can it be seen, is it in the accessibility tree, and does it take input.
import { ariaValue } from './aria.js';
import { DOM } from './dom.js';
import { nativeLabels } from './labels.js';
import { memoized } from './memo.js';
import { flatChildren, flatContains, innermostFocus, parentOf } from './registry.js';

/**
 * As in Playwright: it has a box that is not empty and is not `visibility: hidden`.
 * @param {Element} element
 * @returns {boolean}
 */
export function isVisible(element) {
  /** @type {Node[]} */
  const pending = [element];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node instanceof Text) {
      if (textHasBox(node)) return true;
    } else if (node instanceof HTMLAreaElement) {
      const image = imageOfArea(node);
      if (image) pending.push(image);
    } else if (!(node instanceof Element)) {
      continue;
    } else if (DOM.rendered(node, { visibilityProperty: true })) {
      const { width, height } = DOM.box(node);
      if (width > 0 && height > 0) return true;
      // The box of an SVG shape leaves out its stroke, so that of a straight line is flat.
      if (width + height > 0 && node instanceof SVGGraphicsElement && node.ownerSVGElement) return true;
    } else if (getComputedStyle(node).display === 'contents') {
      for (const child of flatChildren(node)) pending.push(child);
    }
  }
  return false;
}

/** @param {Text} text */
function textHasBox(text) {
  const parent = parentOf(text);
  if (!parent || getComputedStyle(parent).visibility !== 'visible') return false;
  const range = new Range();
  range.selectNode(text);
  const { width, height } = range.getBoundingClientRect();
  return width > 0 && height > 0;
}

/**
 * @param {HTMLAreaElement} area
 * @returns {Element | null}
 */
export function imageOfArea(area) {
  const name = area.closest('map')?.name;
  if (!name) return null;
  return DOM.all(DOM.root(area), `img[usemap="#${CSS.escape(name)}"]`)[0] ?? null;
}

/**
 * Whether layout shows it at all, whatever its size.
 * @param {Element} element
 * @returns {boolean}
 */
export function isLaidOut(element) {
  if (DOM.rendered(element, { visibilityProperty: true })) return true;
  if (element instanceof HTMLAreaElement) return isVisible(element);
  const { display, visibility } = getComputedStyle(element);
  if (visibility !== 'visible' || display === 'none') return false;
  // A closed select draws its options itself.
  const select = DOM.closest(element, 'select');
  if (select) return select !== element && isLaidOut(select);
  if (display !== 'contents') return false;
  let parent = parentOf(element);
  while (parent && getComputedStyle(parent).display === 'contents') parent = parentOf(parent);
  return parent !== null && DOM.rendered(parent);
}

/**
 * The label that is drawn in place of a hidden checkbox, radio button or file field.
 * @param {Element} element
 * @returns {HTMLLabelElement | null}
 */
export function standInLabel(element) {
  if (!(element instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(element.type)) return null;
  return nativeLabels(element).find(isVisible) ?? null;
}

/**
 * Whether `aria-hidden` hides it. That is a page's mistake, and is ignored, on the whole document,
 * around the focus, and on a pop-up that is open in front of everything.
 * @param {Element} element
 */
export function hasAriaHidden(element) {
  return ariaValue(element, 'aria-hidden')?.toLowerCase() === 'true' && !memoized(isPlainlyInUse, element);
}

/** @param {Element} element */
function isPlainlyInUse(element) {
  if (DOM.matches(element, 'html, body')) return true;
  if (!DOM.first(element)) return false;
  if (flatContains(element, memoized(innermostFocus, null))) return true;
  if (getComputedStyle(element).position !== 'fixed' || DOM.all(element, 'button, input, a[href]').length === 0) return false;
  const inFront = Document.prototype.elementFromPoint.call(document, innerWidth / 2, innerHeight / 2);
  return flatContains(element, inFront) && DOM.rendered(element, { opacityProperty: true });
}

/**
 * Whether it belongs in the accessibility tree, were there no inert parts.
 * @param {Element} element
 * @returns {boolean}
 */
export function isExposed(element) {
  const shown = isLaidOut(element) ? element : standInLabel(element);
  if (!shown) return false;
  for (let at = /** @type {Element | null} */ (shown); at; at = parentOf(at)) {
    if (hasAriaHidden(at)) return false;
  }
  return true;
}

/**
 * @param {Document} page
 * @returns {Element | null} The modal `dialog` on top, which makes all else inert.
 */
export function topModalDialog(page) {
  // A modal dialog holds the focus, which also finds one in a shadow root.
  for (let at = innermostFocus(); at; at = parentOf(at)) {
    if (at instanceof HTMLDialogElement && at.matches(':modal')) return at;
  }
  const open = [...DOM.all(page, 'dialog:modal')];
  if (open.length < 2) return open[0] ?? null;
  const corner = Document.prototype.elementFromPoint.call(page, 0, 0);
  return open.findLast((dialog) => flatContains(dialog, corner)) ?? open[open.length - 1];
}

/**
 * Whether it is under `inert`, or behind a modal dialog.
 * @param {Element} element
 */
export function isShutOff(element) {
  const modal = memoized(topModalDialog, document);
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    if (DOM.has(at, 'inert')) return true;
    if (at === modal) return false;
  }
  return modal !== null;
}

/**
 * Whether it is disabled, or lies in a disabled button or an `aria-disabled` widget.
 * @param {Element} element
 * @returns {boolean}
 */
export function isDisabled(element) {
  if (DOM.matches(element, ':disabled')) return true;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    const stated = ariaValue(at, 'aria-disabled')?.toLowerCase();
    if (stated === 'true' || (DOM.tag(at) === 'button' && DOM.matches(at, ':disabled'))) return true;
    if (stated === 'false') break;
  }
  return false;
}
