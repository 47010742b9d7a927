// Source that was written against the first release of the SDK builds and works unchanged.

import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start, tempDir } from '../lib/index.js';
import { build, inspect, pluginOk, yellow } from './projects.js';
import { typeErrors } from './typescript.js';

const released = (name) => path.join(root, 'tests/fixtures/compat/v1/js', name);

function copyOf(t, name) {
  const folder = path.join(tempDir(t), name);
  cpSync(released(name), folder, { recursive: true });
  return folder;
}

test("the released template, with the manual's tool and the tests' tools", async (t) => {
  const folder = copyOf(t, 'template');
  for (const name of ['manual.js', 'tools.js']) appendFileSync(path.join(folder, 'src/plugin.js'), readFileSync(released(name)));
  const file = await build(t, folder);
  assert.deepEqual((await inspect(t, file)).capabilities.map(({ name }) => name).sort(), ['input', 'page-read', 'risky-input']);

  const web = await site(t, { '/': '<title>Notes</title><h1>Mine</h1><form action=/add><input name=note aria-label=Note></form>', '/add': 'Added' });
  const tw = await start(t, { args: ['--plugin', file], policy: yellow('plugin-name', 'settings = { size = 3 }') });
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('plugin_name_outline')).text, /^Outline of Notes .*\n- Mine/);
  assert.deepEqual((await tw.ok('echo', { words: ['né'] })).json, { words: ['né'], times: 1, settings: { size: '3' } });
  assert.match((await tw.ok('add_note', { text: 'kale' })).text, /Added/);
  assert.equal(web.seen('/add')[0].query.note, 'kale');
  for (const [how, message] of [
    ['on purpose', /^Try again later\./],
    ['by a bug', /^The tool threw TypeError/],
    ['in the host', /e999/],
    ['in another tool', /Nowhere/],
  ]) {
    assert.match((await tw.fails('fail', { how })).text, message);
  }
});

test('the released example passes its tests, and its types still check', async (t) => {
  const folder = copyOf(t, 'accessibility');
  assert.match((await pluginOk(t, ['test', folder])).stdout, /^2 passed, 0 failed$/m);
  assert.deepEqual(await typeErrors(t, folder), []);
});
