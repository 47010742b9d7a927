// The browser runs behind a proxy that forwards nothing, so the proxy sees what it asks for by itself.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { atEnd, chromium, descendants, html, isAlive, onPath, start, tempDir, until, watch } from '../lib/index.js';
import { secureSite } from './fixtures.js';

const SHOP = `<html lang=de><title>Anmelden</title><a href=/setup.exe>Download</a>
  <form method=post action=/welcome>
    <input name=email autocomplete=username><input name=password type=password>
    <textarea name=note lang=en spellcheck=true></textarea><button>Go</button>
  </form>`;

/** Plays shop.test, and records every request for another host in `strays`. */
async function recordingProxy(t) {
  const strays = [];
  const server = http.createServer((request, response) => {
    const { host, pathname } = new URL(request.url);
    if (host !== 'shop.test') strays.push(`${request.method} ${host}${pathname}`);
    if (pathname === '/') html(response, SHOP);
    else if (pathname === '/welcome') html(response, '<h1>Welcome</h1>');
    else if (pathname === '/setup.exe') response.writeHead(200, { 'content-disposition': 'attachment' }).end('MZ');
    else response.writeHead(404).end();
  });
  server.on('connect', (request, socket) => {
    if (request.url !== 'shop.test:443') strays.push(`CONNECT ${request.url}`);
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.once('data', () => socket.end('This is not TLS.'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections());
  return { strays, port: server.address().port };
}

/** `--proxy` carries only a session's connections. The browser's own flag carries all of them. */
function behindProxy(t, browser, port) {
  const script = `#!/bin/sh\nexec '${browser}' --proxy-server=127.0.0.1:${port} "$@"\n`;
  const wrapper = path.join(tempDir(t, { browser: script }), 'browser');
  chmodSync(wrapper, 0o755);
  return wrapper;
}

/** Some services start only where Google is the search engine, as it is in Chrome. */
function profileThatSearchesWithGoogle(t) {
  const engine = {
    keyword: 'google.com',
    short_name: 'Google',
    prepopulate_id: 1,
    url: '{google:baseURL}search?q={searchTerms}',
    suggestions_url: '{google:baseSuggestURL}search?q={searchTerms}',
    preconnect_to_search_url: true,
  };
  const preferences = { default_search_provider_data: { template_url_data: engine } };
  return tempDir(t, { 'Default/Preferences': JSON.stringify(preferences) });
}

async function assertNoOwnRequests(t, { browser, args = [], env }) {
  const proxy = await recordingProxy(t);
  const tw = await start(t, { args: ['--chrome', behindProxy(t, browser, proxy.port), ...args], env });
  const visit = async () => {
    await tw.ok('browser_navigate', { url: 'http://shop.test/' });
    const fields = { email: 'ada@shop.test', password: 'correct horse', note: 'A mispeled wrod. ' };
    for (const [name, value] of Object.entries(fields))
      await tw.ok('browser_interact', { action: 'type', css: `[name=${name}]`, value });
    assert.match((await tw.ok('click', { selector: 'text=Download' })).text, /setup\.exe/);
    assert.match((await tw.ok('click', { selector: 'text=Go', force: true })).text, /Welcome/);
    await tw.call('browser_navigate', { url: 'http://shop.test/missing' });
  };
  await visit();
  assert.match((await tw.fails('browser_navigate', { url: await secureSite(t, '') })).text, /certificate/);
  assert.match((await tw.fails('browser_navigate', { url: 'https://shop.test/' })).text, /does not speak HTTPS/);
  // What the first visit and the errors have started comes due during the second.
  await visit();

  const processes = descendants(tw.pid);
  await tw.close();
  await until(() => !processes.some(({ pid }) => isAlive(pid)), 'the browser to end');
  assert.deepEqual([...new Set(proxy.strays)], []);
}

test('the browser makes no request of its own', (t) => assertNoOwnRequests(t, { browser: chromium() }));

test('nor does the full browser with --profile', (t) =>
  assertNoOwnRequests(t, { browser: chromium({ full: true }), args: ['--profile', profileThatSearchesWithGoogle(t)] }));

test('nor does it with --headed', { skip: !onPath('Xvfb') && 'needs Xvfb' }, async (t) => {
  const screen = watch(t, 'Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24']);
  const [, display] = await screen.waitFor(/^(\d+)\n/m);
  await assertNoOwnRequests(t, {
    browser: chromium({ full: true }),
    args: ['--headed', '--profile', tempDir(t)],
    env: { DISPLAY: `:${display}` },
  });
});
