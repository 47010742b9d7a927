import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { command, venv } from '../lib/index.js';
import { plugin, scaffold } from './projects.js';
import { IMPORTS, addChecks, sdkTests } from './python-sdk.js';
import { scriptedPluginTests } from './scripted.js';

const project = { lang: 'python', heading: 'Python', entry: 'src/plugin.py' };
const { file } = await scriptedPluginTests({ ...project, prepare: addChecks, alsoImports: IMPORTS });
await sdkTests(file);

test("mypy knows the SDK's types in a project that was never built", async (t) => {
  const cwd = await scaffold(t, 'typed', 'python');
  appendFileSync(path.join(cwd, 'src/plugin.py'), 'page.find(text="Go").ref\npage.read().nodes[0].nmae\n');
  const { stdout } = await command(t, venv('mypy'), [], { cwd });
  assert.match(stdout, /"Element \| None" has no attribute "ref"[^]*"Node" has no attribute "nmae"[^]*Found 2 errors/);
});

for (const [mistake, code, fix] of [
  ['an import that no tool declares', 'from wit_world.imports import files', /Add needs=\["files"\]/],
  ['a store that nothing declares', 'from tabwarden import store', /Add needs=\["store"\]/],
  ['a hook with no event', 'import tabwarden\n@tabwarden.after_load()\ndef f():\n  "Does."', /f cannot be a hook: .*one argument/],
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
