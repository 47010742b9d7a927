// The tree while it is being built: runs of text, tidying, and the rows that come out.
import { ariaLabels } from '#engine/element/labels.js';
import { idOf } from '#engine/element/registry.js';
import { CONTENT_NAMED_ROLES, TABLE_PART_ROLES } from '#engine/element/role.js';
import { comparableText, isBlankText } from '#engine/element/strings.js';
import { GAP, TRAIT } from './traits.js';

/** @typedef {import('#engine/element/state.js').Facts} Facts */
/** @typedef {[number, number, string, string, number, string | null, Facts | null, string?]} TreeRow */

/** These say something even when they are empty and have no name. */
const SELF_EVIDENT_ROLES = new Set(
  'cell gridcell columnheader rowheader separator iframe canvas video audio progressbar meter dialog alertdialog'.split(' '),
);

/** A lone paragraph in one of these adds a line and no meaning. */
const PARAGRAPH_HOLDERS = new Set(['listitem', 'definition', 'blockquote', 'alert', 'status', 'note', 'generic']);

/** An element's row, or a run of text, whose element is then its parent's. */
export class Draft {
  /**
   * @param {Element} element
   * @param {string} role
   * @param {string} name
   * @param {boolean} inView
   */
  constructor(element, role, name, inView) {
    this.element = element;
    this.role = role;
    this.name = name;
    this.inView = inView;
    this.control = false;
    /** @type {string | null} */
    this.value = null;
    /** @type {Facts | null} */
    this.facts = null;
    /** @type {string | null} Its `unseen` attribute. */
    this.unseen = null;
    /** @type {Draft[]} */
    this.children = [];
    /** Whether its children take its place. */
    this.dissolved = false;
    /** How many controls lie under it. */
    this.controls = 0;
    /** Whether it shows text outside those controls. */
    this.hasText = false;
    /** Bits of `TRAIT`. */
    this.traits = 0;
    /** @type {string | null} A text as the DOM has it, where that differs from what is shown. */
    this.source = null;
    /** The inline text since the last child. */
    this.run = '';
    this.runTraits = TRAIT.findable;
    /** @type {string | null} */
    this.runSource = null;
    /** @type {Node | null} The document or the shadow root of its words. */
    this.runRoot = null;
    this.runInView = false;
    this.runUnseen = false;
    /** Whether the run holds whitespace that the page shows as written. */
    this.runVerbatim = false;
    /** In a detailed tree: whether the run continues the line of the last child. */
    this.runContinues = false;
  }

  /**
   * @param {string} name
   * @param {string} [value]
   */
  note(name, value = '') {
    (this.facts ??= []).push([name, value]);
  }

  /**
   * @param {string} text With its whitespace collapsed, unless it is `verbatim`.
   * @param {boolean} inView
   * @param {boolean} verbatim
   */
  write(text, inView, verbatim) {
    if (verbatim) this.runVerbatim = true;
    if (inView) this.runInView = true;
    this.run += text;
    if (this.runSource !== null) this.runSource += text;
  }

  /** Notes that the DOM has text here which the run leaves out. */
  skip() {
    this.runSource = (this.runSource ?? this.run) + GAP;
  }

  /**
   * Says whether a person can see the words that are written next. Unseen ones get a run of their own.
   * @param {boolean} unseen
   * @param {boolean} detailed
   */
  setUnseen(unseen, detailed) {
    if (unseen !== this.runUnseen && !isBlankText(this.run)) {
      this.endRun(detailed);
      this.runContinues = detailed;
    }
    this.runUnseen = unseen;
  }

  /**
   * Ends the run of text.
   * @param {boolean} [lineGoesOn] In a detailed tree: inline markup follows, so a last space counts.
   */
  endRun(lineGoesOn = false) {
    const { run, runContinues, runVerbatim, runTraits, runSource } = this;
    this.runContinues = false;
    this.runTraits = TRAIT.findable;
    this.runSource = this.runRoot = null;
    if (run === '') return;
    const blank = isBlankText(run);
    if (!blank || (runContinues && lineGoesOn)) {
      let text = runVerbatim ? run : run.replace(/ {2,}/g, ' ');
      if (!runContinues) text = runVerbatim && text.trim().includes('\n') ? text.replace(/^\s*\n/, '') : text.trimStart();
      if (!lineGoesOn) text = text.trimEnd();
      const child = new Draft(this.element, 'text', text.toWellFormed(), this.runInView);
      child.traits = runTraits;
      if (runSource !== null && runSource.trim() !== text) child.source = runSource.toWellFormed();
      if (this.runUnseen && !blank) child.unseen = '';
      this.children.push(child.unseen !== null && (runContinues || lineGoesOn) ? inSpan(child) : child);
      if (!blank) this.hasText = true;
    }
    this.run = '';
    this.runInView = this.runVerbatim = false;
  }

  /** @param {Draft} child Complete with its own children. */
  adopt(child) {
    if (child.dissolved) for (const inner of child.children) this.children.push(inner);
    else this.children.push(child);
    this.controls += child.controls + (child.control ? 1 : 0);
    if (!child.control && (child.hasText || child.name !== '')) this.hasText = true;
    if (child.inView) this.inView = true;
  }

  /** Whether it would be a row that says nothing. */
  isEmpty() {
    return (
      this.children.length === 0 && !this.control && this.name === '' && !this.value && !SELF_EVIDENT_ROLES.has(this.role) &&
      !this.facts?.some(([name]) => name === 'partial')
    );
  }

  /**
   * Leaves out the children that only repeat something.
   * @param {boolean} detailed
   */
  tidy(detailed) {
    const { children, name } = this;
    if (children.length === 0) return;
    if (detailed) {
      const [only] = children;
      if (children.length === 1 && only.role === 'text' && CONTENT_NAMED_ROLES.has(this.role) && only.name === name) children.pop();
      return;
    }
    if (name !== '' || (this.controls > 0 && children.length > 1)) {
      this.children = children.filter(
        (child, at) =>
          !(child.role === 'text' && saysTheSame(child.name, name)) &&
          !captionsField(child, children[at - 1]) &&
          !captionsField(child, children[at + 1]),
      );
    }
    if (this.children.length !== 1) return;
    const [only] = this.children;
    if (this.role === 'generic' && !this.control && only.name === name) this.name = '';
    if (this.role === 'paragraph' && only.role !== 'text' && this.isBare()) this.dissolved = true;
    if (only.role === 'paragraph' && only.isBare() && (PARAGRAPH_HOLDERS.has(this.role) || TABLE_PART_ROLES.has(this.role))) {
      only.dissolved = true;
    }
  }

  /** Whether its role is all that it has to say. */
  isBare() {
    return !this.control && this.name === '' && this.facts === null;
  }
}

/**
 * In a detailed tree two texts in a row are two lines, and a span continues the line.
 * @param {Draft} text
 */
function inSpan(text) {
  const span = new Draft(text.element, 'generic', '', text.inView);
  span.note('tag', 'span');
  span.children.push(text);
  return span;
}

/**
 * @param {string} text
 * @param {string} name
 */
function saysTheSame(text, name) {
  return name !== '' && text.length < name.length * 2 && comparableText(text) === comparableText(name);
}

/**
 * @param {Draft} caption Text, or a label that passes its own clicks on by script.
 * @param {Draft | undefined} neighbour
 */
function captionsField(caption, neighbour) {
  if (!neighbour?.control || neighbour.role === 'link' || neighbour.role === 'button') return false;
  if (caption.role === 'text') return saysTheSame(caption.name, neighbour.name);
  const [only, ...rest] = caption.children;
  if (caption.role !== 'generic' || only?.role !== 'text' || rest.length > 0) return false;
  return saysTheSame(only.name, neighbour.name) && ariaLabels(neighbour.element).includes(caption.element);
}

/**
 * @param {Draft[]} roots
 * @returns {TreeRow[]} In document order.
 */
export function rowsOfDrafts(roots) {
  /** @type {TreeRow[]} */
  const rows = [];
  const levels = [{ drafts: roots, at: 0, depth: 0 }];
  while (levels.length > 0) {
    const level = levels[levels.length - 1];
    if (level.at === level.drafts.length) {
      levels.pop();
      continue;
    }
    const draft = level.drafts[level.at++];
    if (!draft.dissolved) {
      const id = draft.role === 'text' ? 0 : idOf(draft.element);
      const flags = (draft.control ? 1 : 0) | (draft.inView ? 2 : 0) | draft.traits;
      if (draft.unseen !== null) draft.note('unseen', draft.unseen);
      /** @type {TreeRow} */
      const row = [level.depth, id, draft.role, draft.name, flags, draft.value, draft.facts];
      if (draft.source !== null) row.push(draft.source);
      rows.push(row);
    }
    if (draft.children.length > 0) {
      levels.push({ drafts: draft.children, at: 0, depth: level.depth + (draft.dissolved ? 0 : 1) });
    }
  }
  return rows;
}
