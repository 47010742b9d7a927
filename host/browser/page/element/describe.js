import { CUE, cuesOf, hintOf } from './clickable.js';
import { DOM } from './dom.js';
import { withMemo } from './memo.js';
import { isNamedByContent, nameOf } from './name.js';
import { idOf, parentOf } from './registry.js';
import { CONTROL_ROLES, roleOf } from './role.js';
import { factsOf, heldValue } from './state.js';
import { comparableText, firstWords } from './strings.js';
import { textParts, unseenMark, unseenWords } from './unseen-mark.js';
import { isDisabled, isLaidOut, isVisible, standInLabel } from './visibility.js';

/**
 * @typedef {object} ElementDescription
 * @property {number} id
 * @property {string} role
 * @property {string} name
 * @property {string} text The start of its visible text.
 * @property {string} tag
 * @property {boolean} visible
 * @property {string | null} value
 * @property {import('./state.js').Facts} attributes
 */

const DESCRIBED_TEXT_LENGTH = 120;

/**
 * @param {Element} element
 * @returns {ElementDescription}
 */
export function describe(element) {
  return withMemo(() => {
    const role = roleOf(element);
    const name = nameOf(element);
    // This stops early, where `innerText` would read all of a large element and none of its shadow root.
    const parts = textParts(element, DESCRIBED_TEXT_LENGTH);
    const text = firstWords(comparableText(parts.map((part) => part.text).join('')), DESCRIBED_TEXT_LENGTH);
    const value = heldValue(element, role)?.toWellFormed() ?? null;
    const visible = appearsOnPage(element);
    const attributes = factsOf(element, role, false);
    if (!CONTROL_ROLES.has(role)) {
      if (!attributes.some(([fact]) => fact === 'disabled') && isDisabled(element)) attributes.push(['disabled', '']);
      const parent = parentOf(element);
      const cues = cuesOf(element, getComputedStyle(element).cursor, parent ? getComputedStyle(parent).cursor : '', true);
      if (cues & CUE.draggable) attributes.push(['draggable', '']);
      else if (cues & (CUE.listener | CUE.pointer)) attributes.push(['clickable', '']);
    }
    const hint = name === '' && text === '' && hintOf(element);
    if (hint) attributes.push(['hint', hint]);
    if (visible || isLaidOut(element)) {
      const inText = name === '' && value === null ? unseenWords(parts) : '';
      const mark = unseenMark(element, { name, value, useContent: isNamedByContent(role) }) ?? (inText || null);
      if (mark !== null) attributes.push(['unseen', mark === text ? '' : firstWords(mark, DESCRIBED_TEXT_LENGTH)]);
    }
    return {
      id: idOf(element),
      role,
      name,
      text,
      tag: DOM.tag(element).toLowerCase().toWellFormed(),
      visible,
      value,
      attributes,
    };
  });
}

/**
 * Whether a person sees it, or the label or the canvas that is drawn in its place.
 * @param {Element} element
 */
export function appearsOnPage(element) {
  if (isVisible(element) || standInLabel(element) !== null) return true;
  const canvas = DOM.closest(element, 'canvas');
  return canvas !== null && isVisible(canvas) && !DOM.closest(element, '[hidden]') && getComputedStyle(element).display !== 'none';
}
