/**
 * Wraps a function of the page's world. A proxy keeps the function's name, length and native look.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} around
 */
export function wrap(owner, name, around) {
  if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { apply: around });
}
