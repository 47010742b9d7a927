// Lists the parts of the DOM. The host masks each, and only then escapes it and writes the HTML.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { isFrameElement } from '#engine/element/hit.js';
import { idOf, shadowOf } from '#engine/element/registry.js';
import { attributeValues, concealedValues, holdsValue, shownAttributes, shownContent } from './conceal.js';

/** @typedef {{ open: [string, [string, string][]] } | { close: string } | { text: string } | { raw: string } | { comment: string } | { doctype: string }} Part */

const VOID_TAGS = new Set('area base br col embed frame hr img input link meta param source track wbr'.split(' '));
const RAW_TAGS = new Set('script style xmp iframe noembed noframes noscript plaintext'.split(' '));
const MAX_TEXT_CHARS = 4_000_000;

/** @param {string} text It is sent whole or not at all, so that no part of a secret is cut off. */
const whole = (text) => (text.length > MAX_TEXT_CHARS ? `[${text.length} characters left out]` : text.toWellFormed());

/**
 * @param {Node} parent
 * @returns {(Element | Part)[]} Adjacent texts are joined, since a secret may span them.
 */
function contentOf(parent) {
  const isRaw = parent instanceof HTMLElement && RAW_TAGS.has(DOM.tag(parent));
  /** @type {(Element | Part)[]} */
  const content = [];
  let text = '';
  for (let child = DOM.first(parent); child; child = DOM.next(child)) {
    if (child instanceof Text) {
      text += child.data;
      if (DOM.next(child) instanceof Text) continue;
      content.push(isRaw ? { raw: whole(text) } : { text: whole(text) });
      text = '';
    } else if (child instanceof Element) content.push(child);
    else if (child instanceof Comment) content.push({ comment: whole(child.data) });
    else if (child instanceof DocumentType) content.push({ doctype: whole(child.name) });
  }
  return content;
}

/**
 * @param {Element} element
 * @returns {(Element | Part)[]}
 */
function partsOf(element) {
  const tag = DOM.tag(element).toWellFormed();
  /** @type {Part} */
  const open = { open: [tag, shownAttributes(element).map(([name, value]) => [name, whole(value)])] };
  if (element instanceof HTMLElement && VOID_TAGS.has(tag)) return [open];
  const held = holdsValue(element) ? DOM.text(element) : '';
  const shown = shownContent(element, held);
  if (shown !== held) return [open, { text: shown }, { close: tag }];
  const root = shadowOf(element);
  /** @type {(Element | Part)[]} */
  const shadow = root ? [{ open: ['template', [['shadowrootmode', root.mode]]] }, ...contentOf(root), { close: 'template' }] : [];
  return [open, ...shadow, ...contentOf(element instanceof HTMLTemplateElement ? element.content : element), { close: tag }];
}

/**
 * @param {number | null} id
 * @param {number} maxChars The parts end soon after so many.
 */
function markupOf(id, maxChars) {
  /** @type {(Element | Part)[]} */
  const pending = id === null ? contentOf(document).reverse() : [required(id)];
  const [parts, owners] = [/** @type {Part[]} */ ([]), /** @type {number[]} */ ([])];
  for (let chars = 0; pending.length > 0 && chars <= maxChars; ) {
    const next = /** @type {Element | Part} */ (pending.pop());
    if (next instanceof Element) {
      if (isFrameElement(next)) owners.push(idOf(next));
      for (const part of partsOf(next).reverse()) pending.push(part);
    } else {
      parts.push(next);
      chars += Object.values(next).flat(3).join('').length + 1;
    }
  }
  return { parts, owners, isWhole: pending.length === 0 };
}

function rootElement() {
  const root = DOM.top(document);
  return root && idOf(root);
}

export default { methods: { attributeValues, concealedValues, markupOf, rootElement } };
