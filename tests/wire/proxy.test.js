// The hosts under .test exist only for the mock proxies, which send them all to one site.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { test } from 'node:test';
import { atEnd, cli, freePort, site, start } from '../lib/index.js';
import { acceptSockets, socketTo } from './fixtures.js';

const web = await site(null, { '/': '<h1>Shop</h1>', '/order': 'ok' });
const sockets = acceptSockets(web);
const LOGIN = 'ada:p%40ss';

function splice(socket) {
  const server = net.connect(web.port, '127.0.0.1');
  for (const end of [socket, server]) end.on('error', () => {}).unref();
  socket.pipe(server).pipe(socket);
}

async function listening(t, server, asked) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections?.());
  return { asked, place: `127.0.0.1:${server.address().port}` };
}

function httpProxy(t) {
  const asked = [];
  const admits = (request) =>
    request.headers['proxy-authorization'] === `Basic ${btoa('ada:p@ss')}` &&
    asked.push(`${request.method} ${request.url}`);
  const server = http.createServer((request, response) => {
    if (!admits(request)) return void response.writeHead(407, { 'proxy-authenticate': 'Basic' }).end();
    const { method, headers } = request;
    const onward = http.request(web.crossUrl + new URL(request.url).pathname, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', (request, socket) => {
    if (!admits(request)) return void socket.end('HTTP/1.1 407 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket);
  });
  return listening(t, server, asked);
}

function socksProxy(t) {
  const asked = [];
  const server = net.createServer(async (socket) => {
    const exchange = async (reply) => {
      const [bytes] = await once(socket, 'data');
      socket.write(Buffer.from(reply));
      return bytes;
    };
    await exchange([5, 2]);
    const login = await exchange([1, 0]);
    const request = await exchange([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    asked.push(`${login.subarray(2, 5)}:${login.subarray(6)} ${request.subarray(5, -2)}`);
    splice(socket);
  });
  return listening(t, server, asked);
}

test('--proxy with a password carries pages, bodies and WebSockets, but not loopback', async (t) => {
  const proxy = await httpProxy(t);
  const tw = await start(t, { args: ['--proxy', `http://${LOGIN}@${proxy.place}`] });
  assert.match((await tw.ok('browser_navigate', { url: 'http://shop.test/' })).text, /heading "Shop"/);
  const script = `await fetch('/order', { method: 'POST', body: 'x'.repeat(300000) }); await ${socketTo('ws://shop.test/chat')}`;
  assert.equal((await tw.ok('evaluate_script', { script, force: true })).json.result, 'open');
  assert.equal(web.seen('/order')[0].body.length, 300000);
  assert.deepEqual(sockets, ['/chat']);

  // The site behind the tunnel speaks no TLS.
  await tw.fails('browser_navigate', { url: 'https://shop.test/' });
  assert.ok(proxy.asked.includes('CONNECT shop.test:443'));

  await tw.ok('browser_navigate', { url: web.url });
  assert.deepEqual(
    proxy.asked.filter((request) => !request.includes('shop.test')),
    [],
  );
});

test('HTTP_PROXY works together with an allow-list', async (t) => {
  const proxy = await httpProxy(t);
  const policy = 'version = 1\n[origins]\nallow = ["shop.test"]\n';
  const tw = await start(t, { policy, env: { HTTP_PROXY: `http://${LOGIN}@${proxy.place}` } });
  web.routes['/ad'] = `<img src="http://ads.test/"><script>${socketTo('ws://ads.test/')}.then(() => fetch('/shown'))</script>`;
  await tw.ok('browser_navigate', { url: 'http://shop.test/ad' });
  await web.saw('/shown');
  assert.ok(proxy.asked.includes('GET http://shop.test/ad'));
  assert.doesNotMatch(proxy.asked.join(), /ads\.test/);
});

test('a SOCKS 5 proxy gets the password and the name', async (t) => {
  const proxy = await socksProxy(t);
  const { stdout } = await cli(t, ['open', 'http://shop.test/', '--proxy', `socks5://${LOGIN}@${proxy.place}`]);
  assert.match(stdout, /heading "Shop"/);
  assert.equal(proxy.asked[0], 'ada:p@ss shop.test');
});

test('a wrong password and a proxy that is down are named, and the password is not', async (t) => {
  const { place } = await httpProxy(t);
  for (const [at, cause] of [
    [place, /valid user and password/],
    [`127.0.0.1:${await freePort()}`, /proxy at 127.* cannot be reached/],
  ]) {
    const { status, output } = await cli(t, ['open', 'http://shop.test/', '--proxy', `http://ada:hunter2@${at}`]);
    assert.equal(status, 1);
    assert.match(output, cause);
    assert.doesNotMatch(output, /hunter2/);
  }
});

test('a proxy of an unknown kind stops startup', async (t) => {
  const { status, stderr } = await cli(t, ['open', web.url, '--proxy', 'ftp://127.0.0.1:1']);
  assert.equal(status, 2);
  assert.match(stderr, /--proxy must be an http or socks5 proxy/);
});
