// Only http, https and about:blank are opened, and any other URL leaves the page as it was.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { site, tempDir } from '../lib/index.js';
import { assertRefused, observedServer } from './helpers.js';

const web = await site(null, { '/': '<title>Draft</title><input aria-label=Note>', '/other': 'Other' });
const server = await observedServer(null);
const address = `localhost:${web.port}/other`;

const URLS = {
  ws: `ws://${address}`,
  wss: `wss://${address}`,
  'ws in capitals, after a space': ` WS://${address}`,
  'ws with a tab inside': `w\ts://${address}`,
  ftp: `ftp://${address}`,
  'view-source': `view-source:http://${address}`,
  blob: `blob:http://${address}`,
  filesystem: `filesystem:http://${address}`,
  javascript: `javascript:void(document.title = 'Ran')`,
  data: 'data:text/html,<title>Data</title>',
  'file, outside the workspace': pathToFileURL(`${tempDir(null, { 'outside.html': 'Outside' })}/outside.html`).href,
  chrome: 'chrome://version',
  'about, other than blank': 'about:version',
  'an unknown scheme': 'made-up-app://open',
};

for (const [name, url] of Object.entries(URLS)) {
  test(`${name} is refused in this tab and in a new one`, async () => {
    await server.ok('browser_navigate', { url: web.url });
    await server.ok('browser_interact', { action: 'fill', label: 'Note', value: 'Unsaved words' });
    const tabs = async () => (await server.ok('browser_tabs', { action: 'list' })).content[0].text;
    const before = await tabs();
    for (const force of [false, true]) {
      assert.equal(assertRefused(await server.call('browser_navigate', { url, force })).result, null);
      assert.equal(assertRefused(await server.call('browser_tabs', { action: 'new', url, force })).result, null);
    }
    assert.match((await server.ok('browser_snapshot')).text, /Page: Draft[^]*Unsaved words/);
    assert.deepEqual([await tabs(), web.seen('/other')], [before, []]);
  });
}

test('http and about:blank are opened', async () => {
  assert.match((await server.ok('browser_navigate', { url: `http://${address}` })).text, /Other/);
  assert.match((await server.ok('browser_navigate', { url: 'about:blank' })).text, /about:blank/);
});
