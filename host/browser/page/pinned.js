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
      return item instanceof Object || !item?.nodeType ? (item instanceof Node ? null : item) : null;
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
