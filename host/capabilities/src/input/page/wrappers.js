// Elements that stand for a control inside them, around them or under them.
import { describe } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { isTextField } from '#engine/element/fields.js';
import { isFrameElement } from '#engine/element/hit.js';
import { allElements, flatClosest, flatContains, parentOf } from '#engine/element/registry.js';
import { isDisabled, isLaidOut, isVisible } from '#engine/element/visibility.js';

export const CONTROLS = `button, a[href], input, select, textarea, summary, [role=button], [role=link], [role=checkbox],
  [role=radio], [role=switch], [role=menuitem], [role=tab], [role=combobox]`;

const MAX_WRAPPED = 40;
const MAX_FRAME_LEVELS = 3;
const MAX_FRAME_HEIGHT = 160;
/** How far a floating label may stick out of its field. */
const OVERHANG = 12;

/**
 * Whether it is the label of a disabled control, or holds one and nothing else.
 * @param {Element} element
 */
export function wrapsDisabled(element) {
  if (element instanceof HTMLLabelElement && element.control) return isDisabled(element.control);
  if (DOM.matches(element, CONTROLS) || DOM.all(element, '*').length > MAX_WRAPPED) return false;
  const controls = allElements(element).filter((each) => DOM.matches(each, CONTROLS) && isVisible(each));
  if (controls.length === 0 || !controls.every(isDisabled)) return false;
  const { text } = describe(element);
  if (text !== describe(controls[0]).text) return false;
  // A picture with a small button in its corner is more than that button.
  const [outer, inner] = [DOM.box(element), DOM.box(controls[0])];
  return text !== '' || inner.height * 2 >= outer.height;
}

/**
 * The boxes that are drawn as a text field, where the input itself may be tiny or lie under its own value.
 * @param {Element} field
 * @returns {Element[]} Innermost first.
 */
export function fieldFrames(field) {
  if (!(field instanceof HTMLInputElement) || !isTextField(field) || !isLaidOut(field)) return [];
  const frames = [];
  for (let each = parentOf(field), level = 0; each && level < MAX_FRAME_LEVELS; each = parentOf(each), level++) {
    if (DOM.matches(each, 'html, body, form, dialog') || DOM.box(each).height > MAX_FRAME_HEIGHT) break;
    if ([...DOM.all(each, 'input, select, textarea')].some((other) => other !== field && isVisible(other))) break;
    if (isVisible(each)) frames.push(each);
  }
  return isCombobox(field) || isVisible(field) ? frames : [];
}

/**
 * Whether `hit` shows the field's value or placeholder, and is neither a button of it nor a cover over it.
 * @param {Element} field
 * @param {Element} frame
 * @param {Element | null} hit
 */
export function isPartOfField(field, frame, hit) {
  if (!hit || isFrameElement(hit) || !flatContains(frame, hit)) return false;
  const around = DOM.box(frame);
  let isPlaceholder = false;
  for (let each = hit; !flatContains(each, field); each = parentOf(each) ?? frame) {
    if (DOM.matches(each, `${CONTROLS}, dialog, [role=dialog], [role=option], [role=progressbar]`)) return false;
    const { top, bottom } = DOM.box(each);
    if (getComputedStyle(each).position === 'fixed' || top < around.top - OVERHANG || bottom > around.bottom + OVERHANG) return false;
    isPlaceholder ||= DOM.matches(each, 'label, [class*=placeholder i]');
  }
  // The frame itself is hit beside a cover too, so it counts only for an input that is too small to be covered.
  if (flatContains(hit, field)) return isCombobox(field) && DOM.box(field).width < 10;
  return isPlaceholder || isCombobox(field);
}

/**
 * Whether it is a caption in a drawing that lets the pointer through to the shape on which it is written.
 * @param {Element} caption
 * @param {Element | null} hit
 */
export function isCaptionOf(caption, hit) {
  const drawing = flatClosest(caption, 'svg');
  if (!drawing || !(hit instanceof SVGGraphicsElement) || hit.ownerSVGElement !== drawing) return false;
  const isText = flatClosest(caption, 'text, foreignObject') !== null && !DOM.matches(caption, CONTROLS);
  // A drawing is painted in document order, so a later shape is a cover.
  const isUnder = Boolean(caption.compareDocumentPosition(hit) & Node.DOCUMENT_POSITION_PRECEDING);
  return isText && isUnder && getComputedStyle(caption).pointerEvents === 'none';
}

/** @param {Element} field */
function isCombobox(field) {
  return DOM.matches(field, '[role=combobox], [role=combobox] *, [aria-autocomplete], [aria-haspopup=listbox]');
}
