// Tells the host what is copied, since each session has a clipboard of its own.
import { onHint } from '#engine/document/hints.js';
import { post } from '#engine/document/post.js';
import { afterInput } from '#engine/document/watch.js';
import { innermostFocus, isPassword } from '#engine/element/registry.js';
import { noteReplaced, secretsIn } from '#engine/element/secrets.js';
import { selectedMarkup } from './markup.js';

/** @typedef {import('./paste.js').Clip} Clip */

/** More than any secret's length. */
const CONTEXT_CHARS = 8192;
const MAX_COPY_CHARS = 4_000_000;

/**
 * A copy or a cut whose handlers may still be running.
 * @type {{ event: ClipboardEvent, selected: Clip | null, set: Record<string, string> } | null}
 */
let copying = null;

/** @type {Clip[] | null} Takes what the page copies, in place of the session's clipboard. */
let diverted = null;

/**
 * Asks the page what a copy would give. No clipboard is involved.
 * @param {Element} target
 * @returns {string | null} Null if the page leaves copying to the browser.
 */
export function askForCopy(target) {
  const clipboardData = new DataTransfer();
  /** @type {Clip[]} */
  const written = (diverted = []);
  target.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  diverted = null;
  return clipboardData.types.includes('text/plain') ? clipboardData.getData('text/plain') : written.at(-1)?.text || null;
}

/** The selected text and what is around it, by which the host tells whether it is a part of a secret. */
function selectedText() {
  const [focus, selection] = [innermostFocus(), getSelection()];
  const text = String(selection);
  const secrets = focus ? secretsIn(focus) : [];
  if (focus instanceof HTMLInputElement || focus instanceof HTMLTextAreaElement) {
    const { value, selectionStart, selectionEnd } = focus;
    // A field for an email address or a number does not say where its selection is.
    const start = selectionStart ?? Math.max(0, value.indexOf(text));
    return { text, secrets, before: value.slice(0, start).slice(-CONTEXT_CHARS), after: value.slice(selectionEnd ?? start + text.length).slice(0, CONTEXT_CHARS) };
  }
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  const before = range?.startContainer instanceof Text ? range.startContainer.data.slice(0, range.startOffset) : '';
  const after = range?.endContainer instanceof Text ? range.endContainer.data.slice(range.endOffset) : '';
  return { text, secrets, before: before.slice(-CONTEXT_CHARS), after: after.slice(0, CONTEXT_CHARS) };
}

/** @returns {Clip | null} What the browser would copy. */
function selectedClip() {
  const [focus, selection] = [innermostFocus(), getSelection()];
  if (focus && isPassword(focus)) return null;
  const selected = selectedText();
  const markup = selection?.rangeCount && !selection.isCollapsed ? selectedMarkup(selection.getRangeAt(0)) : '';
  return markup === '' ? selected : { ...selected, flavours: { 'text/html': markup } };
}

/**
 * @param {Record<string, unknown>} data By MIME type.
 * @returns {Clip}
 */
function clipOf(data) {
  /** @type {Required<Clip>} */
  const clip = { text: '', flavours: {}, images: {} };
  for (const [type, content] of Object.entries(data)) {
    if (typeof content !== 'string') continue;
    if (type === 'text/plain') clip.text = content;
    else if (/^image\/(png|jpeg|gif|webp)$/.test(type) && /^[a-z\d+/]*=*$/i.test(content)) clip.images[type] = content;
    else clip.flavours[type] = content;
  }
  return clip;
}

/** @param {Clip} clip */
function tell(clip) {
  const parts = [clip.text, ...Object.values(clip.flavours ?? {}), ...Object.values(clip.images ?? {})];
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  if (size > MAX_COPY_CHARS) post('problem', `What was copied cannot be pasted: it has more than ${MAX_COPY_CHARS.toLocaleString('en')} characters.`);
  post('copied', size > MAX_COPY_CHARS || size === 0 ? null : clip);
}

/** An event's data can be read only while it is being dispatched. */
function readSetData() {
  const data = copying?.event.eventPhase ? copying.event.clipboardData : null;
  if (copying && data) copying.set = Object.fromEntries(data.types.map((type) => [type, data.getData(type)]));
}

function finishCopy() {
  if (!copying) return;
  const { event, selected, set } = copying;
  copying = null;
  if (event.defaultPrevented) {
    if (Object.keys(set).length > 0) tell({ ...selected, ...clipOf(set) });
  } else if (selected?.text || selected?.flavours) {
    tell(selected);
  }
}

export function watchClipboard() {
  onHint('copied', (json) => {
    finishCopy();
    const clip = clipOf(Object(JSON.parse(json)));
    if (diverted) diverted.push(clip);
    else tell(clip);
  });
  // A handler may stop the event before it gets back to the window.
  onHint('set-data', readSetData);
  for (const type of /** @type {const} */ (['copy', 'cut'])) {
    addEventListener(type, (event) => {
      if (!event.isTrusted) return;
      finishCopy();
      copying = { event, selected: selectedClip(), set: {} };
      setTimeout(finishCopy);
    }, true);
    addEventListener(type, (event) => {
      if (copying?.event !== event) return;
      readSetData();
      // A handler may have selected something else for the browser to copy.
      if (!event.defaultPrevented) copying.selected = selectedClip();
    });
  }
  afterInput.add(finishCopy);
  addEventListener('pagehide', finishCopy, true);
  addEventListener('dragstart', () => {
    const selected = selectedText();
    post('dragged', { ...selected, text: selected.text.slice(0, MAX_COPY_CHARS) });
  }, true);
  addEventListener('beforeinput', ({ inputType }) => {
    const focus = innermostFocus();
    if (focus && inputType === 'historyUndo') noteReplaced(focus, false);
  }, true);
}
