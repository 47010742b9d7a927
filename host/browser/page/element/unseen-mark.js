// The `unseen` mark: which of the words that describe an element no person can see.
import { DOM } from './dom.js';
import { withMemo } from './memo.js';
import { TEXTLESS_TAGS, nameParts, shownChildren } from './name.js';
import { parentOf } from './registry.js';
import { comparableText, isBlankText } from './strings.js';
import { isBoxUnseen, isTextUnseen } from './unseen.js';
import { isLaidOut, standInLabel } from './visibility.js';

/** @typedef {import('./name.js').TextPart} TextPart */

/** Pages hide these and draw their own in the same place. */
const RESTYLED_FIELDS = 'select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [type=color], [type=date])';

/** How many levels above an editor's hidden field its drawn text is looked for. */
const EDITOR_LEVELS = 3;

/** Past this much text, an element is no editor's drawing of one field. */
const MAX_EDITOR_CHARS = 100_000;

/**
 * @param {Element} element
 * @param {{ name: string, value: string | null, useContent: boolean }} told What is said of it.
 * @returns {string | null} The `unseen` attribute, as the WIT describes it. Null if all can be seen.
 */
export function unseenMark(element, { name, value, useContent }) {
  const select = DOM.tag(element) !== 'select' && DOM.closest(element, 'select');
  if (select && !DOM.rendered(element)) return isBoxUnseen(select) && !hasStandIn(select, null) ? '' : null;
  const native = DOM.matches(element, 'input, textarea, select');
  const written = !isBlankText(value) || !isBlankText(DOM.attr(element, 'placeholder')) || DOM.matches(element, '[type=button], [type=submit], [type=reset]');
  if (native) {
    const unseen = isBoxUnseen(element) || (written && !DOM.matches(element, RESTYLED_FIELDS) && isTextUnseen(element, null));
    if (unseen && !hasStandIn(element, value)) return '';
  } else if (isBoxUnseen(element) && !textParts(element).some(isSeenWord)) {
    return '';
  }
  const named = name === '' ? [] : nameParts(element, useContent);
  const inName = unseenWords(named);
  const inValue = native || isBlankText(value) ? '' : unseenWords(textParts(element));
  if (inName !== '' && inValue === '' && !named.some(isSeenWord) && letters(inName) === letters(name)) return 'name';
  return [inName, inValue].filter(Boolean).join(' … ') || null;
}

/**
 * Whether the page draws something else for a field that it hides.
 * @param {Element} field
 * @param {string | null} value
 */
function hasStandIn(field, value) {
  let around = parentOf(field);
  if (DOM.matches(field, RESTYLED_FIELDS)) {
    const label = standInLabel(field);
    // A slider's field is often clipped by a wrapper of its own, inside the thumb.
    if (around && DOM.matches(field, '[type=range]:only-child') && isBoxUnseen(around)) around = parentOf(around);
    return (label !== null && !isBoxUnseen(label)) || (around !== null && around !== DOM.body(document) && !isBoxUnseen(around));
  }
  // A code editor takes keys in a field that is empty, or that holds what the editor draws.
  const wanted = letters(value ?? '');
  if (wanted === '' && (DOM.tag(field) !== 'textarea' || DOM.has(field, 'placeholder'))) return false;
  for (let level = 0; around && around !== DOM.body(document) && level < EDITOR_LEVELS; level++, around = parentOf(around)) {
    if (isBoxUnseen(around) || DOM.text(around).length > MAX_EDITOR_CHARS) continue;
    if (wanted === '' || letters(textParts(around).filter(isSeenWord).map(({ text }) => text).join('')).includes(wanted)) return true;
  }
  return false;
}

/** @param {string} text */
function letters(text) {
  return text.replace(/[\s…]+/g, '');
}

/** @param {TextPart} part */
function isUnseenWord({ element, source, text }) {
  if (isBlankText(text)) return false;
  return !isLaidOut(element) || (source === null ? isBoxUnseen(element) : isTextUnseen(element, source));
}

/** @param {TextPart} part */
function isSeenWord(part) {
  return !isBlankText(part.text) && !isUnseenWord(part);
}

/**
 * @param {TextPart[]} parts
 * @returns {{ text: string, unseen: boolean }[]} With neighbours of one kind joined.
 */
function stretches(parts) {
  /** @type {{ text: string, unseen: boolean }[]} */
  const all = [];
  for (const part of parts) {
    const last = all.at(-1);
    const unseen = isUnseenWord(part);
    if (last && (last.unseen === unseen || isBlankText(part.text))) last.text += part.text;
    else all.push({ text: part.text, unseen });
  }
  return all;
}

/**
 * @param {TextPart[]} parts
 * @returns {string} Those that no person can see, with an ellipsis between stretches.
 */
export function unseenWords(parts) {
  return stretches(parts).flatMap(({ text, unseen }) => (unseen ? comparableText(text) : [])).join(' … ');
}

/**
 * @param {Element} element
 * @param {number} [limit] Stops after about this many characters.
 * @returns {TextPart[]} The text that is laid out in it, with a space at the edges of each block.
 */
export function textParts(element, limit = Infinity) {
  /** @type {TextPart[]} */
  const parts = [];
  /** @type {(Element | TextPart)[]} */
  const pending = [element];
  let length = 0;
  for (let next = pending.pop(); next && length <= limit; next = pending.pop()) {
    if (!(next instanceof Element)) {
      parts.push(next);
      length += next.text.replace(/\s+/g, ' ').trim().length;
    } else if (!TEXTLESS_TAGS.has(DOM.tag(next)) && !DOM.matches(next, 'textarea, select, iframe')) {
      const parent = next;
      const { display, visibility } = getComputedStyle(parent);
      if (parent !== element && (display === 'none' || visibility !== 'visible')) continue;
      const inline = (display === 'inline' || display === 'contents') && DOM.tag(parent) !== 'br';
      const gap = inline ? [] : [{ element: parent, source: null, text: ' ' }];
      const children = shownChildren(parent).flatMap(
        /** @returns {(Element | TextPart)[]} */
        (child) => (child instanceof Text ? [{ element: parent, source: child, text: child.data }] : child instanceof Element ? [child] : []),
      );
      for (const part of [...gap, ...children.reverse(), ...gap]) pending.push(part);
    }
  }
  return parts;
}

/**
 * For a sentence, which has no place for attributes.
 * @param {Element} element
 * @returns {{ text: string, marked: boolean }} Its text, with what no person can see as `[unseen: words]`.
 */
export function markedText(element) {
  const all = withMemo(() => stretches(textParts(element)));
  const pieces = all.map(({ text, unseen }) => (unseen ? ` [unseen: ${comparableText(text).replace(/[\\\]]/g, '\\$&')}] ` : text));
  return { text: comparableText(pieces.join('')), marked: all.some(({ unseen }) => unseen) };
}
