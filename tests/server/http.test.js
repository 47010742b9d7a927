import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import test from 'node:test';
import { cli, descendants, isAlive, serveHttp, until } from '../lib/index.js';
import { HELD, holdingSite, initialize, metric, newSession, post, stateless } from './team.js';

const server = await serveHttp(null, { args: ['--allow-host', 'browser.example.com', '--allow-origin', 'https://app.example.com'] });
const greet = (headers) => post(server.url, initialize(), { headers });

test('a foreign Host or Origin is turned away with the flag that would let it in', async () => {
  for (const [headers, fix] of [
    [{ host: 'other.example' }, /--allow-host/],
    [{ origin: 'https://other.example' }, /--allow-origin/],
    [{ origin: 'null' }, /--allow-origin/],
  ]) {
    const { status, message } = await greet(headers);
    assert.equal(status, 403);
    assert.match(message.error.message, fix);
  }
  assert.equal((await greet({ host: 'browser.example.com' })).status, 200);
  assert.equal((await greet({ origin: server.origin })).status, 200);
  assert.equal((await greet({ origin: 'https://app.example.com' })).headers['access-control-allow-origin'], 'https://app.example.com');
  assert.equal(await metric(server, 'http_rejected_total{status="403"}'), 3);
});

test('each limit on a message has its own refusal', async () => {
  const large = await stateless(server.url, 'evaluate_script', { script: 'x'.repeat(5 << 20) });
  assert.equal(large.status, 413);
  assert.match(large.message.error.message, /4 MiB/);

  const deep = await post(server.url, `{"params":${'['.repeat(50_000)}${']'.repeat(50_000)},"id":4}`);
  assert.deepEqual([deep.status, deep.message.id], [400, 4]);
  assert.match(deep.message.error.message, /64 levels/);

  const script = await stateless(server.url, 'evaluate_script', { script: ' '.repeat(2 << 20), force: true });
  assert.ok(script.result.isError);
  assert.match(script.result.text, /`script`.*1 MiB/);

  const broken = await post(server.url, '{"jsonrpc":');
  assert.deepEqual([broken.status, broken.message.error.code], [400, -32700]);
  assert.deepEqual(descendants(server.pid), []);
});

test("the browser cannot reach the server's own port", async () => {
  for (const host of ['127.0.0.1', 'localhost']) {
    const { result } = await stateless(server.url, 'browser_navigate', { url: `http://${host}:${server.port}/metrics` });
    assert.match(result.text, /the server's own port/);
  }
});

test('calls past the rate limit get 429, and do not run', async (t) => {
  const slow = await serveHttp(t, { args: ['--max-rate', '1'] });
  const answers = await Promise.all(Array.from({ length: 100 }, () => stateless(slow.url, 'evaluate_script', { script: '1' })));
  const limited = answers.filter(({ status }) => status === 429);
  assert.match(limited[0].message.error.message, /--max-rate/);
  assert.equal(limited[0].headers['retry-after'], '1');
  assert.equal(await metric(slow, 'call_duration_seconds_count'), 100 - limited.length);
  assert.ok(limited.length <= 96);
});

test('it does not start beyond loopback without keys, or on a port that is taken', async (t) => {
  // A documentation address, which no machine has, so that a fault here opens no port.
  const open = await cli(t, ['serve', '--http', '192.0.2.1:8931']);
  assert.equal(open.status, 2);
  assert.match(open.stderr, /tabwarden keys add/);
  const taken = await cli(t, ['serve', '--http', String(server.port)]);
  assert.equal(taken.status, 2);
  assert.match(taken.stderr, /another address/);
});

test('sessions are capped, and an idle one expires and frees its place', async (t) => {
  const small = await serveHttp(t, { args: ['--max-sessions', '2'] });
  const client = await small.connect();
  const answers = [];
  for (let count = 0; count < 3; count++) answers.push(await client.call('browser_session', { action: 'new' }));
  assert.ok(!answers[0].isError && answers[2].isError);
  assert.match(answers[2].text, /sessions/);

  const brief = await serveHttp(t, { args: ['--idle-timeout', '200ms'] });
  const late = await brief.connect();
  const session = await newSession(late);
  await until(async () => (await metric(brief, 'sessions')) === 0);
  assert.match((await late.fails('browser_snapshot', session)).text, /expired/);
});

async function busy(t, options) {
  const [web, server] = await Promise.all([holdingSite(t), serveHttp(t, options)]);
  const client = await server.connect();
  await client.ok('browser_navigate', { url: web.url });
  const call = client.call('evaluate_script', HELD);
  await web.saw('/held');
  return { web, server, call, browser: descendants(server.pid) };
}

test('SIGTERM lets a running call finish, takes no new one, and leaves nothing behind', async (t) => {
  const { web, server, call, browser } = await busy(t);
  server.child.kill('SIGTERM');
  await until(async () => (await fetch(`${server.origin}/healthz`)).status === 503);
  assert.equal((await stateless(server.url, 'browser_snapshot', {})).status, 503);
  web.release();
  assert.equal((await call).json.result, 'released');
  assert.equal((await server.exited).status, 0);
  await until(() => !browser.some(({ pid }) => isAlive(pid)));
  assert.deepEqual(readdirSync(server.tmp), []);
});

test('a call that outlasts the drain is stopped, and told why', async (t) => {
  const { server, call } = await busy(t, { args: ['--drain-timeout', '100ms'] });
  server.child.kill('SIGTERM');
  assert.match((await call).text, /shutting down/);
  assert.equal((await server.exited).status, 0);
});
