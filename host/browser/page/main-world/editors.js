// Reaches the text of a code editor or a terminal through its library, since the DOM holds at most
// the lines in view. Each library leaves its object on an element, but for Monaco and xterm.js: see
// `editor-objects.js`.
import { wrap } from '../wrap.js';
import { catchEditorObjects, monacoEditors, terminalServices } from './editor-objects.js';

/**
 * @typedef {object} Model
 * @property {() => string} text
 * @property {() => number} topLine The first line in view, from 1.
 * @property {() => boolean} isReadOnly
 * @property {() => void} [selectAll]
 * @property {() => void} [moveToEnd]
 * @property {(text: string) => void} [replaceAll] As one step that can be undone.
 */

/** @type {((root: any) => Model | undefined)[]} */
const LIBRARIES = [codeMirror6, codeMirror5, ace, monaco, xterm];

/**
 * @param {import('./index.js').SendHint} hint
 * @param {string} channel
 */
export function hookEditors(hint, channel) {
  const { parse, stringify } = JSON;
  catchEditorObjects();
  /** @param {Event} event */
  function answer(event) {
    event.stopImmediatePropagation();
    const [root] = event.composedPath();
    try {
      const model = LIBRARIES.map((library) => library(root)).find(Boolean);
      if (!model) return;
      /** @type {{ command?: 'selectAll' | 'moveToEnd' | 'replaceAll', text: string }} */
      const { command, text } = parse(Reflect.get(event, 'detail'));
      if (command) model[command]?.(text);
      hint('editor-model', stringify({ text: model.text(), topLine: model.topLine(), isReadOnly: model.isReadOnly() }));
    } catch {
      // A version that works in another way counts as unknown, and is no error of the page's.
    }
  }
  addEventListener(`${channel}-editor`, answer);
  // From the window, an event in a closed root seems to come from its host.
  wrap(Element.prototype, 'attachShadow', (original, self, args) => {
    const root = Reflect.apply(original, self, args);
    if (root.mode === 'closed') root.addEventListener(`${channel}-editor`, answer);
    return root;
  });
}

/** @type {(root: any) => Model | undefined} */
function codeMirror6(root) {
  const content = root.matches('.cm-editor') && root.querySelector('.cm-content');
  const view = content.cmTile?.view ?? content.cmView?.view;
  return view && {
    text: () => view.state.doc.toString(),
    topLine() {
      const hidden = Math.max(0, view.scrollDOM.getBoundingClientRect().top) - view.documentTop;
      return view.state.doc.lineAt(view.lineBlockAtHeight(Math.max(0, hidden)).from).number;
    },
    isReadOnly: () => view.state.readOnly || !content.isContentEditable,
    selectAll: () => view.dispatch({ selection: { anchor: 0, head: view.state.doc.length }, userEvent: 'select' }),
    moveToEnd: () => view.dispatch({ selection: { anchor: view.state.doc.length }, userEvent: 'select' }),
    replaceAll: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, userEvent: 'input' }),
  };
}

/** @type {(root: any) => Model | undefined} */
function codeMirror5({ CodeMirror: editor }) {
  return editor && {
    text: () => editor.getValue('\n'),
    topLine: () => editor.lineAtHeight(editor.getScrollInfo().top, 'local') - editor.firstLine() + 1,
    isReadOnly: () => Boolean(editor.getOption('readOnly')),
    selectAll: () => editor.execCommand('selectAll'),
    moveToEnd: () => editor.execCommand('goDocEnd'),
    replaceAll: (text) => editor.replaceRange(text, { line: editor.firstLine(), ch: 0 }, { line: editor.lastLine() }, '+input'),
  };
}

/** @type {(root: any) => Model | undefined} */
function ace(root) {
  const editor = root.env?.editor;
  return editor && {
    text: () => editor.getValue(),
    topLine: () => editor.session.screenToDocumentRow(editor.getFirstVisibleRow(), 0) + 1,
    isReadOnly: () => editor.getReadOnly(),
    selectAll: () => editor.selectAll(),
    moveToEnd: () => editor.navigateFileEnd(),
    replaceAll: (text) => editor.setValue(text, 1),
  };
}

/** @type {(root: any) => Model | undefined} */
function monaco(root) {
  /** @type {any[]} */
  const listed = Reflect.get(globalThis, 'monaco')?.editor?.getEditors?.() ?? [];
  const editor = [monacoEditors.get(root.parentNode), ...listed].find((each) => each?.getDomNode() === root);
  const all = () => editor.getModel().getFullModelRange();
  return editor && {
    text: () => editor.getValue(),
    topLine: () => editor.getVisibleRanges()[0]?.startLineNumber ?? 1,
    isReadOnly: () => Boolean(editor.getRawOptions().readOnly),
    selectAll: () => editor.setSelection(all()),
    moveToEnd: () => editor.setPosition(all().getEndPosition()),
    replaceAll: (text) => editor.executeEdits('keyboard', [{ range: all(), text, forceMoveMarkers: true }]),
  };
}

/** @type {(root: any) => Model | undefined} */
function xterm(root) {
  const terminal = terminalServices.get(root);
  const buffer = terminal?._bufferService.buffer;
  /** @param {number} count How many rows to read. Those of one wrapped line are joined. */
  const linesIn = (count) => {
    let text = '';
    for (let row = 0; row < count; row++) {
      const goesOn = row + 1 < buffer.lines.length && buffer.lines.get(row + 1).isWrapped;
      text += buffer.lines.get(row).translateToString(true) + (goesOn ? '' : '\n');
    }
    return text.split('\n');
  };
  return terminal && {
    text: () => linesIn(buffer.lines.length).map((line) => line.trimEnd()).join('\n').trimEnd(),
    topLine: () => linesIn(buffer.ydisp).length,
    isReadOnly: () => Boolean(terminal._optionsService?.rawOptions?.disableStdin),
  };
}
