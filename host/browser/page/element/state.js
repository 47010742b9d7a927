// An element's value and attributes, as the `attributes` type in the WIT lists them.
import { ariaValue } from './aria.js';
import { DOM } from './dom.js';
import { memoized } from './memo.js';
import { innermostFocus, isPassword } from './registry.js';
import { CONTROL_ROLES, isEditingHost } from './role.js';
import { shownValue } from './secrets.js';
import { collapseSpaces, comparableText, firstWords } from './strings.js';
import { markedText } from './unseen-mark.js';
import { isDisabled, isLaidOut } from './visibility.js';

/** @typedef {[string, string][]} Facts */

const CHECKABLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio', 'option', 'treeitem']);
const RANGE_ROLES = new Set(['slider', 'spinbutton', 'progressbar', 'meter', 'scrollbar']);
const TEXT_ENTRY_ROLES = new Set(['textbox', 'searchbox', 'combobox']);
const LIVE_REGION_ROLES = new Set(['alert', 'status', 'log']);
const UNTOLD_INPUT_TYPES = new Set(['password', 'file', 'color', 'date', 'time', 'datetime-local', 'month', 'week']);

/**
 * @param {Element} element
 * @param {string} role
 * @returns {string | null} What a field holds. Never a password.
 */
export function heldValue(element, role) {
  if (isPassword(element)) return null;
  if (RANGE_ROLES.has(role) && ariaValue(element, 'aria-valuetext')) return ariaValue(element, 'aria-valuetext');
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map((file) => file.name).join(', ');
    return /^(checkbox|radio|button|submit|reset|image|hidden)$/.test(element.type) ? null : shownValue(element);
  }
  if (element instanceof HTMLTextAreaElement) return shownValue(element);
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (element instanceof HTMLProgressElement) return element.position < 0 ? null : String(element.value);
  if (element instanceof HTMLMeterElement) return String(element.value);
  if (RANGE_ROLES.has(role)) return ariaValue(element, 'aria-valuenow');
  if (element instanceof HTMLElement && isEditingHost(element)) {
    // Editors keep a trailing line break, and no-break spaces for typed ones.
    return DOM.innerText(element).replace(/\u00a0/g, ' ').replace(/\n{2,}/g, '\n').trimEnd();
  }
  return null;
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {boolean} detailed
 * @returns {Facts}
 */
export function factsOf(element, role, detailed) {
  /** @type {Facts} */
  const facts = [];
  addLevel(element, role, facts);
  addStates(element, role, facts);
  if (role === 'link') {
    const url = DOM.attr(element, 'href') ?? DOM.attr(element, 'xlink:href');
    if (url !== null) facts.push(['url', detailed ? absoluteUrl(url) : url]);
  } else {
    addFieldFacts(element, role, detailed, facts);
  }
  if (detailed) addDetails(element, facts);
  for (const fact of facts) fact[1] = fact[1].toWellFormed();
  return facts;
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string} An ARIA state, or the empty string.
 */
function ariaState(element, name) {
  return ariaValue(element, name)?.toLowerCase() ?? '';
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Facts} facts
 */
function addLevel(element, role, facts) {
  if (role !== 'heading' && role !== 'treeitem' && role !== 'row') return;
  const stated = Number.parseInt(ariaState(element, 'aria-level'), 10);
  if (stated > 0) facts.push(['level', String(stated)]);
  else if (role === 'heading') facts.push(['level', /^h([1-6])$/.exec(DOM.tag(element))?.[1] ?? '2']);
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {Facts} facts
 */
function addStates(element, role, facts) {
  /** @type {(name: string, state: string) => void} */
  const addTristate = (name, state) => {
    if (state === 'true' || state === 'mixed') facts.push([name, state === 'true' ? '' : state]);
  };
  if (element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio')) {
    addTristate('checked', element.type === 'checkbox' && element.indeterminate ? 'mixed' : String(element.checked));
  } else if (CHECKABLE_ROLES.has(role)) {
    addTristate('checked', ariaState(element, 'aria-checked'));
  }
  if (role === 'button') addTristate('pressed', ariaState(element, 'aria-pressed'));

  const parent = DOM.tag(element) === 'summary' && DOM.parent(element);
  const expanded = parent instanceof HTMLDetailsElement ? String(parent.open) : ariaState(element, 'aria-expanded');
  if (expanded === 'true' || expanded === 'false') facts.push(['expanded', expanded]);

  const selected = element instanceof HTMLOptionElement ? element.selected : ariaState(element, 'aria-selected') === 'true';
  if (selected) facts.push(['selected', '']);
  if (!/^(|false)$/.test(ariaState(element, 'aria-current'))) facts.push(['current', '']);
  if (CONTROL_ROLES.has(role) ? isDisabled(element) : DOM.matches(element, ':disabled') || ariaState(element, 'aria-disabled') === 'true') {
    facts.push(['disabled', '']);
  }
  if (element === memoized(innermostFocus, null) && role !== 'iframe' && (role === 'textbox' || DOM.tag(element) !== 'body')) {
    facts.push(['focused', '']);
  }
  if (role.endsWith('dialog') && (DOM.matches(element, ':modal') || ariaState(element, 'aria-modal') === 'true')) facts.push(['modal', '']);
  if (!LIVE_REGION_ROLES.has(role) && /^(polite|assertive)$/.test(ariaState(element, 'aria-live'))) facts.push(['live', '']);
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {boolean} detailed
 * @param {Facts} facts
 */
function addFieldFacts(element, role, detailed, facts) {
  const input = element instanceof HTMLInputElement ? element : null;
  if (input && isPassword(input)) {
    facts.push(['type', 'password']);
    if (input.value !== '') facts.push(['filled', '']);
  } else if (input && (detailed || UNTOLD_INPUT_TYPES.has(input.type))) {
    facts.push(['type', input.type]);
  }
  if (!TEXT_ENTRY_ROLES.has(role) && isEditingHost(element)) facts.push(['editable', '']);
  if (!input && !CONTROL_ROLES.has(role) && !RANGE_ROLES.has(role) && role !== 'radiogroup') return;

  const native = DOM.matches(element, 'input, select, textarea');
  /** @type {(name: string, aria: string) => void} */
  const addFlag = (name, aria) => {
    if ((native && DOM.has(element, name)) || ariaState(element, aria) === 'true') facts.push([name, '']);
  };
  addFlag('readonly', 'aria-readonly');
  addFlag('required', 'aria-required');
  addFlag('multiple', 'aria-multiselectable');
  const placeholder = placeholderOf(element);
  if (placeholder) facts.push(['placeholder', placeholder]);
  if (RANGE_ROLES.has(role)) {
    for (const [end, preset] of [['min', '0'], ['max', '100']]) {
      const limit = DOM.attr(element, end) ?? ariaValue(element, `aria-value${end}`) ?? (role === 'slider' ? preset : '');
      if (limit) facts.push([end, limit]);
    }
  }
  const complaint = invalidMessage(element);
  if (complaint !== null) facts.push(['invalid', complaint]);
}

/**
 * @param {Element} element
 * @returns {string} Editors show theirs from `data-placeholder`, through CSS.
 */
export function placeholderOf(element) {
  const text = DOM.attr(element, 'placeholder') ?? ariaValue(element, 'aria-placeholder');
  return collapseSpaces(text ?? (isEditingHost(element) ? (DOM.attr(element, 'data-placeholder') ?? '') : ''));
}

/**
 * An empty required field is invalid from the start, which is worth saying only after a try.
 * @param {Element} element
 * @returns {string | null}
 */
function invalidMessage(element) {
  const stated = !/^(|false)$/.test(ariaState(element, 'aria-invalid'));
  if (!stated && !DOM.matches(element, ':user-invalid')) return null;
  const notes = stated ? ['aria-errormessage', 'aria-describedby'].map((name) => DOM.referenced(element, name).filter(isLaidOut)) : [];
  const shown = comparableText((notes.find((list) => list.length > 0) ?? []).map((note) => markedText(note).text).join(' '));
  return firstWords(shown || ('validationMessage' in element ? String(element.validationMessage) : ''), 300);
}

/**
 * @param {Element} element
 * @param {Facts} facts
 */
function addDetails(element, facts) {
  const tag = DOM.tag(element);
  facts.push(['tag', tag]);
  /** @type {(name: string, value: string | null) => void} */
  const add = (name, value) => {
    if (value) facts.push([name, value]);
  };
  if (/^(input|select|textarea|button|form)$/.test(tag)) add('field', DOM.attr(element, 'name'));
  if (element instanceof HTMLButtonElement) add('type', element.type);
  if (element instanceof HTMLFormElement) {
    add('action', Reflect.get(HTMLFormElement.prototype, 'action', element));
    add('method', Reflect.get(HTMLFormElement.prototype, 'method', element));
  }
  if (element instanceof HTMLImageElement) add('src', element.currentSrc || element.src);
  if (element instanceof HTMLIFrameElement) add('src', element.src);
  if (element instanceof HTMLTableCellElement) {
    if (element.colSpan > 1) add('colspan', String(element.colSpan));
    if (element.rowSpan > 1) add('rowspan', String(element.rowSpan));
  }
  if (tag === 'pre') facts.push(['preformatted', '']);
}

/** @param {string} url */
function absoluteUrl(url) {
  try {
    return new URL(url, Reflect.get(Node.prototype, 'baseURI', document)).href;
  } catch {
    return url;
  }
}
