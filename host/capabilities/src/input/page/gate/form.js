// What submitting a form would do.
import { DOM } from '#engine/element/dom.js';
import { nameOf } from '#engine/element/name.js';

const GATE_COMMAND_FIELDS = /^_?(action|op|operation|cmd|command|do|intent|task)$/i;

/**
 * @param {Element} element
 * @returns {HTMLFormElement | null} Its form, which a `form` attribute may place elsewhere.
 */
export function gateFormOf(element) {
  if (element instanceof HTMLFormElement) return element;
  if ('form' in element && element.form instanceof HTMLFormElement) return element.form;
  const form = DOM.closest(element, 'form');
  return form instanceof HTMLFormElement ? form : null;
}

/**
 * @param {Element} element
 * @returns {element is HTMLButtonElement | HTMLInputElement}
 */
export function gateIsSubmitter(element) {
  const control = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return control && element.form !== null && (element.type === 'submit' || element.type === 'image');
}

/**
 * @param {HTMLFormElement} form
 * @returns {Element[]} In tree order, so the first is the one that Enter presses.
 */
export function gateSubmitters(form) {
  const candidates = DOM.all(DOM.root(form), 'button, input:is([type=submit], [type=image])');
  return [...candidates].filter((each) => gateIsSubmitter(each) && each.form === form);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Element[]}
 */
export function gateFields(form) {
  return [...Reflect.get(HTMLFormElement.prototype, 'elements', form)];
}

/**
 * @param {HTMLFormElement} form
 * @param {Element} submitter The form itself, if it has none.
 */
export function gateSubmission(form, submitter) {
  /** @param {string} name */
  const stated = (name) => DOM.attr(submitter, `form${name}`) ?? DOM.attr(form, name);
  let method = stated('method') ?? '';
  const commands = [];
  const choices = [];
  for (const field of gateFields(form)) {
    if (field instanceof HTMLSelectElement && !field.multiple) {
      choices.push(...[...field.selectedOptions].map((option) => option.label));
    } else if (!(field instanceof HTMLInputElement)) {
      continue;
    } else if (field.type === 'hidden') {
      if (/^_?method$/i.test(field.name)) method = field.value;
      else if (GATE_COMMAND_FIELDS.test(field.name)) commands.push(field.value);
    } else if (field.checked && choices.length < 40) {
      // A table of permissions has a column of boxes named "Delete", which delete nothing.
      if (!field.defaultChecked && !/perm/i.test(field.name)) choices.push(nameOf(field));
    }
  }
  const action = stated('action');
  return {
    method: method.toLowerCase(),
    // A form that neither posts nor has an action is a search or a script's, and the page's address says nothing of it.
    url: method === 'dialog' || (action === null && /^(get)?$/i.test(method)) ? '' : gatePath(action ?? ''),
    commands: commands.slice(0, 5).map((command) => command.slice(0, 60)),
    choices: choices.slice(0, 40).map((choice) => choice.slice(0, 80)),
    sole: gateSubmitters(form).length < 2,
  };
}

/**
 * @param {string} address
 * @returns {string} Its path and query.
 */
export function gatePath(address) {
  const url = URL.parse(address, document.baseURI);
  return url ? `${url.pathname}${url.search}${/^#[/!]/.test(url.hash) ? url.hash.replace('#', '/') : ''}`.slice(0, 400) : '';
}
