// Tokens, the order of calls, caps, the idle timeout and saved logins.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, html, root, site, start, tempDir, until } from '../lib/index.js';

const compat = (name, folder = 'v1') => path.join(root, 'tests/fixtures/compat', folder, name);
const web = await site(null, {
  '/login': (request, response) => html(response.setHeader('Set-Cookie', 'user=ada'), '<title>In</title>'),
  '/who': (request, response) => html(response, `<title>${request.headers.cookie ?? 'nobody'}</title>`),
  '/keys': '<input autofocus aria-label="Keys">',
});
const tw = await start(null);

const create = async (server) => (await server.ok('browser_session', { action: 'new' })).json;
const who = async (server, session = {}) =>
  /^Page: (.*)/m.exec((await server.ok('browser_navigate', { url: `${web.url}/who`, ...session })).text)[1];

test('a session shares no login, until one is saved and loaded', async () => {
  const [first, second] = [await create(tw), await create(tw)];
  assert.match(first._browserToken, /^[0-9a-f]{32}$/);
  await tw.ok('browser_navigate', { url: `${web.url}/login`, ...first });
  assert.deepEqual([await who(tw, first), await who(tw, second), await who(tw)], ['user=ada', 'nobody', 'nobody']);

  await tw.ok('browser_session', { action: 'save', name: 'ada', ...first });
  assert.match((await tw.fails('browser_session', { action: 'load', name: 'bob' })).text, /saved ones are: ada/);
  await tw.ok('browser_session', { action: 'load', name: 'ada', ...second });
  assert.equal(await who(tw, second), 'user=ada');
});

test('an unknown token is an error and never a new session', async () => {
  for (const _browserToken of ['0'.repeat(32), 'none'])
    assert.match((await tw.fails('browser_snapshot', { _browserToken })).text, /unknown or has expired/);
});

test('calls sent at once run in the order sent', async () => {
  await tw.ok('browser_navigate', { url: `${web.url}/keys` });
  const letters = [...'abcdefghijklmnopqrst'];
  await Promise.all(letters.map((value) => tw.ok('browser_interact', { action: 'type', label: 'Keys', value })));
  assert.match((await tw.ok('browser_snapshot')).text, new RegExp(letters.join('')));
});

test('at the cap a new session is an error, until one is closed', async (t) => {
  const small = await start(t, { args: ['--max-sessions', '3'] });
  const [first] = [await create(small), await create(small)];
  assert.match((await small.fails('browser_session', { action: 'new' })).text, /limit of 3 sessions/);
  await small.ok('browser_close', first);
  await create(small);
});

test("a token's session ends when it is idle, and stdio's own does not", async (t) => {
  const hasty = await start(t, { args: ['--idle-timeout', '1s', '--max-sessions', '2'] });
  await hasty.ok('browser_navigate', { url: `${web.url}/login` });
  const idle = await create(hasty);
  // Its place comes free, which shows its end without using it.
  await until(async () => !(await hasty.call('browser_session', { action: 'new' })).isError, () => 'a free place');
  assert.match((await hasty.fails('browser_snapshot', idle)).text, /unknown or has expired/);
  assert.equal(await who(hasty), 'user=ada');
});

test('a login of format 1 loads from the store and as --storage-state', async (t) => {
  const home = tempDir(t, { '.local/share/tabwarden/logins/local/old.json': readFileSync(compat('login.json')) });
  const stored = await start(t, { home });
  await stored.ok('browser_session', { action: 'load', name: 'old' });
  assert.equal(await who(stored), 'user=grace');

  const opened = await cli(t, ['open', `${web.url}/who`, '--storage-state', compat('login.json')]);
  assert.match(opened.stdout, /Page: user=grace/, opened.output);
  const broken = await cli(t, ['serve', '--storage-state', 'state.json'], { files: { 'state.json': '{"cookies": [' } });
  assert.match(broken.stderr, /state\.json as --storage-state/);
  assert.equal(broken.status, 2);
});

test('a login with many origins loads and saves whole, and takes no tab numbers', async (t) => {
  const origins = Array.from({ length: 25 }, (_, n) => ({
    origin: `http://app${String(n).padStart(2, '0')}.localhost:${web.port}`,
    localStorage: [{ name: 'n', value: String(n) }],
  }));
  const logins = '.local/share/tabwarden/logins/local';
  const home = tempDir(t, { [`${logins}/many.json`]: JSON.stringify({ version: 1, cookies: [], origins }) });
  const server = await start(t, { home });
  await server.ok('browser_session', { action: 'load', name: 'many' });
  await server.ok('browser_session', { action: 'save', name: 'copy' });
  assert.deepEqual(JSON.parse(readFileSync(path.join(home, logins, 'copy.json'))).origins, origins);
  const { text } = await server.ok('browser_tabs', { action: 'list' });
  assert.deepEqual(text.match(/^ {2}\d+:/gm), ['  1:'], text);
});

for (const [version, folder] of [['1.0', 'v1'], ['1.1', 'v2']]) {
  test(`a component built for WIT ${version}, with every import, still runs`, async (t) => {
    const input = `browser_navigate ${web.url}/who\npage_title\n`;
    const { stdout, output } = await cli(t, ['run', '--plugin', compat('every-import.wasm', folder)], { input });
    assert.match(stdout, /The title is nobody\./, output);
    if (folder !== 'v1') assert.match(stdout, /The hook saw nobody\./, output);
  });
}
