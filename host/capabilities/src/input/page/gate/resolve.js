// From the element that gets the input to the controls that the input sets off.
import { POINTER_HANDLERS } from '#engine/element/clickable.js';
import { DOM } from '#engine/element/dom.js';
import { hasClickListener, parentOf } from '#engine/element/registry.js';
import { CONTROL_ROLES, roleOf } from '#engine/element/role.js';
import { gateDialogOf } from './context.js';
import { gateFormOf, gateSubmitters } from './form.js';

/**
 * @typedef {'button' | 'link' | 'toggle' | 'option' | 'field' | 'disclosure' | 'item' | 'text' | 'default' | 'zone' | 'erase'} Kind
 * @typedef {{ element: Element, kind: Kind }} Effect
 */

const GATE_ITEM_ROLES = new Set(['listitem', 'row', 'cell', 'gridcell', 'treeitem', 'option', 'article']);
const GATE_FIELD_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'scrollbar', 'listbox']);
const GATE_TOGGLE_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
/** Where a code editor draws its text. A click there only places the caret. */
const GATE_EDITOR_TEXT = '.cm-content, .CodeMirror-lines, .monaco-editor .view-lines, .ace_scroller';
const GATE_BUTTONS = 'button, input:is([type=submit], [type=button], [type=image], [type=reset])';

/**
 * @param {Element} element
 * @param {import('./inspect.js').Gesture} gesture
 * @param {string} key
 * @returns {Effect[]} The main one first.
 */
export function gateResolve(element, gesture, key) {
  switch (gesture) {
    case 'hover':
    case 'scroll':
      return [];
    case 'fill':
      return [{ element, kind: 'field' }];
    case 'key':
      return gateOnKey(element, key);
    case 'enter':
    case 'space':
      return gateOnActivationKey(element, gesture);
    case 'drop':
      return gateOnDrop(element);
    default:
      return gateOnPointer(element);
  }
}

/**
 * The element that a test would name for this input.
 * @param {Element} element
 * @param {import('./inspect.js').Gesture} gesture
 */
export function gateReceiver(element, gesture) {
  if (gesture === 'select') return DOM.closest(element, 'select') ?? element;
  if (!['click', 'hover', 'drag', 'drop'].includes(gesture)) return element;
  const { control, inner } = gateUnderPointer(element);
  // A sortable list listens for all of its items, and a drag is from one of them to another.
  const isInList = /^(drag|drop)$/.test(gesture) && inner && !control && DOM.attr(inner, 'draggable') !== 'true';
  return isInList ? element : (inner ?? control ?? element);
}

/**
 * @param {Element} element
 * @returns {{ control: Element | null, inner: Element | null }} The nearest real
 *   control, and the nearest element inside it that takes clicks without being one.
 */
function gateUnderPointer(element) {
  let inner = null;
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    if (DOM.matches(at, 'html, body')) break;
    if (DOM.matches(at, `${GATE_BUTTONS}, a[href], input, select, textarea, summary`) || CONTROL_ROLES.has(roleOf(at))) {
      return { control: at, inner };
    }
    if (at instanceof HTMLLabelElement && at.control) return { control: at, inner };
    if (!inner && gateTakesClicks(at)) inner = at;
  }
  return { control: null, inner };
}

/** @param {Element} element */
function gateTakesClicks(element) {
  if (hasClickListener(element) || POINTER_HANDLERS.some((name) => DOM.has(element, name))) return true;
  if (DOM.attr(element, 'draggable') === 'true') return true;
  const parent = parentOf(element);
  return getComputedStyle(element).cursor === 'pointer' && (!parent || getComputedStyle(parent).cursor !== 'pointer');
}

/**
 * @param {Element} element
 * @returns {Effect[]}
 */
function gateOnPointer(element) {
  const { control, inner } = gateUnderPointer(element);
  if (!control && DOM.closest(element, GATE_EDITOR_TEXT)) return [{ element, kind: 'field' }];
  /** @type {Effect[]} */
  const effects = [];
  if (control instanceof HTMLLabelElement && control.control) effects.push(gateEffect(control.control));
  else if (control) effects.push(gateEffect(control));
  if (inner) effects.push(gateEffect(inner));
  // A control may lie inside a button or a link, which the click reaches too.
  const parent = control && parentOf(control);
  const outer = parent && DOM.closest(parent, `${GATE_BUTTONS}, a[href], [role=button], [role=menuitem]`);
  if (outer) effects.push(gateEffect(outer));
  // A listener far above may serve this very element, so its own words count too.
  if (!control && element !== inner) effects.push({ element, kind: 'text' });
  return effects;
}

/**
 * @param {Element} element
 * @param {'enter' | 'space'} gesture
 * @returns {Effect[]}
 */
function gateOnActivationKey(element, gesture) {
  const own = gateEffect(element);
  const typing = own.kind === 'field' && DOM.matches(element, 'input, textarea, :read-write');
  if (typing && gesture === 'space') return [own];
  const effects = DOM.referenced(element, 'aria-activedescendant').map(gateEffect);
  const dialog = gateDialogOf(element);
  const idle = element === dialog || DOM.matches(element, 'html, body');
  if (gesture === 'enter' && !DOM.matches(element, GATE_BUTTONS)) {
    const submits = DOM.matches(element, 'input:not([type=file], [type=color]), select');
    const form = submits ? gateFormOf(element) : null;
    if (form) {
      const [submitter] = gateSubmitters(form);
      effects.push(submitter ? gateEffect(submitter) : { element: form, kind: 'default' });
    } else if (dialog && (submits || idle)) {
      // Without a form, a dialog's own script takes Enter to mean yes.
      effects.push({ element, kind: 'default' });
    }
  }
  return idle ? effects : [...effects, own];
}

/**
 * @param {Element} element
 * @param {string} chord
 * @returns {Effect[]}
 */
function gateOnKey(element, chord) {
  const key = chord.replace(/^(\w+\+)+(?=.)/, '');
  const letter = key.replace(/^(Key|Digit)(?=.$)/, '');
  if (/(^|\+)Alt\+/i.test(chord) && letter.length === 1) {
    const shortcuts = [...DOM.all(document, `[accesskey~="${CSS.escape(letter)}" i]`)];
    if (shortcuts.length > 0) return shortcuts.flatMap(gateOnPointer);
  }
  if (/^(Tab|Escape|Shift|Control|Alt|Meta)$/.test(key)) return [];
  if (element instanceof HTMLSelectElement && key) {
    return [{ element, kind: 'field' }, ...gateOptionsReached(element, key).map(gateEffect)];
  }
  const effect = gateEffect(element);
  if (effect.kind === 'field' || effect.kind === 'toggle') return [{ element, kind: 'field' }];
  return key === 'Delete' && GATE_ITEM_ROLES.has(roleOf(element)) ? [{ element, kind: 'erase' }] : [];
}

/**
 * The options that a key may make the chosen one.
 * @param {HTMLSelectElement} select
 * @param {string} key
 */
function gateOptionsReached(select, key) {
  const options = [...select.options].filter((option) => !option.disabled);
  const at = options.findIndex((option) => option.selected);
  if (/^Arrow(Down|Right)$/.test(key)) return options.slice(at + 1, at + 2);
  if (/^Arrow(Up|Left)$/.test(key)) return options.slice(Math.max(at - 1, 0), Math.max(at, 0));
  if (key === 'Home') return options.slice(0, 1);
  if (key === 'End') return options.slice(-1);
  if (/^Page(Up|Down)$/.test(key)) return options.slice(Math.max(at - 10, 0), at + 11);
  return options.filter((option) => option.label.toLowerCase().startsWith(key.toLowerCase())).slice(0, 20);
}

/**
 * A drop lands on an element, and on each area around it that says what it is.
 * @param {Element} element
 * @returns {Effect[]}
 */
function gateOnDrop(element) {
  const { control } = gateUnderPointer(element);
  const card = DOM.closest(element, '[draggable=true], li, tr, [role=listitem], [role=row]');
  /** @type {Effect[]} */
  const effects = [{ element: control ?? element, kind: card ? 'item' : 'zone' }];
  let at = parentOf(control ?? element);
  for (let level = 0; at && level < 3 && !DOM.matches(at, 'html, body, main'); level++, at = parentOf(at)) {
    const labelled = DOM.matches(at, '[aria-label], [aria-labelledby], [title], [ondrop], [class*=trash i], [id*=trash i]');
    if (labelled || (!card && DOM.text(at).trim() === DOM.text(element).trim())) effects.push({ element: at, kind: 'zone' });
  }
  return effects;
}

/**
 * @param {Element} element
 * @returns {Effect}
 */
function gateEffect(element) {
  return { element, kind: gateKindOf(element) };
}

/**
 * @param {Element} element
 * @returns {Kind}
 */
function gateKindOf(element) {
  const role = roleOf(element);
  if (element instanceof HTMLOptionElement) return 'option';
  if (GATE_TOGGLE_ROLES.has(role)) return 'toggle';
  const button = DOM.matches(element, GATE_BUTTONS);
  if (!button && (GATE_FIELD_ROLES.has(role) || DOM.matches(element, 'input, select, textarea'))) return 'field';
  const popup = DOM.attr(element, 'aria-haspopup') ?? 'false';
  const opens = popup === 'false' ? DOM.has(element, 'aria-expanded') : popup !== 'dialog';
  const submits = DOM.matches(element, 'form button:not([type=button]), form input');
  if (!submits && (opens || role === 'tab' || role === 'combobox' || DOM.tag(element) === 'summary')) return 'disclosure';
  if (role === 'link' && DOM.has(element, 'href')) {
    const scripted = /^\s*(#!?|javascript:.*)?\s*$/is.test(DOM.attr(element, 'href') ?? '');
    return scripted ? 'button' : 'link';
  }
  return GATE_ITEM_ROLES.has(role) && !button ? 'item' : 'button';
}
