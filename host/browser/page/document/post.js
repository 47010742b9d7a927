// Messages that must reach the host even if the document is gone a moment later.

/**
 * The engine makes a line of the result of `problem` and `passed`. Any other kind goes to its subscribers.
 * @param {string} kind
 * @param {unknown} [value]
 */
export function post(kind, value = null) {
  Reflect.get(globalThis, 'tabwardenPost')?.(JSON.stringify({ kind, value }));
}
