import { CUE, cuesOf, hintOf } from './clickable.js';
import { DOM } from './dom.js';
import { withMemo } from './memo.js';
import { TEXTLESS_TAGS, nameOf } from './name.js';
import { flatChildren, idOf, parentOf } from './registry.js';
import { CONTROL_ROLES, roleOf } from './role.js';
import { factsOf, heldValue } from './state.js';
import { comparableText, startOfText } from './strings.js';
import { isDisabled, isVisible, standInLabel } from './visibility.js';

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
    const text = leadingText(element);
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
    return {
      id: idOf(element),
      role,
      name,
      text,
      tag: DOM.tag(element).toLowerCase().toWellFormed(),
      visible: appearsOnPage(element),
      value: heldValue(element, role)?.toWellFormed() ?? null,
      attributes,
    };
  });
}

/**
 * Whether a person sees it, or the label that is drawn in its place.
 * @param {Element} element
 */
export function appearsOnPage(element) {
  return isVisible(element) || standInLabel(element) !== null;
}

/**
 * Stops early, where `innerText` would read all of a large element and none of its shadow root.
 * @param {Element} element
 */
function leadingText(element) {
  let text = '';
  /** @type {(Node | string)[]} */
  const pending = [element];
  for (let node = pending.pop(); node && text.length <= DESCRIBED_TEXT_LENGTH * 2; node = pending.pop()) {
    if (typeof node === 'string' || node instanceof Text) {
      text = (text + (typeof node === 'string' ? node : node.data)).replace(/\s+/g, ' ');
    } else if (node instanceof Element && !TEXTLESS_TAGS.has(DOM.tag(node)) && !DOM.matches(node, 'textarea, select, iframe')) {
      const { display, visibility } = getComputedStyle(node);
      if (node !== element && (display === 'none' || visibility !== 'visible')) continue;
      const gap = (display === 'inline' || display === 'contents') && DOM.tag(node) !== 'br' ? [] : [' '];
      for (const part of [...gap, ...flatChildren(node).reverse(), ...gap]) pending.push(part);
    }
  }
  return startOfText(comparableText(text), DESCRIBED_TEXT_LENGTH);
}
