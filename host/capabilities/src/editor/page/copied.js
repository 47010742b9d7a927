// The document of an editor whose library is unknown. It can be had only by selecting all and
// asking for a copy, which no snapshot may do, so it is kept for as long as it can be trusted.
import { DOM } from '#engine/element/dom.js';
import { editContextOf } from '#engine/element/fields.js';
import { parentOf } from '#engine/element/registry.js';

/** @type {{ input: WeakRef<Element>, text: string, drawn: string } | null} */
let kept = null;

/**
 * @param {Element} input
 * @param {string} text
 */
export function keepDocument(input, text) {
  kept = { input: new WeakRef(input), text, drawn: drawnText(input) };
}

export function forgetDocument() {
  kept = null;
}

/**
 * @param {Element} input
 * @returns {string | null} Null once there has been more input, or it draws something else.
 */
export function keptDocument(input) {
  return kept?.input.deref() === input && kept.drawn === drawnText(input) ? kept.text : null;
}

/**
 * @param {Element} input
 * @returns {Element[]} Where its editor may draw, nearest first.
 */
export function surfacesOf(input) {
  const parent = parentOf(input);
  const around = [editContextOf(input) && input, parent, parent && parentOf(parent)];
  return around.flatMap((each) => (each && !DOM.matches(each, 'html, body') ? each : []));
}

/** @param {Element} input */
export function drawnText(input) {
  for (const surface of surfacesOf(input)) {
    const text = surface instanceof HTMLElement ? DOM.innerText(surface) : '';
    if (text.trim() !== '') return text;
  }
  return '';
}
