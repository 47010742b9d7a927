// A code editor in a tree: one textbox that holds its document, in place of the lines that it draws.
import { DOM } from '#engine/element/dom.js';
import { drawingsOf, drawnLines, editorAround, editorsIn, liesInLine } from '#engine/element/editors.js';
import { nameOf } from '#engine/element/name.js';
import { flatContains } from '#engine/element/registry.js';
import { secretsIn, shownText } from '#engine/element/secrets.js';
import { factsOf } from '#engine/element/state.js';
import { isBoxUnseen } from '#engine/element/unseen.js';
import { isLaidOut } from '#engine/element/visibility.js';
import { modelOf, needsSearch } from './model.js';

/** @typedef {import('#engine/element/editors.js').Editor} Editor */
/** @typedef {import('#engine/element/state.js').Facts} Facts */
/** @typedef {{ element: Element, name: string, value: string, facts: Facts, inView: boolean, unseen: string | null }} EditorRow */

/** How much of a document the tree of a whole page holds, and how much any other does. */
const EXCERPT = { lines: 40, chars: 2000 };
const WHOLE = { lines: Infinity, chars: 2_000_000 };

export class EditorRows {
  /** @type {Map<Element, Editor | null>} What the walk must not enter: null for a mere drawing. */
  parts = new Map();
  /** Whether an editor could be read after a search by the host. */
  needsSearch = false;

  /**
   * @param {Element} root Where the walk starts.
   * @param {boolean} isWhole Whether to give whole documents.
   */
  constructor(root, isWhole) {
    this.limit = isWhole ? WHOLE : EXCERPT;
    this.addFrom(root);
    const around = editorAround(root);
    if (!around || around.root === root || liesInLine(root)) return;
    this.add(around);
    if (drawingsOf(around).some((drawing) => flatContains(drawing, root) || flatContains(root, drawing))) this.parts.set(root, around);
  }

  /** @param {Element | ShadowRoot} scope */
  addFrom(scope) {
    const own = scope instanceof Element && editorAround(scope);
    if (own && own.root === scope) this.add(own);
    for (const editor of editorsIn(scope)) this.add(editor);
  }

  /** @param {Editor} editor */
  add(editor) {
    for (const drawing of drawingsOf(editor)) this.parts.set(drawing, null);
    this.parts.set(editor.input, editor);
  }

  /**
   * @param {Element} element One of `parts`.
   * @returns {EditorRow | null}
   */
  rowFor(element) {
    const editor = this.parts.get(element);
    if (!editor || !isLaidOut(editor.root)) return null;
    if (needsSearch(editor)) this.needsSearch = true;
    const { root, input } = editor;
    const model = modelOf(editor);
    const facts = factsOf(input, 'textbox', false).filter(([name]) => !model || name !== 'readonly');
    if (model?.isReadOnly) facts.push(['readonly', '']);
    const value = model ? this.excerpt(input, model, facts) : shownText(input, drawnLines(editor).join('\n'));
    if (!model) facts.push(['partial', 'only the lines that are drawn; scroll for more']);
    const box = DOM.box(root);
    const inView = box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
    return { element: input, name: nameOf(input), value: value.toWellFormed(), facts, inView, unseen: isBoxUnseen(root) ? '' : null };
  }

  /**
   * Whole lines only, since the host cannot mask a secret that is cut in two.
   * @param {Element} input
   * @param {import('./model.js').EditorModel} model
   * @param {Facts} facts Gets the number of lines, and which are left out.
   */
  excerpt(input, { text, topLine }, facts) {
    const { limit } = this;
    const lines = text.split('\n');
    if (text !== '') facts.push(['lines', String(lines.length)]);
    if (lines.length <= limit.lines && text.length <= limit.chars) return shownText(input, text);
    const start = Math.max(0, Math.min(topLine, lines.length) - 1);
    let [end, room] = [start, secretsIn(input).length > 0 ? 0 : limit.chars];
    while (end < lines.length && end - start < limit.lines && (room -= lines[end].length + 1) >= 0) end++;
    const shown = end > start ? `lines ${start + 1}-${end} of ${lines.length}` : `0 of ${lines.length} lines`;
    facts.push(['partial', `${shown}; ${limit === WHOLE ? 'scroll for more' : 'a snapshot of its ref has all'}`]);
    return lines.slice(start, end).join('\n');
  }
}
