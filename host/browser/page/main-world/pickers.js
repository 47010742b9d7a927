/** @param {import('../main-world.js').SendHint} hint */
export function hookPickers(hint) {
  void hint;
}
