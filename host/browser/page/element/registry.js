// What is remembered about elements between calls. Nothing here keeps one alive.
import { DOM } from './dom.js';

/** @type {WeakMap<Element, number>} */
const registeredIds = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const registeredElements = new Map();
/** @type {WeakMap<Element, ShadowRoot>} */
const adoptedRoots = new WeakMap();
/** @type {WeakSet<Element>} */
const listeningElements = new WeakSet();
/** @type {WeakSet<Element>} */
const passwordFields = new WeakSet();

const FIRST_SWEEP = 50_000;
let lastRegisteredId = 0;
let nextSweep = FIRST_SWEEP;

/**
 * @param {Element} element
 * @returns {number} From 1. It never comes to mean another element.
 */
export function idOf(element) {
  let id = registeredIds.get(element);
  if (id === undefined) {
    id = ++lastRegisteredId;
    registeredIds.set(element, id);
    registeredElements.set(id, new WeakRef(element));
    if (registeredElements.size > nextSweep) sweepRegistry();
  }
  return id;
}

/** @param {Element} element One that now stands for something else. Its id is void, and it will get another. */
export function retireId(element) {
  registeredIds.delete(element);
}

/**
 * @param {number} id
 * @returns {boolean} Whether its element is still in the page, and stands for something else.
 */
export function isRetired(id) {
  const element = registeredElements.get(id)?.deref();
  return element !== undefined && DOM.connected(element) && registeredIds.get(element) !== id;
}

/** Sweeping only when the map has doubled keeps the cost for each id constant. */
function sweepRegistry() {
  for (const [id, held] of registeredElements) {
    const element = held.deref();
    if (!element || registeredIds.get(element) !== id) registeredElements.delete(id);
  }
  nextSweep = Math.max(FIRST_SWEEP, registeredElements.size * 2);
}

/**
 * @param {number} id
 * @returns {Element | null} Null once the element has left this document, or the id is retired.
 */
export function elementOf(id) {
  const element = registeredElements.get(id)?.deref();
  return element && registeredIds.get(element) === id && DOM.connected(element) && DOM.owner(element) === document ? element : null;
}

/**
 * @param {number[]} ids
 * @returns {number[]} Those whose elements are not in the document.
 */
export function goneAmong(ids) {
  return ids.filter((id) => elementOf(id) === null);
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null} Its open root, or a closed one that was adopted.
 */
export function shadowOf(element) {
  return DOM.openShadow(element) ?? adoptedRoots.get(element) ?? null;
}

/** @param {ShadowRoot} root A closed root, which only the host can find. */
export function adoptRoot(root) {
  adoptedRoots.set(root.host, root);
}

/** @param {Element} element One that listens for clicks, which only the host can tell. */
export function markListener(element) {
  listeningElements.add(element);
}

/** @param {Element} element */
export function hasClickListener(element) {
  return listeningElements.has(element);
}

/** @param {Element} element A field whose value must never be read again. */
export function notePassword(element) {
  passwordFields.add(element);
}

/**
 * Whether a field is or ever was a password, since "show password" turns it into a text field.
 * @param {Element} element
 * @returns {boolean}
 */
export function isPassword(element) {
  if (passwordFields.has(element)) return true;
  if (!(element instanceof HTMLInputElement)) return false;
  const secret =
    element.type === 'password' ||
    autofillsPassword(element) ||
    /^(disc|circle|square)$/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (secret) passwordFields.add(element);
  return secret;
}

/**
 * Pages also put `autocomplete="new-password"` on ordinary fields, to turn autofill off.
 * @param {HTMLInputElement} input
 */
function autofillsPassword({ autocomplete, name, id }) {
  return autocomplete.includes('current-password') || (autocomplete.includes('new-password') && /pass|pwd/i.test(`${name} ${id}`));
}

/**
 * @param {Node} node
 * @returns {Element | null} The parent in the flat tree: a slot, a shadow host, or the plain parent.
 */
export function parentOf(node) {
  const parent = DOM.parent(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const root = shadowOf(parent);
  if (!root) return parent;
  if (root.mode === 'open') {
    if (node instanceof Element) return DOM.slot(node) ?? parent;
    return (node instanceof Text && node.assignedSlot) || parent;
  }
  // assignedSlot is null under a closed root, so ask from the slots' side.
  for (const slot of root.querySelectorAll('slot')) {
    if (slot instanceof HTMLSlotElement && slot.assignedNodes().includes(node)) return slot;
  }
  return parent;
}

/**
 * @param {Element} element
 * @returns {Node[]} The children in the flat tree.
 */
export function flatChildren(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children = [];
  for (let child = DOM.first(shadowOf(element) ?? element); child; child = DOM.next(child)) {
    children.push(child);
  }
  return children;
}

/**
 * @param {Element} ancestor
 * @param {Element | null} element
 * @returns {boolean} Whether `element` is `ancestor` or lies under it in the flat tree.
 */
export function flatContains(ancestor, element) {
  while (element && element !== ancestor) element = parentOf(element);
  return element !== null;
}

/**
 * @param {Element | null} element
 * @param {string} selector
 * @returns {Element | null} Like `closest`, in the flat tree.
 */
export function flatClosest(element, selector) {
  while (element && !DOM.matches(element, selector)) element = parentOf(element);
  return element;
}

/**
 * @param {Document | ShadowRoot | Element} root
 * @returns {Element[]} Its descendants in order, through shadow roots but not frames.
 */
export function allElements(root) {
  const found = [];
  const lists = [{ elements: DOM.all(root, '*'), at: 0 }];
  const own = root instanceof Element && shadowOf(root);
  if (own) lists.push({ elements: DOM.all(own, '*'), at: 0 });
  while (lists.length > 0) {
    const list = lists[lists.length - 1];
    const element = list.elements[list.at++];
    if (!element) {
      lists.pop();
      continue;
    }
    found.push(element);
    const shadow = shadowOf(element);
    if (shadow) lists.push({ elements: DOM.all(shadow, '*'), at: 0 });
  }
  return found;
}

/** @returns {Element | null} What has the focus in this frame, through shadow roots. */
export function innermostFocus() {
  let element = DOM.active(document);
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}
