// ARIA properties: an attribute, or else what a custom element set through `ElementInternals`.
// The latter comes from the page's own world. A page that forges it gains nothing over writing the attribute.
import { DOM } from './dom.js';
import { memoized } from './memo.js';

let channel = '';
/** @type {unknown} */
let answer = null;

/** @param {string} name The event type on which the hooks in the page's world listen. */
export function openInternals(name) {
  channel = name;
}

/**
 * @param {Element} element
 * @param {string} name `role`, or an attribute such as `aria-checked`.
 * @returns {string | null}
 */
export function ariaValue(element, name) {
  return DOM.attr(element, name) ?? internalsOf(element)?.get(name) ?? null;
}

/**
 * @param {Element} element
 * @returns {Map<string, string> | null} By attribute name. Null if its internals state nothing.
 */
export function internalsOf(element) {
  return DOM.tag(element).includes('-') ? memoized(askInternals, element) : null;
}

/** @param {Event} event */
function onAnswer(event) {
  answer = Reflect.get(event, 'detail');
}

/** @param {Element} element */
function askInternals(element) {
  // `document.open` removes every listener, and adding one twice does nothing.
  addEventListener(`${channel}-internals`, onAnswer);
  answer = null;
  EventTarget.prototype.dispatchEvent.call(element, new Event(`${channel}-ask-internals`));
  if (typeof answer !== 'string') return null;
  try {
    const stated = Object.entries(JSON.parse(answer)).filter(([, value]) => typeof value === 'string');
    return stated.length > 0 ? new Map(stated) : null;
  } catch {
    return null;
  }
}
