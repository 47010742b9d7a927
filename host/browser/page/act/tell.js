// Messages that must reach the host even if the document is gone a moment later.

/**
 * @param {'landed' | 'problem' | 'passed' | 'copied'} kind
 * @param {string} text
 */
export function tell(kind, text) {
  Reflect.get(globalThis, 'tabwardenTell')?.(JSON.stringify({ [kind]: text.toWellFormed() }));
}
