import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { command, notesSite, root, serveHttp, tempDir, until, venv } from '../lib/index.js';
import { CURRENT, currentClient, HELD, holdingSite, initialize, metric, newSession, post, stateless } from './team.js';

const server = await serveHttp(null);

const clients = {
  '2025-11-25': () => server.connect(),
  [CURRENT]: (t) => currentClient(t, server.url),
};

for (const [revision, connect] of Object.entries(clients)) {
  test(`the TypeScript client runs the note flow on ${revision}`, async (t) => {
    const [web, client] = await Promise.all([notesSite(t), connect(t)]);
    await client.call('browser_navigate', { url: web.url });
    await client.call('browser_interact', { action: 'fill', label: 'Note', value: 'Buy more RAM' });
    await client.call('browser_interact', { action: 'press', label: 'Note', value: 'Enter' });
    assert.match((await client.call('browser_snapshot')).text, /listitem: Buy more RAM\n[^]*Console: clean$/);
    await web.noted('Buy more RAM');
  });

  test(`a long call reports progress, and cancelling it frees the session, on ${revision}`, async (t) => {
    const [web, client] = await Promise.all([holdingSite(t), connect(t)]);
    await client.call('browser_navigate', { url: web.url });
    const cancelled = 'calls_total{tool="evaluate_script",outcome="cancelled"}';
    const before = await metric(server, cancelled);
    const stop = new AbortController();
    const reports = [];
    const call = client.call('evaluate_script', HELD, { signal: stop.signal, onprogress: ({ progress }) => reports.push(progress) });
    await web.saw('/held');
    await until(() => reports.length >= 2);
    assert.ok(reports[1] > reports[0]);
    stop.abort();
    await assert.rejects(call);
    await until(async () => (await metric(server, cancelled)) === before + 1);
    assert.match((await client.call('browser_snapshot')).text, /^Page: Home$/m);
  });
}

for (const [mode, revision] of [['legacy', '2025-11-25'], ['auto', CURRENT]]) {
  test(`the Python client runs the note flow on ${revision}`, async (t) => {
    const web = await notesSite(t);
    const script = path.join(import.meta.dirname, 'note_flow.py');
    const env = { ...process.env, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
    const { status, stdout, output } = await command(t, venv('python'), [script, server.url, mode, web.url, 'Buy more RAM'], { env });
    assert.equal(status, 0, output);
    assert.match(stdout, new RegExp(`^${revision}\n[^]*listitem: Buy more RAM\n[^]*Console: clean\n$`));
    await web.noted('Buy more RAM');
  });
}

test('a client of 2025-06-18 is served in its own revision, and closing its connection ends its session', async (t) => {
  const web = await holdingSite(t);
  const opened = await post(server.url, initialize('2025-06-18'));
  assert.equal(opened.message.result.protocolVersion, '2025-06-18');
  const headers = { 'mcp-session-id': opened.headers['mcp-session-id'], 'mcp-protocol-version': '2025-06-18' };
  const before = await metric(server, 'sessions');
  const call = { jsonrpc: '2.0', id: 2, method: 'tools/call', params: { name: 'browser_navigate', arguments: { url: web.url } } };
  assert.match((await post(server.url, call, { headers })).message.result.content[0].text, /^Page: Home$/m);
  assert.equal(await metric(server, 'sessions'), before + 1);

  assert.ok((await fetch(server.url, { method: 'DELETE', headers })).ok);
  await until(async () => (await metric(server, 'sessions')) === before);
  assert.equal((await post(server.url, call, { headers })).status, 404);
});

test('a session outlives its connection, by its token', async (t) => {
  const web = await holdingSite(t);
  const first = await server.connect();
  const session = await newSession(first);
  await first.ok('browser_navigate', { url: web.url, ...session });
  await first.client.transport.terminateSession();
  await first.close();

  assert.match((await (await server.connect()).ok('browser_snapshot', session)).text, /^Page: Home$/m);
  assert.match((await stateless(server.url, 'browser_snapshot', session)).result.text, /^Page: Home$/m);
});

test('two connections have a default session each', async (t) => {
  const web = await holdingSite(t);
  const [first, second] = await Promise.all([server.connect(), server.connect()]);
  await first.ok('browser_navigate', { url: web.url });
  assert.doesNotMatch((await second.call('browser_snapshot')).text, /Home/);
});

test('clients of both eras are told when a rebuilt plugin changes the tools', async (t) => {
  const plugin = path.join(tempDir(t), 'mine.wasm');
  const build = (name) => copyFileSync(path.join(root, `host/runtime/components/${name}.wasm`), plugin);
  build('snapshot');
  const policy = 'version = 1\n[plugins.mine]\noverrides = ["browser_snapshot", "browser_screenshot"]\n';
  const reloading = await serveHttp(t, { args: ['--plugin', plugin], policy });
  const told = new Set();
  const { client } = await reloading.connect();
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => void told.add('older'));
  await currentClient(t, reloading.url, { listChanged: { tools: { onChanged: () => told.add('current') } } });
  build('screenshot');
  await until(() => told.size === 2, () => `both clients, not only: ${[...told]}\n${reloading.stderr}`);
});
