// `aria-owns`, which moves an element to another parent in the tree.
import { DOM } from '#engine/element/dom.js';
import { flatContains, parentOf } from '#engine/element/registry.js';
import { isExposed, isShutOff } from '#engine/element/visibility.js';

/**
 * Records the moves under `root`. One that would hide an element or make a cycle is ignored.
 * @param {Document | ShadowRoot} root
 * @param {Element} scope What the tree covers.
 * @param {Map<Element, Element>} owners Receives each moved element's new parent.
 */
export function collectOwners(root, scope, owners) {
  for (const owner of DOM.all(root, '[aria-owns]:not(input, textarea, select, img, iframe, [contenteditable])')) {
    if (!flatContains(scope, owner) || !isExposed(owner) || isShutOff(owner)) continue;
    for (const owned of DOM.referenced(owner, 'aria-owns')) {
      if (owners.has(owned) || !isExposed(owned)) continue;
      /** @type {Element | null} */
      let above = owner;
      while (above && above !== owned) above = owners.get(above) ?? parentOf(above);
      if (!above) owners.set(owned, owner);
    }
  }
}
