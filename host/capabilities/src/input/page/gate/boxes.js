// The text boxes and code editors whose content a control may run.
import { DOM } from '#engine/element/dom.js';
import { isTextField } from '#engine/element/fields.js';
import { nameOf } from '#engine/element/name.js';
import { isPassword, parentOf } from '#engine/element/registry.js';
import { isLaidOut } from '#engine/element/visibility.js';
import { gateDialogOf } from './context.js';
import { gateFormOf } from './form.js';

/** CodeMirror 6 and 5, Monaco and Ace. They draw their text as lines, apart from what has the focus. */
const EDITORS = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor';
const EDITOR_LINES = '.cm-line, .CodeMirror-line, .view-line, .ace_line';
const BOXES = `input, textarea, [contenteditable], ${EDITORS}`;

/** Other text is not reported, so that a field that changes by itself does not hold up a click. */
const SQL_VERBS = /drop|delete|truncate|update|grant|revoke/i;
const MAX_BOXES = 8;
const MAX_BOX_CHARS = 50_000;

/** @typedef {{ kind: 'line' | 'area' | 'editor', names: string[], text: string }} TextBox */

/**
 * @param {Element} control
 * @param {HTMLFormElement | null} submitted The form that it submits.
 * @returns {TextBox[]} Those of that form, or else those nearest to the control.
 */
export function gateBoxesOf(control, submitted) {
  const all = [...DOM.all(gateDialogOf(control) ?? DOM.root(control), BOXES)];
  const candidates = all.filter((each) => SQL_VERBS.test(rawText(each)) && isBox(each));
  if (candidates.length === 0) return [];
  if (submitted) return describeBoxes(candidates.filter((each) => gateFormOf(each) === submitted));
  // A one-line field beside the control, such as a row limit, does not end the search.
  const areas = all.filter((each) => !(each instanceof HTMLInputElement) && isBox(each));
  const holds = Function.prototype.call.bind(Node.prototype.contains);
  let around = parentOf(control);
  while (around && !areas.some((area) => holds(around, area))) around = parentOf(around);
  return describeBoxes(candidates.filter((each) => !around || holds(around, each)));
}

/**
 * @param {Element} field What has the focus.
 * @param {string} chord Enter, with any modifiers.
 * @returns {TextBox[]} Its own box, unless the chord only starts a new line there.
 */
export function gateBoxOnEnter(field, chord) {
  const box = DOM.closest(field, EDITORS) ?? field;
  const runs = box instanceof HTMLInputElement || (DOM.matches(box, EDITORS) ? /\+/ : /Control|Meta|Alt/).test(chord);
  return runs && SQL_VERBS.test(rawText(box)) && isBox(box) ? describeBoxes([box]) : [];
}

/** @param {Element} element */
function isBox(element) {
  const editor = DOM.closest(element, EDITORS);
  return (editor ? editor === element : isTextField(element) && !isPassword(element)) && isLaidOut(element);
}

/** @param {Element} box */
function rawText(box) {
  return box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement ? box.value : DOM.text(box);
}

/**
 * @param {Element[]} boxes
 * @returns {TextBox[]}
 */
function describeBoxes(boxes) {
  return boxes.slice(0, MAX_BOXES).map((box) => {
    const kind = DOM.matches(box, EDITORS) ? 'editor' : box instanceof HTMLInputElement ? 'line' : 'area';
    // An editor often stands in for the hidden textarea just before it.
    const before = Reflect.get(Element.prototype, 'previousElementSibling', box);
    const named = kind === 'editor' && before instanceof HTMLTextAreaElement ? before : box;
    const names = [nameOf(named), DOM.attr(named, 'name'), DOM.attr(named, 'id')];
    return {
      kind,
      names: names.flatMap((name) => (name ? [name.slice(0, 80).toWellFormed()] : [])),
      text: boxText(box).slice(0, MAX_BOX_CHARS).toWellFormed(),
    };
  });
}

/** @param {Element} box */
function boxText(box) {
  if (DOM.matches(box, EDITORS)) {
    // Monaco reuses its lines, so their order in the document is not that on the screen.
    const lines = [...DOM.all(box, EDITOR_LINES)].map((line) => ({ top: DOM.box(line).top, text: DOM.text(line) }));
    return lines.sort((a, b) => a.top - b.top).map((line) => line.text).join('\n');
  }
  return DOM.matches(box, 'input, textarea') ? rawText(box) : DOM.innerText(/** @type {HTMLElement} */ (box));
}
