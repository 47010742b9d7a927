// What a person who is asked about a control needs in order to tell which one it is.
import { DOM } from '#engine/element/dom.js';
import { TEXTLESS_TAGS, nameOf } from '#engine/element/name.js';
import { isPassword, parentOf, shadowOf } from '#engine/element/registry.js';
import { shownValue } from '#engine/element/secrets.js';
import { isTextField } from '#engine/element/fields.js';
import { isLaidOut } from '#engine/element/visibility.js';
import { GATE_ACTIONS, GATE_DIALOGS, gateDialogOf } from './context.js';
import { gateVisibleText } from './facts.js';

/** Far more than a question shows, so that the host can mask a whole secret before it cuts. */
const MAX_SUMMARY_CHARS = 1000;
const MAX_SUMMARY_NODES = 300;
const MAX_ROW_LEVELS = 20;
const MAX_BESIDE_CHARS = 100;

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=treeitem], [role=article]';
const CARD_CLASS = /(^|[\s_-])card(\s|$)|[a-z]Card(-root)?(\s|$)/;
const LEFT_OUT = `${GATE_ACTIONS}, ${GATE_DIALOGS}, [role=menu], .dropdown-menu, textarea, iframe`;

/**
 * @param {import('./resolve.js').Effect} effect The main control of some input.
 * @returns {{ text: string, row: string, dialogTitle: string, dialogText: string }} A line for each block.
 */
export function gateSummary(effect) {
  const text = controlText(effect);
  const dialog = gateDialogOf(effect.element);
  return {
    text,
    row: rowText(effect, text),
    dialogTitle: dialog ? nameOf(dialog).slice(0, MAX_SUMMARY_CHARS).toWellFormed() : '',
    dialogText: dialog ? leadingLines(dialog) : '',
  };
}

/**
 * A field or a box reads as its label, and never as what it holds.
 * @param {import('./resolve.js').Effect} effect
 */
function controlText({ element, kind }) {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLSelectElement || element instanceof HTMLTextAreaElement;
  if (isField && !DOM.matches(element, GATE_ACTIONS)) return element.labels?.[0] ? leadingLines(element.labels[0], element) : '';
  return kind === 'field' || kind === 'default' || isTextField(element) || DOM.matches(element, 'html, body') ? '' : gateVisibleText(element);
}

/**
 * The nearest row that says more than the control does, which an entry of the row's own menu does not.
 * @param {import('./resolve.js').Effect} effect
 * @param {string} own The control's text.
 */
function rowText({ element, kind }, own) {
  const around = [];
  for (let at = parentOf(element); at && around.length < MAX_ROW_LEVELS && !DOM.matches(at, 'main, body'); at = parentOf(at)) around.push(at);
  const marked = around.filter((each) => DOM.matches(each, ROWS) || CARD_CLASS.test(DOM.attr(each, 'class') ?? ''));
  // The fields of a form also come in blocks that look alike.
  const repeated = kind === 'field' ? [] : around.filter(hasTwinBeside);
  for (const row of [...marked.slice(0, 3), ...repeated.slice(0, 3)]) {
    const text = leadingLines(row);
    if (text && text !== own) return text;
  }
  // A button may simply stand beside a few words.
  const beside = kind === 'button' && around[0] && !gateDialogOf(element) && !DOM.matches(around[0], 'form') ? leadingLines(around[0]) : '';
  return beside !== own && beside.length <= MAX_BESIDE_CHARS ? beside : '';
}

/**
 * Whether it is an entry of a list that is made of plain blocks.
 * @param {Element} element
 */
function hasTwinBeside(element) {
  const classes = DOM.attr(element, 'class');
  return Boolean(classes) && ['previousElementSibling', 'nextElementSibling'].some((side) => {
    const other = Reflect.get(Element.prototype, side, element);
    return other !== null && DOM.tag(other) === DOM.tag(element) && DOM.attr(other, 'class') === classes;
  });
}

/**
 * The start of the visible text and of the fields' values, less buttons, menus and passwords.
 * It visits a fixed number of nodes, however large the element is.
 * @param {Element} root
 * @param {Element | null} [without]
 */
function leadingLines(root, without = null) {
  let text = '';
  let visits = 0;
  /** @param {Node} node */
  const visit = (node) => {
    visits++;
    if (node instanceof Text) text += node.data.slice(0, MAX_SUMMARY_CHARS * 8).replace(/\s+/g, ' ');
    if (!(node instanceof Element) || node === without || TEXTLESS_TAGS.has(DOM.tag(node))) return;
    if (node !== root && (DOM.matches(node, LEFT_OUT) || !isLaidOut(node))) return;
    const style = getComputedStyle(node);
    if (isPassword(node) || /disc|circle|square/.test(style.getPropertyValue('-webkit-text-security'))) return;
    if (node instanceof HTMLInputElement || node instanceof HTMLSelectElement) {
      text += ` ${fieldValue(node)} `;
      return;
    }
    const gap = /^(inline|contents)/.test(style.display) && DOM.tag(node) !== 'br' ? '' : '\n';
    text += gap;
    for (const child of childrenOf(node)) {
      if (visits >= MAX_SUMMARY_NODES || text.length >= MAX_SUMMARY_CHARS * 2) break;
      visit(child);
    }
    text += gap;
  };
  visit(root);
  return text.replace(/ +/g, ' ').replace(/ ?\n[ \n]*/g, '\n').trim().slice(0, MAX_SUMMARY_CHARS).toWellFormed();
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function fieldValue(field) {
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0]?.label ?? '';
  return isTextField(field) ? shownValue(field).slice(0, MAX_SUMMARY_CHARS) : '';
}

/**
 * Its children in the flat tree, one at a time, since a table's body may have very many.
 * @param {Element} element
 * @returns {Generator<Node>}
 */
function* childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) yield* assigned;
  else for (let child = DOM.first(shadowOf(element) ?? element); child; child = DOM.next(child)) yield child;
}
