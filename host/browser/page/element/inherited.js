import { memoized } from './memo.js';
import { parentOf } from './registry.js';

/**
 * A value that each element derives from its parent's, worked out once in a call and at any depth.
 * @template T
 * @param {(element: Element, parent: T | undefined) => T} derive
 * @returns {(element: Element) => T}
 */
export function inheritedDown(derive) {
  /** @returns {Map<Element, T>} */
  const newValues = () => new Map();
  return (element) => {
    const known = memoized(newValues, null);
    const unknown = [];
    let at = /** @type {Element | null} */ (element);
    for (; at && !known.has(at); at = parentOf(at)) unknown.push(at);
    let value = at ? known.get(at) : undefined;
    for (const each of unknown.reverse()) known.set(each, (value = derive(each, value)));
    return /** @type {T} */ (value);
  };
}
