/**
 * Leaves an element where the next script finds it, once. It is sent as it is, and not bundled.
 * @this {Element}
 * @param {string} key
 */
// eslint-disable-next-line no-unused-vars
function handOver(key) {
  Object.defineProperty(globalThis, key, { configurable: true, get: () => Reflect.deleteProperty(globalThis, key) && this });
}
