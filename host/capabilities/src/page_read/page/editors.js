// A code editor or a terminal in a tree: one textbox that holds its text, in place of what it draws.
import { DOM } from '#engine/element/dom.js';
import { drawingsOf, drawnLines, editorAround, editorOf, editorsIn, isTerminal, liesInLine } from '#engine/element/editors.js';
import { editContextOf, isCodeArea, isInputProxy } from '#engine/element/fields.js';
import { nameOf } from '#engine/element/name.js';
import { flatContains } from '#engine/element/registry.js';
import { secretsIn, shownText } from '#engine/element/secrets.js';
import { factsOf } from '#engine/element/state.js';
import { isBoxUnseen } from '#engine/element/unseen.js';
import { isLaidOut } from '#engine/element/visibility.js';
import { drawnText, keptDocument, surfacesOf } from '../../editor/page/copied.js';
import { modelOf } from '../../editor/page/model.js';
import { Draft } from './draft.js';

/** @typedef {import('#engine/element/editors.js').Editor} Editor */

/** How much of a text the tree of a whole page holds, and how much any other does. */
const EXCERPT = { lines: 40, chars: 2000 };
const WHOLE = { lines: Infinity, chars: 2_000_000 };

const EDIT_CONTEXT_TAGS = new Set(['div', 'canvas', 'section', 'article', 'main']);
const ONLY_DRAWN = 'only the lines that are drawn; to read all, press Control+A in it and take a snapshot of its ref';

export class EditorRows {
  /** @type {Map<Element, Editor | null>} What the walk must not enter: null for a mere drawing. */
  parts = new Map();

  /**
   * @param {Element} root Where the walk starts.
   * @param {boolean} isWhole Whether to give whole texts.
   */
  constructor(root, isWhole) {
    this.limit = isWhole ? WHOLE : EXCERPT;
    this.addFrom(root);
    const around = editorAround(root);
    if (!around || liesInLine(root) || !this.add(around)) return;
    const drawings = flatContains(root, around.input) ? [] : drawingsOf(around);
    if (drawings.some((drawing) => flatContains(drawing, root) || flatContains(root, drawing))) this.parts.set(root, around);
  }

  /** @param {Element | ShadowRoot} scope */
  addFrom(scope) {
    for (const editor of editorsIn(scope)) this.add(editor);
  }

  /**
   * @param {Editor} editor
   * @returns {boolean} False if the walk is to read what it draws.
   */
  add(editor) {
    if (isTerminal(editor) && !isPainted(editor.root) && !modelOf(editor)) return false;
    for (const drawing of drawingsOf(editor)) this.parts.set(drawing, null);
    this.parts.set(editor.input, editor);
    return true;
  }

  /**
   * Gives the holder an editor's row, if the element is the one that takes its keys.
   * @param {Element} element
   * @param {string} tag
   * @param {Draft} holder
   * @returns {boolean} Whether the walk is to pass over it.
   */
  takes(element, tag, holder) {
    const editor = this.parts.size > 0 ? this.parts.get(element) : undefined;
    if (editor === undefined && !isUnknownEditor(element, tag)) return false;
    if (editor === null || !isLaidOut(editor?.root ?? element)) return true;
    // Monaco's root has this role, which would make its document a word in a sentence.
    if (holder.role === 'code' && holder.element === editor?.root) holder.role = 'generic';
    holder.endRun();
    holder.adopt(editor ? this.libraryRow(editor) : this.unknownRow(element));
    return true;
  }

  /**
   * Marks the row of a field that takes keys for an editor whose library is unknown.
   * @param {Draft} draft
   */
  amend(draft) {
    const { element } = draft;
    if (draft.value === null || element instanceof HTMLInputElement || editorOf(element)) return;
    if (isCodeArea(element) ? hasUndrawnLines(element, draft.value) : isInputProxy(element) && liesOverText(element)) draft.note('partial', ONLY_DRAWN);
  }

  /** @param {Editor} editor */
  libraryRow(editor) {
    const [draft, model] = [textboxRow(editor), modelOf(editor)];
    if (model) {
      draft.facts = draft.facts?.filter(([name]) => name !== 'readonly') ?? null;
      if (model.isReadOnly) draft.note('readonly');
      if (isTerminal(editor)) this.putOutput(draft, model.text, model.topLine);
      else this.putDocument(draft, model.text, model.topLine);
    } else if (isTerminal(editor)) {
      draft.note('unreadable', 'its text is painted on a canvas; take a screenshot');
    } else {
      this.putKeptOrDrawn(draft, drawnLines(editor).join('\n'), false);
    }
    return markUnseen(draft, editor.root);
  }

  /** @param {Element} input */
  unknownRow(input) {
    const root = input instanceof HTMLTextAreaElement ? (surfacesOf(input).at(-1) ?? input) : input;
    const draft = textboxRow({ root, input });
    const held = editContextOf(input)?.text ?? '';
    const drawn = input instanceof HTMLElement ? DOM.innerText(input) : '';
    const isAll = drawn.replace(/\s/g, '') === held.replace(/\s/g, '');
    this.putKeptOrDrawn(draft, isAll || drawn.trim() === '' ? held : drawn, isAll);
    return markUnseen(draft, root);
  }

  /**
   * @param {Draft} draft
   * @param {string} drawn
   * @param {boolean} isAll Whether that is known to be all of the document.
   */
  putKeptOrDrawn(draft, drawn, isAll) {
    const text = keptDocument(draft.element) ?? (isAll ? drawn.toWellFormed() : null);
    if (text !== null) return this.putDocument(draft, text, 1);
    draft.value = shownText(draft.element, drawn.toWellFormed());
    draft.note('partial', ONLY_DRAWN);
  }

  /**
   * Whole lines only, since the host cannot mask a secret that is cut in two.
   * @param {Draft} draft
   * @param {string} text
   * @param {number} topLine The first line in view, from 1.
   */
  putDocument(draft, text, topLine) {
    const lines = text.split('\n');
    if (text !== '') draft.note('lines', String(lines.length));
    if (lines.length <= this.limit.lines && text.length <= this.limit.chars) {
      draft.value = shownText(draft.element, text);
      return;
    }
    const start = Math.max(0, Math.min(topLine, lines.length) - 1);
    const shown = secretsIn(draft.element).length > 0 ? [] : this.fitting(lines.slice(start));
    draft.value = shown.join('\n');
    this.noteShare(draft, start, shown.length, lines.length);
  }

  /**
   * The newest lines of a terminal, each as a text of its own, so that a change shows only the new ones.
   * @param {Draft} draft
   * @param {string} text
   * @param {number} topLine
   */
  putOutput(draft, text, topLine) {
    const [lines, isWhole] = [text.split('\n'), this.limit === WHOLE];
    const shown = this.fitting(lines.slice(isWhole ? 0 : topLine - 1).reverse()).reverse();
    if (shown.length < lines.length) this.noteShare(draft, lines.length - shown.length, shown.length, lines.length);
    if (!isWhole) {
      draft.children = shown.filter(Boolean).map((line) => new Draft(draft.element, 'text', line, draft.inView));
    } else if (text !== '') {
      draft.note('lines', String(lines.length));
      draft.value = shown.join('\n');
    }
  }

  /** @param {string[]} lines */
  fitting(lines) {
    let room = this.limit.chars;
    const over = lines.findIndex((line, at) => at >= this.limit.lines || (room -= line.length + 1) < 0);
    return over < 0 ? lines : lines.slice(0, over);
  }

  /**
   * @param {Draft} draft
   * @param {number} start
   * @param {number} count
   * @param {number} total
   */
  noteShare(draft, start, count, total) {
    const shown = count > 0 ? `lines ${start + 1}-${start + count} of ${total}` : `0 of ${total} lines`;
    draft.note('partial', this.limit === WHOLE ? shown : `${shown}; a snapshot of its ref has all`);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {string} The text of the terminal that it paints, if it is that terminal's last.
 */
export function paintedText(canvas) {
  const editor = editorAround(canvas);
  if (!editor || !isTerminal(editor) || !isPainted(editor.root)) return '';
  return [...DOM.all(editor.root, '.xterm-screen canvas')].at(-1) === canvas ? (modelOf(editor)?.text ?? '') : '';
}

/**
 * Whether its library is unknown, and the walk would not find its text.
 * @param {Element} element
 * @param {string} tag
 */
function isUnknownEditor(element, tag) {
  return keptDocument(element) !== null || ((EDIT_CONTEXT_TAGS.has(tag) || tag.includes('-')) && editContextOf(element) !== null);
}

/** @param {Element} terminal */
function isPainted(terminal) {
  return DOM.all(terminal, '.xterm-rows').length === 0 && DOM.all(terminal, 'canvas').length > 0;
}

/** @param {Editor} editor */
function textboxRow({ root, input }) {
  const box = DOM.box(root);
  const draft = new Draft(input, 'textbox', nameOf(input), box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth);
  draft.control = true;
  draft.facts = factsOf(input, 'textbox', false);
  return draft;
}

/**
 * Its input is hidden by design, so only the editor as a whole can be unseen.
 * @param {Draft} draft
 * @param {Element} root
 */
function markUnseen(draft, root) {
  if (isBoxUnseen(root)) for (const each of [draft, ...draft.children]) each.unseen = '';
  return draft;
}

/**
 * An editor keeps its textarea at the caret. A trap for robots lies off the page.
 * @param {Element} input
 */
function liesOverText(input) {
  const isDrawn = drawnText(input) !== '' || surfacesOf(input).some((surface) => DOM.all(surface, 'canvas').length > 0);
  return isDrawn && DOM.box(input).left > -900;
}

/**
 * @param {HTMLElement} area
 * @param {string} drawn
 */
function hasUndrawnLines(area, drawn) {
  const fontSize = Number.parseFloat(getComputedStyle(area).fontSize);
  // Generous, since lines may wrap and blank ones are not counted.
  const rows = drawn.split('\n').length + (drawn.length * fontSize) / Math.max(area.clientWidth, fontSize);
  return area.scrollHeight > innerHeight + rows * fontSize * 2.5;
}
