// Roles, after WAI-ARIA and the HTML and SVG accessibility API mappings.
import { ariaValue, internalsOf } from './aria.js';
import { DOM } from './dom.js';
import { ariaLabels } from './labels.js';
import { memoized } from './memo.js';
import { flatClosest, parentOf } from './registry.js';
import { isBlankText } from './strings.js';

const ARIA_ROLES = new Set(
  `alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
  combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure form
  generic grid gridcell group heading img insertion link list listbox listitem log main mark marquee math
  menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option paragraph
  progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider
  spinbutton status strong subscript suggestion superscript switch tab table tablist tabpanel term textbox
  time timer toolbar tooltip tree treegrid treeitem`.split(/\s+/),
);

const ROLE_SYNONYMS = new Map(
  Object.entries({
    image: 'img',
    presentation: 'none',
    directory: 'list',
    'doc-backlink': 'link',
    'doc-biblioref': 'link',
    'doc-glossref': 'link',
    'doc-noteref': 'link',
    'doc-toc': 'navigation',
    'graphics-document': 'document',
    'graphics-object': 'group',
    'graphics-symbol': 'img',
  }),
);

/** The tags whose role depends on nothing else. */
const ROLE_BY_TAG = new Map(
  Object.entries({
    address: 'group', article: 'article', blockquote: 'blockquote', button: 'button', canvas: 'canvas',
    caption: 'caption', code: 'code', datalist: 'listbox', dd: 'definition', del: 'deletion',
    details: 'group', dfn: 'term', dialog: 'dialog', dt: 'term', em: 'emphasis', fieldset: 'group',
    figure: 'figure', form: 'form', frame: 'iframe', h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading',
    h5: 'heading', h6: 'heading', hgroup: 'group', hr: 'separator', iframe: 'iframe', ins: 'insertion',
    main: 'main', mark: 'mark', math: 'math', menu: 'list', meter: 'meter', nav: 'navigation', ol: 'list',
    optgroup: 'group', option: 'option', output: 'status', p: 'paragraph', progress: 'progressbar',
    s: 'deletion', search: 'search', strong: 'strong', sub: 'subscript', sup: 'superscript', table: 'table',
    textarea: 'textbox', time: 'time', ul: 'list', audio: 'audio', video: 'video',
  }),
);

const ROLE_BY_INPUT_TYPE = new Map(
  Object.entries({
    button: 'button', checkbox: 'checkbox', file: 'button', hidden: 'generic', image: 'button',
    number: 'spinbutton', radio: 'radio', range: 'slider', reset: 'button', search: 'searchbox', submit: 'button',
  }),
);

const SECTIONING_SELECTOR =
  'article, aside, nav, section, [role=article], [role=complementary], [role=navigation], [role=region]';
const FOCUSABLE_SELECTOR = 'a[href], button, input, select, textarea, summary, iframe, [tabindex]';

/** What a person operates. Each gets a ref. */
export const CONTROL_ROLES = new Set(
  `button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio scrollbar
  searchbox slider spinbutton switch tab textbox treeitem`.split(/\s+/),
);

/** These take a name from their content too, but a tree shows that content instead. */
export const TABLE_PART_ROLES = new Set(['row', 'cell', 'gridcell', 'columnheader', 'rowheader']);

export const CONTENT_NAMED_ROLES = new Set(
  `button checkbox heading link menuitem menuitemcheckbox menuitemradio option radio switch tab tooltip
  treeitem`.split(/\s+/),
);

/**
 * @param {Element} element
 * @returns {string} The ARIA role, `iframe`, `canvas`, `audio`, `video`, or `generic`.
 */
export function roleOf(element) {
  const tag = DOM.tag(element);
  // The host finds frames by this role, so no attribute may change it.
  if (tag === 'iframe' || tag === 'frame') return 'iframe';
  const stated = statedRole(element);
  if (stated && stated !== 'none') return stated;
  if (stated && !DOM.matches(element, FOCUSABLE_SELECTOR) && !hasAuthorName(element)) return 'generic';
  const role = implicitRole(element, tag);
  return (role === 'generic' || role === 'paragraph') && isEditingHost(element) ? 'textbox' : role;
}

/**
 * @param {string} token
 * @returns {string} The spelling that trees use for a role.
 */
export function canonicalRole(token) {
  const role = token.trim().toLowerCase();
  return ROLE_SYNONYMS.get(role) ?? role;
}

/**
 * @param {Element} element
 * @returns {string | undefined} The first known word of its `role` attribute, or else of its internals' role.
 */
export function statedRole(element) {
  return firstKnownRole(DOM.attr(element, 'role')) ?? firstKnownRole(internalsOf(element)?.get('role'));
}

/** @param {string | null | undefined} words */
function firstKnownRole(words) {
  return words?.split(/\s+/).map(canonicalRole).find((role) => ARIA_ROLES.has(role));
}

/**
 * Whether editing starts here, as opposed to being inherited.
 * @param {Element} element
 */
export function isEditingHost(element) {
  if (!DOM.has(element, 'contenteditable') && DOM.tag(element) !== 'body') return false;
  if (!(element instanceof HTMLElement) || !DOM.editable(element)) return false;
  const parent = DOM.parent(element);
  return element instanceof HTMLBodyElement || !(parent instanceof HTMLElement && DOM.editable(parent));
}

/**
 * Whether the page says that it is there only for its looks, so that its `alt` and its `title` name nothing.
 * @param {Element} element
 */
export function isPresentational(element) {
  return statedRole(element) === 'none' && roleOf(element) === 'generic';
}

/** @param {Element} element */
function hasAuthorName(element) {
  return !isBlankText(ariaValue(element, 'aria-label')) || ariaLabels(element).length > 0;
}

/** @param {Element} element */
function hasNameOrTitle(element) {
  return hasAuthorName(element) || !isBlankText(DOM.attr(element, 'title'));
}

/**
 * @param {Element} element
 * @param {string} tag
 * @returns {string}
 */
export function implicitRole(element, tag) {
  switch (tag) {
    case 'a':
    case 'area':
      return DOM.has(element, 'href') || DOM.has(element, 'xlink:href') ? 'link' : 'generic';
    case 'aside':
      return liesIn(element, SECTIONING_SELECTOR) && !hasNameOrTitle(element) ? 'generic' : 'complementary';
    case 'header':
    case 'footer':
      if (liesIn(element, `${SECTIONING_SELECTOR}, main, [role=main]`)) return 'generic';
      return tag === 'header' ? 'banner' : 'contentinfo';
    case 'section':
      return hasNameOrTitle(element) ? 'region' : 'generic';
    case 'img':
      return DOM.attr(element, 'alt') === '' && !hasNameOrTitle(element) ? 'generic' : 'img';
    case 'svg':
      return 'img';
    case 'input':
      return element instanceof HTMLInputElement ? inputRole(element) : 'generic';
    case 'select':
      return element instanceof HTMLSelectElement && (element.multiple || element.size > 1) ? 'listbox' : 'combobox';
    case 'summary':
      return DOM.parent(element) instanceof HTMLDetailsElement ? 'button' : 'generic';
    case 'li': {
      const list = DOM.parent(element);
      return list instanceof Element && memoized(statedRole, list) === 'none' ? 'generic' : 'listitem';
    }
    case 'thead':
    case 'tbody':
    case 'tfoot':
    case 'tr':
    case 'td':
    case 'th':
      return tablePartRole(element, tag);
    default:
      return ROLE_BY_TAG.get(tag) ?? 'generic';
  }
}

/**
 * @param {Element} element
 * @param {string} selector
 */
function liesIn(element, selector) {
  return flatClosest(parentOf(element), selector) !== null;
}

/** @param {HTMLInputElement} input */
function inputRole(input) {
  if (input.list && /^(text|search|email|tel|url)$/.test(input.type)) return 'combobox';
  return ROLE_BY_INPUT_TYPE.get(input.type) ?? 'textbox';
}

/**
 * @param {Element} element
 * @param {string} tag
 */
function tablePartRole(element, tag) {
  const table = DOM.closest(element, 'table');
  const tableRole = table ? memoized(roleOf, table) : 'table';
  if (tableRole === 'generic') return 'generic';
  if (tag === 'tr') return 'row';
  if (tag === 'td') return tableRole === 'grid' || tableRole === 'treegrid' ? 'gridcell' : 'cell';
  if (tag !== 'th') return 'rowgroup';
  const scope = DOM.attr(element, 'scope')?.toLowerCase();
  if (scope?.startsWith('row')) return 'rowheader';
  if (scope?.startsWith('col') || DOM.closest(element, 'thead, table') !== table) return 'columnheader';
  const row = DOM.parent(element);
  return row instanceof Element && memoized(holdsData, row) ? 'rowheader' : 'columnheader';
}

/**
 * An empty corner cell does not make a row of headers a row of data.
 * @param {Element} row
 */
function holdsData(row) {
  return [...DOM.all(row, ':scope > td')].some((cell) => cell.childElementCount > 0 || !isBlankText(cell.textContent));
}
