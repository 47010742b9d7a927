// Which browser starts, and what is said about those that cannot.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { WebSocketServer } from 'ws';
import { atEnd, cli, site, start } from '../lib/index.js';
import { answering, broken, hasFixedBrowser, installed, working } from './browsers.js';

const NO_LIBRARY = 'error while loading shared libraries: libnss3.so';
const skip = hasFixedBrowser && 'a browser is installed outside PATH';
const web = await site(null, { '/': '<title>Home</title>' });

test('the next browser is tried, and the result, the log and doctor say why', async (t) => {
  const { at, env } = installed(t, {
    'chromium-headless-shell': broken(NO_LIBRARY),
    'chrome-headless-shell': answering('HeadlessChrome/133.0.6943.53'),
    chromium: working(),
  });
  const tw = await start(t, { env });
  const { text } = await tw.ok('browser_navigate', { url: web.url });
  const notice =
    `The browser is ${at('chromium')}, because ${at('chromium-headless-shell')} stopped at once; ` +
    `${at('chrome-headless-shell')} is HeadlessChrome/133.0.6943.53, and Tabwarden needs version 134 or later.`;
  assert.match(text, /^Page: Home$/m);
  assert.ok(text.includes(notice), text);
  assert.doesNotMatch((await tw.ok('browser_snapshot')).text, /The browser is/);
  assert.ok(tw.stderr().includes(notice), tw.stderr());
  assert.equal(readdirSync(tw.tmp).length, 1);

  const { status, stdout } = await cli(t, ['doctor'], { env });
  assert.equal(status, 0, stdout);
  assert.match(stdout, /^ok +Browser: \S+ at \S+\/chromium\n[^]*library that it needs is missing[^]*libnss3[^]*Update it/m);
});

test('a browser that --chrome names is the only one tried', async (t) => {
  const { at, env } = installed(t, { old: answering('Chrome/125.0.1.2'), chromium: broken('') });
  const { status, stderr } = await cli(t, ['open', web.url, '--chrome', at('old')], { env });
  assert.notEqual(status, 0);
  assert.match(stderr, /is Chrome\/125\.0\.1\.2, and Tabwarden needs version 134 or later\. Update it/);
  assert.ok(!existsSync(at('chromium.flags')));
});

test('when none starts, the error has the words and the fix of each', { skip }, async (t) => {
  const { env } = installed(t, { chromium: broken('No usable sandbox!'), 'google-chrome': broken(NO_LIBRARY) });
  const { stderr } = await cli(t, ['open', web.url], { env });
  assert.match(stderr, /None of the installed[^]*chromium stopped at once\. Its sandbox[^]*google-chrome stopped at once\. A library[^]*libnss3/);
});

test("with no browser, doctor gives this distribution's command", { skip }, async (t) => {
  const { status, stdout } = await cli(t, ['doctor'], { env: installed(t, {}).env });
  assert.equal(status, 2);
  assert.match(stdout, /^FIX +Browser: No Chromium, Chrome or Edge was found\. Install version 134 or later with/m);
  if (/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) assert.match(stdout, /apt-get install chromium/);
});

test('a running browser that is too old is refused too', async (t) => {
  const endpoint = await site(t, {});
  const sockets = new WebSocketServer({ server: endpoint.server });
  atEnd(t, () => sockets.clients.forEach((socket) => socket.terminate()));
  const result = { protocolVersion: '1.3', product: 'Edg/120.0.1.2', revision: '', userAgent: '', jsVersion: '' };
  sockets.on('connection', (socket) => socket.on('message', (data) => socket.send(JSON.stringify({ id: JSON.parse(data).id, result }))));
  const { stderr } = await cli(t, ['open', web.url, '--cdp-endpoint', endpoint.url.replace('http', 'ws')]);
  assert.match(stderr, /is Edg\/120\.0\.1\.2, and Tabwarden needs version 134 or later/);
});
