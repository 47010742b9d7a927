// Which field an element stands for.
import { DOM } from './dom.js';
import { editorOf } from './editors.js';
import { PageError, mention, required } from './errors.js';
import { allElements, parentOf } from './registry.js';
import { isVisible } from './visibility.js';

const TYPED_INPUTS = /^(text|search|url|tel|email|password|number)$/;

/**
 * @param {Element} element
 * @returns {Element} A label's control, or the one field inside a component, or else the element.
 */
export function labelled(element) {
  if (DOM.matches(element, 'input, textarea, select, button, a, body') || isTextField(element)) return element;
  const label = DOM.closest(element, 'label');
  if (label instanceof HTMLLabelElement && label.control) return label.control;
  if (!DOM.tag(element).includes('-') && !DOM.matches(element, '[role=combobox], [role=textbox], [role=searchbox]')) return element;
  const inner = allElements(element).filter((each) => DOM.matches(each, 'input, textarea, select') && isVisible(each));
  return inner.length === 1 ? inner[0] : element;
}

/** @param {Element} element */
export function isTextField(element) {
  if (element instanceof HTMLInputElement) return TYPED_INPUTS.test(element.type);
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && (DOM.editable(element) || editContextOf(element) !== null));
}

/**
 * @param {Element} element
 * @returns {{ text: string, updateSelection: (start: number, end: number) => void } | null}
 */
export function editContextOf(element) {
  return element instanceof HTMLElement ? (Reflect.get(HTMLElement.prototype, 'editContext', element) ?? null) : null;
}

/**
 * Whether it only takes keys for an editor or a terminal that draws the text itself. What it holds
 * is then a part of that text at best.
 * @param {Element} element
 */
export function isInputProxy(element) {
  if (editorOf(element) || editContextOf(element)) return true;
  if (!(element instanceof HTMLTextAreaElement) || !DOM.rendered(element)) return false;
  if (DOM.box(element).width <= 20) return true;
  const floats = [element, parentOf(element) ?? element].some((each) => /^(absolute|fixed)$/.test(getComputedStyle(each).position));
  if (!floats) return false;
  const { opacity, left } = getComputedStyle(element);
  return opacity === '0' || Number.parseFloat(left) < -900 || isClippedAway(element);
}

/**
 * Whether it is editable and looks like code. Its editor may indent what is typed, and draw only some lines.
 * @param {Element} element
 * @returns {element is HTMLElement}
 */
export function isCodeArea(element) {
  if (!(element instanceof HTMLElement) || !DOM.editable(element) || !DOM.has(element, 'contenteditable')) return false;
  const { whiteSpace, fontFamily } = getComputedStyle(element);
  return /^(pre|break-spaces)/.test(whiteSpace) && /mono|courier|consolas|menlo/i.test(fontFamily);
}

/**
 * Whether it, or the wrapper around it, is cut down to a point.
 * @param {Element} element
 */
export function isClippedAway(element) {
  return [element, parentOf(element) ?? element].some((each) => {
    const [{ clip, clipPath, overflow, display }, { width, height }] = [getComputedStyle(each), DOM.box(each)];
    if (display === 'contents') return false;
    return clip !== 'auto' || clipPath === 'inset(50%)' || (each === element ? width <= 2 : overflow !== 'visible' && Math.min(width, height) <= 2);
  });
}

/** @param {number} id */
export function listOf(id) {
  const list = labelled(required(id));
  if (list instanceof HTMLSelectElement) return list;
  throw new PageError('invalid', `${mention(list)} is not a <select>. Click it to open its list, then click the option.`);
}
