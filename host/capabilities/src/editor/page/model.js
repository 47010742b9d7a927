// The whole text of an editor or a terminal, as the page's own world tells it. That is the page's
// word, like any text of its own, and the gate never goes by it.
import { askAbout } from '#engine/document/hints.js';
import { DOM } from '#engine/element/dom.js';

/** @typedef {import('#engine/element/editors.js').Editor} Editor */
/** @typedef {{ text: string, topLine: number, isReadOnly: boolean }} EditorModel */

/** @type {WeakSet<Element>} The roots of the editors that the host has searched for. */
const searched = new WeakSet();

/**
 * @param {Editor} editor
 * @param {'selectAll' | 'moveToEnd' | 'replaceAll'} [command] What to do first.
 * @param {string} [text] For `replaceAll`.
 * @returns {EditorModel | null} Null if its library does not answer.
 */
export function modelOf({ root }, command, text) {
  try {
    const model = JSON.parse(askAbout(root, 'editor', JSON.stringify({ command, text }), 'editor-model') ?? 'null');
    if (typeof model?.text !== 'string') return null;
    return { text: withPlainLineEnds(model.text).toWellFormed(), topLine: Math.trunc(model.topLine) || 1, isReadOnly: model.isReadOnly === true };
  } catch {
    return null;
  }
}

/** @param {string} text */
export function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, '\n');
}

/**
 * Whether the host must search the page's objects before the editor can answer. That is slow, so
 * it is true only once for each editor.
 * @param {Editor} editor
 */
export function needsSearch(editor) {
  if (!DOM.matches(editor.root, '.monaco-editor, .xterm') || searched.has(editor.root) || modelOf(editor)) return false;
  searched.add(editor.root);
  return true;
}
