// Tells the isolated world which canvases are painted, since that changes no node.
import { wrap } from '../wrap.js';

/** The methods of each kind of context that change what its canvas shows. */
const PAINTS = /^(fill|stroke|clear)(Rect|Text)?$|^draw(Image|Arrays|Elements|RangeElements)|^(putImageData|reset|transferFromImageBitmap|getCurrentTexture)$/;

/** @param {string} channel */
export function hookCanvas(channel) {
  const { apply } = Reflect;
  const { dispatchEvent } = EventTarget.prototype;
  const Hint = CustomEvent;
  /** @type {Set<object>} */
  const hooked = new Set();
  /** @type {Set<object>} The contexts that have been reported in this task. */
  const reported = new Set();

  /**
   * @param {unknown} canvas
   * @param {'painted' | 'offscreen'} topic
   */
  const tell = (canvas, topic) => apply(dispatchEvent, canvas, [new Hint(`${channel}-${topic}`, { composed: true })]);

  /** @type {Parameters<typeof wrap>[2]} */
  function paint(original, context, args) {
    const result = apply(original, context, args);
    if (reported.has(context)) return result;
    if (reported.size === 0) queueMicrotask(() => reported.clear());
    reported.add(context);
    tell(context.canvas, 'painted');
    return result;
  }

  // Touching a context's prototype builds it, which a page with no canvas should not pay for.
  wrap(HTMLCanvasElement.prototype, 'getContext', (original, self, args) => {
    const context = apply(original, self, args);
    const prototype = context && Object.getPrototypeOf(context);
    if (prototype && !hooked.has(prototype)) {
      hooked.add(prototype);
      for (const name of Object.getOwnPropertyNames(prototype)) {
        if (PAINTS.test(name)) wrap(prototype, name, paint);
      }
    }
    return context;
  });

  wrap(HTMLCanvasElement.prototype, 'transferControlToOffscreen', (original, self, args) => {
    // A framework may hand a canvas over before it attaches it.
    setTimeout(() => tell(self, 'offscreen'));
    return apply(original, self, args);
  });
}
