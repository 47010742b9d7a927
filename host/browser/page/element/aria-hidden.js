// Pages put `aria-hidden` on decoration, on copies and on what lies behind a dialog, and by mistake
// on what a person reads and uses. Only that last kind belongs in a tree.
import { ariaValue } from './aria.js';
import { isSlit, showsIn } from './area.js';
import { DOM } from './dom.js';
import { hitAt } from './hit.js';
import { memoized } from './memo.js';
import { TEXTLESS_TAGS, nameOf } from './name.js';
import { allElements, flatChildren, flatContains, isPassword, parentOf, shadowOf } from './registry.js';
import { CONTENT_NAMED_ROLES, roleOf } from './role.js';
import { isBlankText } from './strings.js';
import { isBoxUnseen, isTextUnseen } from './unseen.js';
import { hasAriaHidden, isExposed, isLaidOut, isVisible, standInLabel } from './visibility.js';

/** One that is out of the tab order too is hidden on purpose. */
const CONTROLS = `:is(a[href], button, input, select, textarea, summary, iframe, [contenteditable], [tabindex], [role=button], [role=link],
  [role=checkbox], [role=switch], [role=radio], [role=tab], [role=menuitem], [role=option]):not([tabindex^="-"])`;

/** Where xterm.js draws its screen. Nothing else tells its text, whatever that is. */
export const TERMINAL_ROWS = '.xterm-rows';

const ICON_FONT = /icon|symbols|awesome|glyph/i;

/** These are told whole by their name or their value. */
const WHOLE_ROLES = new Set(['img', 'math', 'progressbar', 'meter', 'slider']);

/** How many nodes are looked at for content, and then for a copy of it. */
const MAX_NODES = 400;
/** How many levels up a copy is looked for. */
const COPY_LEVELS = 2;

/**
 * Whether `aria-hidden` keeps it and its content out of a tree.
 * @param {Element} element
 */
export function isLeftOut(element) {
  return hasAriaHidden(element) && !memoized(isOnlyOnScreen, element);
}

/**
 * Whether a tree has it, were there no inert parts.
 * @param {Element} element
 */
export function isListed(element) {
  const shown = isLaidOut(element) ? element : standInLabel(element);
  for (let at = /** @type {Element | null} */ (shown); at; at = parentOf(at)) {
    if (isLeftOut(at)) return false;
  }
  return shown !== null;
}

/**
 * Whether a person sees something in it that nothing else tells. The cheap questions come first, since most are icons.
 * @param {Element} element
 */
function isOnlyOnScreen(element) {
  if (isPlainIcon(element)) return false;
  if (DOM.matches(element, TERMINAL_ROWS)) return !isBackground(element);
  const { texts, controls } = contentOf(element, () => false);
  if (controls.length === 0 && (!texts.some(({ node }) => isWord(node.data)) || isGutter(element))) return false;
  if (controls.length === 0 && isToldByAncestor(element)) return false;
  const seen = texts.filter(({ node, parent }) => isLaidOut(parent) && !isIcon(node, parent) && !isTextUnseen(parent, node));
  const words = seen.map(({ node }) => node.data).join('');
  const operable = controls.some((control) => isVisible(control) && !isSlit(DOM.box(control)) && !isBoxUnseen(control));
  if (!operable && (!seen.some(({ node }) => isWord(node.data)) || hasSpokenTwin(element))) return false;
  return !isCopy(element, letters(words)) && !isParked(element) && !isBackground(element);
}

/** @param {Element} element */
function isPlainIcon(element) {
  const first = DOM.first(element);
  const isLeaf = element instanceof SVGElement || (/^(i|span|img)$/.test(DOM.tag(element)) && (!first || (first instanceof Text && !DOM.next(first))));
  if (!isLeaf || shadowOf(element) || DOM.matches(element, CONTROLS)) return false;
  return !isWord(DOM.text(element)) || (first instanceof Text && isIcon(first, element));
}

/**
 * @param {Element} root
 * @param {(element: Element) => boolean} skips
 * @returns {{ texts: { node: Text, parent: Element }[], controls: Element[], elements: Element[] }} The start of it, in order.
 */
function contentOf(root, skips) {
  /** @type {ReturnType<typeof contentOf>} */
  const content = { texts: [], controls: [], elements: [] };
  /** @type {[Node, Element][]} */
  const pending = [[root, root]];
  for (let next = pending.pop(); next && content.elements.length < MAX_NODES; next = pending.pop()) {
    const [node, parent] = next;
    if (node instanceof Text) {
      if (!isBlankText(node.data)) content.texts.push({ node, parent });
    } else if (node instanceof Element && !TEXTLESS_TAGS.has(DOM.tag(node)) && (node === root || !skips(node))) {
      const children = node instanceof SVGElement && isBlankText(DOM.text(node)) ? [] : flatChildren(node).slice(0, MAX_NODES);
      // An icon sheet or a closed menu must not use up the count.
      if (children.length > 3 && getComputedStyle(node).display === 'none') continue;
      content.elements.push(node);
      if (DOM.matches(node, CONTROLS)) content.controls.push(node);
      for (const child of children.reverse()) pending.push([child, node]);
    }
  }
  return content;
}

/** @param {string} text One letter of an alphabet, as in an avatar or a close button, is a picture. */
function isWord(text) {
  return /[\p{Nd}\p{Lo}]|\p{L}.*\p{L}/su.test(text);
}

/** @param {string} text */
function letters(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** @param {Element} element The line numbers beside code. */
function isGutter(element) {
  return DOM.matches(element, '[class*=gutter i], [class*=line-num i], [class*=linenum i], .monaco-editor .margin') && !/\p{L}/u.test(DOM.text(element));
}

/**
 * An icon font draws a word such as `delete` as a picture.
 * @param {Text} text
 * @param {Element} parent
 */
function isIcon(text, parent) {
  if (!/^\s*[a-z\d_-]+\s*$/.test(text.data)) return false;
  return ICON_FONT.test(`${DOM.tag(parent)} ${DOM.attr(parent, 'class')}`) || ICON_FONT.test(getComputedStyle(parent).fontFamily.split(',')[0]);
}

/** @param {Element} element */
function isToldByAncestor(element) {
  for (let at = parentOf(element); at; at = parentOf(at)) {
    const role = memoized(roleOf, at);
    if (WHOLE_ROLES.has(role) || CONTENT_NAMED_ROLES.has(role)) return nameOf(at) !== '' || DOM.has(at, 'aria-valuenow');
    if (at instanceof HTMLLabelElement && at.control) return nameOf(at.control) !== '';
  }
  return false;
}

/**
 * A formula, a price or a date is often drawn once for the eye, and worded beside that for a screen reader.
 * @param {Element} element
 */
function hasSpokenTwin(element) {
  return ['previousElementSibling', 'nextElementSibling'].some((side) => {
    /** @type {Element | null} */
    const twin = Reflect.get(Element.prototype, side, element);
    if (!twin || isBlankText(DOM.text(twin)) || !DOM.rendered(twin) || hasAriaHidden(twin) || DOM.matches(twin, CONTROLS)) return false;
    const { position, clip, clipPath } = getComputedStyle(twin);
    const isOutOfSight = position === 'absolute' && (clip !== 'auto' || clipPath !== 'none' || isSlit(DOM.box(twin)));
    if (!isOutOfSight) return false;
    return DOM.all(twin, 'math').length > 0 || (DOM.text(element).length < 200 && getComputedStyle(element).display !== 'block');
  });
}

/**
 * @param {Element} element
 * @param {string} own Its letters.
 */
function isCopy(element, own) {
  if (own === '') return false;
  const id = DOM.attr(element, 'id');
  if (id && DOM.all(DOM.root(element), `[aria-labelledby~="${CSS.escape(id)}"]`).length > 0) return true;
  let around = parentOf(element);
  for (let level = 0; around && level < COPY_LEVELS; level++, around = parentOf(around)) {
    const { joined, parts } = memoized(toldIn, around);
    // A few letters turn up in any text by chance.
    if (parts.has(own) || (own.length > 12 && joined.includes(own)) || joined === own) return true;
  }
  return false;
}

/**
 * @param {Element} root
 * @returns {{ joined: string, parts: Set<string> }} The letters of what it tells outside `aria-hidden`.
 */
function toldIn(root) {
  const { texts, elements } = contentOf(root, (element) => hasAriaHidden(element) || getComputedStyle(element).display === 'none');
  /** @type {(element: Element) => string} */
  const held = (element) => ((element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement) && !isPassword(element) ? element.value : '');
  const labels = elements.flatMap((element) => [ariaValue(element, 'aria-label') ?? '', DOM.attr(element, 'alt') ?? '', held(element)]);
  const parts = [...texts.map(({ node }) => node.data), ...labels].map(letters);
  return { joined: parts.join(''), parts: new Set(parts) };
}

/**
 * Whether it waits out of sight, as a slide or a drawer does. What a person can scroll down to does not.
 * @param {Element} element
 */
function isParked(element) {
  const box = DOM.box(element);
  if (isSlit(box)) return false;
  /** @type {(left: number, right: number) => boolean} */
  const isBetween = (left, right) => showsIn(box, { left, right, top: -Infinity, bottom: Infinity });
  let scrolls = false;
  for (let at = parentOf(element); at && !DOM.matches(at, 'html, body'); at = parentOf(at)) {
    const { overflowX, overflowY, display } = getComputedStyle(at);
    if (overflowX === 'visible' || display === 'inline' || display === 'contents') continue;
    const frame = DOM.box(at);
    scrolls ||= overflowY === 'auto' || overflowY === 'scroll';
    if (scrolls ? !isBetween(frame.left, frame.right) : !showsIn(box, frame)) return true;
  }
  return !isBetween(0, innerWidth);
}

/**
 * Whether a dialog is open in front of it, or something else covers it.
 * @param {Element} element
 */
function isBackground(element) {
  const apart = (/** @type {Element} */ other) => !flatContains(other, element) && !flatContains(element, other);
  const dialogs = memoized(openDialogs, document);
  if (dialogs.length > 0 && dialogs.every(apart)) return true;
  // A backdrop that was left behind has nothing in front of it.
  if (memoized(toldIn, DOM.body(document) ?? element).joined === '') return false;
  if (memoized(coversOfView, null).some(apart)) return true;
  // A modal menu with no backdrop turns the pointer off for the rest of the page.
  if (getComputedStyle(element).pointerEvents === 'none') return getComputedStyle(DOM.body(document) ?? element).pointerEvents === 'none';
  return coversOf(DOM.box(element)).some(apart);
}

/** @param {Document} page */
function openDialogs(page) {
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  return allElements(page).filter(isDialog).filter((dialog) => isVisible(dialog) && isExposed(dialog) && showsIn(DOM.box(dialog), view) && !isBoxUnseen(dialog) && !isBanner(dialog));
}

/** @param {Element} dialog One that sits at an edge and asks for nothing first, as a notice on cookies does. */
function isBanner(dialog) {
  if (getComputedStyle(dialog).position !== 'fixed' || DOM.matches(dialog, ':modal, [aria-modal=true], :focus-within')) return false;
  const { top, bottom } = DOM.box(dialog);
  return top > innerHeight * 0.6 || bottom < innerHeight * 0.2;
}

/** @param {Element} element */
function isDialog(element) {
  return DOM.tag(element) === 'dialog' || /dialog$/.test(ariaValue(element, 'role') ?? '') || DOM.attr(element, 'aria-modal') === 'true';
}

function coversOfView() {
  return coversOf(new DOMRect(innerWidth * 0.05, innerHeight * 0.05, innerWidth * 0.9, innerHeight * 0.9));
}

/**
 * @param {DOMRect} box
 * @returns {Element[]} The positioned elements that are in front at its middle, and that reach over all of it that is in view.
 */
function coversOf(box) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [right, bottom] = [Math.min(box.right, innerWidth), Math.min(box.bottom, innerHeight)];
  if (isSlit({ left, top, right, bottom })) return [];
  const covers = [];
  for (let at = hitAt((left + right) / 2, (top + bottom) / 2); at; at = parentOf(at)) {
    const { position, zIndex } = getComputedStyle(at);
    if ((position !== 'fixed' && position !== 'absolute') || zIndex.startsWith('-')) continue;
    const cover = DOM.box(at);
    if (cover.left <= left + 1 && cover.top <= top + 1 && cover.right >= right - 1 && cover.bottom >= bottom - 1) covers.push(at);
  }
  return covers;
}
