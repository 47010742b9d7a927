// Elements that can be operated though no role says so.
import { DOM } from './dom.js';
import { hasClickListener } from './registry.js';
import { startOfText } from './strings.js';

/** @typedef {import('../../../capabilities/src/page_read/page/draft.js').Draft} Draft */

/** Signs that an element is meant to be operated, as bits. */
export const CUE = { listener: 1, pointer: 2, draggable: 4, focusable: 8 };

export const POINTER_HANDLERS = ['onclick', 'ondblclick', 'onmousedown', 'onmouseup', 'onpointerdown', 'onpointerup', 'oncontextmenu'];

/** Classes that come and go with the mouse and the focus would make a hint change. */
const PASSING_CLASS = /hover|focus|active|state-|corner/i;

/** A listener on one of these serves what is inside it. */
const CONTAINER_ROLES = new Set(
  `main navigation banner contentinfo complementary form search dialog alertdialog application document list
  table rowgroup grid treegrid tree menu menubar tablist tabpanel toolbar radiogroup`.split(/\s+/),
);

/** One of these is often clickable as a whole, and holds a few controls as well. */
const RECORD_ROLES = new Set(['row', 'listitem', 'article', 'cell', 'gridcell', 'columnheader']);

/**
 * @param {Element} element
 * @param {string} cursor
 * @param {string} parentCursor A cursor that is only inherited says nothing.
 * @param {boolean} marked Whether it has attributes that could matter.
 * @returns {number} Bits of `CUE`.
 */
export function cuesOf(element, cursor, parentCursor, marked) {
  let cues = hasClickListener(element) ? CUE.listener : 0;
  if (cursor !== parentCursor) {
    if (cursor === 'pointer') cues |= CUE.pointer;
    else if (cursor === 'grab' || cursor === 'move' || cursor.endsWith('-resize')) cues |= CUE.draggable;
  }
  if (marked) {
    if (POINTER_HANDLERS.some((name) => DOM.has(element, name))) cues |= CUE.listener;
    if (DOM.attr(element, 'draggable') === 'true') cues |= CUE.draggable;
    if (Number.parseInt(DOM.attr(element, 'tabindex') ?? '', 10) >= 0) cues |= CUE.focusable;
  }
  // A label passes its clicks on, and these two hear every click of the page.
  if (cues && (DOM.matches(element, 'html, body') || (element instanceof HTMLLabelElement && element.control))) return 0;
  return cues;
}

/**
 * Whether a listener or a pointer cursor is the element's own, and not there for its contents.
 * @param {Draft} draft Complete with its children.
 * @param {number} cues
 * @returns {boolean}
 */
export function takesClicksItself(draft, cues) {
  const { element, role, controls } = draft;
  if (controls > 0 && !draft.hasText) return false;
  if (cues & CUE.pointer) return !CONTAINER_ROLES.has(role) || controls === 0;
  if (CONTAINER_ROLES.has(role)) return false;
  if (RECORD_ROLES.has(role)) return true;
  if (/^(root|app|__next|__nuxt)$/.test(DOM.attr(element, 'id') ?? '')) return false;
  if (controls > 3 || (controls > 0 && DOM.parent(element) === DOM.body(document) && !DOM.has(element, 'onclick'))) return false;
  if (controls === 0 && draft.children.length < 2) return true;
  const { width, height } = DOM.box(element);
  return width * height < (innerWidth * innerHeight) / 2;
}

/**
 * A list or a table that listens, with nothing else to click in it, listens for its items.
 * @param {Draft} draft
 * @returns {Draft[]}
 */
export function delegatedItems(draft) {
  if (draft.controls > 0 || !/^(list|table|rowgroup|grid)$/.test(draft.role)) return [];
  return draft.children
    .flatMap((child) => (child.role === 'rowgroup' ? child.children : [child]))
    .filter((child) => child.role === 'listitem' || child.role === 'row');
}

/**
 * Something to tell a control by when it has neither name nor text.
 * @param {Element} element
 * @returns {string}
 */
export function hintOf(element) {
  const inner = [...DOM.all(element, 'svg, i, img, use, [class*=icon]')].slice(0, 3);
  const hints = [element, ...inner].flatMap((part) => {
    // A frame's address is left out, because its site may be one that the policy withholds.
    if (/^i?frame$/i.test(DOM.tag(part))) return ['data-testid', 'id', 'name'].map((name) => DOM.attr(part, name));
    const source = DOM.attr(part, 'src') ?? (DOM.tag(part) === 'use' ? DOM.attr(part, 'href') : null);
    const file = source?.startsWith('data:') ? '' : source?.split('?')[0].split(/[/#]/).pop();
    return [DOM.attr(part, 'data-testid'), DOM.attr(part, 'id'), DOM.attr(part, 'name'), DOM.attr(part, 'data-icon'), file];
  });
  // An icon's class says more than that of the button around it.
  for (const part of [...inner, element]) {
    hints.push(DOM.attr(part, 'class')?.split(/\s+/).filter((word) => isTellingWord(word) && !PASSING_CLASS.test(word)).slice(-3).join(' '));
  }
  const shape = element instanceof SVGElement ? DOM.tag(element) : '';
  return startOfText(hints.find((hint) => hint && isTellingWord(hint)) ?? shape, 48).toWellFormed();
}

/**
 * Leaves out what frameworks generate, such as `:r1:` and `css-1x9k2ab`.
 * @param {string} word
 */
function isTellingWord(word) {
  return word !== '' && !/^(css|sc|jsx|svelte|ng)-|^[:«_]r|[:[]/.test(word);
}
