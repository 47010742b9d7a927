// Checks, as each event arrives, that it is reaching the element that the gate judged, and
// stops it before the page hears of it if not. These listeners are the window's first.
import { steadyEvidence } from './gate/inspect.js';
import { DOM } from '#engine/element/dom.js';
import { innermostFocus, shadowOf } from '#engine/element/registry.js';
import { hitAt, takesHit } from '#engine/element/hit.js';
import { wasJustReused } from '#engine/element/reuse.js';
import { holdPath } from './path.js';
import { evidenceFor } from './receiver.js';
import { post } from '#engine/document/post.js';
import { beginAction } from '#engine/document/watch.js';

const GUARDED_EVENTS = ['pointermove', 'pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick',
  'dblclick', 'contextmenu', 'keydown', 'keypress', 'keyup', 'beforeinput', 'drop'];

/**
 * @typedef {object} Guard
 * @property {'pointer' | 'keyboard'} device
 * @property {Element | null} target
 * @property {(recipient: Element | null) => boolean} asJudged
 * @property {'waiting' | 'over' | 'reached' | 'clicked' | 'stopped'} stage
 * @property {DOMRect | null} pressedBox Where the target was when a click began on it, until it gets the release.
 * @property {boolean} clicks
 */

/** @type {Guard | null} */
let activeGuard = null;
/** @type {((event: MouseEvent) => boolean) | null} */
let dropGuard = null;

export function unwatchInput() {
  for (const type of GUARDED_EVENTS) removeEventListener(type, onGuardedEvent, true);
}

export function watchInput() {
  for (const type of GUARDED_EVENTS) addEventListener(type, onGuardedEvent, true);
}

/**
 * @param {Guard['device']} device
 * @param {Element | null} target
 * @param {import('./receiver.js').InputReceiver} judged
 * @param {string[]} selectors
 */
export function arm(device, target, judged, selectors) {
  // `document.open` removes every listener.
  watchInput();
  beginAction();
  const { gesture, key } = judged.facts.sealed;
  const expected = steadyEvidence(judged.facts.sealed);
  /** @type {Guard['asJudged']} */
  const asJudged = (recipient) => steadyEvidence(evidenceFor(recipient, gesture, selectors, key)) === expected;
  activeGuard = { device, target, asJudged, stage: 'waiting', pressedBox: null, clicks: gesture === 'click' };
}

/** @param {(event: MouseEvent) => boolean} asJudged Whether a drop there is still what the gate judged. */
export function armDrop(asJudged) {
  dropGuard = asJudged;
}

export function disarm() {
  dropGuard = null;
  const guard = activeGuard;
  activeGuard = null;
  if (guard?.stage !== 'reached' || !guard.pressedBox || !guard.target) return;
  const { x, y } = DOM.box(guard.target);
  if (!DOM.connected(guard.target) || x !== guard.pressedBox.x || y !== guard.pressedBox.y) post('left-while-pressed');
}

/** @param {Event} event */
function onGuardedEvent(event) {
  if (dropGuard && event.isTrusted && event instanceof MouseEvent && /^(drop|pointerup)$/.test(event.type)) {
    const stage = dropGuard(event) ? 'reached' : 'stopped';
    dropGuard = null;
    if (stage === 'stopped') activeGuard = { device: 'pointer', target: null, asJudged: () => false, stage, pressedBox: null, clicks: false };
    post(stage);
  }
  const guard = activeGuard;
  if (!guard || !event.isTrusted) return;
  if (guard.stage !== 'stopped') {
    const stage = guard.device === 'pointer' ? pointerStage(guard, event) : keyboardStage(guard, event);
    if (stage && stage !== 'clicked' && stage !== guard.stage) post(stage);
    guard.stage = stage ?? guard.stage;
  }
  if (guard.stage === 'stopped' && event.type !== 'pointermove') {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/**
 * @param {Guard} guard
 * @param {Event} event
 * @returns {Guard['stage'] | null}
 */
function pointerStage(guard, event) {
  const { target, stage } = guard;
  if (!(event instanceof MouseEvent) || !target) return null;
  const first = stage === 'waiting' || stage === 'over';
  if (event.type === 'pointermove') return stage === 'waiting' && takesHit(target, hitAt(event.x, event.y)) ? 'over' : null;
  if (event.type === 'click' && !first) {
    // A press and a release on different elements click their common ancestor.
    return isSentTo(target, event) ? 'clicked' : null;
  }
  if (event.type === 'pointerup' && isSentTo(target, event)) guard.pressedBox = null;
  if (event.type !== 'pointerdown') return null;
  const hit = hitAt(event.x, event.y);
  // The second press of a double click may meet a redrawn copy of the element.
  if ((first && (!takesHit(target, hit) || !isSentTo(target, event) || wasJustReused(target))) || !guard.asJudged(hit)) return 'stopped';
  if (!first) {
    // The host counts the presses.
    post('reached');
    return null;
  }
  if (guard.clicks && event.button === 0) {
    guard.pressedBox = DOM.box(target);
    holdPath(hit);
  }
  return 'reached';
}

/**
 * A hit test can disagree with the event, as when an element collapses only while it is hovered.
 * @param {Element} target
 * @param {MouseEvent} event
 */
function isSentTo(target, event) {
  const [real] = event.composedPath();
  if (!(real instanceof Element)) return false;
  // From outside, an event in a closed shadow root seems to go to its host, and one on slotted text to its slot.
  const hidesMore = shadowOf(real) !== null || real instanceof HTMLSlotElement;
  return takesHit(target, real) || (hidesMore && takesHit(target, hitAt(event.x, event.y)));
}

/**
 * @param {Guard} guard
 * @param {Event} event
 * @returns {Guard['stage'] | null}
 */
function keyboardStage(guard, event) {
  const focus = innermostFocus();
  if (guard.stage === 'waiting' && (event.type === 'keydown' || event.type === 'beforeinput')) {
    return focus === guard.target && guard.asJudged(focus) ? 'reached' : 'stopped';
  }
  // A keydown handler that moves the focus must not hand Enter to a button that nobody judged.
  if (event instanceof KeyboardEvent && event.type === 'keypress' && event.key === 'Enter' && focus !== guard.target) {
    if (focus && DOM.matches(focus, 'button, input, a, summary')) event.preventDefault();
  }
  return null;
}
