import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { plugin, scaffold } from './projects.js';
import { scriptedPluginTests } from './scripted.js';

await scriptedPluginTests({ lang: 'python', heading: 'Python', entry: 'src/plugin.py' });

for (const [mistake, code, fix] of [
  ['an import that no tool declares', 'from wit_world.imports import files', /Add needs=\["files"\]/],
  ['a tool with no docstring', '@tool()\ndef bare(): pass', /plugin\.py:\d+: bare .*needs a docstring/],
  ['an argument with no type', '@tool()\ndef f(day):\n  """Does."""', /day needs a type annotation/],
  ['a type with no schema', '@tool()\ndef f(data: bytes):\n  """Does."""', /bytes.* has no schema/],
  ['a decorator with no parentheses', '@tool\ndef f():\n  """Does."""', /@tool\(\)/],
  ['a syntax error', 'def (', /SyntaxError/],
]) {
  test(`${mistake} stops the build with the fix`, async (t) => {
    const folder = await scaffold(t, 'broken', 'python');
    appendFileSync(path.join(folder, 'src/plugin.py'), `${code}\n`);
    const { status, stdout, stderr } = await plugin(t, ['build', folder]);
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, fix);
  });
}
