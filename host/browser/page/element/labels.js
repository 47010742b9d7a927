import { DOM } from './dom.js';
import { memoized } from './memo.js';

/**
 * `control.labels` searches the whole document, which is quadratic over a page of fields.
 * @param {Document | ShadowRoot} root
 */
function indexLabels(root) {
  /** @type {Map<Element, HTMLLabelElement[]>} */
  const index = new Map();
  for (const label of DOM.all(root, 'label')) {
    if (!(label instanceof HTMLLabelElement) || !label.control) continue;
    index.set(label.control, [...(index.get(label.control) ?? []), label]);
  }
  return index;
}

/**
 * @param {Element} element
 * @returns {HTMLLabelElement[]}
 */
export function nativeLabels(element) {
  if (!/^(input|select|textarea|button|meter|output|progress)$|-/.test(DOM.tag(element))) return [];
  return memoized(indexLabels, DOM.root(element)).get(element) ?? [];
}

/**
 * @param {Element} element
 * @returns {Element[]} What `aria-labelledby` names, by id or by reflected elements.
 */
export function ariaLabels(element) {
  if (DOM.attr(element, 'aria-labelledby') !== '') return DOM.referenced(element, 'aria-labelledby');
  return [...(Reflect.get(Element.prototype, 'ariaLabelledByElements', element) ?? [])];
}
