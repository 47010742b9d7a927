// Tells the isolated world what a script copies.
import { wrap } from '../wrap.js';

/** @param {import('../main-world.js').SendHint} hint */
export function hookClipboard(hint) {
  const { apply } = Reflect;
  wrap(globalThis.Clipboard?.prototype, 'writeText', (original, self, args) => {
    if (typeof args[0] === 'string') hint('copied', args[0]);
    return apply(original, self, args);
  });
}
