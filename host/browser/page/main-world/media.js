// Lets the isolated world hold back a media query's `change` event that only a screenshot caused.
import { wrap } from '../wrap.js';

/** @param {import('./index.js').SendHint} hint */
export function hookMedia(hint) {
  const { apply } = Reflect;
  const { addEventListener: listen } = EventTarget.prototype;
  const { prototype } = MediaQueryList;
  /** @param {Event} event */
  const guard = (event) => {
    if (event.isTrusted && !hint('media-change')) event.stopImmediatePropagation();
  };
  /**
   * The guard goes in ahead of a list's first listener. Any sooner, it would keep every list alive.
   * @type {Parameters<typeof wrap>[2]}
   */
  const guarded = (original, list, args) => {
    if (list instanceof MediaQueryList) apply(listen, list, ['change', guard, true]);
    return apply(original, list, args);
  };

  wrap(prototype, 'addListener', guarded);
  // Read at each call, so that a page's own patch of `EventTarget` still applies.
  const inherited = new Proxy(listen, { apply: (_, list, args) => guarded(EventTarget.prototype.addEventListener, list, args) });
  Object.defineProperty(prototype, 'addEventListener', { value: inherited, writable: true, configurable: true });
  const onchange = Object.getOwnPropertyDescriptor(prototype, 'onchange') ?? {};
  wrap(onchange, 'set', guarded);
  Object.defineProperty(prototype, 'onchange', onchange);
}
