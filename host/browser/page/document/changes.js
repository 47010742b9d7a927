// What has changed since the last snapshot that a snapshot does not hold, such as a class or a canvas.
// Only the names of attributes are told, since a page may mirror a secret into their values.
import { describe } from '../element/describe.js';
import { DOM } from '../element/dom.js';
import { isVisible } from '../element/visibility.js';
import { hoverStyles } from './hover-styles.js';

const MAX_KEPT = 100;
const MAX_LISTED = 4;
const MAX_NAMES = 3;
const PLAIN_NAME = /^[\w:-]{1,40}$/;

/**
 * @typedef {object} Change
 * @property {string} kind As `change` in page-read.wit lists them.
 * @property {import('../element/describe.js').ElementDescription | null} target
 * @property {string} detail
 */

/**
 * @typedef {object} Trace
 * @property {Map<string, string | null>} attributes What each was at the last snapshot.
 * @property {Set<Node>} added
 * @property {Set<string>} kinds
 */

/** @type {Map<Element, Trace>} */
const traces = new Map();
/** @type {Set<WeakRef<Element>>} Canvases that are painted where no hook sees it. */
const offscreen = new Set();
let hasOverflowed = false;
let isRevealing = false;
/** @type {Set<string>} The types of the pointer's events since the last snapshot. */
const pointerEvents = new Set();
/** @type {{ styles: string, selection: string, isHover: boolean, at: number } | null} */
let before = null;

/** @param {Element} element */
function traceOf(element) {
  let trace = traces.get(element);
  if (!trace && traces.size < MAX_KEPT) traces.set(element, (trace = { attributes: new Map(), added: new Set(), kinds: new Set() }));
  hasOverflowed ||= !trace;
  return trace;
}

/** @param {MutationRecord[]} records */
export function traceMutations(records) {
  if (!before) return;
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    const holder = target instanceof Text ? DOM.parent(target) : target;
    const element = holder instanceof ShadowRoot ? holder.host : holder;
    const trace = element instanceof Element && traceOf(element);
    if (hasOverflowed) return;
    if (!trace) continue;
    if (attributeName !== null && !trace.attributes.has(attributeName)) trace.attributes.set(attributeName, oldValue);
    if (type === 'characterData') trace.kinds.add('content');
    for (const node of addedNodes) trace.added.add(node);
    // What came and went, such as a ripple, has left no change.
    for (const node of removedNodes) if (!trace.added.delete(node)) trace.kinds.add('content');
  }
}

/**
 * @param {EventTarget | null | undefined} target
 * @param {'painted' | 'scrolled' | 'media'} kind
 */
export function traceEvent(target, kind) {
  const element = target === document ? DOM.top(document) : target;
  if (kind === 'scrolled' && isRevealing) return;
  if (before && element instanceof Element) traceOf(element)?.kinds.add(kind);
}

/** Scrolling to an element so as to reach it is no change. Its events come before the next frame's callbacks. */
export function ignoreNextScroll() {
  isRevealing = true;
  requestAnimationFrame(() => (isRevealing = false));
}

/** @param {Event} event */
export function tracePointer({ type }) {
  pointerEvents.add(type);
}

/** @param {EventTarget | undefined} canvas */
export function noteOffscreen(canvas) {
  if (canvas instanceof Element && offscreen.size < MAX_KEPT) offscreen.add(new WeakRef(canvas));
}

/** Differs once a sheet or a rule has been added, removed or turned off. */
function styleSheets() {
  const rules = (/** @type {CSSStyleSheet} */ sheet) => (sheet.href ? '' : sheet.cssRules.length);
  return [...document.styleSheets, ...document.adoptedStyleSheets].map((sheet) => (sheet.disabled ? 'off' : rules(sheet))).join();
}

function selection() {
  const selected = getSelection();
  return selected?.type === 'Range' ? `${selected.anchorOffset} ${selected.focusOffset}` : '';
}

/** @type {Change[] | (() => Change[])} */
let latest = [];

/**
 * Starts a new span. The last one is put into words only if it is asked for, which is rare.
 * @param {(element: Element) => boolean} isTicker Whether it changes all the time by itself.
 */
export function endSpan(isTicker) {
  const [ended, overflowed, start] = [new Map(traces), hasOverflowed, before];
  // Of a click, the question is what the press did.
  const isHover = pointerEvents.has('pointerover') && !pointerEvents.has('pointerdown');
  const end = { styles: styleSheets(), selection: selection(), isHover, at: performance.now() };
  traces.clear();
  pointerEvents.clear();
  [before, hasOverflowed] = [end, false];
  latest = () => (start ? listChanges(ended, overflowed, start, end, isTicker) : []);
}

/** @returns {Change[]} Those between the last two snapshots. */
export function otherChanges() {
  if (typeof latest === 'function') latest = latest();
  return latest;
}

/**
 * @param {Map<Element, Trace>} ended
 * @param {boolean} overflowed
 * @param {NonNullable<typeof before>} start
 * @param {NonNullable<typeof before>} end
 * @param {(element: Element) => boolean} isTicker
 * @returns {Change[]}
 */
function listChanges(ended, overflowed, start, end, isTicker) {
  /** @type {[Element, string, string][]} */
  const found = [];
  /** @type {Set<string>} */
  const ofPage = new Set(overflowed ? ['more'] : []);
  for (const [element, trace] of ended) {
    const differences = DOM.connected(element) ? differencesOf(element, trace) : [];
    if (differences.length === 0) continue;
    if (!isPage(element) && !isVisible(element)) ofPage.add('hidden');
    else if (isTicker(element)) found.push([element, 'restless', '']);
    else for (const [kind, detail] of differences) found.push([element, kind, detail]);
  }
  const hovered = end.isHover ? hoverStyles() : [];
  if (!hovered) ofPage.add('unread-styles');
  for (const [element, properties] of hovered ?? []) found.push([element, 'style', listed(new Set(properties))]);
  for (const { effect, startTime, playState } of document.getAnimations()) {
    const target = effect instanceof KeyframeEffect && effect.target;
    const isNew = playState !== 'idle' && Number(startTime ?? end.at) >= start.at;
    if (target && isNew && found.length === 0 && isVisible(target)) found.push([target, 'animated', '']);
  }
  for (const canvas of [...offscreen].map((weak) => weak.deref())) {
    if (canvas && DOM.connected(canvas) && isVisible(canvas)) found.push([canvas, 'unread', '']);
  }
  if (start.styles !== end.styles) ofPage.add('style-sheet');
  if (start.selection !== end.selection) ofPage.add('selection');
  if (found.length > MAX_LISTED) ofPage.add('more');
  found.sort(([, a], [, b]) => Number(a === 'restless') - Number(b === 'restless'));
  return [
    ...found.slice(0, MAX_LISTED).map(([element, kind, detail]) => ({ kind, detail, target: isPage(element) ? null : describe(element) })),
    ...[...ofPage].map((kind) => ({ kind, detail: '', target: null })),
  ];
}

/** @param {Element} element */
const isPage = (element) => element === DOM.top(document) || element === DOM.body(document);

/**
 * @param {Element} element
 * @param {Trace} trace
 * @returns {[string, string][]} Each kind of change, with its detail.
 */
function differencesOf(element, { attributes, added, kinds }) {
  /** @type {[string, string][]} */
  const differences = [...new Set([...kinds, ...(added.size > 0 ? ['content'] : [])])].map((kind) => [kind, '']);
  const names = [];
  for (const [name, old] of attributes) {
    const now = DOM.attr(element, name);
    if (name === 'class') {
      const [was, is] = [old, now].map((value) => new Set(value?.match(/\S+/g)));
      const [gained, lost] = [is.difference(was), was.difference(is)];
      if (gained.size > 0) differences.push(['class-added', listed(gained)]);
      if (lost.size > 0) differences.push(['class-removed', listed(lost)]);
    } else if (name === 'style') {
      const [was, is] = [old, now].map((value) => new Set(value?.split(';').map((part) => part.trim()).filter(Boolean)));
      const properties = new Set([...is.symmetricDifference(was)].map((declaration) => declaration.split(':')[0]));
      if (properties.size > 0) differences.push(['style', listed(properties)]);
    } else if (now !== old) {
      names.push(name);
    }
  }
  if (names.length > 0) differences.push(['attribute', listed(names)]);
  return differences;
}

/** @param {Iterable<string>} names */
function listed(names) {
  return [...names].filter((name) => PLAIN_NAME.test(name)).slice(0, MAX_NAMES).join(', ');
}
