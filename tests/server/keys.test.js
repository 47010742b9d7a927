import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cli, root, tempDir, until } from '../lib/index.js';
import { HELD, holdingSite, initialize, LOOPBACK, metric, newSession, operator, post, stateless } from './team.js';

const ops = operator(null);
const web = await holdingSite(null, {
  '/shop': `<input aria-label="Name"><button onclick="fetch('/deleted')">Delete account</button>`,
  '/upload': '<input type="file" aria-label="File">',
});
const server = await ops.serve();

test('the first key, added while serving, shuts out everyone else', async () => {
  assert.equal((await post(server.url, initialize())).status, 200);
  const key = await ops.addKey('first');
  for (const wrong of [undefined, 'twk_wrong']) {
    const { status, headers } = await post(server.url, initialize(), { key: wrong });
    assert.deepEqual([status, headers['www-authenticate']], [401, 'Bearer realm="tabwarden"']);
  }
  assert.equal((await post(server.url, initialize(), { key })).status, 200);
  assert.ok(!(await ops.run('keys', 'list')).includes(key));

  await ops.run('keys', 'revoke', 'first');
  assert.equal((await post(server.url, initialize())).status, 401);
});

test('a call costs one credit, and one in which nothing ran is refunded', async () => {
  const client = await server.connect({ key: await ops.addKey('metered', '--credits', '3') });
  await client.ok('browser_navigate', { url: `${web.url}/shop` });
  await client.fails('evaluate_script', { script: '1' });
  await client.fails('click', { selector: 'text=Delete account' });
  await client.fails('browser_snapshot', { colour: 'red' });
  assert.deepEqual(await ops.usage('metered'), { calls: 4, refunds: 3, balance: 2 });

  const steps = [{ action: 'fill', label: 'Name', value: 'x' }, { action: 'click', text: 'Delete account' }];
  assert.equal((await client.fails('browser_interact', { steps })).json.zone, 'red');
  await client.ok('browser_snapshot');
  assert.match((await client.fails('browser_navigate', { url: `${web.url}/unpaid` })).text, /no credit.*keys credit metered/);
  assert.deepEqual(await ops.usage('metered'), { calls: 6, refunds: 3, balance: 0 });
  assert.deepEqual([...web.seen('/unpaid'), ...web.seen('/deleted')], []);

  await ops.run('keys', 'credit', 'metered', '1');
  await client.ok('browser_snapshot');
  assert.match(await ops.run('usage'), /^metered +7 +3 +0$/m);
});

test('calls that race for the last credits get exactly as many as there are', async () => {
  const key = await ops.addKey('racing', '--credits', '7');
  const answers = await Promise.all(Array.from({ length: 30 }, () => stateless(server.url, 'browser_close', {}, { key })));
  assert.equal(answers.filter(({ result }) => !result.isError).length, 7);
  assert.deepEqual(await ops.usage('racing'), { calls: 7, refunds: 0, balance: 0 });
});

test("one key can use neither another's token, nor its connection, nor its saved login", async () => {
  const keys = [await ops.addKey('owner'), await ops.addKey('other')];
  const [owner, other] = await Promise.all(keys.map((key) => server.connect({ key })));
  const session = await newSession(owner);
  await owner.ok('browser_navigate', { url: web.url, ...session });
  await owner.ok('browser_session', { action: 'save', name: 'mine', ...session });

  const stolen = await other.fails('browser_snapshot', session);
  assert.equal(stolen.text, (await other.fails('browser_snapshot', { _browserToken: '0'.repeat(32) })).text);
  await other.fails('browser_session', { action: 'load', name: 'mine' });
  const headers = { 'mcp-session-id': owner.client.transport.sessionId };
  assert.equal((await post(server.url, { jsonrpc: '2.0', id: 9, method: 'ping' }, { key: keys[1], headers })).status, 404);
  await owner.ok('browser_snapshot', session);
});

test('revoking a key stops its running call and ends its sessions', async () => {
  const key = await ops.addKey('leaked');
  const before = await metric(server, 'sessions');
  const client = await server.connect({ key });
  await client.ok('browser_navigate', { url: web.url });
  const call = client.fails('evaluate_script', HELD);
  await web.saw('/held');
  await ops.run('keys', 'revoke', 'leaked');
  assert.equal((await stateless(server.url, 'browser_snapshot', {}, { key })).status, 401);
  assert.match((await call).text, /revoked/);
  await until(async () => (await metric(server, 'sessions')) === before);
});

test('by default a key reaches no loopback address and runs no command', async (t) => {
  const policy = path.join(tempDir(t, { 'policy.toml': 'version = 1\n' }), 'policy.toml');
  const client = await server.connect({ key: await ops.addKey('plain', '--policy', policy) });
  for (const origin of [web.url, web.crossUrl]) {
    assert.match((await client.fails('browser_navigate', { url: `${origin}/private` })).json.howToRun, /origins/);
  }
  assert.match((await client.fails('browser_run_tests')).json.message, /command/);
  assert.deepEqual(web.seen('/private'), []);
});

test('a key has its own folders, and its policy is out of reach even inside them', async (t) => {
  const [workspace, output] = [tempDir(t, { 'cv.txt': 'text', 'policy.toml': LOOPBACK }), tempDir(t)];
  const flags = ['--workspace', workspace, '--output', output, '--policy', path.join(workspace, 'policy.toml')];
  const [own, bare] = [await server.connect({ key: await ops.addKey('own', ...flags) }), await server.connect({ key: await ops.addKey('bare') })];
  writeFileSync(path.join(server.cwd, 'server.txt'), 'text');
  const upload = (name) => ({ action: 'upload', label: 'File', values: [name] });
  for (const client of [own, bare]) {
    await client.ok('browser_navigate', { url: `${web.url}/upload` });
    await client.fails('browser_interact', upload('server.txt'));
  }
  await own.ok('browser_interact', upload('cv.txt'));
  await own.fails('browser_interact', upload('policy.toml'));
  await bare.fails('browser_interact', upload(path.join(workspace, 'cv.txt')));
  await own.ok('browser_screenshot', { path: 'shot.png' });
  assert.ok(readdirSync(output, { recursive: true }).some((name) => name.endsWith('shot.png')));
});

test("a key's broken policy shuts that key out, and stops the next start", async (t) => {
  const policy = path.join(tempDir(t, { 'policy.toml': LOOPBACK }), 'policy.toml');
  const mine = operator(t);
  const key = await mine.addKey('broken', '--policy', policy);
  writeFileSync(policy, 'version = 1\n[zonez]\n');
  const { status, stderr } = await cli(t, ['serve', '--http', '0'], { home: mine.home });
  assert.equal(status, 2);
  assert.match(stderr, /key broken[^]*zones/);

  writeFileSync(policy, LOOPBACK);
  const late = await ops.addKey('late', '--policy', policy);
  writeFileSync(policy, '[');
  assert.equal((await post(server.url, initialize(), { key: late })).status, 500);
  assert.equal((await post(server.url, initialize(), { key })).status, 401);
});

test("the server's variables do not become a key's folders", async (t) => {
  const { home } = await cli(t, ['keys', 'add', 'ci'], { env: { TABWARDEN_OUTPUT: tempDir(t) } });
  assert.equal(JSON.parse((await cli(t, ['keys', 'list', '--json'], { home })).stdout)[0].output, null);
});

test('the ledger is exact after kill -9', async (t) => {
  const mine = operator(t);
  const key = await mine.addKey('ci', '--credits', '1000');
  const doomed = await mine.serve();
  const call = (name, args = {}) => stateless(doomed.url, name, args, { key });
  const page = await holdingSite(t);
  await call('browser_navigate', { url: page.url });
  await Promise.all(Array.from({ length: 40 }, (_, index) => (index % 2 ? call('browser_snapshot') : call('evaluate_script', { script: '1' }))));
  const unanswered = assert.rejects(call('evaluate_script', HELD));
  await page.saw('/held');
  await doomed.stop('SIGKILL');
  await unanswered;
  assert.deepEqual(await mine.usage('ci'), { calls: 42, refunds: 20, balance: 978 });

  await stateless((await mine.serve()).url, 'browser_close', {}, { key });
  assert.deepEqual(await mine.usage('ci'), { calls: 43, refunds: 20, balance: 977 });
});

test('a ledger of format version 1 opens', async (t) => {
  const ledger = path.join(tempDir(t), 'ledger.sqlite');
  copyFileSync(path.join(root, 'tests/fixtures/compat/v1/ledger.sqlite'), ledger);
  const { stdout } = await cli(t, ['usage', '--ledger', ledger]);
  assert.match(stdout, /^ci +3 +1 +98\nretired \(revoked\) +0 +0 +unlimited$/m);
  assert.ok(!existsSync(`${ledger}-wal`));
});
