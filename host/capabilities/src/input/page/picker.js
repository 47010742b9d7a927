// Answers `showOpenFilePicker` and `showDirectoryPicker`, through the hook in the page's world.
import { onHint } from '#engine/document/hints.js';
import { post } from '#engine/document/post.js';
import { beginAction, motion } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { PageError } from '#engine/element/errors.js';
import { elementOf } from '#engine/element/registry.js';
import { expectOn } from './arrival.js';
import { receiverFor } from './receiver.js';

/** Whether an upload is under way that would answer a picker. */
let isExpected = false;
/** @type {{ reply: string, input: HTMLInputElement } | null} The picker that waits. Its input is never in the page. */
let picker = null;

export function watchPickers() {
  onHint('picker', (detail) => {
    const { kind, reply, takesMany } = JSON.parse(detail);
    if (kind !== 'save' && isExpected) {
      isExpected = false;
      const input = Document.prototype.createElement.call(document, 'input');
      picker = { reply: String(reply), input: Object.assign(/** @type {HTMLInputElement} */ (input), { type: 'file', multiple: Boolean(takesMany), webkitdirectory: kind === 'folder' }) };
      answer('wait');
      post('picker-opened');
    } else if (motion.began !== null) {
      post('problem', kind === 'save'
        ? 'The page asked where to save a file. That dialog cannot be answered, so it was cancelled and nothing was saved.'
        : `A ${kind === 'folder' ? 'folder' : 'file'} chooser opened. Give it files with the upload action on the same element.`);
    }
  });
}

export function expectPicker() {
  isExpected = true;
}

/**
 * @param {number} id The element whose click opened it, which may have gone with its menu.
 * @param {string[]} selectors
 * @returns {import('./upload.js').Chooser}
 */
export function aimPicker(id, selectors) {
  const { webkitdirectory, multiple } = pickerInput();
  const opener = elementOf(id) ?? DOM.top(document);
  beginAction();
  return { receiver: receiverFor(opener, opener, 'upload', selectors), takesFolder: webkitdirectory, takesMany: multiple };
}

export function pickerInput() {
  if (!picker) throw new PageError('invalid', 'The page has no file picker open.');
  return picker.input;
}

/** @param {import('./arrival.js').ExpectedFile[]} expected */
export function expectPicked(expected) {
  expectOn(pickerInput(), expected);
}

export function answerPicker() {
  answer([...(pickerInput().files ?? [])].map((file) => [file.webkitRelativePath, file]));
  picker = null;
}

export function cancelPicker() {
  answer('cancel');
  [isExpected, picker] = [false, null];
}

/** @param {unknown} detail */
function answer(detail) {
  if (picker) dispatchEvent(new CustomEvent(picker.reply, { detail }));
}
