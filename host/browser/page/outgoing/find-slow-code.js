// Finds the functions behind a slow timer or event, among what slow-code.js has kept. It is a bundle of its own.
import { propertiesOf } from './slow-code.js';

/** React hands these to another prop than the one that is named after them. */
const REACT_NAMES = new Map([['dblclick', 'doubleclick'], ['focusin', 'focus'], ['focusout', 'blur']]);
/** The browser's times are coarse. */
const SLACK_MS = 1;
const MAX_WRAPPERS = 12;

/**
 * @param {{ name: string, kind: 'timer' | 'handlers', start: number }} given `name` is of the global that has what was kept.
 * @returns {Function[]}
 */
export default function find({ name, kind, start }) {
  /** @type {typeof import('./slow-code.js').slowCode} */
  const { timers, events } = Reflect.get(globalThis, name);
  const isRunning = (/** @type {{ start: number, end: number }} */ run, /** @type {number} */ time) => run.start <= time && run.end > time;
  // The wrapper begins a moment before it notes the time.
  if (kind === 'timer') return timers.filter((timer) => isRunning(timer, start + 25)).map(({ callback }) => callback);
  const event = events.findLast((each) => isRunning(each, start + SLACK_MS));
  return event ? handlers(event) : [];
}

/** @param {import('./slow-code.js').SlowEvent} event */
function handlers({ type, tag, path }) {
  const isField = /^(input|select|textarea)$/.test(tag);
  const names = [type, REACT_NAMES.get(type), isField && /^(input|click)$/.test(type) && 'change'];
  const isWanted = (/** @type {string | symbol} */ key) =>
    names.includes(String(key).toLowerCase().replace(/^(on|__|\$\$)/, '').replace(/(capture|true|false)$/, ''));

  const nested = (/** @type {unknown} */ value) => (value instanceof Object && !(value instanceof Node) ? propertiesOf(value) : []);
  const properties = path.flatMap((own) => [...own, ...own.flatMap(([, value]) => nested(value)), ...wrappersProps(own).flatMap(nested)]);
  // Vue wraps each handler in a function whose `value` it is.
  const found = properties.flatMap(([key, value]) =>
    typeof value === 'function' && isWanted(key) ? (Object.getOwnPropertyDescriptor(value, 'value')?.value ?? value) : [],
  );
  return [...new Set(found)];
}

/**
 * A library's button gives the element a handler of its own, which calls the one that the app gave it.
 * @param {import('./slow-code.js').Properties} own An element's.
 * @returns {unknown[]} The props of the React components between it and the next element up.
 */
function wrappersProps(own) {
  const read = (/** @type {unknown} */ object, /** @type {string} */ key) =>
    object instanceof Object ? Object.getOwnPropertyDescriptor(object, key)?.value : undefined;
  const props = [];
  let fiber = read(own.find(([key]) => String(key).startsWith('__reactFiber$'))?.[1], 'return');
  for (; fiber && typeof read(fiber, 'type') !== 'string' && props.length < MAX_WRAPPERS; fiber = read(fiber, 'return')) {
    props.push(read(fiber, 'memoizedProps'));
  }
  return props;
}
