import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cli, chromium, freePort, serveHttp, site, start, tempDir, until } from '../lib/index.js';
import { acceptSockets, everyChannel, outsider, redirect, secureSite, socketTo } from './fixtures.js';

const out = await outsider(null);
const web = await site(null, { ...everyChannel(out), '/': `<h1>Home</h1><a href="${out.url}/link">Elsewhere</a>` });
const sockets = acceptSockets(web);
const policy = 'version = 1\n[origins]\nallow = ["localhost:*"]\n';
const tw = await start(null, { policy });

async function tryEverything(server, mark) {
  const result = await server.ok('browser_navigate', { url: `${web.url}/everything?${mark}` });
  await web.saw(`/tried?${mark}`);
  await server.ok('browser_navigate', { url: web.url });
  await server.ok('browser_close');
  return result;
}

test('with no allow-list, the page reaches the other server by each channel', async (t) => {
  const open = await outsider(t);
  const own = await site(t, everyChannel(open));
  await (await start(t)).ok('browser_navigate', { url: `${own.url}/everything` });
  const senders = ['page', 'worker', 'shared', 'service'].flatMap((name) => [name, `${name}-socket`]);
  for (const path of [...senders, 'image', 'script', 'frame', 'form', 'beacon', 'redirect', 'events'])
    await until(() => open.contacts.some(({ said }) => said.includes(` /${path} `)), path);
  await until(() => open.contacts.some(({ by }) => by === 'udp'), 'a STUN packet');
});

test('a server that is not on the allow-list receives nothing', async () => {
  const result = await tryEverything(tw, 'plain');
  assert.match(result.text, /Blocked by the policy \(origins\.allow\): GET http:\/\/127\.0\.0\.1/);
  assert.deepEqual(out.contacts, []);
});

test('nor does it from the full browser with --profile, before or after a close', async (t) => {
  const kept = await start(t, { policy, args: ['--profile', tempDir(t), '--chrome', chromium({ full: true })] });
  await tryEverything(kept, 'profile');
  await tryEverything(kept, 'again');
  await kept.close();
  assert.deepEqual(out.contacts, []);
});

test('nor does an address on the block list, even by a name for it', async (t) => {
  const blocking = await start(t, { policy: `version = 1\n[origins]\nblock = ["127.0.0.1:${out.port}"]\n` });
  await tryEverything(blocking, 'block');
  const byName = await blocking.fails('browser_navigate', { url: `http://localhost:${out.port}/` });
  assert.deepEqual([byName.json.zone, byName.json.result], ['black', null]);
  assert.deepEqual(out.contacts, []);
});

test('a forced script is held to the list, and its allowed WebSocket works', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  const script = `Promise.all([
    fetch('${out.url}/forced').then(() => 'sent', () => 'failed'),
    ${socketTo(`${out.ws}/forced`)},
    ${socketTo(`ws://localhost:${web.port}/chat`)},
  ])`;
  const result = await tw.ok('evaluate_script', { script, force: true });
  assert.deepEqual(result.json.result, ['failed', 'failed', 'open']);
  assert.match(result.text, /Blocked by the policy .*WebSocket ws:\/\/127/);
  assert.deepEqual([out.contacts, sockets], [[], ['/chat']]);
});

test('a navigation that is redirected off the list is refused, and the page stays', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  for (const [tool, args] of [
    ['browser_navigate', {}],
    ['browser_tabs', { action: 'new' }],
  ]) {
    const { json } = await tw.fails(tool, { ...args, url: `${web.url}/away` });
    assert.equal(json.zone, 'black');
    assert.match(json.howToRun, /origins/);
  }
  assert.match((await tw.ok('browser_snapshot')).text, /heading "Home"/);
  assert.deepEqual(out.contacts, []);
});

test('so is a reload', async () => {
  web.routes['/moving'] = 'Here for now';
  await tw.ok('browser_navigate', { url: `${web.url}/moving` });
  web.routes['/moving'] = redirect(`${out.url}/moved`);
  const { json } = await tw.fails('browser_navigate', { history: 'reload' });
  assert.deepEqual([json.zone, json.result], ['black', ['reload the page (started, but not seen to finish)']]);
  assert.deepEqual(out.contacts, []);
});

test('a click on a link off the list says what was blocked', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  const result = await tw.ok('click', { selector: 'text=Elsewhere' });
  assert.match(result.text, /Blocked by the policy .*\/link/);
  assert.deepEqual(out.contacts, []);
});

test('an allowed server that is down is reported as such', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  const result = await tw.fails('browser_navigate', { url: `http://localhost:${await freePort()}/` });
  assert.match(result.text, /connection was refused/);
  assert.match((await tw.ok('browser_snapshot')).text, /heading "Home"/);
});

test('HTTPS passes with its certificate checked, and the scheme counts', async (t) => {
  const url = await secureSite(t, '<h1>Safe</h1>');
  assert.match((await tw.fails('browser_navigate', { url })).text, /certificate is not trusted.*tab now shows the browser's error page/);
  const args = ['--ignore-https-errors'];
  const secure = await start(t, { args, policy: 'version = 1\n[origins]\nallow = ["https://localhost:*"]\n' });
  assert.match((await secure.ok('browser_navigate', { url })).text, /heading "Safe"/);
  const script = socketTo(`ws://localhost:${web.port}/plain`);
  assert.equal((await secure.ok('evaluate_script', { script, force: true })).json.result, 'failed');
  assert.ok(!sockets.includes('/plain'));
});

test('a saved login still loads without a request', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('evaluate_script', { script: 'localStorage.user = "ada"', force: true });
  await tw.ok('browser_session', { action: 'save', name: 'ada' });
  await tw.ok('browser_close');
  const before = web.seen('/').length;
  await tw.ok('browser_session', { action: 'load', name: 'ada' });
  assert.equal(web.seen('/').length, before);
  await tw.ok('browser_navigate', { url: web.url });
  assert.equal((await tw.ok('evaluate_script', { script: 'localStorage.user', force: true })).json.result, 'ada');
});

test("a redirect does not reach the server's own port", async (t) => {
  const server = await serveHttp(t);
  web.routes['/inward'] = redirect(`${server.origin}/metrics`);
  const { json } = await (await server.connect()).fails('browser_navigate', { url: `${web.url}/inward` });
  assert.match(json.message, /own port/);
});

test('each key is held to its own policy in a shared browser', async (t) => {
  const other = await site(t, { '/': 'Other' });
  const home = tempDir(t);
  const keyFor = async (name, port) => {
    const folder = tempDir(t, { 'policy.toml': `version = 1\n[origins]\nprivate = ["localhost:${port}"]\n` });
    const { stdout } = await cli(t, ['keys', 'add', name, '--policy', `${folder}/policy.toml`], { home });
    return stdout.trim().split(/\s/).at(-1);
  };
  const keys = [await keyFor('one', web.port), await keyFor('two', other.port)];
  const server = await serveHttp(t, { home });
  const [one, two] = await Promise.all(keys.map((key) => server.connect({ key })));
  await two.ok('browser_navigate', { url: other.url });
  web.routes['/peek'] = `<img src="${other.url}/peek">`;
  assert.match((await one.ok('browser_navigate', { url: `${web.url}/peek` })).text, /Blocked .*origins\.private/);
  assert.deepEqual(other.seen('/peek'), []);
  assert.doesNotMatch((await two.ok('browser_snapshot')).text, /Blocked/);
});
