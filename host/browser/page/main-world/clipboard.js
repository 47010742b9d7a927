// Tells the isolated world what a script copies.
import { wrap } from '../wrap.js';

/** @param {import('./index.js').SendHint} hint */
export function hookClipboard(hint) {
  const { apply } = Reflect;
  const { stringify } = JSON;
  const Body = Response;
  let copies = 0;

  /** @param {Record<string, string>} data By MIME type. */
  function tell(data) {
    copies++;
    hint('copied', stringify(data));
  }

  /**
   * An action waits for a response's body, so one is made of each blob.
   * @param {ClipboardItem} item
   * @param {string} type
   * @returns {Promise<[string, string]>}
   */
  async function read(item, type) {
    const body = new Body(await item.getType(type));
    if (!/^image\/(?!svg)/.test(type)) return [type, await body.text()];
    const bytes = new Uint8Array(await body.arrayBuffer());
    return [type, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))];
  }

  wrap(globalThis.Clipboard?.prototype, 'writeText', (original, self, args) => {
    if (args.length > 0 && typeof args[0] !== 'symbol') tell({ 'text/plain': String(args[0]) });
    return apply(original, self, args);
  });

  wrap(globalThis.Clipboard?.prototype, 'write', (original, self, args) => {
    const item = args[0]?.[0];
    if (item instanceof ClipboardItem) {
      // Until the item has been read, an older copy must not pass for it.
      tell({});
      const number = copies;
      const reading = Promise.all(item.types.map((type) => read(item, type)));
      reading.then((parts) => number === copies && tell(Object.fromEntries(parts)), () => {});
    }
    return apply(original, self, args);
  });

  for (const [owner, name] of /** @type {const} */ ([[DataTransfer, 'setData'], [DataTransferItemList, 'add']])) {
    wrap(owner.prototype, name, (original, self, args) => {
      const result = apply(original, self, args);
      hint('set-data');
      return result;
    });
  }
}
