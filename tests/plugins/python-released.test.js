// Python source from the first release, unchanged: its template, its manual's tool, its example and its test tools.

import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start, tempDir } from '../lib/index.js';
import { build, inspect, pluginOk, yellow } from './projects.js';

const folder = tempDir(null);
cpSync(path.join(root, 'tests/fixtures/compat/v1/python'), folder, { recursive: true });
// One build for all four.
appendFileSync(path.join(folder, 'src/plugin.py'), '\nimport login, note, tools\n');
const file = await build(null, folder);

const web = await site(null, {
  '/login': readFileSync(path.join(folder, 'tests/login.html'), 'utf8'),
  '/notes': '<form action=/add><label>Note <input name=note></label></form>',
  '/add': '<p>Added',
});
const more = `
  settings.demo = { username = "qa@example.com", secret = "DEMO", signed_in = "Sign out", url = "${web.url}/login" }
  [secrets.DEMO]
  env = "DEMO"
  origins = ["${web.url}"]`;
const tw = await start(null, { args: ['--plugin', file], policy: yellow('plugin-name', more), env: { DEMO: 'radish-42' } });

test("the template's test passes, and the component asks for no more than it did", async (t) => {
  assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /^1 passed, 0 failed$/m);
  const { capabilities } = await inspect(t, file);
  assert.deepEqual(capabilities.map(({ name }) => name).sort(), ['input', 'navigate', 'page-read', 'risky-input']);
});

test("the manual's tool acts, and returns the page state", async () => {
  await tw.ok('browser_navigate', { url: `${web.url}/notes` });
  assert.match((await tw.ok('add_note', { text: 'Kale' })).text, /Added/);
  await web.saw('/add?note=Kale');
});

test('the example signs in with a secret, with no manifest', async () => {
  assert.match((await tw.fails('log_in')).text, /asks for a one-time code/);
  assert.match((await tw.ok('log_in', { code: '123456' })).text, /^Signed in as qa@example\.com[^]*Your plot/);
});

test('arguments and failures are as they were', async () => {
  assert.deepEqual((await tw.ok('echo', { words: ['né'] })).json.words, ['né']);
  assert.match((await tw.fails('fail', { how: 'on purpose' })).text, /^Try again later\./);
  assert.match((await tw.fails('fail', { how: 'by a bug' })).text, /^The tool raised IndexError/);
  assert.match((await tw.fails('fail', { how: 'in the host' })).text, /e999/);
});
