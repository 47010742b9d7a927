// File inputs, and what an upload is aimed at.
import { beginAction } from '#engine/document/watch.js';
import { DOM } from '#engine/element/dom.js';
import { PageError, required } from '#engine/element/errors.js';
import { labelled } from '#engine/element/fields.js';
import { allElements, flatClosest, idOf } from '#engine/element/registry.js';
import { isDisabled } from '#engine/element/visibility.js';
import { expectOn } from './arrival.js';
import { holdPath } from './path.js';
import { receiverFor } from './receiver.js';

/** @typedef {{ receiver: import('./receiver.js').InputReceiver, takesFolder: boolean, takesMany: boolean }} Chooser */

/**
 * @param {number} id
 * @param {string[]} selectors
 * @returns {Chooser | null} Null if it is not a file input.
 */
export function aimUpload(id, selectors) {
  const input = fileInput(id);
  if (!input) return null;
  if (isDisabled(input)) throw new PageError('notReady', 'it is disabled');
  beginAction();
  return { receiver: receiverFor(input, input, 'upload', selectors), takesFolder: input.webkitdirectory, takesMany: input.multiple };
}

/**
 * For an element that is not a file input, and so must be clicked or dropped on.
 * @param {number} id
 */
export function holdUploadTarget(id) {
  const target = required(id);
  holdPath(target);
  const inputs = allElements(target).filter((each) => DOM.matches(each, 'input[type=file]'));
  return {
    isButton: flatClosest(target, 'button, a[href], label, input, [role=button], [role=link], [role=menuitem]') !== null,
    inputTakesFolder: inputs.length === 0 ? null : inputs.some((input) => DOM.has(input, 'webkitdirectory')),
  };
}

/**
 * @param {number} id
 * @param {import('./arrival.js').ExpectedFile[]} expected
 */
export function expectFiles(id, expected) {
  const input = fileInput(id);
  if (!input) throw new PageError('stale', '');
  expectOn(input, expected);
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
