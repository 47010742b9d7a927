// Returns the names and the text of the box around a control, if it is laid out or named as a banner is.
(/** @type {null} */ _, /** @type {Element[]} */ [control]) => {
  const floats = (/** @type {Element} */ box) => getComputedStyle(box).position === 'fixed' || box.matches('dialog, [role$=dialog]');
  const parent = (/** @type {Element} */ box) => box.assignedSlot ?? box.parentElement ?? /** @type {ShadowRoot} */ (box.getRootNode()).host;
  /** @type {(box: Element) => string} What floats inside a box is no part of it. */
  const text = (box) =>
    [...(box instanceof HTMLSlotElement ? box.assignedNodes({ flatten: true }) : (box.shadowRoot ?? box).childNodes)]
      .filter((child) => !(child instanceof Element && (floats(child) || getComputedStyle(child).display === 'none')))
      .map((child) => (child instanceof Element ? text(child) : child instanceof Text ? child.data : ''))
      .join(' ');
  let inFlow = window === top ? '' : text(document.body);
  for (let box = parent(control), names = ''; box && box !== document.body; box = parent(box)) {
    const name = `${box.id} ${box.className} ${box.ariaLabel ?? ''}`;
    names += ` ${name}`;
    if (floats(box)) return `${names} ${text(box)}`;
    if (box.matches('main, article, [role=main]')) return '';
    if (/cookie|consent|gdpr/i.test(name)) inFlow = text(box);
  }
  return inFlow;
};
