import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { example, plugin, pluginOk, scaffold } from './projects.js';
import { scriptedPluginTests } from './scripted.js';

await scriptedPluginTests({
  lang: 'js',
  heading: 'JavaScript',
  entry: 'src/plugin.js',
  prepare(folder) {
    // The sample imports it already.
    const entry = path.join(folder, 'src/plugin.js');
    writeFileSync(entry, readFileSync(entry, 'utf8').replace("import { page } from 'tabwarden';\n", ''));
  },
});

for (const [mistake, code, fix] of [
  ['an import that no tool declares', "import 'tabwarden:plugin/files@1.0.0';", /Add `@needs files`/],
  ['an import from a newer WIT', "import 'tabwarden:plugin/page-read@1.99.0';", /@1\.99\.0.*upgrade Tabwarden/],
  ['a tool with no doc comment', 'export function bare() {}', /plugin\.js:\d+: bare needs a \/\*\* doc comment/],
  ['a misspelt capability', '/** Does. @needs pageread */\nexport function f() {}', /"pageread".*page-read/],
  ['a random value that every call would share', 'globalThis.id = crypto.randomUUID();', /Use `crypto` inside a function/],
  ['a syntax error', 'let let = ;', /plugin\.js/],
]) {
  test(`${mistake} stops the build with the fix`, async (t) => {
    const folder = await scaffold(t, 'broken', 'js');
    appendFileSync(path.join(folder, 'src/plugin.js'), `${code}\n`);
    const { status, stdout, stderr } = await plugin(t, ['build', folder]);
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, fix);
  });
}

test('the accessibility example passes its tests', async (t) => {
  const { stdout } = await pluginOk(t, ['test', example(t, 'accessibility')]);
  assert.match(stdout, /^2 passed, 0 failed$/m);
});
