// File inputs.
import { beginAction } from '#engine/document/watch.js';
import { PageError, mention, required } from '#engine/element/errors.js';
import { labelled } from '#engine/element/fields.js';
import { idOf } from '#engine/element/registry.js';
import { isDisabled } from '#engine/element/visibility.js';
import { receiverFor } from './receiver.js';

/**
 * @param {number} id
 * @param {number} count
 * @param {string[]} selectors
 * @returns {import('./receiver.js').InputReceiver | null} Null if it is not a file input, and so must be clicked.
 */
export function aimUpload(id, count, selectors) {
  const input = fileInput(id);
  if (!input) return null;
  if (isDisabled(input)) throw new PageError('notReady', 'it is disabled');
  if (count > 1 && !input.multiple) throw new PageError('invalid', `${mention(input)} takes one file, and ${count} were given.`);
  beginAction();
  return receiverFor(input, input, 'upload', selectors);
}

/** @type {Element | null} The input behind the last file chooser, which many pages never put in the document. */
let chooserInput = null;

/** @param {Element} input */
export function holdChooser(input) {
  chooserInput = input;
  return idOf(input);
}

/**
 * @param {number} id
 * @returns {HTMLInputElement | null}
 */
export function fileInput(id) {
  const input = chooserInput && idOf(chooserInput) === id ? chooserInput : labelled(required(id));
  return input instanceof HTMLInputElement && input.type === 'file' ? input : null;
}
