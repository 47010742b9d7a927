// Forms that take a code in one box for each digit.
import { DOM } from '#engine/element/dom.js';
import { required } from '#engine/element/errors.js';
import { isTextField } from '#engine/element/fields.js';
import { allElements, idOf, parentOf } from '#engine/element/registry.js';
import { noteSecrets } from '#engine/element/secrets.js';
import { isVisible } from '#engine/element/visibility.js';
import { takeFocus } from './keyboard.js';

const MAX_GROUP_LEVELS = 6;

/**
 * A box that lets a whole code be pasted has no `maxlength`, and is known by its shape.
 * @param {Element} element
 */
function isDigitBox(element) {
  if (!(element instanceof HTMLInputElement) || !isTextField(element) || !isVisible(element)) return false;
  const { width, height } = DOM.box(element);
  return element.maxLength === 1 || width <= 2 * height;
}

/**
 * @param {number} id
 * @param {number} count The code's length.
 * @returns {number[]} The group of that many boxes that starts with this field, or none.
 */
export function digitBoxes(id, count) {
  const first = required(id);
  if (!isDigitBox(first)) return [];
  let group = parentOf(first);
  for (let level = 0; group && level < MAX_GROUP_LEVELS; level++, group = parentOf(group)) {
    const boxes = allElements(group).filter(isDigitBox);
    if (boxes.length >= count) return boxes.length === count && boxes[0] === first ? boxes.map(idOf) : [];
  }
  return [];
}

/**
 * Makes the next key replace what a box holds, whether or not its page moves the focus there.
 * @param {number} id
 * @param {string[]} secrets The names of those that it gets a digit of.
 */
export function enterDigitBox(id, secrets) {
  const box = required(id);
  noteSecrets(box, secrets, null);
  takeFocus(box);
  if (box instanceof HTMLInputElement) box.select();
}
