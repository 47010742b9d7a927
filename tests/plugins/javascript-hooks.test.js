// A JavaScript plugin that has hooks and no tool.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start } from '../lib/index.js';
import { inspect, pluginOk, scaffold } from './projects.js';
import { typeErrors } from './typescript.js';

const buttons = ['Plain', 'Noted', 'Locked', 'Caught', 'Rejected', 'Unclear', 'Stored', 'Fetched'];
const web = await site(null, {
  '/': `<title>Shop</title><h1>Seeds</h1>${buttons.map((name) => `<button onclick="fetch('/${name}')">${name}</button>`).join('')}`,
  '/form': '<form method=post action=/order><input name=amount value=5><input name=amount aria-label=Amount><button>Go</button></form>',
  '/order': 'Thanks',
});

const folder = await scaffold(null, 'watch', 'js');
cpSync(path.join(root, 'tests/plugins/fixtures/javascript/hooks.js'), path.join(folder, 'src/plugin.js'));
const { stdout, stderr } = await pluginOk(null, ['build', folder]);
const file = stdout.trim();
const tw = await start(null, { args: ['--plugin', file], policy: 'version = 2\n[plugins.watch]\nzones = ["green", "yellow"]\n' });
const click = (name) => tw.call('browser_interact', { action: 'click', role: 'button', name });

test('it has no tool, imports only what its hooks may read, and its types check', async (t) => {
  const { tools, capabilities } = await inspect(t, file);
  assert.deepEqual(tools, []);
  assert.deepEqual(capabilities.map(({ name }) => name).filter((name) => name !== 'network-read'), ['page-read']);
  assert.deepEqual(await typeErrors(t, folder), []);
});

test('the bundler warns of nothing in the SDK', () => {
  assert.doesNotMatch(stderr, /\.tabwarden|warning/i);
});

test('an async after-load hook reads the page and adds a line', async () => {
  assert.match((await tw.ok('browser_navigate', { url: web.url })).text, /Shop starts with Seeds and 8 buttons\./);
});

test('a guard allows, notes or refuses, and any mistake in it refuses', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  for (const [name, message] of [
    ['Locked', /No click on that button\./],
    ['Caught', /Still no\./],
    ['Rejected', /The hook threw Error: Broken/],
    ['Unclear', /A guard returns nothing, or a note/],
    ['Stored', /Add `@needs store`/],
    ['Fetched', /Add `@needs http`/],
  ]) {
    const { isError, text } = await click(name);
    assert.ok(isError, text);
    assert.match(text, message);
  }
  await click('Plain');
  assert.match((await click('Noted')).text, /That one was noted\./);
  assert.deepEqual(buttons.filter((name) => web.seen(`/${name}`).length > 0), ['Plain', 'Noted']);
});

test('a guard of writes sees each field of a name', async () => {
  const order = async (value) => {
    await tw.ok('browser_navigate', { url: `${web.url}/form` });
    await tw.ok('browser_interact', { action: 'fill', label: 'Amount', value });
    return tw.call('browser_interact', { action: 'click', role: 'button' });
  };
  assert.match((await order('500')).text, /POST of 5,500 is over the limit\./);
  await order('50');
  assert.deepEqual(web.seen('/order').map(({ body }) => body), ['amount=5&amount=50']);
});
