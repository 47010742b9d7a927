// What the host calls in the world of one plugin's scripts. A script can change all of it, so the
// host checks each limit again.

/** No message on these can be put to the policy. */
const UNCHECKED_CHANNELS = ['WebSocket', 'WebSocketStream', 'WebTransport', 'RTCPeerConnection', 'webkitRTCPeerConnection'];
const SCHEDULERS = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback'];

/** @param {{ maxBytes: number, maxElements: number }} limits */
export default function install({ maxBytes, maxElements }) {
  const { parse, stringify } = JSON;
  const stopped = new AbortController();
  /** @type {Element[]} Those in the last value. */
  let returned = [];

  for (const name of UNCHECKED_CHANNELS) Reflect.deleteProperty(globalThis, name);
  if (matchMedia('(scripting: none)').matches) replaceTimers();
  endWaitsAt(stopped.signal);

  /**
   * @param {(given: unknown, elements: Element[]) => unknown} script
   * @param {string} json
   * @param {Element[]} elements
   * @returns {Promise<string>}
   */
  async function run(script, json, ...elements) {
    const value = await script(parse(json), elements);
    /** @type {Map<Element, number>} */
    const indexes = new Map();
    const text = stringify(value ?? null, (_, item) => {
      if (item instanceof NodeList || item instanceof HTMLCollection || item instanceof Set) return [...item];
      if (item instanceof Element && item.isConnected && item.ownerDocument === document) {
        if (!indexes.has(item)) indexes.set(item, indexes.size);
        return { $element: indexes.get(item) };
      }
      // Another frame's nodes have that frame's prototypes.
      const isNode = item instanceof Node || (!(item instanceof Object) && item?.nodeType);
      return isNode ? null : item;
    }) ?? 'null';
    returned = [...indexes.keys()].slice(0, maxElements + 1);
    // A value that is too long goes no further than the host needs to see that.
    return text.length > maxBytes ? ' '.repeat(maxBytes + 1) : text;
  }

  const api = {
    run,
    returned: () => returned.splice(0),
    /** @param {ShadowRoot[]} roots Closed ones. Each world has its own object for an element, so the page sees no change. */
    openRoots: (...roots) => roots.forEach((root) => Reflect.defineProperty(root.host, 'shadowRoot', { value: root })),
    stop: () => stopped.abort(),
  };
  Object.defineProperty(globalThis, 'tabwarden', { value: Object.freeze(api) });
}

/** In a frame that is sandboxed without scripts, a timer never fires, and a posted task does. */
function replaceTimers() {
  const { scheduler } = /** @type {any} */ (globalThis);
  /** @type {Set<number>} */
  const pending = new Set();
  let lastId = 0;
  const timer = (/** @type {boolean} */ repeats) => (/** @type {Function} */ callback, delay = 0, /** @type {unknown[]} */ ...given) => {
    const id = ++lastId;
    const post = () => scheduler.postTask(fire, { delay: Math.max(0, Number(delay) || 0) });
    function fire() {
      if (!(repeats ? pending.has(id) : pending.delete(id))) return;
      if (repeats) post();
      callback(...given);
    }
    pending.add(id);
    post();
    return id;
  };
  const clear = (/** @type {number} */ id) => void pending.delete(id);
  Object.assign(globalThis, { setTimeout: timer(false), setInterval: timer(true), clearTimeout: clear, clearInterval: clear });
}

/**
 * The browser can end only script that is running. This ends the loops that wait for a timer or a request.
 * @param {AbortSignal} signal
 */
function endWaitsAt(signal) {
  for (const name of SCHEDULERS) {
    const schedule = Reflect.get(globalThis, name).bind(globalThis);
    Reflect.set(globalThis, name, (/** @type {Function} */ callback, /** @type {unknown[]} */ ...rest) => {
      const id = schedule((/** @type {unknown[]} */ ...given) => {
        if (!signal.aborted) callback(...given);
        else if (name === 'setInterval') clearInterval(id);
      }, ...rest);
      return id;
    });
  }
  const send = fetch.bind(globalThis);
  // A rejection would let a loop that catches it spin.
  globalThis.fetch = (input, options) => (signal.aborted ? new Promise(() => {}) : send(input, options));
}
