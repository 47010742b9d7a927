// One frame's document as rows. The walk keeps its own stack, so depth cannot overflow it.
import { isLeftOut } from '#engine/element/aria-hidden.js';
import { DOM, ELEMENT_NODE, TEXT_NODE } from '#engine/element/dom.js';
import { Draft, rowsOfDrafts } from './draft.js';
import { EditorRows } from './editors.js';
import { generatedText } from '#engine/element/generated.js';
import { Likeness } from './likeness.js';
import { memoized, withMemo } from '#engine/element/memo.js';
import { TEXTLESS_TAGS, shownChildren } from '#engine/element/name.js';
import { placedChildren } from './order.js';
import { collectOwners } from './owns.js';
import { PartialLists } from './partial.js';
import { elementOf, flatChildren, idOf } from '#engine/element/registry.js';
import { roleOf } from '#engine/element/role.js';
import { closeRow, openRow } from './row.js';
import { ShownLists } from './shown-lists.js';
import { setEmbedding } from '#engine/element/sight.js';
import { isBlankText } from '#engine/element/strings.js';
import { STYLED, newStyleReach } from '#engine/element/styles.js';
import { boxMayBeUnseen, textMayBeUnseen } from './suspects.js';
import { TRAIT, elementTraits, isInClosedRoot } from './traits.js';
import { embeddingOf, isTextUnseen } from '#engine/element/unseen.js';
import { isLaidOut, standInLabel, topModalDialog } from '#engine/element/visibility.js';
import { FLOW, Visit } from './visit.js';

/** @typedef {import('#engine/element/sight.js').Embedding} Embedding */
/** @typedef {{ tooLarge?: string, rows: import('./draft.js').TreeRow[], embeddings?: Record<number, Embedding>, isPartial?: boolean }} TreeReading */

const MAX_ROW_DEPTH = 1500;

/** What is inside these is a fallback, or is told by their value. */
const CHILDLESS_TAGS = new Set('input textarea iframe frame img video audio progress meter hr'.split(' '));

/**
 * @param {{ scope: number | null, detailed: boolean, maxNodes: number, embedding: Embedding | null }} request
 * @returns {TreeReading} No rows if the scope has left the page.
 */
export function readTree({ scope, detailed, maxNodes, embedding }) {
  if (embedding) setEmbedding(embedding);
  return withMemo(() => {
    const root = scope === null ? (topModalDialog(document) ?? DOM.top(document)) : elementOf(scope);
    if (!root) return { rows: [] };
    const count = Element.prototype.getElementsByTagName.call(root, '*').length;
    const walk = new TreeWalk(root, scope !== null, detailed, count);
    if (count > maxNodes || !walk.run(maxNodes)) {
      return { tooLarge: `it has more than ${maxNodes.toLocaleString('en')} elements`, rows: [] };
    }
    walk.lists.record(root);
    const rows = rowsOfDrafts(walk.top.children);
    if (rows.some(([depth]) => depth > MAX_ROW_DEPTH)) {
      return { tooLarge: `its elements are nested more than ${MAX_ROW_DEPTH.toLocaleString('en')} deep`, rows: [] };
    }
    return { rows, embeddings: walk.embeddings, isPartial: walk.skippedInert || root !== DOM.top(document) };
  });
}

class TreeWalk {
  /**
   * @param {Element} root
   * @param {boolean} scoped Whether the root gets a row whatever it is.
   * @param {boolean} detailed
   * @param {number} count Of the elements under the root.
   */
  constructor(root, scoped, detailed, count) {
    this.root = root;
    this.scope = scoped ? root : null;
    this.detailed = detailed;
    this.top = new Draft(root, 'generic', '', true);
    /** @type {Map<Element, Element>} */
    this.owners = new Map();
    /** @type {Record<number, Embedding>} By the id of the element that holds each frame. */
    this.embeddings = {};
    this.editors = new EditorRows(root, scoped || detailed);
    this.lists = new ShownLists();
    this.partial = new PartialLists(this.top);
    this.reach = memoized(newStyleReach, null);
    this.likeness = new Likeness(this.reach, count);
    this.skippedInert = false;
    /** @type {Visit | null} The open block or row, while it has held only inline content. */
    this.leaf = null;
  }

  /**
   * @param {number} limit
   * @returns {boolean} False if there were more elements than that.
   */
  run(limit) {
    const { root, top } = this;
    if (this.scope && !isLaidOut(root) && !standInLabel(root)) {
      const hidden = new Draft(root, roleOf(root), '', false);
      hidden.note('hidden');
      top.adopt(hidden);
      return true;
    }
    collectOwners(DOM.root(root), root, this.owners);
    let count = 0;
    let visit = this.enter(root, null);
    while (visit) {
      const child = visit.nextChild();
      if (!child) {
        this.leave(visit);
        visit = visit.parent;
        continue;
      }
      const type = DOM.type(child);
      if (type === TEXT_NODE) {
        if (visit.visible) this.readText(visit, /** @type {Text} */ (child));
        else if (!isBlankText(DOM.text(child))) visit.holder.skip();
      } else if (type === ELEMENT_NODE) {
        if (++count > limit) return false;
        const entered = this.enter(/** @type {Element} */ (child), visit);
        if (entered) visit = entered;
        else if (DOM.first(child)) visit.holder.skip();
      }
    }
    top.endRun();
    return true;
  }

  /**
   * @param {Element} element
   * @param {Visit | null} parent
   * @returns {Visit | null} Null if nothing of it is shown.
   */
  enter(element, parent) {
    const owner = this.owners.size > 0 ? this.owners.get(element) : undefined;
    if (owner && owner !== parent?.element) return null;
    const tag = DOM.tag(element);
    if (TEXTLESS_TAGS.has(tag)) return null;
    if (tag === 'pre' && !this.detailed && !this.scope && isDevServerStack(element)) return null;
    const holder = parent?.holder ?? this.top;
    if (this.editors.takes(element, tag, holder)) return null;
    const visit = new Visit(element, tag, holder, parent);
    visit.resolveStyle(this.reach, owner ? null : parent);
    if (!parent) visit.markup = this.detailed;
    if (owner) {
      visit.muted = visit.claimed = false;
      visit.measured = true;
    }
    if (tag === 'area') visit.visible = isLaidOut(element);
    if (!visit.visible && tag === 'input') visit.visible = standInLabel(element) !== null;
    if (!visit.visible && visit.display === 'none') return null;
    this.partial.readStyle(visit);
    if (visit.marked && parent && (isLeftOut(element) || DOM.has(element, 'inert'))) {
      this.skippedInert ||= DOM.has(element, 'inert');
      return null;
    }
    if (tag === 'br') {
      this.leaf = null;
      if (visit.preformatted) holder.write('\n', false, true);
      else holder.endRun();
      return null;
    }

    visit.resolveSight(this.likeness, owner ? null : parent);
    const open = visit.place();
    const draft = visit.visible ? openRow(visit, this.detailed, element === this.scope) : null;
    if (draft) {
      holder.endRun(this.detailed && visit.flow !== FLOW.block);
      // A space just inside inline markup still parts it from its neighbours.
      draft.runContinues = this.detailed && visit.flow === FLOW.inline;
      visit.holder = visit.draft = draft;
      if (draft.control) this.editors.amend(draft);
    } else {
      separateText(visit);
    }
    if (draft || visit.flow === FLOW.block) this.leaf = visit;
    this.partial.enter(visit);
    // An image in a link has no row, and is a part of the link's name.
    if (tag === 'img' && boxMayBeUnseen(visit)) visit.holdsUnseen = true;
    if (draft?.role === 'iframe') this.embeddings[idOf(element)] = embeddingOf(element);
    if (!open || CHILDLESS_TAGS.has(tag)) return visit;
    this.listChildren(visit);
    visit.generates = visit.visible && !visit.muted && (visit.styled & STYLED.content) !== 0;
    if (visit.generates) this.readText(visit, '::before');
    return visit;
  }

  /**
   * @param {Visit} visit
   * @param {Text | '::before' | '::after'} source
   */
  readText(visit, source) {
    const { element, holder, muted } = visit;
    const generated = typeof source === 'string';
    const doubted = generated || textMayBeUnseen(visit, source);
    if (muted && !generated && source.data.trim() !== '') holder.skip();
    if (muted && !doubted) return;
    const text = generated ? generatedText(element, source) : source.data;
    if ((doubted || holder.runUnseen) && !isBlankText(text)) {
      const unseen = doubted && isTextUnseen(element, source);
      if (unseen) visit.holdsUnseen = true;
      if (!muted) holder.setUnseen(unseen, this.detailed);
    }
    if (muted || text === '') return;
    if (generated) {
      const inDom = holder.runSource ?? holder.run;
      writeText(visit, text);
      holder.runSource = inDom;
    } else {
      noteOrigin(visit, source);
      writeText(visit, text);
    }
  }

  /** @param {Visit} visit */
  listChildren(visit) {
    const { element, tag, shadow, marked } = visit;
    if (shadow) {
      collectOwners(shadow, this.root, this.owners);
      this.editors.addFrom(shadow);
    }
    if (tag === 'slot' || tag === 'details') visit.listed = shownChildren(element);
    else if (tag === 'select') visit.listed = [...DOM.all(element, 'optgroup, option:not(optgroup option)')];
    else if (tag === 'optgroup') visit.listed = [...DOM.all(element, 'option')];
    else visit.listed = placedChildren(visit);
    if (!visit.listed) visit.next = DOM.first(shadow ?? element);
    if (marked && DOM.has(element, 'aria-owns')) {
      const owned = new Set(DOM.referenced(element, 'aria-owns').filter((other) => this.owners.get(other) === element));
      const own = (visit.listed ?? flatChildren(element)).filter((child) => !(child instanceof Element && owned.has(child)));
      visit.listed = [...own, ...owned];
    }
  }

  /** @param {Visit} visit */
  leave(visit) {
    const { draft, element } = visit;
    if (visit.generates) this.readText(visit, '::after');
    if (visit.holdsUnseen && visit.parent) visit.parent.holdsUnseen = true;
    if (visit.holdsTicker && visit.parent) visit.parent.holdsTicker = true;
    if (this.leaf === visit && !visit.holdsUnseen && !(visit.holder.runTraits & TRAIT.foreign)) visit.holder.runTraits |= TRAIT.whole;
    if (draft || visit.flow === FLOW.block) this.leaf = null;
    this.partial.leave(visit);
    if (!draft) {
      if (visit.parent?.terminal) endTerminalLine(visit.holder);
      else separateText(visit);
      this.lists.leave(visit);
      return;
    }
    draft.endRun(this.detailed && visit.flow === FLOW.inline);
    const holder = visit.parent?.holder ?? this.top;
    const kept = closeRow(visit, draft, this.detailed);
    draft.traits = elementTraits(visit, draft);
    // The options of a closed select are chosen through the select.
    if (visit.tag === 'option' && !DOM.rendered(element)) draft.control = false;
    this.lists.leave(visit);
    if (element === this.scope) draft.dissolved = false;
    if (kept || element === this.scope) holder.adopt(draft);
    holder.runContinues = this.detailed && visit.flow !== FLOW.block;
  }
}

/**
 * Marks the edge of an element that has no row of its own.
 * @param {Visit} visit
 */
function separateText({ flow, holder, preformatted, parent }) {
  if (flow === FLOW.inline) return;
  if (!preformatted || !parent?.preformatted) {
    if (flow === FLOW.block) holder.endRun();
    else writeLayoutSpace(holder);
  } else if (flow === FLOW.block && holder.run !== '' && !holder.run.endsWith('\n')) {
    holder.write('\n', false, true);
  }
}

/** @param {Draft} holder */
function writeLayoutSpace(holder) {
  if (holder.run !== '') holder.runTraits |= TRAIT.spaced;
  holder.write(' ', false, false);
}

/**
 * @param {Visit} visit
 * @param {Text} node About to join its holder's run.
 */
function noteOrigin({ holder, foreign, ticks, preformatted }, node) {
  if (ticks) holder.runTraits |= TRAIT.ticking;
  if (preformatted) holder.runTraits |= TRAIT.spaced;
  if (!foreign && (holder.runRoot ??= document) === document) return;
  holder.runTraits |= TRAIT.foreign | TRAIT.spaced;
  if (isBlankText(node.data)) return;
  const root = DOM.root(node);
  // Slots put texts in another order than the DOM's.
  if ((root !== (holder.runRoot ?? root) && !isBlankText(holder.run)) || isInClosedRoot(node)) holder.runTraits &= ~TRAIT.findable;
  holder.runRoot = root;
}

/** @param {Draft} screen A terminal pads its lines, and its empty lines count. */
function endTerminalLine(screen) {
  const start = screen.run.lastIndexOf('\n') + 1;
  screen.run = screen.run.slice(0, start) + screen.run.slice(start).replaceAll('\u00a0', ' ').trimEnd();
  screen.write('\n', false, true);
}

/**
 * @param {Visit} visit
 * @param {string} text
 */
function writeText(visit, text) {
  const { holder, inView } = visit;
  if (text === '') return;
  if (!/[\n\t\r\f]| {2}/.test(text)) {
    holder.write(text, inView, false);
  } else if (holder.run === '' && !holder.runContinues && !visit.preformatted && !/\S/.test(text)) {
    // Indentation between blocks is the commonest text of all, and needs no style.
  } else if (!visit.preformatted && visit.style.getPropertyValue('white-space-collapse') === 'collapse') {
    holder.write(text.replace(/[ \t\n\r\f]+/g, ' '), inView, false);
  } else {
    holder.write(text, inView, true);
  }
}

/**
 * Vite's overlay ends with the stack of its own compiler, which is long and says nothing of the app.
 * @param {Element} element
 */
function isDevServerStack(element) {
  const root = DOM.root(element);
  return root instanceof ShadowRoot && DOM.tag(root.host) === 'vite-error-overlay' && DOM.matches(element, '.stack');
}
