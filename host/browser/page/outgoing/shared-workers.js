// Keeps a page from handing work to the workers that also serve the user's own tabs, whose
// requests cannot be told from the user's.
import { wrap } from '../wrap.js';

export function withholdSharedWorkers() {
  const { apply } = Reflect;
  const { DOMException, Promise, URL } = globalThis;
  const refusal = () => new DOMException("Tabwarden's policy keeps this tab from using a service worker.", 'SecurityError');
  /** @param {string} name */
  const prototypeOf = (name) => Reflect.get(globalThis, name)?.prototype;

  // Some browsers have none, so pages look for it before they use it.
  Reflect.deleteProperty(globalThis, 'SharedWorker');

  wrap(prototypeOf('ServiceWorker'), 'postMessage', () => {
    throw refusal();
  });
  for (const [type, method] of [
    ['SyncManager', 'register'],
    ['PeriodicSyncManager', 'register'],
    ['BackgroundFetchManager', 'fetch'],
  ]) {
    wrap(prototypeOf(type), method, () => Promise.reject(refusal()));
  }

  // Most pages register at each load, and get the worker that the user's tabs have installed.
  const container = prototypeOf('ServiceWorkerContainer');
  const getRegistration = container?.getRegistration;
  wrap(container, 'register', async (_, self, [script, options]) => {
    const base = globalThis.document?.baseURI ?? location.href;
    const scope = new URL(options?.scope ?? new URL('./', new URL(script, base)), base).href;
    const installed = await apply(getRegistration, self, [scope]);
    if (installed?.scope !== scope) throw refusal();
    return installed;
  });
}
