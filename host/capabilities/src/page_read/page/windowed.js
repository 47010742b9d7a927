// Finds a virtual list by its shape: a run of like rows that fills the view, beside a stretch that scrolls and holds nothing.
import { DOM } from '#engine/element/dom.js';
import { parentOf } from '#engine/element/registry.js';
import { ACROSS, DOWN, Survey, childElements, hasContent } from './survey.js';

/** @typedef {import('./survey.js').Span} Span */
/** @typedef {{ rows: Element[], estimate: number }} WindowedList */
/** @typedef {{ scroller: Element, start: number, end: number, view: number }} Pane Where all that it scrolls starts and ends. */

const INDEX_ATTRIBUTE = /(index|idx|posinset|-row)$/;
const SETS_LENGTH = /(height|width): ?\d/;
const SETS_OFFSET = /(^|[; ])(top|left|transform|translate|(padding|margin)-(top|left|block-start|inline-start)):|(^|[; ])padding:[^;]*\d{3}/;

/** In pixels, the most that lies between two rows of one run, unless all rows are evenly spaced. */
const MAX_ROW_GAP = 48;
/** In views. An ordinary page may have room at its end, but not this much. */
const VAST_BLANK = 30;

/**
 * @param {Element} scroller The document's scrolling element stands for the window.
 * @returns {WindowedList | null}
 */
export function findWindowedList(scroller) {
  const isWindow = scroller === Reflect.get(Document.prototype, 'scrollingElement', document);
  for (const axis of [DOWN, ACROSS]) {
    const [view, length, offset] = [axis.client, axis.content, axis.offset].map((name) => DOM.metric(scroller, name));
    if (view < 40 || length < view * 1.1) continue;
    const style = getComputedStyle(scroller);
    // The track of a carousel is often wider than its slides.
    if (axis === ACROSS && style.overflowX === 'hidden') continue;
    const fromEnd = offset < 0 || (axis === ACROSS ? style.direction === 'rtl' : style.flexDirection === 'column-reverse');
    const start = (isWindow ? 0 : DOM.box(scroller)[axis.start]) - offset - (fromEnd ? length - view : 0);
    const pane = { scroller, start, end: start + length, view };
    const survey = new Survey(axis, view);
    if (!survey.add(scroller)) continue;
    if (axis === DOWN && !isWindow && !hasContent(scroller)) return listBeside(pane);
    for (const siblings of survey.groups) {
      // Rows that wait to be used again are parked out of reach.
      const rows = siblings.filter((row) => row.end > start);
      const list = rows.length > 0 && (amongPlaceholders(rows, survey) ?? judge(rows, survey, pane));
      if (list) return list;
    }
  }
  return null;
}

/**
 * Some lists are scrolled through an empty pane, which lies over them or is only a scroll bar.
 * @param {Pane} pane
 * @returns {WindowedList | null}
 */
function listBeside({ scroller, start, end, view }) {
  const [box, parent] = [DOM.box(scroller), parentOf(scroller)];
  if (!parent || end - start < view * 2) return null;
  const survey = new Survey(DOWN, view);
  for (const sibling of childElements(parent)) {
    const other = DOM.box(sibling);
    const isScrolled = Math.abs(other.top - box.top) < view / 4 && (box.width < 30 || Math.abs(other.left - box.left) < 30);
    if (sibling !== scroller && isScrolled && !survey.add(sibling)) return null;
  }
  const rows = survey.groups.find((group) => group.length >= 3 && pitchOf(group) > 0 && pitchOf(group) * group.length > view / 2);
  const estimate = rows ? Math.round((end - start) / pitchOf(rows)) : 0;
  return rows && estimate > rows.length * 1.5 ? { rows: rows.map(({ element }) => element), estimate } : null;
}

/**
 * Some lists have a box for each item, and fill only those near the view.
 * @param {Span[]} rows
 * @param {Survey} survey
 * @returns {WindowedList | null}
 */
function amongPlaceholders(rows, survey) {
  const { element } = rows[0];
  const [parent, classes] = [DOM.parent(element), DOM.attr(element, 'class')?.split(' ')[0]];
  const isLike = (/** @type {Element} */ other) => DOM.parent(other) === parent && DOM.tag(other) === DOM.tag(element) && DOM.attr(other, 'class')?.split(' ')[0] === classes;
  const [start, end] = [Math.min(...rows.map((row) => row.start)), Math.max(...rows.map((row) => row.end))];
  const blanks = survey.empties.filter(isLike).map((empty) => survey.spanOf(empty)).filter((span) => span.end > span.start);
  if (blanks.length < 3 || end - start < survey.view * 0.8 || blanks.some((span) => span.end > start + 1 && span.start < end - 1)) return null;
  if (blanks.reduce((sum, span) => sum + span.end - span.start, 0) < survey.view) return null;
  return { rows: rows.map((row) => row.element), estimate: rows.length + blanks.length };
}

/**
 * @param {Span[]} siblings
 * @param {Survey} survey
 * @param {Pane} pane
 * @returns {WindowedList | null}
 */
function judge(siblings, survey, pane) {
  const run = longestRun(siblings);
  const [start, end] = [run[0].start, Math.max(...run.map((row) => row.end))];
  if (run.length < siblings.length - 2 || end - start < pane.view / 2) return null;
  const pitch = (end - start) / run.length;
  const { before, after } = blanksAround({ start, end }, Math.max(MAX_ROW_GAP, Math.min(pitch, pane.view / 2)), siblings, survey, pane);
  const blank = before + after;
  if (blank < 8) return null;

  const { element } = run[run.length >> 1];
  if (element instanceof HTMLElement && DOM.editable(element)) return null;
  const indexed = DOM.attrNames(element).some((name) => name !== 'tabindex' && INDEX_ATTRIBUTE.test(name));
  const placed = getComputedStyle(element).position === 'absolute';
  // Boxes on a canvas or in a calendar are placed too, but follow no pattern.
  if (placed && !indexed && !isTiled(run)) return null;
  const spacers = spacersAround(element);
  const movable = placed || spacers === 2 || canBeMoved(element, pane.scroller);
  if (run.length < (indexed ? 1 : placed ? 3 : movable ? 2 : 4)) return null;

  const step = pitchOf(run);
  const takesWholeRows = step >= 8 && Math.abs(blank - Math.round(blank / step) * step) <= 1;
  let isVirtual;
  if (indexed || movable) {
    // Some panes leave up to a screen of room to scroll past their end.
    const least = placed ? Math.max(pitch * 1.5, pane.view / 4) : pane.view * (indexed ? 1 : 1.2);
    isVirtual = Math.max(before, after) > least || (takesWholeRows && (spacers === 2 || isSized(element, placed)));
  } else {
    const isProse = DOM.matches(element, 'p, h1, h2, h3, h4, h5, h6, section, fieldset, label, body > *');
    isVirtual = !isProse && end - start >= pane.view * 0.8 && blank > pane.view * (takesWholeRows && spacers === 1 ? 3 : VAST_BLANK);
  }
  if (!isVirtual) return null;
  return { rows: siblings.map((row) => row.element), estimate: Math.max(siblings.length + 1, Math.round((end - start + blank) / (step || pitch))) };
}

/**
 * @param {{ start: number, end: number }} run
 * @param {number} slack What lies this near to the run is a header or a footer of it.
 * @param {Span[]} siblings
 * @param {Survey} survey
 * @param {Pane} pane
 */
function blanksAround({ start, end }, slack, siblings, survey, pane) {
  const own = new Set(siblings);
  const painted = survey.empties.filter(isPainted).map((element) => survey.spanOf(element));
  const others = [...survey.spans.filter((span) => !own.has(span)), ...painted.filter((span) => span.end <= start || span.start >= end)];
  const before = start - Math.max(pane.start, ...others.filter((span) => span.start < start - slack).map((span) => span.end));
  const after = Math.min(pane.end, ...others.filter((span) => span.end > end + slack).map((span) => span.start)) - end;
  return { before: Math.max(before, 0), after: Math.max(after, 0) };
}

/** @param {Element} element */
function isPainted(element) {
  const { backgroundImage, backgroundColor } = getComputedStyle(element);
  return DOM.tag(element) !== 'tr' && (backgroundImage !== 'none' || backgroundColor !== 'rgba(0, 0, 0, 0)');
}

/**
 * @param {Span[]} rows
 * @returns {Span[]} The longest stretch with no gap. A list keeps the row that has the focus, however far away.
 */
function longestRun(rows) {
  const sorted = rows.toSorted((a, b) => a.start - b.start);
  const pitch = sorted.length > 2 ? pitchOf(sorted) : 0;
  if (pitch > 0 && pitch < (sorted[0].end - sorted[0].start) * 6) return sorted;
  /** @type {{ rows: Span[], end: number }[]} */
  const runs = [];
  for (const row of sorted) {
    const run = runs.at(-1);
    if (run && row.start <= run.end + MAX_ROW_GAP) {
      run.rows.push(row);
      run.end = Math.max(run.end, row.end);
    } else {
      runs.push({ rows: [row], end: row.end });
    }
  }
  return runs.reduce((best, run) => (run.rows.length > best.rows.length ? run : best)).rows;
}

/**
 * @param {Span[]} rows In order.
 * @returns {number} From the start of one to that of the next, or 0 if that varies.
 */
function pitchOf(rows) {
  const pitch = rows.length > 1 ? (rows[rows.length - 1].start - rows[0].start) / (rows.length - 1) : 0;
  return rows.every((row, at) => Math.abs(row.start - rows[0].start - at * pitch) <= 1) ? pitch : 0;
}

/** @param {Span[]} run Whether it is columns of rows, each with an even pitch or an even gap. */
function isTiled(run) {
  const columns = [...Map.groupBy(run, ({ side }) => side).values()];
  const isEven = (/** @type {Span[]} */ column) => {
    const gaps = column.slice(1).map((row, at) => row.start - column[at].end);
    return (pitchOf(column) > 0 && column[0].side === column[1].side) || gaps.every((gap) => Math.abs(gap - gaps[0]) <= 2);
  };
  // The rows of a tree are indented.
  return isEven(run) || (columns.length * 2 <= run.length && columns.every(isEven));
}

/**
 * @param {Element | null} element
 * @param {RegExp} declaration
 */
function hasStyle(element, declaration) {
  return element !== null && declaration.test(DOM.attr(element, 'style') ?? '');
}

/**
 * @param {Element} row
 * @returns {number} How many empty boxes of a set length lie at the two ends of its list.
 */
function spacersAround(row) {
  const parent = parentOf(row);
  const outer = parent && parentOf(parent);
  const counts = [parent, outer].map((list) => {
    const children = list && DOM.tag(list) !== 'body' ? childElements(list) : [];
    const isSpacer = (/** @type {Element} */ end) => !hasContent(end) && [end, ...childElements(end)].some((box) => hasStyle(box, SETS_LENGTH));
    return children.length > 1 ? [children[0], children[children.length - 1]].filter(isSpacer).length : 0;
  });
  return counts[0] || (counts[1] === 2 ? 2 : 0);
}

/**
 * Whether a box around the rows is one that script moves along as the pane scrolls.
 * @param {Element} row
 * @param {Element} scroller
 */
function canBeMoved(row, scroller) {
  for (let at = parentOf(row), depth = 0; at && at !== scroller && depth < 3; at = parentOf(at), depth++) {
    if (hasStyle(at, SETS_OFFSET) || (depth === 0 && /absolute|sticky/.test(getComputedStyle(at).position))) return true;
  }
  return false;
}

/**
 * Whether script has set the room around a row.
 * @param {Element} row
 * @param {boolean} placed
 */
function isSized(row, placed) {
  const parent = parentOf(row);
  if (placed) return hasStyle(parent, SETS_LENGTH);
  const isPadded = hasStyle(parent, /padding-top/) && hasStyle(parent, /padding-bottom/);
  return isPadded || (parent !== null && hasStyle(parent, SETS_OFFSET) && hasStyle(parentOf(parent), SETS_LENGTH));
}
