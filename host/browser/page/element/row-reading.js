// Which elements are the rows of a list, and what tells one row from the others.
import { DOM, ELEMENT_NODE, TEXT_NODE } from './dom.js';
import { flatChildren, shadowOf } from './registry.js';

/**
 * @typedef {object} RowReading
 * @property {string[]} texts Its first few, outside buttons.
 * @property {string[]} labels Those of its buttons, which change in ordinary use.
 * @property {string} key What the page calls its item, if it says.
 * @property {string} place Its index and offset, as the page writes them.
 */

export const ROW_TAGS = new Set(['li', 'tr', 'article']);
export const ROW_ROLES = new Set(['row', 'listitem', 'option', 'treeitem', 'article']);
const NEVER_ROWS = /^(td|th|option|script|style|head|body|svg|path|br|input|img)$/;
const TOGGLES = '[role=button], [role=switch], [aria-pressed], a[aria-expanded]';
const KEY_ATTRIBUTE = /[-_](id|key)$/;
const PLACE_ATTRIBUTE = /^id$|(^|[-_])(index|idx|row)$|^aria-(rowindex|posinset)$/;
const OFFSET = /(?:^|[; ])(?:top|left|transform|translate):[^;]*/g;

/** Fewer like siblings are a layout, unless their tag or role calls them rows, or they differ only in a number. */
const MIN_LIKE_ROWS = 3;
const MAX_TEXTS = 8;
const MAX_NODES = 80;
const MAX_TEXT_CHARS = 200;

/**
 * @param {Element} parent
 * @param {(child: Element) => boolean} isKnown Whether a child is a row, whatever it looks like now.
 * @returns {Element[]} Its children that are rows.
 */
export function rowsIn(parent, isKnown) {
  const rows = [];
  /** @type {Element[]} */
  const others = [];
  for (const child of flatChildren(parent)) {
    if (!(child instanceof Element)) continue;
    const tag = DOM.tag(child);
    const role = ROW_TAGS.has(tag) ? 'row' : (DOM.attr(child, 'role') ?? '');
    if (ROW_ROLES.has(role)) rows.push(child);
    else if (!NEVER_ROWS.test(tag) && !role.endsWith('cell')) others.push(child);
  }
  for (const alike of others.length < MIN_LIKE_ROWS ? [others] : Map.groupBy(others, shapeOf).values()) {
    const areRows = alike.length >= MIN_LIKE_ROWS || (alike.length === 2 && differInNumber(alike[0], alike[1]));
    for (const row of alike) if (areRows || isKnown(row)) rows.push(row);
  }
  return rows.length > 0 && parent instanceof HTMLElement && DOM.editable(parent) ? [] : rows;
}

/**
 * @param {Element} first
 * @param {Element} second
 */
function differInNumber(first, second) {
  if (DOM.tag(first) !== DOM.tag(second)) return false;
  const [a, b] = [DOM.text(first), DOM.text(second)];
  return a !== b && a.length < MAX_TEXT_CHARS && b.length < MAX_TEXT_CHARS && /\p{L}/u.test(a) && a.replace(/\d+/g, '') === b.replace(/\d+/g, '');
}

/**
 * @param {Element} element
 * @returns {string} Its tag and those of its first children.
 */
function shapeOf(element) {
  let shape = DOM.tag(element);
  for (let child = DOM.first(element), count = 0; child && count < 2; child = DOM.next(child)) {
    if (DOM.type(child) !== ELEMENT_NODE) continue;
    shape += ` ${DOM.tag(/** @type {Element} */ (child))}`;
    count++;
  }
  return shape;
}

/**
 * @param {Element} row
 * @returns {RowReading} With no texts yet.
 */
function readAttributes(row) {
  const reading = { texts: [], labels: [], key: '', place: '' };
  for (const name of DOM.hasAny(row) ? DOM.attrNames(row) : []) {
    if (name === 'style') reading.place += DOM.attr(row, name)?.match(OFFSET)?.join('') ?? '';
    else if (KEY_ATTRIBUTE.test(name) && !/test-?id/.test(name)) reading.key += ` ${DOM.attr(row, name)}`;
    else if (PLACE_ATTRIBUTE.test(name)) reading.place += ` ${DOM.attr(row, name)}`;
  }
  return reading;
}

/**
 * @param {string | null} text
 * @param {string[]} into
 */
function add(text, into) {
  const trimmed = text?.trim();
  if (trimmed && into.length < MAX_TEXTS) into.push(trimmed.slice(0, MAX_TEXT_CHARS));
}

/**
 * Takes each cell as one text, which costs a fraction of `readRow`.
 * @param {Element} row
 * @returns {RowReading}
 */
export function skimRow(row) {
  const reading = readAttributes(row);
  const { texts } = reading;
  let cell = DOM.first(row);
  while (cell && !DOM.next(cell) && DOM.first(cell)) cell = DOM.first(cell);
  for (; cell && texts.length < MAX_TEXTS; cell = DOM.next(cell)) add(DOM.text(cell), texts);
  return texts.length > 0 ? reading : readRow(row);
}

/**
 * @param {Element} row
 * @returns {RowReading}
 */
export function readRow(row) {
  const reading = readAttributes(row);
  let budget = MAX_NODES;
  /** @type {(element: Element, outer: string[]) => void} */
  const collect = (element, outer) => {
    const tag = DOM.tag(element);
    if (/^(svg|script|style|select|textarea)$/.test(tag)) return;
    const marked = DOM.hasAny(element);
    const into = tag === 'button' || (marked && DOM.matches(element, TOGGLES)) ? reading.labels : outer;
    if (marked) add(DOM.attr(element, tag === 'img' ? 'alt' : 'aria-label'), into);
    const listed = tag === 'slot' || (tag.includes('-') && shadowOf(element)) ? flatChildren(element) : null;
    // A framework writes `Ticket {id}` as two text nodes.
    let run = '';
    for (let at = 0, child = listed ? listed[0] : DOM.first(element); child && budget-- > 0; child = listed ? listed[++at] : DOM.next(child)) {
      const type = DOM.type(child);
      if (type === TEXT_NODE) {
        run += /** @type {Text} */ (child).data;
      } else if (type === ELEMENT_NODE) {
        add(run, into);
        run = '';
        if (reading.texts.length === MAX_TEXTS) return;
        collect(/** @type {Element} */ (child), into);
      }
    }
    add(run, into);
  };
  collect(row, reading.texts);
  return reading;
}
