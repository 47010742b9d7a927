// A form's fields shadow its own properties: with <input name="id"> inside it,
// form.id is that input. So whatever may be a form is read through here.

/**
 * @param {object} prototype
 * @param {string} property
 * @returns {(target: object, ...args: any[]) => any}
 */
function unshadowed(prototype, property) {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, property);
  return Function.prototype.call.bind(descriptor?.get ?? descriptor?.value);
}

export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;

export const DOM = {
  /** @type {(node: Node) => number} */
  type: unshadowed(Node.prototype, 'nodeType'),
  /** @type {(node: Node) => Node | null} */
  parent: unshadowed(Node.prototype, 'parentNode'),
  /** @type {(node: Node) => Node | null} */
  first: unshadowed(Node.prototype, 'firstChild'),
  /** @type {(node: Node) => Node | null} */
  next: unshadowed(Node.prototype, 'nextSibling'),
  /** @type {(node: Node) => Document | ShadowRoot} */
  root: unshadowed(Node.prototype, 'getRootNode'),
  /** @type {(node: Node) => Document} */
  owner: unshadowed(Node.prototype, 'ownerDocument'),
  /** @type {(node: Node) => boolean} */
  connected: unshadowed(Node.prototype, 'isConnected'),
  /** @type {(node: Node) => string} */
  text: unshadowed(Node.prototype, 'textContent'),
  /** @type {(element: Element) => string} */
  tag: unshadowed(Element.prototype, 'localName'),
  /** @type {(element: Element, name: string) => string | null} */
  attr: unshadowed(Element.prototype, 'getAttribute'),
  /** @type {(element: Element, name: string) => boolean} */
  has: unshadowed(Element.prototype, 'hasAttribute'),
  /** @type {(element: Element) => boolean} */
  hasAny: unshadowed(Element.prototype, 'hasAttributes'),
  /** @type {(element: Element) => string[]} */
  attrNames: unshadowed(Element.prototype, 'getAttributeNames'),
  /** @type {(element: Element, selector: string) => boolean} */
  matches: unshadowed(Element.prototype, 'matches'),
  /** @type {(element: Element, selector: string) => Element | null} */
  closest: unshadowed(Element.prototype, 'closest'),
  /** @type {(element: Element) => ShadowRoot | null} */
  openShadow: unshadowed(Element.prototype, 'shadowRoot'),
  /** @type {(element: Element) => HTMLSlotElement | null} */
  slot: unshadowed(Element.prototype, 'assignedSlot'),
  /** @type {(element: Element) => DOMRect} */
  box: unshadowed(Element.prototype, 'getBoundingClientRect'),
  /** @type {(element: Element, options?: CheckVisibilityOptions) => boolean} */
  rendered: unshadowed(Element.prototype, 'checkVisibility'),
  /** @type {(element: HTMLElement) => string} */
  innerText: unshadowed(HTMLElement.prototype, 'innerText'),
  /** @type {(element: HTMLElement) => boolean} */
  editable: unshadowed(HTMLElement.prototype, 'isContentEditable'),
  /** @type {(page: Document) => Element | null} */
  top: unshadowed(Document.prototype, 'documentElement'),
  /** @type {(page: Document) => HTMLElement | null} */
  body: unshadowed(Document.prototype, 'body'),
  /** @type {(page: Document) => Element | null} */
  active: unshadowed(Document.prototype, 'activeElement'),

  /**
   * @param {Document | ShadowRoot | Element} root
   * @param {string} selector
   * @returns {NodeListOf<Element>}
   */
  all(root, selector) {
    if (root instanceof Element) return Element.prototype.querySelectorAll.call(root, selector);
    if (root instanceof Document) return Document.prototype.querySelectorAll.call(root, selector);
    return root.querySelectorAll(selector);
  },

  /**
   * @param {Node} parent
   * @returns {Element[]} Its own, with no regard to slots or shadow roots.
   */
  children(parent) {
    const children = [];
    for (let child = DOM.first(parent); child; child = DOM.next(child)) if (child instanceof Element) children.push(child);
    return children;
  },

  /**
   * @param {Element} element
   * @param {string} name Such as `clientWidth` or `scrollTop`.
   * @returns {number}
   */
  metric(element, name) {
    return Reflect.get(Element.prototype, name, element);
  },

  /**
   * The elements that an attribute such as `aria-labelledby` lists by id.
   * @param {Element} element
   * @param {string} name
   * @returns {Element[]}
   */
  referenced(element, name) {
    const ids = DOM.attr(element, name);
    if (!ids || !DOM.connected(element)) return [];
    const root = DOM.root(element);
    const { getElementById } = root instanceof Document ? Document.prototype : root;
    return ids.split(/\s+/).flatMap((id) => getElementById.call(root, id) ?? []);
  },
};
