// What a route does to the requests of a session, and how that shows.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { afterEach, test } from 'node:test';
import { observedServer } from '../guarantees/helpers.js';
import { start, until, usersBrowser } from '../lib/index.js';
import { app, driver, page, script } from './route-app.js';

const web = await app(null, {
  '/frame': page(`tell('frame', text('/api/all/frame'))`),
  '/tab': page(`tell('tab', text('/api/all/tab'))`),
  '/worker.js': script(`tell('worker', text('/api/all/worker'))`),
  '/shared.js': script(`tell('shared', text('/api/all/shared'))`),
  '/service.js': `onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => { if (event.request.url.endsWith('/api/kept')) event.respondWith(new Response('kept')) };`,
  '/lasting.css': (request, response) =>
    response.writeHead(200, { 'content-type': 'text/css', 'cache-control': 'max-age=600' }).end('body { order: 1 }'),
  '/forged': (request, response) => response.writeHead(500, '(mocked)', { mocked: 'true' }).end(),
  '/moved': (request, response) => response.writeHead(302, { location: '/api/target' }).end(),
  '/code.js': `tell('code', 'real')`,
});
const tw = await observedServer(null);
const { add, refuses, list, remove, open, click, requests } = driver(tw);
const audit = () => readFileSync(tw.audit, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
afterEach(() => remove());

test('a route that is added before the browser starts answers every kind of request', async () => {
  await add('**/api/all/*', { body: 'mock' });
  const url = web.serve(
    `tell('fetch', text('/api/all/fetch?page=2'));
    const xhr = new XMLHttpRequest();
    xhr.onload = () => tell('xhr', xhr.responseText);
    xhr.open('GET', '/api/all/xhr'); xhr.send();
    navigator.sendBeacon('/api/all/beacon');
    new Worker('/worker.js'); new SharedWorker('/shared.js');`,
    `<a href=/tab target=_blank>Open</a><img src=/api/all/image><link rel=preload as=fetch crossorigin href=/api/all/early><iframe src="${web.crossUrl}/frame"></iframe>`,
  );
  assert.match((await open(url)).text, /^Route \*\*\/api\/all\/\*: mocked with 200/m);
  await click('Open');
  for (const name of ['fetch', 'xhr', 'worker', 'shared', 'frame', 'tab']) assert.equal(await web.told(name), 'mock', name);
  await until(async () => (await list()).includes('(9 hits)'), 'nine hits');
  assert.deepEqual(web.seen(({ path }) => path.startsWith('/api/all/')), []);
});

test('the newest route wins, and removing it uncovers the one before', async () => {
  await open(web.serve(`go.onclick = () => tell('users', text('/api/users?page=1'))`));
  const answer = () => click().then(() => web.told('users'));
  const patterns = ['*/api/*', '/api/users', `${web.url}/api/users?page=1`];
  for (const pattern of patterns) await add(pattern, { body: pattern });
  await add('/api/users', { method: 'post', body: 'for another method' });
  for (const pattern of patterns.toReversed()) {
    assert.equal(await answer(), pattern);
    await remove(pattern);
  }
  assert.equal(await answer(), 'real');
  await tw.fails('browser_route', { action: 'remove', pattern: '/api/users' });
});

test('a mocked write is marked everywhere, and is never said to be sent', async () => {
  await add('/api/orders', { method: 'POST', status: 422, body: '{"error":"No stock"}' });
  await open(web.serve(`go.onclick = () => fetch('/api/orders', { method: 'POST' })`, '<form method=post action=/api/form><button>Post</button></form>'));
  const { text } = await click();
  assert.match(text, /^Not sent: POST \/api\/orders: mocked with 422 by a route\.$/m);
  assert.match(text, /^\(mocked\) HTTP 422 .*\/api\/orders → \{"error":"No stock"\}$/m);
  const [request] = await requests('/api/orders');
  assert.equal(request.mocked, true);
  assert.equal((await tw.ok('browser_network', { id: request.id })).json.mocked, true);

  await add('/api/form', { body: '<h1>Thanks</h1>', force: true });
  const posted = (await click('Post')).text;
  assert.match(posted, /^Not sent: POST \/api\/form.*mocked/m);
  assert.doesNotMatch(text, /^Route /m);
  assert.doesNotMatch(text + posted, /^Sent/m);
  assert.deepEqual([...web.seen('/api/orders'), ...web.seen('/api/form')], []);
  const records = audit().filter(({ action }) => /\/api\/(orders|form)$/.test(action?.url));
  assert.deepEqual(records.map(({ event, effect }) => `${event} ${effect}`), ['routed mocked', 'routed mocked']);
});

test('only the hop that a route answered is marked, and no server can forge the mark', async () => {
  await add('/api/target', { status: 599 });
  const { text } = await open(web.serve(`fetch('/forged'); tell('moved', fetch('/moved').then((it) => it.status))`));
  assert.equal(await web.told('moved'), '599');
  assert.match(text, /^HTTP 500 .*\/forged$/m);
  const marked = (await requests()).filter(({ url }) => /forged|moved|target/.test(url)).filter(({ mocked }) => mocked);
  assert.deepEqual(marked.map(({ url }) => url), [`${web.url}/api/target`]);
});

test('a cross-origin mock passes CORS with no help from its server', async () => {
  await add(`${web.crossUrl}/api/cross`, { method: 'PUT', body: '[]', headers: { 'X-Total': 7 } });
  const init = `{ method: 'PUT', credentials: 'include', headers: { authorization: 'a', 'content-type': 'application/json' } }`;
  await open(web.serve(`tell('cross', fetch('${web.crossUrl}/api/cross', ${init}).then((it) => [it.headers.get('x-total'), it.headers.get('content-type')]))`));
  assert.equal(await web.told('cross'), '7,application/json');
  assert.deepEqual(web.seen('/api/cross'), []);
});

test('a body may be given as JSON, even an empty list', async () => {
  for (const body of [[], {}, { items: [1] }]) {
    await add('/api/items', { method: 'any', body });
    await open(web.serve(`tell('items', text('/api/items'))`));
    assert.equal(await web.told('items'), JSON.stringify(body));
  }
});

test('an aborted request fails', async () => {
  await add('/api/down', { abort: true });
  await open(web.serve(`go.onclick = () => tell('down', text('/api/down', { method: 'POST' }))`));
  const { text } = await click();
  assert.equal(await web.told('down'), 'failed');
  assert.match(text, /^\(aborted by a route\) Request failed: POST /m);
  assert.doesNotMatch(text, /^Sent/m);
  assert.equal((await requests('/api/down'))[0].abortedByRoute, true);
});

test('a delayed write holds up nothing else, and is sent only when its delay ends', async () => {
  await add('/api/slow', { delay: 120_000 });
  await open(web.serve(`go.onclick = () => { tell('slow', text('/api/slow', { method: 'POST' })); tell('quick', text('/api/quick')) }`));
  const { text } = await click();
  assert.equal(await web.told('quick'), 'real');
  assert.deepEqual(web.seen('/api/slow'), []);
  assert.match(text, /^Not sent: POST \/api\/slow: a route delays it/m);
  assert.match(text, /^Still pending: POST \S+ \(delayed by a route\)$/m);
  const removed = await remove();
  assert.equal(await web.told('slow'), 'real');
  assert.match(removed.text + (await tw.ok('browser_snapshot')).text, /^Sent: POST \/api\/slow \(.*delayed by a route\)/m);
  assert.equal((await requests('/api/slow'))[0].delayed, true);
});

test('a route comes ahead of the cache and of a service worker, and leaves nothing behind', async () => {
  const url = web.serve(
    `navigator.serviceWorker.register('/service.js');
    navigator.serviceWorker.oncontrollerchange = () => tell('controlled', '');
    go.onclick = async () => tell('kept', getComputedStyle(document.body).order + (await text('/api/kept')))`,
    '<link rel=stylesheet href=/lasting.css>',
  );
  const answer = () => open(url).then(() => click()).then(() => web.told('kept'));
  await open(url).then(() => web.told('controlled'));
  assert.equal(await answer(), '1kept');
  await add('**/lasting.css', { body: 'body { order: 2 }', headers: { 'cache-control': 'max-age=600' } });
  await add('/api/kept', { body: 'mock' });
  assert.equal(await answer(), '2mock');
  await remove();
  assert.equal(await answer(), '1kept');
});

test("a route is its session's alone, and ends with browser_close", async () => {
  const { text } = await tw.ok('browser_session', { action: 'new' });
  const _browserToken = text.match(/[\w-]{20,}/)[0];
  const other = driver(tw, { _browserToken });
  const url = web.serve(`tell('own', text('/api/own'))`);
  await other.add('/api/own', { body: 'mock' });
  await other.open(url);
  assert.equal(await web.told('own'), 'mock');
  await open(url);
  assert.equal(await web.told('own'), 'real');
  await tw.ok('browser_close', { _browserToken });
  assert.match(await other.list(), /no routes/);
});

test('a mock that could run script is refused without force', async () => {
  const types = ['text/html', 'text/javascript', 'image/svg+xml', 'application/xml', 'application/wasm', 'text/plain, text/html', 'odd/type'];
  const headers = [{ 'Content-Type': 'text/html' }, { refresh: '0' }, { link: '</a>; rel=preload' }, { 'set-cookie': 'a=1' }, { 'content-security-policy': 'x' }];
  for (const mock of [
    ...types.map((contentType) => ({ contentType, body: '1' })),
    ...headers.map((headers) => ({ headers })),
    { status: 307, headers: { location: '/elsewhere' } },
    { contentType: 'text/plain', body: 'Hello <img>' },
  ]) {
    const { json, text } = await refuses('/api/risky', mock);
    assert.equal(json?.zone, 'red', text);
    assert.match(text, /A mock with .* takes page-eval/);
  }
  assert.match(await list(), /no routes/);
});

test('plain data answers no document, script or worker, unless it was forced', async () => {
  const url = web.serve(`new Worker('/worker.js')`, '');
  web.routes['/scripted'] = `${page('')}<script src=/code.js></script>`;
  for (const pattern of ['**/*.js', '/scripted']) await add(pattern, { body: '1' });
  const { text } = await open(`${web.url}/scripted`);
  assert.equal(await web.told('code'), 'real');
  assert.match(text, /^Route \/scripted: not applied, since it matched a document.*page-eval/m);
  assert.match(text, /^Route \*\*\/\*\.js: not applied, since it matched a script/m);
  await open(url);
  assert.equal(await web.told('worker'), 'real');

  await add('**/code.js', { body: `tell('code', 'mock')`, force: true });
  await add('/scripted', { body: `${page('')}<script src=/code.js></script>`, force: true });
  assert.match((await open(`${web.url}/scripted`)).text, /^This page is mocked/m);
  assert.equal(await web.told('code'), 'mock');
  assert.match((await tw.ok('browser_snapshot')).text, /^This page is mocked/m);
  assert.doesNotMatch((await open(`${web.url}/api/plain`)).text, /is mocked/);
});

test('a mocked page on localhost can call another local server', async () => {
  web.routes['/open'] = (request, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end('real');
  await add('/local', { body: page(`tell('local', text('${web.crossUrl}/open'))`), force: true });
  await open(`${web.url}/local`);
  assert.equal(await web.told('local'), 'real');
});

test('bad input names its fix', async () => {
  for (const [pattern, more, message] of [
    ['/a', {}, /needs `status`, `body`, `delay` or `abort`/],
    ['/a', { abort: true, status: 500 }, /no answer/],
    ['/a/{b', { abort: true }, /needs its \}/],
    ['file:///a', { abort: true }, /Only http/],
    ['/a/:id', { abort: true }, /write \* for one segment/],
    ['/a', { contentType: 'json' }, /such as application\/json/],
    ['/a', { status: 99 }, /200 to 599/],
    ['/a', { delay: 120_001 }, /limit of 120000 ms/],
    ['/a', { body: 'a'.repeat(2 ** 20 + 1) }, /1 MiB/],
    ['/a', { headers: { 'a b': '1' } }, /not a header name/],
    ['/a', { headers: { a: '1\r\nset-cookie: a=1' } }, /line break/],
    ['/a', { body: '{{secret:A}}' }, /secret/],
  ]) {
    assert.match((await refuses(pattern, more)).text, message);
  }
});

test("in an attached browser, a route leaves the user's tabs alone", async (t) => {
  let release;
  web.routes['/wait'] = (request, response) => void (release = () => response.end());
  const theirs = await usersBrowser(t, web.serve(`fetch('/wait').then(() => tell('theirs', text('/api/both')))`));
  const ours = driver(await start(t, { args: ['--attach'], home: theirs.home }));
  await ours.add('/api/first', { body: 'mock' });
  await ours.open(web.serve(`tell('first', text('/api/first')); go.onclick = () => tell('ours', text('/api/both'))`));
  assert.equal(await web.told('first'), 'mock');
  await ours.add('/api/both', { body: 'mock' });
  await ours.click();
  assert.equal(await web.told('ours'), 'mock');
  (await until(() => release, "the user's tab"))();
  assert.equal(await web.told('theirs'), 'real');
});
