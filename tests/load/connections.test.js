// Connections that send nothing, or too much, cost the others nothing.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import test from 'node:test';
import { atEnd, serveHttp, until } from '../lib/index.js';
import { HELD, holdingSite, metric, stateless } from '../server/team.js';
import { notLinux, serveAfter } from './helpers.js';

async function connection(t, port, text) {
  const socket = net.connect(port, '127.0.0.1').on('error', () => {});
  atEnd(t, () => socket.destroy());
  socket.said = '';
  socket.on('data', (data) => (socket.said += data));
  await once(socket, 'connect');
  socket.write(text);
  return socket;
}

const head = (length) => `POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${length}\r\n\r\n`;

test('silent and half-sent connections shut nobody out, and are closed', { skip: notLinux }, async (t) => {
  const server = await serveAfter(t, 'ulimit -n 1024');
  const web = await holdingSite(t);
  await stateless(server.url, 'browser_navigate', { url: web.url });
  const running = stateless(server.url, 'evaluate_script', HELD);
  await web.saw('/held');

  const kinds = ['', 'POST /mcp HTTP/1.1\r\nHost: loc', `${head(100)}{"json`, 'GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n'];
  const sockets = [];
  for (let count = 0; count < 1030; count++) sockets.push(await connection(t, server.port, kinds[count % kinds.length]));
  assert.equal((await fetch(`${server.origin}/healthz`)).status, 200);
  assert.ok((await metric(server, 'connections')) <= 512);
  await server.waitFor(/512 connections are open, which is the limit/);

  web.release();
  assert.match((await running).result.text, /released/);
  assert.match((await stateless(server.url, 'browser_snapshot', {})).result.text, /Page: Home/);
  await until(() => sockets.every((socket, at) => at % kinds.length > 1 || socket.closed), 'those with no request to be closed');
});

test('when every connection is being answered, the next is told so', { skip: notLinux }, async (t) => {
  const server = await serveAfter(t, 'ulimit -n 256');
  const web = await holdingSite(t);
  await stateless(server.url, 'browser_navigate', { url: web.url });
  const calls = [stateless(server.url, 'evaluate_script', HELD)];
  await web.saw('/held');
  let refusal;
  await until(() => {
    const call = stateless(server.url, 'browser_tabs', { action: 'list' });
    calls.push(call.then((response) => response.status === 503 && (refusal = response), () => {}));
    return refusal;
  }, 'a refusal');
  assert.match(refusal.body, /128 requests are being answered, which is the limit/);
  web.release();
  await Promise.all(calls);
  assert.equal((await fetch(`${server.origin}/healthz`)).status, 200);
});

test('a client that resumes a cancelled call is told that nothing more will come', async (t) => {
  const [server, web] = [await serveHttp(t), await holdingSite(t)];
  const client = await server.connect();
  await client.ok('browser_navigate', { url: web.url });
  const [stop, ids] = [new AbortController(), []];
  const held = client.call('evaluate_script', HELD, { signal: stop.signal, onresumptiontoken: (id) => ids.push(id) });
  await web.saw('/held');
  stop.abort();
  await assert.rejects(held);
  await client.ok('browser_tabs', { action: 'list' });
  const headers = { accept: 'text/event-stream', 'mcp-session-id': client.client.transport.sessionId, 'last-event-id': ids.at(-1) };
  await until(async () => {
    const response = await fetch(server.url, { headers });
    await response.body?.cancel();
    return response.status === 204;
  }, 'the end of the stream');
});

test('bodies that are still arriving are bounded in bytes', { skip: notLinux }, async (t) => {
  const server = await serveAfter(t, 'true');
  const part = head(4 << 20) + ' '.repeat((4 << 20) - 1);
  const sockets = await Promise.all(Array.from({ length: 10 }, () => connection(t, server.port, part)));
  const { said } = await until(() => sockets.find((socket) => socket.said.includes('}')), 'a refusal');
  assert.match(said, /429[^]*32 MiB in all, which is the limit/);
  for (const socket of sockets) socket.destroy();
  await until(async () => (await stateless(server.url, 'browser_close', {})).status === 200, 'the memory to be free again');
});
