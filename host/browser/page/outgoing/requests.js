// Says which requests come from a timer, and which are meant to outlast their page.
import { wrap } from '../wrap.js';

/**
 * @param {(fields: object) => void} post
 * @param {() => object | null} currentTimer
 */
export function hintRequests(post, currentTimer) {
  const { apply } = Reflect;
  // A page may have globals of its own by these names. Reading `location` now would crash a worker that has not started.
  const { Request, URL } = globalThis;
  /** @type {WeakMap<object, unknown[]>} */
  const opened = new WeakMap();

  /**
   * @param {unknown} method
   * @param {unknown} address
   * @param {boolean} beacon
   */
  function hint(method, address, beacon) {
    if (typeof method !== 'string' || /^(GET|HEAD)$/i.test(method) || !(beacon || currentTimer())) return;
    const url = (typeof address === 'string' || address instanceof URL) && URL.parse(address, globalThis.document?.baseURI ?? location.href);
    if (url) post({ request: { method: method.toUpperCase(), url: url.href, beacon } });
  }

  wrap(globalThis, 'fetch', (original, self, args) => {
    const [input, init] = args;
    const request = input instanceof Request ? input : null;
    hint(init?.method ?? request?.method, request?.url ?? input, Boolean(init?.keepalive ?? request?.keepalive));
    return apply(original, self, args);
  });
  wrap(globalThis.Navigator?.prototype, 'sendBeacon', (original, self, args) => {
    hint('POST', args[0], true);
    return apply(original, self, args);
  });
  wrap(globalThis.XMLHttpRequest?.prototype, 'open', (original, self, args) => {
    apply(original, self, args);
    opened.set(self, args);
  });
  wrap(globalThis.XMLHttpRequest?.prototype, 'send', (original, self, args) => {
    const [method, address] = opened.get(self) ?? [];
    hint(method, address, false);
    return apply(original, self, args);
  });
}
