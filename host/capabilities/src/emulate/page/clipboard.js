// A clipboard of the page's own, since the browser's is the machine's and all sessions share it.
import { wrap } from '#engine/wrap.js';
import { replace, standsIn } from './hooks.js';

/** @param {import('./hooks.js').Live} live */
export function hookClipboard(live) {
  const clipboard = globalThis.Clipboard?.prototype;
  if (!clipboard) return;
  /** @type {ClipboardItem[]} */
  let items = [];
  const keepText = (/** @type {unknown} */ text) => [new ClipboardItem({ 'text/plain': new Blob([String(text)], { type: 'text/plain' }) })];
  const mayRead = () => standsIn(live, 'clipboard-read');

  for (const [method, toItems] of Object.entries({ writeText: keepText, write: (/** @type {any} */ given) => Array.from(given ?? []) })) {
    wrap(clipboard, method, (original, self, args) => {
      // The session's clipboard hears of the copy through this call.
      const written = Reflect.apply(original, self, args);
      if (!mayRead() && !standsIn(live, 'clipboard-write')) return written;
      items = toItems(args[0]);
      return written.catch((/** @type {Error} */ error) => (error.name === 'NotAllowedError' ? undefined : Promise.reject(error)));
    });
  }
  for (const type of /** @type {const} */ (['copy', 'cut'])) {
    addEventListener(type, (event) => {
      const text = event.defaultPrevented ? event.clipboardData?.getData('text/plain') : String(getSelection());
      if (event.isTrusted && text) items = keepText(text);
    });
  }

  replace(clipboard, 'read', mayRead, async () => [...items]);
  replace(clipboard, 'readText', mayRead, async () => {
    const item = items.find(({ types }) => types.includes('text/plain'));
    return item ? new Response(await item.getType('text/plain')).text() : '';
  });
}
