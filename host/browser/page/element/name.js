// The accessible name, after the W3C's Accessible Name and Description Computation.
import { ariaValue } from './aria.js';
import { DOM } from './dom.js';
import { generatedText } from './generated.js';
import { ariaLabels, nativeLabels } from './labels.js';
import { withMemo } from './memo.js';
import { ownedBy, ownerOf } from './owned.js';
import { flatChildren, isPassword } from './registry.js';
import { CONTENT_NAMED_ROLES, TABLE_PART_ROLES, isPresentational, roleOf } from './role.js';
import { shownValue } from './secrets.js';
import { collapseSpaces, isBlankText } from './strings.js';
import { mayGenerateText } from './styles.js';
import { hasAriaHidden, isExposed } from './visibility.js';

/**
 * @typedef {object} Naming One computation of a name.
 * @property {Set<Element>} visited No element gives its text twice.
 * @property {boolean} referenced Inside an `aria-labelledby`, which is not followed again.
 * @property {boolean} hiddenToo Inside a hidden label, whose hidden parts count.
 * @property {number} depth
 * @property {TextPart[]} [parts] Collects the text and the images of the page that go into the name.
 * @property {boolean} [generated] Whether CSS gave some of the content.
 */

/** @typedef {{ element: Element, source: Text | '::before' | '::after' | null, text: string }} TextPart */

/** Deeper content is taken as plain text, so that the stack cannot overflow. */
const MAX_NAMING_DEPTH = 200;

/** Elements whose children are never shown as text. */
export const TEXTLESS_TAGS = new Set(
  'script style noscript template head title desc metadata defs symbol datalist annotation annotation-xml'.split(' '),
);

/** A submenu or a subtree is no part of the name of the item that holds it. */
const NESTED_WIDGET_ROLES = new Set(['menu', 'tree', 'dialog', 'alertdialog']);

/** Nor is a subtree or a panel that the item only owns. */
const OWNED_PANELS = '[role=group], [role=tabpanel], [role=grid], [role=region]';

const MARKUP_TAGS = new Set('span code b i em strong'.split(' '));

const CAPTION_TAGS = new Map([['fieldset', 'legend'], ['table', 'caption'], ['figure', 'figcaption']]);

/**
 * @param {Element} element
 * @returns {string}
 */
export function nameOf(element) {
  return withMemo(() => computeName(element, isNamedByContent(roleOf(element))).name);
}

/**
 * Whether other elements may give it its name.
 * @param {Element} element
 */
export function hasLabels(element) {
  return CAPTION_TAGS.has(DOM.tag(element)) || DOM.has(element, 'aria-labelledby') || nativeLabels(element).length > 0;
}

/** @param {string} role */
export function isNamedByContent(role) {
  return CONTENT_NAMED_ROLES.has(role) || TABLE_PART_ROLES.has(role);
}

/**
 * @param {Element} element
 * @param {boolean} useContent Whether its content may name it.
 * @returns {TextPart[]} The text of the page in its name. An `aria-label` or a `title` is not among it.
 */
export function nameParts(element, useContent) {
  /** @type {TextPart[]} */
  const parts = [];
  computeName(element, useContent, parts);
  return parts;
}

/**
 * @param {Element} element
 * @param {boolean} useContent Whether its content may name it.
 * @param {TextPart[]} [parts]
 * @returns {{ name: string, fromContent: boolean, generated?: boolean }}
 */
export function computeName(element, useContent, parts) {
  /** @type {Naming} */
  const naming = { visited: new Set(), referenced: false, hiddenToo: false, depth: 0, parts };
  const referenced = referencedText(element, naming);
  naming.visited.add(element);
  const given = referenced || givenText(element, naming);
  if (given) return { name: collapseSpaces(given), fromContent: false };
  const content = useContent ? contentText(element, naming, true) : '';
  if (!isBlankText(content)) return { name: collapseSpaces(content).trim(), fromContent: true, generated: naming.generated };
  const last = titleText(element) || attributeText(element, 'placeholder') || attributeText(element, 'aria-placeholder');
  return { name: last && collapseSpaces(last), fromContent: false };
}

/**
 * @param {Element} label
 * @param {Element} control Left out, should the label hold it.
 * @returns {string} What one label contributes to a name.
 */
export function labelTextFor(label, control) {
  return labelsText([label], { visited: new Set([control]), referenced: true, hiddenToo: false, depth: 0 });
}

/**
 * @param {Element} element
 * @param {string} name
 */
function attributeText(element, name) {
  const text = ariaValue(element, name) ?? '';
  return isBlankText(text) ? '' : text;
}

/** @param {Element} element */
function titleText(element) {
  const title = attributeText(element, 'title');
  return title && isPresentational(element) ? '' : title;
}

/**
 * @param {Element} element
 * @param {Naming} naming
 */
function referencedText(element, naming) {
  if (naming.referenced) return '';
  const labels = ariaLabels(element);
  return labels.length > 0 ? labelsText(labels, { ...naming, referenced: true }) : '';
}

/**
 * @param {Element[]} labels
 * @param {Naming} naming
 * @returns {string}
 */
function labelsText(labels, naming) {
  const text = labels.map((label) => partText(label, { ...naming, hiddenToo: !isExposed(label) })).join(' ');
  return isBlankText(text) ? '' : text;
}

/**
 * `aria-label`, or else the way in which HTML or SVG labels this element.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function givenText(element, naming) {
  const stated = attributeText(element, 'aria-label') || labelsText(nativeLabels(element), naming);
  if (stated) return stated;
  const tag = DOM.tag(element);
  if (tag === 'img' || tag === 'area') return isPresentational(element) ? '' : attributeText(element, 'alt');
  if (tag === 'option' || tag === 'optgroup') return attributeText(element, 'label');
  if (element instanceof HTMLInputElement) return inputButtonText(element);
  if (element instanceof SVGElement) {
    const title = DOM.all(element, ':scope > title')[0]?.textContent ?? '';
    return isBlankText(title) ? attributeText(element, 'xlink:title') : title;
  }
  const captionTag = CAPTION_TAGS.get(tag);
  const caption = captionTag && flatChildren(element).find((child) => child instanceof Element && DOM.tag(child) === captionTag);
  return caption instanceof Element ? labelsText([caption], naming) : '';
}

/** @param {HTMLInputElement} input */
function inputButtonText(input) {
  const { type } = input;
  if (!/^(button|submit|reset|image)$/.test(type) || isPassword(input)) return '';
  const written = (type === 'image' && attributeText(input, 'alt')) || attributeText(input, 'value');
  if (written || type === 'button') return written;
  if (type === 'image') return attributeText(input, 'title') || 'Submit';
  if (input.hasAttribute('value')) return '';
  return type === 'reset' ? 'Reset' : 'Submit';
}

/**
 * What an element contributes to the name of another.
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function partText(element, naming) {
  const isPlain = isPlainMarkup(element);
  const referenced = !isPlain && referencedText(element, naming);
  if (referenced) return ` ${referenced} `;
  if (naming.visited.has(element)) return '';
  naming.visited.add(element);
  if (isPlain || element instanceof HTMLSlotElement) return contentText(element, naming, true);
  const value = embeddedValue(element, naming);
  if (value !== null) return ` ${value} `;
  const given = givenText(element, naming);
  if (given && DOM.tag(element) === 'img') naming.parts?.push({ element, source: null, text: ` ${given} ` });
  if (given) return ` ${given} `;
  const content = contentText(element, naming, true);
  const title = isBlankText(content) && titleText(element);
  return title ? ` ${title} ` : content;
}

/** @param {Element} element Whether nothing but its content can name it, as with most of what is in a link. */
function isPlainMarkup(element) {
  if (!MARKUP_TAGS.has(DOM.tag(element))) return false;
  const names = DOM.attrNames(element);
  return names.length === 0 || (names.length === 1 && names[0] === 'class');
}

/**
 * A field inside a label speaks its value, as in "Flash [3] times".
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string | null} Null for anything but a field.
 */
function embeddedValue(element, naming) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.label).join(' ');
  const native = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (!native && ariaValue(element, 'role') === null) return null;
  if (isPassword(element)) return '';
  switch (roleOf(element)) {
    case 'textbox':
    case 'searchbox':
    case 'combobox':
      return native ? shownValue(element) : contentText(element, naming, true);
    case 'listbox':
      return [...DOM.all(element, '[aria-selected=true]')].map((option) => partText(option, naming)).join(' ');
    case 'slider':
    case 'spinbutton':
    case 'scrollbar':
    case 'progressbar':
    case 'meter':
      return ariaValue(element, 'aria-valuetext') ?? ariaValue(element, 'aria-valuenow') ?? (native ? element.value : null);
    default:
      return null;
  }
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @param {boolean} shown False under `visibility: hidden`, where only a child that undoes it counts.
 * @returns {string}
 */
function contentText(element, naming, shown) {
  if (naming.depth > MAX_NAMING_DEPTH) return DOM.text(element);
  if (/^(iframe|textarea|select|video|audio)$/.test(DOM.tag(element))) return '';
  naming.depth++;
  const generates = shown && mayGenerateText(element);
  const before = generates ? collected(naming, element, '::before') : '';
  let text = '';
  for (const child of shownChildren(element)) {
    if (child instanceof Text) text += shown ? collected(naming, element, child) : '';
    else if (child instanceof Element && !ownerOf(child)) text += childText(child, naming);
  }
  for (const owned of ownedBy(element)) {
    if (naming.referenced || !DOM.matches(owned, OWNED_PANELS)) text += childText(owned, naming);
  }
  naming.depth--;
  // A label's title stands in for its own content, between what CSS adds.
  if (element instanceof HTMLLabelElement && isBlankText(text) && titleText(element)) text = ` ${titleText(element)} `;
  return before + text + (generates ? collected(naming, element, '::after') : '');
}

/**
 * @param {Naming} naming
 * @param {Element} element
 * @param {Text | '::before' | '::after'} source
 * @returns {string} Its text.
 */
function collected(naming, element, source) {
  const text = typeof source === 'string' ? generatedText(element, source) : source.data;
  if (text !== '' && typeof source === 'string') naming.generated = true;
  naming.parts?.push({ element, source, text });
  return text;
}

/**
 * @param {Element} element
 * @returns {Node[]} Its children, of which a closed `details` shows only the summary.
 */
export function shownChildren(element) {
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...DOM.all(element, ':scope > summary')].slice(0, 1);
  }
  return flatChildren(element);
}

/**
 * @param {Element} child
 * @param {Naming} naming
 * @returns {string}
 */
function childText(child, naming) {
  const tag = DOM.tag(child);
  if (TEXTLESS_TAGS.has(tag)) return '';
  const style = getComputedStyle(child);
  const { display } = style;
  if (!naming.hiddenToo) {
    if (display === 'none' || hasAriaHidden(child)) return '';
    if (style.visibility !== 'visible') return contentText(child, naming, false);
  }
  if (tag === 'br' || (!naming.referenced && isNestedWidget(child))) return ' ';
  if (display === 'inline' || display === 'contents') return partText(child, naming);
  naming.parts?.push({ element: child, source: null, text: ' ' });
  const text = partText(child, naming);
  naming.parts?.push({ element: child, source: null, text: ' ' });
  return ` ${text} `;
}

/** @param {Element} element */
export function isNestedWidget(element) {
  const role = ariaValue(element, 'role');
  if (role === 'group') return DOM.closest(element, '[role=treeitem], [role=menuitem]') !== null;
  return role !== null && NESTED_WIDGET_ROLES.has(role);
}
