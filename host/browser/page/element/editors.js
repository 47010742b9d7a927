// Code editors and terminals. Each takes keys in one element, and draws only the lines in view,
// often in another.
import { DOM } from './dom.js';

/** @typedef {{ root: Element, input: Element }} Editor */

// CodeMirror 6, CodeMirror 5, Monaco, Ace and xterm.js, in that order.
const ROOTS = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor:not(.ace_autocomplete), .xterm';
const INPUTS = `.cm-content, .CodeMirror > div > textarea, .CodeMirror-code[contenteditable],
  .native-edit-context, textarea.inputarea, textarea.ace_text-input, .xterm textarea`;
const LINES = '.cm-line, .CodeMirror-line, .view-line, .ace_line';
/** The lines and the gutters. An editor's search box and its suggestions lie outside them. */
const DRAWINGS = `.cm-gutters, .CodeMirror-code, .CodeMirror-gutters, .CodeMirror-measure,
  .view-lines, .overflow-guard > .margin, .sticky-widget, .minimap, .ime-text-area, .ace_content, .ace_gutter,
  .xterm-rows, .xterm-accessibility, .xterm-viewport, .xterm canvas, .xterm-helpers > :not(textarea)`;

/**
 * @param {Element} element
 * @returns {Editor | null} The editor that it lies in, or is the root of.
 */
export function editorAround(element) {
  const root = DOM.closest(element, ROOTS);
  const input = root && [...DOM.all(root, INPUTS)].find((each) => DOM.closest(each, ROOTS) === root);
  return root && input ? { root, input } : null;
}

/**
 * @param {Element} element
 * @returns {Editor | null} The editor whose keys it takes.
 */
export function editorOf(element) {
  const root = DOM.matches(element, INPUTS) && DOM.closest(element, ROOTS);
  return root ? { root, input: element } : null;
}

/** @param {Editor} editor */
export function isTerminal({ root }) {
  return DOM.matches(root, '.xterm');
}

/**
 * @param {Element | ShadowRoot} scope
 * @returns {Editor[]} Those under it, but not in a shadow root.
 */
export function editorsIn(scope) {
  return [...DOM.all(scope, ROOTS)].flatMap((root) => editorAround(root) ?? []);
}

/**
 * @param {Editor} editor
 * @returns {Element[]} The parts that only draw its document.
 */
export function drawingsOf({ root, input }) {
  return [...DOM.all(root, DRAWINGS)].filter((each) => each !== input);
}

/** @param {Element} element */
export function liesInLine(element) {
  return DOM.closest(element, LINES) !== null;
}

/**
 * @param {Editor} editor
 * @returns {string[]} The lines that it has drawn.
 */
export function drawnLines({ root }) {
  // Monaco reuses its lines, so their order in the document is not that on the screen.
  const lines = [...DOM.all(root, LINES)].map((line) => ({ top: DOM.box(line).top, text: DOM.text(line) }));
  return lines.sort((a, b) => a.top - b.top).map(({ text }) => text.replaceAll('\u00a0', ' '));
}
