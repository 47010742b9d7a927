// What the three audits share. Nothing here cuts a text, since the host masks only whole secrets.

const MAX_ATTRIBUTE_CHARS = 2000;

/**
 * A form's fields shadow its own properties: with `<input name="matches">` in it, `form.matches` is that input.
 * @template {Node} Some
 * @param {Some} node
 * @returns {Some} What to read its properties from. It is no node itself.
 */
export function native(node) {
  if (!(node instanceof HTMLFormElement)) return node;
  return new Proxy(node, {
    get(form, key) {
      const value = Reflect.get(HTMLFormElement.prototype, key, form);
      return typeof value === 'function' ? value.bind(form) : value;
    },
  });
}

/** @param {Element} element */
export const rectOf = (element) => native(element).getBoundingClientRect();

/**
 * An element for the plugin. The host turns `element` into its ref.
 * @typedef {{ element: Element, id: string, classes: string, url: string }} Mention
 */

/**
 * @param {Element} element
 * @returns {Mention}
 */
export function mention(element) {
  const attribute = (/** @type {string} */ name) => whole(native(element).getAttribute(name) ?? '');
  return { element, id: attribute('id'), classes: attribute('class'), url: element instanceof HTMLImageElement ? address(element.currentSrc) : '' };
}

/** @param {string} text Left out if it is too long. */
export const whole = (text) => (text.length > MAX_ATTRIBUTE_CHARS ? '' : text);

/** @param {string} url Left out unless it is on the web. */
export const address = (url) => (url.startsWith('http') ? whole(url) : '');

/**
 * @param {Node} node
 * @returns {Element | null} Its parent as it is drawn: a slot, a shadow host, or the plain parent.
 */
export function parentOf(node) {
  const parent = native(node).parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = native(parent).shadowRoot?.querySelectorAll('slot') ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * @param {Element} element
 * @returns {Node[]} Its children as they are drawn.
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : [...(native(element).shadowRoot ?? native(element)).childNodes];
}

/**
 * @param {Element} element
 * @returns {Generator<Element>} It and all that is drawn inside it, in order.
 */
export function* descendants(element) {
  const waiting = [element];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    yield next;
    for (const child of childrenOf(next).reverse()) if (child instanceof Element) waiting.push(child);
  }
}

/**
 * @param {Element} ancestor
 * @param {Element | null} element
 */
export function contains(ancestor, element) {
  while (element && element !== ancestor) element = parentOf(element);
  return element !== null;
}

/**
 * @param {Element} element
 * @param {string} property
 * @returns {string} The value before layout, such as `auto` or `50%` for a width.
 */
export const computed = (element, property) => String(native(element).computedStyleMap().get(property) ?? '');

/**
 * A property to blame. The plugin asks the host for the rule that sets it.
 * @param {Element} element
 * @param {string} property
 */
export const declaration = (element, property) => ({ element, property, value: whole(computed(element, property)) });
