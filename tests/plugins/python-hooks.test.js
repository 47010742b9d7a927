import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start } from '../lib/index.js';
import { build, inspect, scaffold } from './projects.js';

const folder = await scaffold(null, 'minder', 'python');
copyFileSync(path.join(root, 'tests/plugins/fixtures/python/hooks.py'), path.join(folder, 'src/plugin.py'));
const file = await build(null, folder);

const button = (name) => `<button onclick="fetch('/clicked?' + this.textContent)">${name}</button>`;
const order = (total) =>
  `<button onclick="fetch('/order', { method: 'POST', headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ order: { total: ${total} } }) })">Order ${total}</button>`;
const web = await site(null, {
  '/': ['Stop', 'Bug', 'False', 'Note', 'Plain'].map(button).join('') + order(5) + order(500),
  '/banner': `<title>Shop</title>${button('Reject all')}`,
  '/source': '<title>Source</title>Text',
  '/clicked': 'ok',
  '/order': 'ok',
});
const policy = 'version = 2\n[plugins.minder]\nzones = ["green", "yellow"]';
const tw = await start(null, { args: ['--plugin', file], policy });
const open = async (route) => (await tw.ok('browser_navigate', { url: web.url + route })).text;
const click = (name) => tw.call('browser_interact', { action: 'click', role: 'button', name, exact: true });

test('the component imports only what its hooks declare', async (t) => {
  const { tools, capabilities } = await inspect(t, file);
  assert.deepEqual(tools, []);
  // `network-read` is what the host asks of any guard of writes.
  const imported = capabilities.map(({ name }) => name).filter((name) => name !== 'network-read');
  assert.deepEqual(imported.sort(), ['input', 'page-read', 'risky-input']);
});

test('after_load acts and adds a line, with random numbers of its own', async () => {
  const lot = async () => (await open('/banner')).match(/Closed the banner of Shop, by lot (\S+)/)[1];
  assert.notEqual(await lot(), await lot());
  assert.equal(web.seen('/clicked?Reject%20all').length, 2);
});

test('using what is not declared is an error that names the fix', async () => {
  assert.match(await open('/source'), /uses page-source, and no tool or hook declares it\. Add needs=/);
});

test('before_action lets through, notes or refuses, and a faulty one refuses', async () => {
  await open('/');
  for (const [name, reason] of [['Stop', /No click on the button of/], ['Bug', /IndexError/], ['False', /returned a bool/]]) {
    const { isError, text } = await click(name);
    assert.ok(isError, text);
    assert.match(text, reason);
  }
  assert.match((await click('Note')).text, /Noted\./);
  await click('Plain');
  await web.saw('/clicked?Plain');
  const clicked = web.seen('/clicked').map(({ url }) => url.split('?')[1]);
  assert.deepEqual(clicked.filter((name) => !name.startsWith('Reject')), ['Note', 'Plain']);
});

test('before_write sees the fields of a request, and stops it', async () => {
  await open('/');
  assert.match((await click('Order 500')).text, /This POST is over the limit/);
  await click('Order 5');
  await web.saw('/order');
  assert.deepEqual(web.seen('/order').map(({ body }) => body), ['{"order":{"total":5}}']);
});
