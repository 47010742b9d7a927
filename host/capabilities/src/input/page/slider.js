// A slider that a script draws. The host moves it by its keys, and asks here where it stands.
import { nextFrame } from '#engine/document/settle.js';
import { beginAction } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { PageError, mention, required } from '#engine/element/errors.js';
import { checkedValue, setValue } from './fields.js';
import { takeFocus } from './keyboard.js';

/** @type {WeakMap<Element, number>} Where each slider stood before its last fill. */
const starts = new WeakMap();

/** @param {string | null} text */
export const numberIn = (text) => (text?.trim() ? Number(text) : NaN);

/** @param {Element} slider */
export const positionOf = (slider) => numberIn(slider instanceof HTMLInputElement ? slider.value : DOM.attr(slider, 'aria-valuenow'));

/**
 * @param {number} id
 * @param {string} text
 * @returns {Promise<{ at: number, wanted: number }>}
 */
export async function beginSlide(id, text) {
  const slider = required(id);
  const [start, wanted] = [positionOf(slider), numberIn(text)];
  if (slider instanceof HTMLInputElement) checkedValue(slider, text.trim());
  else requireInRange(slider, wanted);
  if (!Number.isFinite(start)) throw new PageError('invalid', `${mention(slider)} does not tell its value. Drag it, with toPosition.`);
  starts.set(slider, start);
  beginAction();
  if (DOM.has(slider, 'tabindex') || Reflect.get(slider, 'tabIndex') >= 0) takeFocus(slider);
  if (slider instanceof HTMLInputElement) {
    // Its page follows the input, but may commit only after a key. So one step is left for that.
    const step = Number(slider.step) || 1;
    if (Math.abs(wanted - start) > step * 1.5) setValue(slider, String(wanted - Math.sign(wanted - start) * step));
  }
  return { at: (await sliderPosition(id)) ?? start, wanted };
}

/**
 * @param {Element} slider
 * @param {number} wanted
 */
function requireInRange(slider, wanted) {
  const [min, max] = ['min', 'max'].map((end) => numberIn(DOM.attr(slider, `aria-value${end}`)));
  if (Number.isFinite(wanted) && !(wanted < min) && !(wanted > max)) return;
  const range = Number.isFinite(min + max) ? ` from ${min} to ${max}` : '';
  const now = DOM.has(slider, 'aria-valuetext') ? `, and stands at ${positionOf(slider)}` : '';
  throw new PageError('invalid', `${mention(slider)} takes a number${range}${now}. It was not changed.`);
}

/**
 * @param {number} id
 * @returns {Promise<number | null>} Once the page has drawn it.
 */
export async function sliderPosition(id) {
  await nextFrame();
  const at = positionOf(required(id));
  return Number.isFinite(at) ? at : null;
}

/**
 * @param {Element} slider
 * @param {string} sent
 */
export function sliderOutcome(slider, sent) {
  const at = positionOf(slider);
  const asSent = Math.abs(at - Number(sent)) < 1e-9;
  return { asSent, unchanged: !asSent && at === starts.get(slider) };
}
