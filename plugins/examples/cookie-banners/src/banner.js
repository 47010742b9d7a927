// Returns the text of the box around a control, if that box is laid out or named as a banner is.
/* global document, window, top, getComputedStyle, Element, HTMLSlotElement, Text */
(/** @type {null} */ _, /** @type {Element[]} */ [control]) => {
  /** @type {(box: Element) => boolean} */
  const floats = (box) => getComputedStyle(box).position === 'fixed' || box.matches('dialog, [role$=dialog]');
  /** @type {(box: Element) => Element | undefined} */
  const parent = (box) => box.assignedSlot ?? box.parentElement ?? /** @type {ShadowRoot} */ (box.getRootNode()).host;
  /** @type {(box: Element) => string} What floats inside a box is no part of it. */
  const text = (box) =>
    [...(box instanceof HTMLSlotElement ? box.assignedNodes({ flatten: true }) : (box.shadowRoot ?? box).childNodes)]
      .filter((child) => !(child instanceof Element && (floats(child) || getComputedStyle(child).display === 'none')))
      .map((child) => (child instanceof Element ? text(child) : child instanceof Text ? child.data : ''))
      .join(' ');
  let named = window === top ? null : /** @type {Element} */ (document.body);
  for (let box = parent(control); box && box !== document.body; box = parent(box)) {
    if (floats(box)) return text(box);
    if (box.matches('main, article, [role=main]')) return '';
    if (/cookie|consent|gdpr/i.test(`${box.id} ${box.className} ${box.ariaLabel}`)) named = box;
  }
  return named ? text(named) : '';
};
