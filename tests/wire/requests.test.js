import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { acceptSockets, socketTo } from './fixtures.js';

const policy = `version = 1
[[requests]]
methods = ["DELETE", "POST", "OPTIONS"]
url = "*/api/*"
zone = "red"
[[requests]]
url = "*/live*"
zone = "red"
`;
const api = (request, response) =>
  response.writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-methods': '*' }).end('done');
const web = await site(null, { '/api/*': api });
const sockets = acceptSockets(web);
const tw = await start(null, { policy });

const erase = (url) => `fetch('${url}', { method: 'DELETE' })`;
const received = (route) => web.seen((request) => request.path === route && request.method !== 'OPTIONS').length;
const run = (server, force) => server.call('browser_interact', { action: 'click', text: 'Run', force });

async function show(server, name, page) {
  web.routes[`/${name}/`] = page;
  await server.ok('browser_navigate', { url: `${web.url}/${name}/` });
}

const button = (script) => `<button onclick="${script}">Run</button>`;
const senders = {
  fetch: button(erase('/api/fetch')),
  preflight: button(erase(`${web.crossUrl}/api/preflight`)),
  form: '<form method=post action=/api/form><button>Run</button></form>',
  frame: `<iframe src="${web.crossUrl}/inner"></iframe>`,
};
web.routes['/inner'] = button(erase('/api/frame'));

for (const [name, page] of Object.entries(senders))
  test(`a red request by ${name} leaves only for a forced call`, async () => {
    await show(tw, name, page);
    const refused = await run(tw, false);
    assert.equal(refused.json?.zone, 'red', refused.text);
    assert.equal(received(`/api/${name}`), 0);
    const forced = await run(tw, true);
    assert.equal(forced.isError, false, forced.text);
    assert.equal(received(`/api/${name}`), 1);
  });

test('force buys one red request', async () => {
  await show(tw, 'twice', button(`${erase('/api/first')}.then(() => ${erase('/api/second')})`));
  const result = await run(tw, true);
  assert.match(result.json.message, /one red request/);
  assert.deepEqual([received('/api/first'), received('/api/second')], [1, 0]);
});

test('a request that a service worker passes on is judged once', async () => {
  web.routes['/worker/sw.js'] = `
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.respondWith(fetch(event.request));`;
  const setUp = `<script>
    navigator.serviceWorker.oncontrollerchange = () => fetch('/controlled');
    navigator.serviceWorker.register('sw.js')</script>`;
  await show(tw, 'worker', button(erase('/api/worker')) + setUp);
  await web.saw('/controlled');
  assert.equal((await run(tw, false)).json?.zone, 'red');
  assert.equal(received('/api/worker'), 0);
  assert.equal((await run(tw, true)).isError, false);
  assert.equal(received('/api/worker'), 1);
});

test('a closing tab cannot send one', async () => {
  await tw.ok('browser_tabs', { action: 'new' });
  const beacons = `navigator.sendBeacon('/api/goodbye'); navigator.sendBeacon('/goodbye')`;
  await show(tw, 'closing', `<script>onpagehide = () => { ${beacons} }</script>`);
  await tw.ok('browser_tabs', { action: 'close' });
  await web.saw('/goodbye');
  assert.equal(received('/api/goodbye'), 0);
});

test('opening a red URL needs force', async () => {
  const url = `${web.url}/live-page`;
  assert.equal((await tw.fails('browser_navigate', { url })).json.zone, 'red');
  assert.equal(received('/live-page'), 0);
  await tw.ok('browser_navigate', { url, force: true });
  assert.equal(received('/live-page'), 1);
});

test('a reload that would post again is refused, with nothing listed as done and one line in the audit log', async (t) => {
  const server = await start(t, { policy });
  await show(server, 'again', '<form method=post action=/api/again><button>Run</button></form>');
  await run(server, true);
  const { json } = await server.fails('browser_navigate', { history: 'reload' });
  assert.deepEqual([json.zone, json.result, received('/api/again')], ['red', null, 1]);
  const log = readFileSync(path.join(server.home, '.local/state/tabwarden/audit.jsonl'), 'utf8');
  assert.equal(log.match(/"refused"/g).length, 1, log);
});

test("a rule reaches a WebSocket's handshake", async () => {
  const opening = socketTo(`ws://localhost:${web.port}/live`);
  await show(tw, 'socket', `<script>${opening}.then((how) => fetch('/socket-' + how))</script>`);
  await web.saw('/socket-failed');
  assert.deepEqual(sockets, []);
  assert.equal((await tw.ok('evaluate_script', { script: opening, force: true })).json.result, 'open');
  assert.deepEqual(sockets, ['/live']);
});

test('under confirm, the request waits for the person', async (t) => {
  const answers = ['decline', 'accept'];
  const elicit = () => ({ action: answers.shift(), content: {} });
  const asking = await start(t, { policy: `${policy}[zones.red]\nmode = "confirm"\n`, elicit });
  await show(asking, 'ask', button(erase('/api/ask')));
  assert.equal((await run(asking, true)).isError, true);
  assert.equal(received('/api/ask'), 0);
  assert.equal((await run(asking, true)).isError, false);
  assert.deepEqual([received('/api/ask'), answers], [1, []]);
});
