// Finds functions in the page's own world, which the browser's timings know only by the code that called them.

/** React hands these to another prop than the one that is named after them. */
const REACT_NAMES = new Map([['dblclick', 'doubleclick'], ['focusin', 'focus'], ['focusout', 'blur']]);

/**
 * @param {[Node, { event: string } | { timers: string, start: number }]} given
 * @returns {Function[]}
 */
export default function find([node, wanted]) {
  return 'event' in wanted ? handlers(node, wanted.event) : timer(Reflect.get(globalThis, wanted.timers) ?? [], wanted.start);
}

/**
 * @param {import('./outgoing/timers.js').SlowTimer[]} slow
 * @param {number} start
 */
function timer(slow, start) {
  const found = slow.find((each) => each.end > start + 10 && each.start < start + 10);
  return found ? [found.callback] : [];
}

/**
 * A framework listens with a function of its own, and keeps the app's in a property of the element.
 * @param {Node} target
 * @param {string} event
 */
function handlers(target, event) {
  const isField = /^(INPUT|SELECT|TEXTAREA)$/.test(target.nodeName);
  const names = [event, REACT_NAMES.get(event), isField && /^(input|click)$/.test(event) && 'change'].filter(Boolean);
  const isWanted = (/** @type {string | symbol} */ key) =>
    names.includes(String(key).toLowerCase().replace(/^(on|__|\$\$)/, '').replace(/(capture|true|false)$/, ''));

  /** @type {Set<Function>} */
  const found = new Set();
  for (let node = /** @type {Node | null} */ (target); node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    const own = dataOf(node);
    const nested = own.flatMap(([, value]) => (value instanceof Object && !(value instanceof Node) ? dataOf(value) : []));
    for (const [key, value] of [...own, ...nested]) {
      // Vue wraps each handler in a function whose `value` it is.
      const handlers = typeof value === 'function' && isWanted(key) ? [Object.getOwnPropertyDescriptor(value, 'value')?.value ?? value].flat() : [];
      for (const handler of handlers) found.add(handler);
    }
  }
  return [...found];
}

/**
 * @param {object} object
 * @returns {[string | symbol, unknown][]} Its own properties, without running a getter.
 */
function dataOf(object) {
  return Reflect.ownKeys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]);
}
