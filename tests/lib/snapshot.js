// Reads a page state as an agent would.

import assert from 'node:assert/strict';

function lines(state, wanted) {
  const matches = (text) => (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text));
  return (state.text ?? state).split('\n').filter(matches);
}

/** The first line of a result, or of a text, that holds a string or matches a pattern. */
export function line(state, wanted) {
  const [found] = lines(state, wanted);
  assert.ok(found !== undefined, `No line has ${wanted} in:\n${state.text ?? state}`);
  return found;
}

/** The ref on the first (or `nth`) such line that has one: `ref(result, 'button "Save"')`. */
export function ref(state, wanted, nth = 0) {
  // The lines that say what was done name refs too, perhaps of a document that has gone.
  const matching = lines(state, wanted);
  const inTree = matching.filter((text) => /^\s*- /.test(text));
  const found = (inTree.length > 0 ? inTree : matching).flatMap((text) => /\[ref=(\w+)\]/.exec(text)?.[1] ?? [])[nth];
  assert.ok(found, `No line with a ref has ${wanted} in:\n${state.text ?? state}`);
  return found;
}
