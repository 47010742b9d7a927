// The `partial` attribute: a list or a grid of which the page has rendered only a part.
import { ariaValue } from '#engine/element/aria.js';
import { isListed } from '#engine/element/aria-hidden.js';
import { DOM } from '#engine/element/dom.js';
import { editorAround } from '#engine/element/editors.js';
import { flatContains, parentOf } from '#engine/element/registry.js';
import { Draft } from './draft.js';
import { joinRowParts } from './order.js';
import { childElements } from './survey.js';
import { findWindowedList } from './windowed.js';

/** @typedef {import('./visit.js').Visit} Visit */
/** @typedef {{ shown: number, total: number }} Count A total of -1 is not known. */

const TABLE_ROLES = new Set(['table', 'grid', 'treegrid']);
const SET_ROLES = new Set([...TABLE_ROLES, 'list', 'listbox', 'tree', 'feed', 'menu', 'menubar', 'tablist', 'radiogroup']);
const CELL_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

/** A virtual list writes its length, or its rows' offsets, into a style. */
const LARGE_OFFSET = /(?:height|width|top|left|bottom|padding|margin|inset|block|transform|translate|--)[^;]*(?:\d{3}(?:\.\d+)?|e\+\d+)(?:px|r?em)/;

/** A pane with no such style is measured only if it has this few elements. */
const SMALL_PANE = 200;
const SMALL_PAGE = 1000;

/** Collects the signs during one walk. */
export class PartialLists {
  /** @type {Map<Element, Draft>} The rows of lists and tables. */
  containers = new Map();
  /** @type {Map<Draft, Map<string, Count>>} For each container, its items that state their set's size, by level. */
  sets = new Map();
  /** @type {Set<Element>} The containers and items whose size the page has stated, which beats any estimate. */
  stated = new Set();

  /** @param {Draft} top Takes the mark of a list that has no row. */
  constructor(top) {
    this.top = top;
  }

  /** @param {Visit} visit Even one that is then left out, as a spacer may be. */
  readStyle(visit) {
    if (!visit.attributeNames.includes('style') || !hasLargeOffset(visit.element)) return;
    visit.holdsOffsets = true;
    if (visit.parent) visit.parent.holdsOffsets = true;
  }

  /** @param {Visit} visit */
  enter(visit) {
    const { element, draft } = visit;
    if (draft && SET_ROLES.has(draft.role)) this.containers.set(element, draft);
    if (visit.marked && visit.visible && visit.parent) this.countItem(visit);
  }

  /** @param {Visit} visit */
  countItem({ element, parent }) {
    const total = numberIn(element, 'aria-setsize');
    if (total === 0) return;
    let around = parent;
    while (around && !(around.draft && (SET_ROLES.has(around.draft.role) || around.scrolls))) around = around.parent;
    const container = around?.draft ?? this.top;
    const levels = this.sets.get(container) ?? new Map();
    const level = ariaValue(element, 'aria-level') ?? '';
    const count = levels.get(level) ?? { shown: 0, total };
    this.sets.set(container, levels.set(level, { shown: count.shown + 1, total: count.total < 0 || total < 0 ? -1 : Math.max(count.total, total) }));
    this.stated.add(element);
  }

  /**
   * Must come before its row is closed, since a mark keeps a row that would say nothing else.
   * @param {Visit} visit
   */
  leave(visit) {
    const { element, draft, parent } = visit;
    if (draft && !(visit.marked && TABLE_ROLES.has(draft.role) && this.markTable(draft))) this.markSet(draft);
    // Script scrolls some boxes that hide their overflow.
    const clips = visit.holdsOffsets ? visit.scrolls || visit.shared.clips : visit.scrolls && mayBeWindowed(element);
    const found = clips && !DOM.matches(element, 'textarea, select') && this.markWindowed(element, visit.holder, element);
    if (visit.holdsOffsets && parent && !found) parent.holdsOffsets = true;
    if (!parent) this.finish(visit, found);
  }

  /**
   * Looks at what scrolls the root from outside.
   * @param {Visit} root
   * @param {boolean} found Whether the root itself scrolls a virtual list.
   */
  finish({ element, holder, holdsOffsets }, found) {
    const isScope = holder !== this.top;
    const unlisted = this.sets.get(this.top);
    if (unlisted && isScope) this.sets.set(holder, unlisted);
    if (unlisted) this.markSet(holder);
    if (found || !(holdsOffsets || isScope)) return;
    let scroller = parentOf(element);
    while (scroller && (DOM.matches(scroller, 'html, body') || !/auto|scroll/.test(getComputedStyle(scroller).overflow))) scroller = parentOf(scroller);
    scroller ??= holdsOffsets && setsPageLength(element) ? Reflect.get(Document.prototype, 'scrollingElement', document) : null;
    if (scroller) this.markWindowed(scroller, holder, element);
  }

  /**
   * @param {Draft} table
   * @returns {boolean} Whether it states its size.
   */
  markTable(table) {
    const [rowTotal, columnTotal] = ['aria-rowcount', 'aria-colcount'].map((name) => numberIn(table.element, name));
    if (rowTotal === 0 && columnTotal === 0) return false;
    const rows = Map.groupBy(within(table, (role) => role === 'row'), (row) => ariaValue(row.element, 'aria-rowindex') ?? row);
    const widthOf = (/** @type {Draft[]} */ parts) =>
      parts.flatMap((part) => within(part, (role) => CELL_ROLES.has(role))).reduce((sum, { element }) => sum + (numberIn(element, 'colspan') || numberIn(element, 'aria-colspan') || 1), 0);
    const width = columnTotal === 0 ? 0 : [...rows.values()].reduce((most, parts) => Math.max(most, widthOf(parts)), 0);
    rows.forEach(joinRowParts);
    const parts = [share({ shown: rows.size, total: rowTotal }, 'rows'), width > 0 && share({ shown: width, total: columnTotal }, 'columns')].filter(Boolean);
    if (parts.length > 0) this.mark(table, table.element, `${parts.join(' and ')}; scroll or page for more`);
    if (rowTotal !== 0) this.stated.add(table.element);
    return parts.length > 0 || rowTotal !== 0;
  }

  /** @param {Draft} container */
  markSet(container) {
    const levels = this.sets.size > 0 && this.sets.get(container);
    if (!levels) return;
    const [most] = [...levels.values()].filter((count) => share(count, '')).sort((a, b) => b.total - b.shown - (a.total - a.shown));
    if (most) this.mark(container, null, `${share(most, TABLE_ROLES.has(container.role) ? 'rows' : 'items')}; scroll or page for more`);
  }

  /**
   * @param {Element} scroller
   * @param {Draft} holder The nearest row.
   * @param {Element} read What the walk covers of the scroller.
   * @returns {boolean} Whether it scrolls a virtual list.
   */
  markWindowed(scroller, holder, read) {
    const list = findWindowedList(scroller);
    if (!list || list.rows.includes(read) || (read !== scroller && !flatContains(read, list.rows[0]))) return false;
    const [row] = list.rows;
    // An editor tells its own length, and rows that the tree leaves out are no list in it.
    if (editorAround(row) || !isListed(row)) return true;
    if ([...this.stated].some((element) => flatContains(row, element) && !this.containers.has(element))) return true;
    let container;
    for (let at = parentOf(row), inside = true; at && !container; inside &&= at !== scroller, at = parentOf(at)) {
      const draft = this.containers.get(at);
      // A grid is often around the pane that scrolls its rows.
      if (draft && (inside || DOM.matches(row, 'tr, [role=row], [role=option], [role=treeitem]'))) container = draft;
    }
    if (container && numberIn(container.element, 'aria-rowcount') > 0) return true;
    // A list beside its scroll bar may have had its row closed already.
    if (!flatContains(scroller, row)) container = undefined;
    const noun = container && TABLE_ROLES.has(container.role) ? 'rows' : 'items';
    this.mark(container ?? holder, container?.element ?? read, `${list.rows.length} of about ${list.estimate} ${noun}; scroll for more`);
    return true;
  }

  /**
   * @param {Draft} draft
   * @param {Element | null} element What the mark is about. If that is not the draft's, the mark gets a row of its own.
   * @param {string} text
   */
  mark(draft, element, text) {
    if (draft.facts?.some(([name]) => name === 'partial')) return;
    if (draft !== this.top && (element === null || element === draft.element)) {
      draft.note('partial', text);
      draft.dissolved = false;
      return;
    }
    const own = new Draft(element ?? draft.element, 'generic', '', true);
    own.note('partial', text);
    draft.endRun();
    draft.adopt(own);
  }
}

/** @param {Element} pane One in which the walk met no large offset. `aria-owns` may have taken its rows elsewhere. */
function mayBeWindowed(pane) {
  return DOM.all(pane, '*').length <= SMALL_PANE || childElements(pane).slice(0, 3).some(hasLargeOffset);
}

/** @param {Element} root Measuring the window is costly, and a list that it scrolls sets a length that is longer than a screen. */
function setsPageLength(root) {
  const isLong = (/** @type {Element} */ element) => /\d{4}(\.\d+)?px|e\+\d|\d{3}r?em/.test(DOM.attr(element, 'style') ?? '');
  return isLong(root) || [...DOM.all(root, '[style]')].some(isLong) || DOM.all(root, '*').length <= SMALL_PAGE;
}

/** @param {Element} element */
function hasLargeOffset(element) {
  return LARGE_OFFSET.test(DOM.attr(element, 'style') ?? '');
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {number} 0 if it states none.
 */
function numberIn(element, name) {
  const number = Number.parseInt(ariaValue(element, name) ?? '', 10);
  return number >= -1 && Number.isSafeInteger(number) ? number : 0;
}

/**
 * @param {Count} count
 * @param {string} noun
 * @returns {string} Empty if all are shown.
 */
function share({ shown, total }, noun) {
  if (total < 0) return `${shown} ${noun} of an unknown number`;
  return total > shown ? `${shown} of ${total} ${noun}` : '';
}

/**
 * @param {Draft} root
 * @param {(role: string) => boolean} test
 * @returns {Draft[]} The outermost drafts under it that pass.
 */
function within(root, test) {
  const found = [];
  const pending = [...root.children];
  for (let draft = pending.pop(); draft; draft = pending.pop()) {
    if (test(draft.role)) found.push(draft);
    else for (const child of draft.children) pending.push(child);
  }
  return found;
}
