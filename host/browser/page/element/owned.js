// `aria-owns`, as it bears on names.
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { flatContains } from './registry.js';
import { isExposed, isLaidOut } from './visibility.js';

/**
 * @param {Document | ShadowRoot} root
 * @returns {Map<Element, Element>} Each moved element's owner. A hidden element neither owns nor is owned.
 */
function indexOwners(root) {
  const owners = new Map();
  for (const owner of DOM.all(root, '[aria-owns]:not(input, textarea, select, img, iframe, [contenteditable])')) {
    for (const owned of DOM.referenced(owner, 'aria-owns')) {
      if (!owners.has(owned) && !flatContains(owned, owner) && isLaidOut(owned) && isExposed(owner)) owners.set(owned, owner);
    }
  }
  return owners;
}

/**
 * @param {Element} element
 * @returns {Element | undefined}
 */
export function ownerOf(element) {
  return DOM.has(element, 'id') ? memoized(indexOwners, DOM.root(element)).get(element) : undefined;
}

/**
 * @param {Element} element
 * @returns {Element[]} Those that follow its own children.
 */
export function ownedBy(element) {
  return DOM.referenced(element, 'aria-owns').filter((owned) => ownerOf(owned) === element);
}
