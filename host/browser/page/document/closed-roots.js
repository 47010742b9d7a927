// Lists the elements that may hold a closed shadow root, for the host to look into.
import { DOM } from '../element/dom.js';
import { adoptRoot, allElements, shadowOf } from '../element/registry.js';
import { motion, watchRoot } from './watch.js';

const HOST_TAGS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
/** Above this many, only the likely ones are looked into, unless the page is known to have made a closed root. */
const FEW_HOSTS = 400;

/** @type {WeakSet<Element>} */
let surveyed = new WeakSet();

/** @returns {Element[] | null} Null in place of none, which leaves the host no handle to release. */
export function possibleHosts() {
  if (!motion.grown && document.readyState !== 'loading') return null;
  const everything = motion.hidRoot;
  if (everything) surveyed = new WeakSet();
  const hosts = [];
  for (const element of allElements(document)) {
    const root = shadowOf(element);
    if (root) {
      watchRoot(root);
    } else if (HOST_TAGS.test(DOM.tag(element)) && !surveyed.has(element)) {
      surveyed.add(element);
      hosts.push(element);
    }
  }
  motion.grown = motion.hidRoot = false;
  if (hosts.length === 0) return null;
  if (everything || hosts.length <= FEW_HOSTS) return hosts;
  return hosts.filter((host) => DOM.tag(host).includes('-') || !DOM.first(host)).slice(0, FEW_HOSTS * 5);
}

/** @param {unknown} root */
export function adoptClosedRoot(root) {
  if (!(root instanceof ShadowRoot)) return;
  adoptRoot(root);
  motion.grown = true;
}
