import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { plugin } from './projects.js';
import { rustProject } from './rust-projects.js';

test('the compiler names the fix for each wrong hook', async (t) => {
  const folder = await rustProject(t, 'tests/plugins/fixtures/rust/mistakes');
  const { status, stderr } = await plugin(t, ['build', folder]);
  assert.equal(status, 1);
  const expected = [...readFileSync(path.join(folder, 'src/lib.rs'), 'utf8').matchAll(/^\/\/ error: (.+)/gm)];
  assert.ok(expected.length > 0);
  const messages = stderr.replace(/^.*\/\/ error:.*$/gm, '');
  for (const [, part] of expected) assert.ok(messages.includes(part), `${part}\nis not in:\n${stderr}`);
});
