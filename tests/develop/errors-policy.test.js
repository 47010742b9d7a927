// Fetching a source map is held to the policy, and what it brings is masked.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { test } from 'node:test';
import { atEnd, html, site, start, usersBrowser } from '../lib/index.js';
import { redirect } from '../wire/fixtures.js';
import { CART, PLACE, bundle, inlined, linked, messages, pageWith, press, script, served } from './errors-fixtures.js';

const SECRET = 'Zq9-hunter-Xv7';
const cart = bundle(null, CART);
const mapOnly = { '/app.map': served(cart.map), '/app.js': inlined(cart) };
const [blocked, withheld, other] = await Promise.all([site(null, mapOnly), site(null, mapOnly), site(null, mapOnly)]);
const routes = {
  '/': (request, response) => html(response, pageWith(`/app.js?${new URLSearchParams(request.query)}`)),
  '/app.js': (request, response) => script(linked(cart.code, request.query.map))(request, response),
  '/app.map': served(cart.map),
  '/admin/app.map': served(cart.map),
  '/bounce': (request, response) => redirect(request.query.to)(request, response),
  '/login': (_request, response) => html(response.setHeader('set-cookie', 'id=ada; HttpOnly; SameSite=Strict'), 'In'),
  '/members.map': ({ headers }, response) => (headers.cookie === 'id=ada' ? response.end(cart.map) : response.writeHead(403).end()),
};
const [web, mail] = await Promise.all([site(null, routes), site(null, routes)]);
const withMap = (map, at = web.url) => `${at}/?${new URLSearchParams({ map })}`;

const tw = await start(null, {
  env: { APP_KEY: SECRET, PHRASE: 'blue horse.k9z:4711 staple' },
  files: { 'report/index.html': pageWith('app.js'), 'report/app.js': linked(cart.code, 'app.map'), 'report/app.map': cart.map },
  policy: `version = 2
    origins.block = ["${blocked.url}"]
    secrets.KEY = { env = "APP_KEY", origins = ["${web.url}"] }
    secrets.PHRASE = { origins = ["${web.url}"] }
    requests = [{ origin = "${web.url}", path = "/admin/app.map", zone = "black" }]
    sites = [{ origin = "${withheld.url}", green = "deny" }, { origin = "${mail.url}", private = true }]`,
});

test('a map that the policy forbids is not asked for, directly or by a redirect, and the action is done', async () => {
  for (const [url, why] of [
    [`${blocked.url}/app.map`, /the policy blocks its map/],
    [`${web.url}/admin/app.map`, /the policy blocks its map/],
    [`${withheld.url}/app.map`, /the policy withholds the site of its map/],
  ]) {
    for (const map of [url, `/bounce?to=${url}`]) {
      assert.match(await press(tw, withMap(map)), why);
      assert.doesNotMatch(JSON.stringify(await messages(tw, { clear: true })), /cart\.js/);
    }
  }
  assert.deepEqual([...blocked.requests, ...withheld.requests, ...web.seen('/admin/app.map')], []);
});

test("the inline map of a withheld site's script is not read", async () => {
  web.routes['/borrows'] = pageWith(`${withheld.url}/app.js`);
  assert.match(await press(tw, `${web.url}/borrows`), /not source-mapped: the policy withholds/);
});

test("a login reaches the site's own map, and not one that another site names", async () => {
  await tw.ok('browser_navigate', { url: `${web.url}/login` });
  assert.match(await press(tw, withMap('/members.map')), PLACE);
  assert.match(await press(tw, withMap(`${web.url}/members.map`, web.crossUrl)), /HTTP 403/);
});

test("a workspace page's map is read from its file, and for no other site", async () => {
  const text = await press(tw, 'report/index.html');
  assert.match(text, PLACE);
  const map = new URL('app.map', /^URL: (\S+)/m.exec(text)[1]).href;
  assert.match(await press(tw, withMap(map)), /not source-mapped: the policy withholds/);
});

test('a secret is masked in a source, and in a logged string that is cut', async (t) => {
  const app = bundle(t, {
    [`src/${SECRET}.js`]: `const key = '${SECRET}';
const long = [40, 45, 295].map((count) => 'x'.repeat(count) + key + 'x'.repeat(200));
document.querySelector('button').onclick = () => console.error('${SECRET}', long, { a: { [key]: new Set([key]) } });`,
  });
  Object.assign(web.routes, { '/secret': pageWith('/secret.js'), '/secret.js': inlined(app) });
  const text = (await press(tw, `${web.url}/secret`)) + (await tw.ok('get_console_messages')).text;
  assert.match(text, /src\/\[secret:KEY\]\.js:3/);
  assert.doesNotMatch(text, /Zq9|Xv7/);
});

test("a part of a secret is not taken for an overlay's place", async () => {
  web.routes['/overlay'] = `<body><script>const overlay = document.createElement('vite-error-overlay');
    overlay.attachShadow({ mode: 'open' }).innerHTML = '<pre class=message>No login for blue horse.k9z:4711 staple</pre>';
    document.body.append(overlay)</script>`;
  const { text } = await tw.ok('browser_navigate', { url: `${web.url}/overlay` });
  assert.match(text, /overlay is showing: .*\[secret:PHRASE\]/);
  assert.doesNotMatch(text, /k9z/);
});

test('a script on a private site cannot send its text out as the URL of a map', async () => {
  await tw.ok('browser_navigate', { url: withMap('/app.map', mail.url) });
  const source = JSON.stringify(`setTimeout(() => null.x)\n//# sourceURL=mine.js\n//# sourceMappingURL=${other.url}/app.map?code4711`);
  const { text } = await tw.ok('evaluate_script', { force: true, script: `eval(${source}); new Promise((done) => setTimeout(done))` });
  assert.match(text, /not source-mapped: the policy blocks its map/);
  await messages(tw);
  assert.deepEqual(other.requests, []);
});

test('a map goes through the proxy, also one that opens no tunnels', async (t) => {
  let tunnels = true;
  const proxy = http.createServer(({ url, headers }, response) => {
    const { pathname, search } = new URL(url);
    http.get(web.crossUrl + pathname + search, { headers }, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
  });
  proxy.on('connect', (_request, socket) => {
    if (!tunnels) return void socket.end('HTTP/1.1 403 No\r\n\r\n');
    const server = net.connect(web.port, '127.0.0.1');
    for (const end of [socket, server]) end.on('error', () => {}).unref();
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(server).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => proxy.close().closeAllConnections());
  const proxied = await start(t, { args: ['--proxy', `127.0.0.1:${proxy.address().port}`] });
  assert.match(await press(proxied, withMap('http://maps.test/app.map', 'http://shop.test')), PLACE);
  tunnels = false;
  assert.match(await press(proxied, withMap('/app.map', 'http://shop.test')), PLACE);
});

test('an attached browser fetches the map itself, unseen, and follows no redirect', async (t) => {
  const { ws } = await usersBrowser(t, `${web.url}/login`);
  const attached = await start(t, { args: ['--cdp-endpoint', ws] });
  assert.match(await press(attached, withMap('/members.map')), PLACE);
  assert.match(await press(attached, withMap(`/bounce?to=${other.url}/app.map`)), /redirects to its map could not be followed/);
  assert.deepEqual(other.requests, []);
  assert.match(await press(attached, withMap(`${web.crossUrl}/missing.map`)), /its map could not be fetched/);
  const { text, json } = await attached.ok('browser_network');
  assert.deepEqual(json.requests.filter(({ url }) => !/^\/(app\.js|favicon\.ico)?$/.test(new URL(url).pathname)), []);
  assert.match(text, /Console: clean$/);
});
