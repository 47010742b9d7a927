import assert from 'node:assert/strict';
import { test } from 'node:test';
import { line } from '../lib/index.js';
import { stage } from '../pitfalls/stage.js';

const { tw, open } = await stage();

test('browser_navigate takes a URL or a history step, and not both', async (t) => {
  const web = await open(t, '<title>One</title>', { '/two': '<title>Two</title><h1>Second</h1>' });
  const quiet = await tw.ok('browser_navigate', { url: `localhost:${web.port}/two`, snapshot: 'none' });
  assert.equal(quiet.text, `Page: Two\nURL: ${web.url}/two\nConsole: clean`);
  assert.match((await tw.ok('browser_navigate', { history: 'back' })).text, /^Page: One/);
  assert.match((await tw.fails('browser_navigate', {})).text, /`url` is missing/);
  assert.match((await tw.fails('browser_navigate', { url: web.url, history: 'back' })).text, /not both/);
});

test('tabs are opened, listed, selected and closed', async (t) => {
  const web = await open(t, '<title>One</title><h1>First</h1>', { '/two': '<title>Two</title><h1>Second</h1>' });
  const opened = await tw.ok('browser_tabs', { action: 'new', url: `${web.url}/two` });
  assert.match(opened.text, /"Two" \S+ \(current\)[^]*heading "Second"/);
  const first = Number.parseInt(line(await tw.ok('browser_tabs', { action: 'list' }), '"One"'), 10);
  assert.match((await tw.ok('browser_tabs', { action: 'select', tab: first })).text, /heading "First"/);
  assert.doesNotMatch((await tw.ok('browser_tabs', { action: 'close' })).text, /"One"/);
  assert.match((await tw.fails('browser_tabs', { action: 'select' })).text, /needs `tab`/);
});

test('a saved login moves to a new session', async (t) => {
  const web = await open(t, '<script>document.cookie = "user=ada"</script>', { '/who': 'Hello' });
  assert.match((await tw.ok('browser_session', { action: 'save', name: 'ada' })).text, /1 cookie,/);
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  await tw.ok('browser_navigate', { url: `${web.url}/who`, _browserToken });
  await tw.ok('browser_session', { action: 'load', name: 'ada', _browserToken });
  await tw.ok('browser_navigate', { url: `${web.url}/who`, _browserToken });
  assert.deepEqual(web.seen('/who').map((request) => request.headers.cookie), [undefined, 'user=ada']);
});

test('a port that browsers never connect to is an error, and the page stays', async (t) => {
  const web = await open(t, '<title>One</title><input aria-label="Draft">');
  await tw.ok('browser_interact', { action: 'fill', label: 'Draft', value: 'unsaved' });
  assert.match((await tw.fails('browser_navigate', { url: 'localhost:6000' })).text, /another port/);
  assert.match((await tw.ok('browser_snapshot')).text, /unsaved/);
  assert.equal(web.seen('/').length, 1);
});
