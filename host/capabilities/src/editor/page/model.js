// The whole text of an editor or a terminal, as the page's own world tells it. That is the page's
// word, like any text of its own, and the gate never goes by it.
import { askAbout } from '#engine/document/hints.js';

/** @typedef {import('#engine/element/editors.js').Editor} Editor */
/** @typedef {{ text: string, topLine: number, isReadOnly: boolean }} EditorModel */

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
