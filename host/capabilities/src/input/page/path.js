// The nodes that an event passes, held so that the host can ask the browser what they listen for.
import { DOM } from '#engine/element/dom.js';
import { parentOf } from '#engine/element/registry.js';

/** @type {Element[]} Innermost first. They may have left the page. */
let path = [];

/** @param {Element | null} innermost */
export function holdPath(innermost) {
  path = [];
  for (let each = innermost; each; each = parentOf(each)) path.push(each);
}

/**
 * @param {number} index
 * @returns {Node | null} The document comes last.
 */
export function nodeOnPath(index) {
  return path[index] ?? (index === path.length ? document : null);
}

/**
 * @returns {('root' | 'native' | 'plain')[]} For each node: whether it is where a framework listens for all
 *   that is inside it, or something that the browser itself acts on at a click.
 */
export function describePath() {
  const native = 'a[href]:not([href="#"], [href^="javascript:" i]), form button:not([type=button]), input, label, summary';
  // What lies around a menu or a list serves more than its items.
  const list = path.findIndex((each) => DOM.matches(each, '[role=listbox], [role=menu]'));
  const isRoot = (/** @type {Element} */ each, /** @type {number} */ at) => DOM.matches(each, 'html, body') || (list >= 0 && at > list);
  const kinds = path.map((each, at) => (isRoot(each, at) ? 'root' : DOM.matches(each, native) ? 'native' : 'plain'));
  return [...kinds, 'root'];
}
