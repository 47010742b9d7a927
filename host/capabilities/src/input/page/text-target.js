// Which element takes the text that is meant for a target, where that is an editor or a widget.
import { appearsOnPage } from '#engine/element/describe.js';
import { DOM } from '#engine/element/dom.js';
import { drawingsOf, editorAround, editorOf, isTerminal } from '#engine/element/editors.js';
import { isClippedAway, isInputProxy, isTextField, labelled } from '#engine/element/fields.js';
import { allElements } from '#engine/element/registry.js';
import { isEditingHost, roleOf } from '#engine/element/role.js';
import { isLaidOut, isVisible } from '#engine/element/visibility.js';
import { modelOf } from '../../editor/page/model.js';

const CONTROLS = 'input, textarea, select, button, a[href]';
const MAYBE_FIELDS = 'input, textarea, [contenteditable], [role=textbox], [role=slider]';

/**
 * An editor can be named by any part of it, by a container, or by the textarea that it replaces.
 * @param {Element} named
 * @returns {Element}
 */
export function textTarget(named) {
  const element = labelled(named);
  const editor = editorAround(element);
  if (editor && (!DOM.matches(element, CONTROLS) || drawingsOf(editor).includes(element))) return editor.input;
  if (element instanceof HTMLTextAreaElement && !isLaidOut(element)) {
    const beside = [element.nextElementSibling, element.previousElementSibling].map((sibling) => sibling && onlyWidgetIn(sibling));
    return beside.find((input) => input && editorOf(input)) ?? element;
  }
  if (DOM.matches(element, `${CONTROLS}, body`) || isTextField(element) || isSlider(element)) return element;
  return onlyWidgetIn(element) ?? element;
}

/**
 * @param {Element} container
 * @returns {Element | null} The input of an editor of any kind, a terminal or a slider, if that is its only field.
 */
function onlyWidgetIn(container) {
  const isWidget = (/** @type {Element} */ each) => isInputProxy(each) || isSlider(each) || isEditingHost(each);
  const fields = allElements(container).filter((each) => {
    if (!(isTextField(each) || DOM.matches(each, MAYBE_FIELDS)) || !isLaidOut(each)) return false;
    return editorAround(each) ? editorOf(each) !== null : isWidget(each) || (isTextField(each) && DOM.matches(each, 'input, textarea'));
  });
  return fields.length === 1 && isWidget(fields[0]) ? fields[0] : null;
}

/** @param {Element} element */
export function isSlider(element) {
  return roleOf(element) === 'slider';
}

/**
 * Whether it is a slider that a script draws. If there is a range input, it is only there to take keys.
 * @param {Element} element
 */
export function isKeyedSlider(element) {
  if (!isSlider(element)) return false;
  return !(element instanceof HTMLInputElement) || (element.step !== 'any' && isClippedAway(element));
}

/** @param {Element} element */
export function isInTerminal(element) {
  const editor = editorOf(element);
  return editor !== null && isTerminal(editor);
}

/**
 * Whether a person sees it, or what is drawn for it.
 * @param {Element} element
 */
export function isShown(element) {
  const editor = editorOf(element);
  if (editor) return isVisible(editor.root);
  return appearsOnPage(element) || (isLaidOut(element) && (isInputProxy(element) || isSlider(element)));
}

/** @param {Element} element */
export function isReadOnly(element) {
  const editor = editorOf(element);
  return (editor && modelOf(editor))?.isReadOnly ?? Reflect.get(element, 'readOnly') === true;
}
