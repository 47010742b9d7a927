// Which elements get a row, and what it says.
import { ariaValue } from '#engine/element/aria.js';
import { isListed } from '#engine/element/aria-hidden.js';
import { CUE, cuesOf, delegatedItems, hintOf, takesClicksItself } from '#engine/element/clickable.js';
import { DOM, TEXT_NODE } from '#engine/element/dom.js';
import { Draft } from './draft.js';
import { pointerOnHover } from './hover.js';
import { ariaLabels, nativeLabels } from '#engine/element/labels.js';
import { memoized } from '#engine/element/memo.js';
import { computeName, hasLabels, isNestedWidget } from '#engine/element/name.js';
import { innermostFocus } from '#engine/element/registry.js';
import { CONTENT_NAMED_ROLES, CONTROL_ROLES, implicitRole, isEditingHost, isPresentational, roleOf } from '#engine/element/role.js';
import { factsOf, heldValue, placeholderOf } from '#engine/element/state.js';
import { collapseSpaces, isBlankText } from '#engine/element/strings.js';
import { STYLED } from '#engine/element/styles.js';
import { boxMayBeUnseen } from './suspects.js';
import { unseenMark } from '#engine/element/unseen-mark.js';
import { isDisabled } from '#engine/element/visibility.js';
import { FLOW } from './visit.js';

/** @typedef {import('./visit.js').Visit} Visit */

/** In a plain tree these only split a sentence, or indent it. */
const MARKUP_ROLES = new Set(['code', 'emphasis', 'strong', 'mark', 'time', 'insertion']);
const SILENT_ROLES = new Set(['generic', 'rowgroup', 'caption']);
const MARKUP_BY_TAG = new Map([['b', 'strong'], ['i', 'emphasis'], ['kbd', 'code'], ['samp', 'code'], ['tt', 'code']]);

/** Tags that can have a name, a value or a state without any attribute. */
const STATEFUL_TAGS = new Set(
  'optgroup fieldset table figure svg meter progress output dialog body h1 h2 h3 h4 h5 h6'.split(' '),
);

const RICH_CONTENT = 'b, strong, i, em, u, s, code, a, img, ul, ol, table, blockquote, pre, h1, h2, h3, h4, h5, h6';

/**
 * Starts the row of a visible element, if it is to have one.
 * @param {Visit} visit
 * @param {boolean} detailed
 * @param {boolean} isScope
 * @returns {Draft | null}
 */
export function openRow(visit, detailed, isScope) {
  const { element, tag, marked } = visit;
  let role = marked || tag === 'body' ? roleOf(element) : implicitRole(element, tag);
  const editor = (marked || tag === 'body') && isEditingHost(element);
  const control = editor || CONTROL_ROLES.has(role);
  noteCues(visit, control);
  if (visit.muted && (visit.cues !== 0 || (marked && isNestedWidget(element)))) visit.muted = false;
  const operable = control || visit.cues !== 0 || visit.scrolls;

  if (visit.terminal) return terminalRow(visit, detailed);
  if (role === 'generic' && visit.markup) role = MARKUP_BY_TAG.get(tag) ?? role;
  if (role === 'term' && tag === 'dfn' && !isScope) role = 'generic';
  if (!operable && !isScope && !earnsRow(visit, role, detailed)) {
    if (tag === 'label' && element instanceof HTMLLabelElement && !detailed && namesItsControl(element)) visit.muted = true;
    return null;
  }

  if (visit.flow === FLOW.inline) visit.measure();
  const draft = new Draft(element, role, '', visit.inView);
  draft.control = control || visit.scrolls || (role === 'canvas' && visit.style.pointerEvents !== 'none');
  if (control && !detailed && isOrdinaryControl(visit)) {
    nameOrdinaryControl(visit, draft);
  } else if (marked || detailed || isScope || control || visit.foreign || STATEFUL_TAGS.has(tag)) {
    const { name, fromContent, generated } = computeName(element, CONTENT_NAMED_ROLES.has(role) && !editor);
    draft.name = name;
    visit.namedByContent = fromContent;
    if (generated) visit.holdsUnseen = true;
    const facts = factsOf(element, role, detailed);
    const echo = detailed ? -1 : facts.findIndex((fact) => fact[0] === 'placeholder' && fact[1] === name);
    if (echo >= 0) facts.splice(echo, 1);
    if (facts.length > 0) draft.facts = facts;
    if (editor && DOM.all(element, RICH_CONTENT).length > 0) {
      visit.markup = true;
      visit.muted = false;
    } else {
      draft.value = heldValue(element, role)?.toWellFormed() ?? null;
      visit.muted = editor || (fromContent && !detailed);
    }
  }
  if (visit.identified && (role === 'term' || role === 'heading')) draft.note('anchor', (DOM.attr(element, 'id') ?? '').toWellFormed());
  if (editor || role === 'button' || role === 'link') visit.claimed = true;
  return draft;
}

/**
 * @param {Visit} visit
 * @param {boolean} detailed
 */
function terminalRow(visit, detailed) {
  const draft = new Draft(visit.element, 'code', '', visit.inView);
  if (detailed) draft.note('preformatted');
  // The cursor and the links of a terminal would split its lines.
  visit.claimed = true;
  return draft;
}

/**
 * Most controls of a large page are links and buttons that have no state at all.
 * @param {Visit} visit
 */
function isOrdinaryControl({ element, tag, marked, foreign, underDisabled }) {
  return (tag === 'a' || tag === 'button') && !marked && !foreign && !underDisabled && element !== memoized(innermostFocus, null);
}

/**
 * @param {Visit} visit
 * @param {Draft} draft
 */
function nameOrdinaryControl(visit, draft) {
  const { element, tag } = visit;
  if (tag === 'a') draft.note('url', (DOM.attr(element, 'href') ?? '').toWellFormed());
  const only = DOM.first(element);
  const plain = only && DOM.type(only) === TEXT_NODE && !DOM.next(only) && !(visit.styled & STYLED.content);
  const text = plain && (tag === 'a' || nativeLabels(element).length === 0) ? collapseSpaces(DOM.text(only)).trim() : '';
  const { name, fromContent, generated } = isBlankText(text) ? computeName(element, true) : { name: text, fromContent: true, generated: false };
  draft.name = name;
  visit.muted = visit.namedByContent = fromContent;
  if (generated) visit.holdsUnseen = true;
}

/**
 * @param {Visit} visit
 * @param {boolean} control
 */
function noteCues(visit, control) {
  if (visit.claimed) return;
  const { marked } = visit;
  const inherited = visit.cursor;
  if (visit.styled & STYLED.cursor) {
    const cursor = memoized(pointerOnHover, document).has(visit.element) ? 'pointer' : visit.style.cursor;
    // Under a parent that waits for the mouse, what is inherited still reads as auto.
    if (cursor !== 'auto') visit.cursor = cursor;
  }
  const cues = cuesOf(visit.element, visit.cursor, inherited, marked);
  if (control) visit.cues = marked && DOM.attr(visit.element, 'draggable') === 'true' ? CUE.draggable : 0;
  // Inside an option, a tab or a label, a cursor only decorates.
  else visit.cues = visit.muted && visit.holder.role !== 'heading' ? cues & CUE.listener : cues;
}

/**
 * Whether an element that cannot be operated is worth a row.
 * @param {Visit} visit
 * @param {string} role
 * @param {boolean} detailed
 */
function earnsRow(visit, role, detailed) {
  const { element, tag, marked } = visit;
  if (visit.muted) return role === 'heading' || role === 'iframe';
  if (detailed && (tag === 'img' || tag === 'pre')) return true;
  if (MARKUP_ROLES.has(role) ? visit.markup && !visit.preformatted : !SILENT_ROLES.has(role)) return true;
  if (detailed && (role !== 'generic' ? !visit.preformatted : isLineBox(visit))) return true;
  if (visit.foreign && element instanceof SVGElement && DOM.all(element, ':scope > title').length > 0) return true;
  if (!marked) return false;
  if (DOM.matches(element, '[aria-label], [aria-labelledby], [aria-live=polite], [aria-live=assertive]') || ariaValue(element, 'aria-label')) return true;
  // A title is all that an icon has to say. On text, it would split the sentence.
  if (DOM.has(element, 'title') && isBlankText(DOM.text(element)) && !isPresentational(element)) return true;
  return element === memoized(innermostFocus, null) && tag !== 'body';
}

/**
 * Whether it is a block of inline content, whose bounds an extract needs.
 * @param {Visit} visit
 */
function isLineBox(visit) {
  if (visit.flow !== FLOW.block || visit.preformatted || visit.tag === 'html' || visit.tag === 'body') return false;
  return DOM.all(visit.element, ':scope > :is(a, span, b, i, strong, em, code, img, input, button)').length > 0;
}

/** @param {HTMLLabelElement} label */
function namesItsControl(label) {
  const { control } = label;
  if (!control || !CONTROL_ROLES.has(roleOf(control)) || !isListed(control)) return false;
  const labels = ariaLabels(control);
  return labels.length > 0 ? labels.includes(label) : isBlankText(ariaValue(control, 'aria-label'));
}

/**
 * Finishes a row, now that its children are known.
 * @param {Visit} visit
 * @param {Draft} draft
 * @param {boolean} detailed
 * @returns {boolean} Whether to keep it.
 */
export function closeRow(visit, draft, detailed) {
  const { cues, element } = visit;
  if (cues !== 0) settleCues(draft, cues);
  if (visit.scrolls && !(element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement)) draft.note('scrollable');
  draft.tidy(detailed);
  if (draft.control && draft.name === '' && (visit.tag === 'select' || (!draft.hasText && draft.controls === 0))) {
    const hint = placeholderOf(element) === '' && hintOf(element);
    if (hint) draft.note('hint', hint);
  }
  if (!detailed && draft.isBare()) {
    const wrapper = SILENT_ROLES.has(draft.role) || (visit.tag === 'svg' && draft.role === 'img');
    const strayItem = draft.role === 'listitem' && !draft.hasText && draft.children.length === 1 && visit.parent?.holder.role !== 'list';
    if (wrapper || strayItem) draft.dissolved = true;
  }
  markUnseen(visit, draft, detailed);
  return !draft.isEmpty() || visit.tag === 'img' || (detailed && draft.role === 'form');
}

/**
 * @param {Visit} visit
 * @param {Draft} draft
 * @param {boolean} detailed
 */
function markUnseen(visit, draft, detailed) {
  const { element, holdsUnseen, namedByContent } = visit;
  const { name, value, children } = draft;
  if (name !== '' || value || draft.control) {
    const labelled = name !== '' && !namedByContent && hasLabels(element);
    if (holdsUnseen || labelled || boxMayBeUnseen(visit)) draft.unseen = unseenMark(element, { name, value, useContent: namedByContent });
  }
  // Saves the text a line of its own.
  if (holdsUnseen && !detailed && name === '' && !value && children.length === 1 && children[0].role === 'text') draft.unseen ??= children[0].unseen;
}

/**
 * @param {Draft} draft
 * @param {number} cues
 */
function settleCues(draft, cues) {
  if (cues & CUE.draggable) {
    draft.control = true;
    draft.note('draggable');
  } else if (cues & (CUE.listener | CUE.pointer)) {
    const items = delegatedItems(draft);
    items.forEach(markClickable);
    draft.controls += items.length;
    if (items.length === 0 && takesClicksItself(draft, cues)) markClickable(draft);
  }
  if (cues & CUE.focusable && draft.controls === 0) draft.control = true;
}

/** @param {Draft} draft */
function markClickable(draft) {
  draft.control = true;
  draft.note('clickable');
  if (!draft.facts?.some(([name]) => name === 'disabled') && isDisabled(draft.element)) draft.note('disabled');
}
