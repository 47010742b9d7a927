// Replaces an editor's document as a person would: select all, then paste. Typed text would be
// indented and have its brackets closed.
import { beginAction } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { editorOf } from '#engine/element/editors.js';
import { PageError, required } from '#engine/element/errors.js';
import { editContextOf, isCodeArea, isInputProxy } from '#engine/element/fields.js';
import { elementOf, innermostFocus } from '#engine/element/registry.js';
import { noteReplaced, noteSecrets } from '#engine/element/secrets.js';
import { drawnText, forgetDocument, keepDocument } from '../../editor/page/copied.js';
import { modelOf, withPlainLineEnds } from '../../editor/page/model.js';
import { askForCopy } from './clipboard.js';
import { takeFocus } from './keyboard.js';
import { sendPaste } from './paste.js';
import { isInTerminal } from './text-target.js';

/** @type {WeakMap<Element, { text: string | null, earlier: string | null }>} Of editors whose library is unknown. */
const copiedDocuments = new WeakMap();
/** @type {WeakRef<Event> | null} */
let lastSelectAll = null;

export function watchEditors() {
  for (const type of ['keydown', 'pointerdown', 'beforeinput', 'drop']) addEventListener(type, forgetDocument, true);
  addEventListener('keydown', (event) => {
    if (event.code === 'KeyA') lastSelectAll = new WeakRef(event);
  }, true);
}

const pageSelectedAll = () => lastSelectAll?.deref()?.defaultPrevented === true;

/**
 * @param {number} id
 * @returns {boolean} Whether all is selected. If not, the host presses the key for that.
 */
export function beginEditorFill(id) {
  const input = required(id);
  const editor = editorOf(input);
  beginAction();
  takeFocus(input);
  // In a Vim or an Emacs keymap the key would do something else.
  return editor !== null && modelOf(editor, 'selectAll') !== null;
}

/**
 * @param {number} id
 * @param {string} text
 * @param {string[]} secrets The names of those in the text.
 * @param {boolean} isKnown Whether its library answers.
 * @returns {boolean} Whether the page took the paste. If not, the host enters the text.
 */
export function pasteDocument(id, text, secrets, isKnown) {
  const input = required(id);
  if (innermostFocus() !== input) throw new PageError('notReady', 'the page keeps moving the focus away from it');
  if (!isKnown) copiedDocuments.set(input, { text: null, earlier: copiedSelection(input, null) });
  const context = editContextOf(input);
  // The browser's own select-all leaves an EditContext alone.
  if (!isKnown && !pageSelectedAll()) context?.updateSelection(0, context.text.length);
  if (secrets.length > 0) noteReplaced(input, true);
  noteSecrets(input, secrets, text);
  return text !== '' && sendPaste(input, { text });
}

/**
 * Some editors indent or format what is pasted, or make a link of it.
 * @param {number} id
 * @param {string} text
 * @returns {boolean} Whether the document had to be set through its library.
 */
export function correctDocument(id, text) {
  const editor = editorOf(required(id));
  const model = editor && modelOf(editor);
  if (!editor || !model || model.isReadOnly || model.text === withPlainLineEnds(text)) return false;
  beginAction();
  modelOf(editor, 'replaceAll', text);
  return true;
}

/**
 * Reads the document of an editor in which the host has just selected all.
 * @param {number} id
 * @param {string} sent What it was filled with.
 */
export function copyDocument(id, sent) {
  const input = required(id);
  copiedDocuments.set(input, { text: copiedSelection(input, withPlainLineEnds(sent)), earlier: copiedDocuments.get(input)?.earlier ?? null });
}

/**
 * After the caller has selected all: lets a snapshot show the document of an editor whose library is unknown.
 * @param {number} id
 */
export function keepSelectedDocument(id) {
  const input = elementOf(id);
  if (!input || input !== innermostFocus() || !(isInputProxy(input) || isCodeArea(input))) return;
  const editor = editorOf(input);
  const text = isInTerminal(input) || (editor && modelOf(editor)) ? null : copiedSelection(input, null);
  if (text !== null) keepDocument(input, text);
}

/** @param {Element} input */
export function takeCopiedDocument(input) {
  const copied = copiedDocuments.get(input) ?? { text: null, earlier: null };
  copiedDocuments.delete(input);
  return copied;
}

/**
 * @param {Element} input
 * @param {string | null} sent
 * @returns {string | null} Null if that may be only the part that the input mirrors.
 */
function copiedSelection(input, sent) {
  const text = askForCopy(input) ?? (isCodeArea(input) ? drawnDocument(input, sent) : mirroredDocument(input));
  return text && withPlainLineEnds(text).toWellFormed();
}

/**
 * @param {HTMLElement} area
 * @param {string | null} sent
 * @returns {string | null} Null if its editor keeps a selection of its own, and so may draw only a part.
 */
function drawnDocument(area, sent) {
  const drawn = textOfLines(area);
  // An editor ends its last line with a break of its own.
  if (sent !== null && [sent, `${sent}\n`].includes(drawn)) return sent;
  return pageSelectedAll() ? null : drawn.replace(/\n$/, '');
}

/**
 * Unlike `innerText`, this counts a block that holds only a break as one line.
 * @param {HTMLElement} area
 */
function textOfLines(area) {
  let text = '';
  /** @param {Node} node */
  const read = (node) => {
    if (node instanceof Text) text += node.data;
    if (!(node instanceof HTMLElement)) return;
    const { display } = getComputedStyle(node);
    if (display === 'none' || !DOM.editable(node)) return;
    const endLine = () => {
      if (!display.startsWith('inline') && text !== '' && !text.endsWith('\n')) text += '\n';
    };
    endLine();
    if (node instanceof HTMLBRElement) text += '\n';
    node.childNodes.forEach(read);
    endLine();
  };
  area.childNodes.forEach(read);
  return text;
}

/**
 * @param {Element} input
 * @returns {string | null} What the input holds, if there is a sign that this is all of the document.
 */
function mirroredDocument(input) {
  const isTextarea = input instanceof HTMLTextAreaElement;
  const mirror = isTextarea ? input.value : editContextOf(input)?.text;
  if (mirror === undefined) return null;
  // Such an editor puts its selection into the textarea, for the browser to copy.
  if (isTextarea && pageSelectedAll() && input.selectionEnd - input.selectionStart === mirror.length && mirror.trim().includes('\n')) return mirror;
  const bare = (/** @type {string} */ text) => text.replace(/[\s\u200b]/g, '');
  return mirror !== '' && bare(drawnText(input)) === bare(mirror) ? mirror : null;
}
