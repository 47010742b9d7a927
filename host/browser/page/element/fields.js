// Which field an element stands for.
import { DOM } from './dom.js';
import { PageError, mention, required } from './errors.js';
import { allElements } from './registry.js';
import { isVisible } from './visibility.js';

const TYPED_INPUTS = /^(text|search|url|tel|email|password|number)$/;

/**
 * @param {Element} element
 * @returns {Element} A label's control, or the one field inside a component, or else the element.
 */
export function labelled(element) {
  if (DOM.matches(element, 'input, textarea, select, button, a, body') || isTextField(element)) return element;
  const label = DOM.closest(element, 'label');
  if (label instanceof HTMLLabelElement && label.control) return label.control;
  if (!DOM.tag(element).includes('-') && !DOM.matches(element, '[role=combobox], [role=textbox], [role=searchbox]')) return element;
  const inner = allElements(element).filter((each) => DOM.matches(each, 'input, textarea, select') && isVisible(each));
  return inner.length === 1 ? inner[0] : element;
}

/** @param {Element} element */
export function isTextField(element) {
  if (element instanceof HTMLInputElement) return TYPED_INPUTS.test(element.type);
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && DOM.editable(element));
}

/** @param {number} id */
export function listOf(id) {
  const list = labelled(required(id));
  if (list instanceof HTMLSelectElement) return list;
  throw new PageError('invalid', `${mention(list)} is not a <select>. Click it to open its list, then click the option.`);
}
