// What a drag left different. Libraries change much on the way and put it back, so only the two ends are compared.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { parentOf } from '#engine/element/registry.js';

/** The attributes by which a script puts an element somewhere. */
const PLACING = ['style', 'transform', 'x', 'y', 'cx', 'cy', 'd', 'points'];
/** Libraries leave these behind from a press alone. */
const TRACES = /^(draggable|tabindex|data-focus.*|data-hover.*)$/;
const MAX_RECORDS = 20_000;

/**
 * @typedef {object} DragWatch
 * @property {Element} element
 * @property {ReturnType<typeof placeOf>} place
 * @property {MutationObserver} observer
 * @property {MutationRecord[]} records
 * @property {AbortController} listening
 * @property {boolean} hadInput
 */

/** @type {DragWatch | null} */
let watch = null;

/** @param {number} id The source, or the destination if that is in another frame. */
export function watchDrag(id) {
  unwatchDrag();
  const element = required(id);
  /** @type {MutationRecord[]} */
  const records = [];
  const observer = new MutationObserver((more) => {
    for (const record of more) records.push(record);
    // A drag that is called off never asks for its outcome.
    if (records.length > MAX_RECORDS) observer.disconnect();
  });
  /** @type {DragWatch} */
  const started = { element, place: placeOf(element), observer, records, listening: new AbortController(), hadInput: false };
  for (const root of new Set(started.place.chain.map(({ node }) => DOM.root(node)))) {
    observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
  }
  addEventListener('input', () => (started.hadInput = true), { capture: true, signal: started.listening.signal });
  watch = started;
}

function unwatchDrag() {
  watch?.observer.disconnect();
  watch?.listening.abort();
  watch = null;
}

/**
 * @param {boolean} wasScrolled Whether the page was scrolled to reach the destination.
 * @returns {{ moved: boolean, changed: boolean | null }}
 */
export function dragOutcome(wasScrolled) {
  if (!watch) return { moved: false, changed: null };
  const { element, place: before, observer, hadInput } = watch;
  const records = [...watch.records, ...observer.takeRecords()];
  unwatchDrag();
  if (!DOM.connected(element)) return { moved: true, changed: true };
  const now = placeOf(element);
  const isRefiled = now.chain.length !== before.chain.length || now.chain.some(({ node, siblings }, at) =>
    node !== before.chain[at].node || rank(node, siblings, before.chain[at].siblings) !== rank(node, before.chain[at].siblings, siblings));
  const isShifted = Math.hypot(now.x - before.x, now.y - before.y) > 1 && now.placing !== before.placing;
  const isPanned = !wasScrolled && now.scroll !== before.scroll;
  const changed = isRefiled || isShifted || isPanned || hadInput || records.length > MAX_RECORDS || hasLastingChange(records);
  const isPainted = DOM.matches(element, 'canvas, video, :has(canvas)');
  return { moved: isRefiled || isShifted || (hadInput && DOM.matches(element, 'input')), changed: changed || (isPainted ? null : false) };
}

/** @param {Element} element */
function placeOf(element) {
  const chain = [];
  let [left, top] = [0, 0];
  for (let node = /** @type {Element | null} */ (element); node; node = parentOf(node)) {
    chain.push({ node, siblings: DOM.children(DOM.parent(node) ?? node) });
    [left, top] = [left + node.scrollLeft, top + node.scrollTop];
  }
  const { x, y } = DOM.box(element);
  const placing = chain.slice(0, -2).flatMap(({ node }) => PLACING.map((name) => DOM.attr(node, name) ?? '')).join();
  return { chain, x: x + left - element.scrollLeft, y: y + top - element.scrollTop, scroll: `${left},${top}`, placing };
}

/**
 * Its place among those of its siblings that are in both lists.
 * @param {Element} node
 * @param {Element[]} siblings
 * @param {Element[]} others
 */
function rank(node, siblings, others) {
  const kept = new Set(others);
  return siblings.filter((each) => kept.has(each)).indexOf(node);
}

/** @param {MutationRecord[]} records */
function hasLastingChange(records) {
  /** @type {Map<Node, Set<string>>} */
  const seen = new Map();
  /** @type {(node: Node, what: string) => boolean} */
  const isFirst = (node, what) => {
    const known = seen.get(node) ?? new Set();
    return !known.has(what) && Boolean(seen.set(node, known.add(what)));
  };
  return records.some(({ type, target, attributeName, oldValue, addedNodes, removedNodes }) => {
    if (type === 'childList') {
      const isLost = [...removedNodes].some((node) => isFirst(node, '') && DOM.connected(target) && DOM.parent(node) !== target);
      return isLost || [...addedNodes].some((node) => isFirst(node, '') && DOM.connected(node));
    }
    const name = attributeName ?? '#text';
    if (!isFirst(target, name) || !DOM.connected(target) || TRACES.test(name)) return false;
    const value = target instanceof Element ? DOM.attr(target, name) : DOM.text(target);
    return /^(class|style)$/.test(name) ? (value ?? '').trim() !== (oldValue ?? '').trim() : value !== oldValue;
  });
}
