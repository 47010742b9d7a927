/** @param {import('../main-world.js').SendHint} hint */
export function hookPrompts(hint) {
  void hint;
}
