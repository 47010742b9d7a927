// The reasons that an operation stops with nothing done.
import { describe } from './describe.js';
import { elementOf, isRetired } from './registry.js';
import { checkRowsAround } from './reuse.js';

export class PageError extends Error {
  /**
   * @param {'stale' | 'notReady' | 'obstructed' | 'invalid'} kind
   * @param {string} message For `notReady` and `obstructed`, a clause about the element. For `stale`, one too, or nothing if it is gone.
   */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {number} id
 * @returns {Element}
 */
export function required(id) {
  const element = elementOf(id);
  if (element) checkRowsAround(element);
  if (isRetired(id)) throw new PageError('stale', 'its row now shows another item');
  if (!element) throw new PageError('stale', '');
  return element;
}

/**
 * An element in a few words, for a message.
 * @param {Element} element
 */
export function mention(element) {
  const { role, name, text, tag, attributes } = describe(element);
  const kind = role === 'generic' ? `<${tag}>` : role;
  const words = name || text || attributes.find(([fact]) => fact === 'hint')?.[1];
  const unseen = attributes.find(([fact]) => fact === 'unseen')?.[1];
  const mark = unseen === undefined ? '' : unseen === '' ? ' [unseen]' : ` [unseen=${unseen === 'name' ? unseen : JSON.stringify(unseen)}]`;
  return words ? `${kind} ${JSON.stringify(words)}${mark}` : kind;
}
