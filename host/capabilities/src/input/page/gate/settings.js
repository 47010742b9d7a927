// The checkboxes, radio buttons and options that input would put into effect.
import { DOM } from '#engine/element/dom.js';
import { nameOf } from '#engine/element/name.js';
import { gateFields, gateFormOf } from './form.js';

const MAX_SETTINGS = 40;

/**
 * @typedef {object} Setting
 * @property {string} label Its own.
 * @property {string[]} field What the page calls the field that it belongs to.
 * @property {boolean} alone Whether it is a box or a switch by itself, and not one of several values.
 */

/**
 * @param {HTMLFormElement} form
 * @returns {Setting[]} What is chosen in it now, and was not when the page made it.
 */
export function gateNewSettings(form) {
  const chosen = gateFields(form).flatMap(newlyChosenIn);
  return chosen.slice(0, MAX_SETTINGS).map(gateSetting);
}

/**
 * @param {Element} field
 * @returns {Element[]}
 */
function newlyChosenIn(field) {
  if (field instanceof HTMLInputElement) return field.checked && !field.defaultChecked ? [field] : [];
  if (!(field instanceof HTMLSelectElement)) return [];
  const startsAtFirst = !field.multiple && !field.querySelector('option[selected]');
  return [...field.selectedOptions].filter((option) => !option.defaultSelected && !(startsAtFirst && option.index === 0));
}

/**
 * @param {Element} choice An option, a radio button, a checkbox or a switch.
 * @returns {Setting}
 */
export function gateSetting(choice) {
  const list = DOM.closest(choice, 'select');
  const name = DOM.attr(list ?? choice, 'name') ?? '';
  const alone = !list && !DOM.matches(choice, '[type=radio], [role$=radio]') && !hasNamesake(choice, name);
  const group = alone ? null : (list ?? DOM.closest(choice, 'fieldset, [role=radiogroup], [role=group]'));
  /** @param {string} text */
  const cut = (text) => text.slice(0, 80).toWellFormed();
  return {
    label: cut(choice instanceof HTMLOptionElement ? choice.label : nameOf(choice)),
    field: [name, group ? nameOf(group) : ''].filter(Boolean).map(cut),
    alone,
  };
}

/**
 * @param {Element} box
 * @param {string} name
 */
function hasNamesake(box, name) {
  return name !== '' && DOM.all(gateFormOf(box) ?? DOM.root(box), `[type=checkbox][name="${CSS.escape(name)}"]`).length > 1;
}
