// What the policy's tests share.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

export const FORCE = 'Re-run with force: true (the MCP tool parameter; --force is the CLI flag).';

/** Asserts the standard refusal that force would lift, and returns its JSON. */
export function assertNeedsForce(result, tool) {
  assert.ok(result.isError && result.json, `expected a refusal:\n${result.text}`);
  const { message, result: _done, ...rest } = result.json;
  assert.deepEqual(rest, { success: false, tool, zone: 'red', howToRun: FORCE });
  assert.ok(message.endsWith(` ${FORCE}`), message);
  return result.json;
}

/** Asserts a refusal that force would not lift, and returns its JSON. */
export function assertDenied(result, zone, setting) {
  assert.ok(result.isError && result.json, `expected a refusal:\n${result.text}`);
  assert.deepEqual(Object.keys(result.json), ['success', 'tool', 'zone', 'result', 'message', 'howToRun']);
  assert.equal(result.json.zone, zone, result.text);
  assert.match(result.json.howToRun, setting);
  return result.json;
}

/** A page that counts in its title the clicks, changes, drops and submissions that reach it, and acts on none. */
export const counting = (body) => `<title>0</title>${body}<script>
  for (const type of ['click', 'change', 'drop', 'submit']) addEventListener(type, (event) => {
    document.title = Number(document.title) + 1;
    if (type === 'submit' || event.target.closest('a')) event.preventDefault();
  }, true);
  addEventListener('dragover', (event) => event.preventDefault());
</script>`;

/** How many events a `counting` page has seen. */
export async function count(tw) {
  return Number((await tw.ok('browser_snapshot')).text.match(/^Page: (\d+)$/m)[1]);
}

export function records(file) {
  const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
