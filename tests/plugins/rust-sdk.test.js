import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start, tempDir } from '../lib/index.js';
import { build, inspect, pluginOk } from './projects.js';
import { rustProject } from './rust-projects.js';

const folder = await rustProject(null, 'tests/plugins/fixtures/rust/sdk');
const reference = readFileSync(path.join(root, 'docs/sdk-rust.md'), 'utf8');
const blocks = [...reference.matchAll(/^```rust\n(.*?)^```$/gms)].map(([, code], at) => {
  const items = code.replace(/^tabwarden_sdk::export!.*/m, '').replace(/^(fn|struct) /gm, 'pub $1 ');
  return `mod block${at} {\n${items}}\n#[allow(unused_imports)]\npub use block${at}::*;\n`;
});
writeFileSync(path.join(folder, 'src/manual.rs'), blocks.join(''));
const file = await build(null, folder);

const button = (name) => `<button onclick="fetch('/pressed/${name}')">${name}</button>`;
const sends = (role) => `<button onclick="fetch('/users?role=a', { method: 'POST', body: new URLSearchParams('role=${role}') })">As ${role}</button>`;
const web = await site(null, {
  '/': `<title>Shop</title><a href="/">Home</a>${['Noted', 'Refused', 'Failed', 'Panicked'].map(button).join('')}${sends('b')}${sends('admin')}`,
  '/counted': '<title>Counted</title>Hello',
  '/pressed/*': 'ok',
  '/users': 'ok',
  '/api/*': (_, response) => response.end('\ufeff{"id":7}'),
  '/teapot': (_, response) => response.writeHead(418, { 'x-kind': 'tea', 'content-type': 'text/plain; charset=latin1' }).end(Buffer.from('thé', 'latin1')),
});

const home = tempDir(null);
await pluginOk(null, ['add', file, '--yes'], { home });
const policy = `version = 2
[plugins.sdk]
zones = ["green", "yellow"]
[secrets.TOKEN]
env = "TOKEN"
origins = ["${web.url}"]`;
const tw = await start(null, { home, policy, env: { TOKEN: 'radish-42' } });
const step = async (how, more) => JSON.parse((await tw.ok('step', { how, ...more })).text.split('\n')[0]);
const AWKWARD = 'a"b\\ &=+/é?#\r\n--';

test('a capability that only a hook declares is imported', async (t) => {
  assert.ok((await inspect(t, file)).capabilities.some(({ name }) => name === 'console'));
});

test('the store keeps typed values as JSON', async () => {
  assert.equal(await step('get', { text: 'k/é' }), null);
  for (const text of ['k/é', 'k/a', 'other']) await step('set', { text });
  assert.deepEqual(await step('get', { text: 'k/é' }), [7, 'k/é']);
  assert.match((await tw.fails('step', { how: 'get-number', text: 'k/é' })).text, /stored value of "k\/é" is not as expected/);
  assert.equal(await step('get-raw', { text: 'k/é' }), '[7,"k/é"]');
  assert.deepEqual(await step('keys', { text: 'k/' }), ['k/é', 'k/a']);
  assert.deepEqual([await step('delete', { text: 'k/a' }), await step('delete', { text: 'k/a' })], [true, false]);
});

test('each kind of request arrives as it was given', async () => {
  async function sent(how) {
    assert.deepEqual(await step(how, { url: `${web.url}/api/`, text: AWKWARD }), { id: 7 });
    const request = web.requests.findLast(({ url }) => url.startsWith('/api/'));
    return { ...request, type: request.headers['content-type'] };
  }
  const query = await sent('query');
  assert.deepEqual([query.method, query.path, query.query], ['GET', `/api/${encodeURIComponent(AWKWARD)}`, { [AWKWARD]: AWKWARD }]);
  const secret = await sent('secret');
  assert.deepEqual([secret.method, secret.headers['x-token'], secret.type], ['DELETE', 'radish-42', undefined]);
  const json = await sent('json');
  assert.deepEqual([json.method, json.type, JSON.parse(json.body)], ['POST', 'application/json', { text: AWKWARD }]);
  const text = await sent('text');
  assert.deepEqual([text.method, text.type, text.body], ['PUT', 'text/plain; charset=utf-8', AWKWARD]);
  const bytes = await sent('bytes');
  assert.deepEqual([bytes.method, [...bytes.bytes]], ['PATCH', [0, 255]]);

  const fields = ({ bytes, type }) => new Response(bytes, { headers: { 'content-type': type } }).formData();
  assert.deepEqual([...(await fields(await sent('form')))], [['a', AWKWARD], ['b', '']]);
  const parts = await fields(await sent('multipart'));
  const shot = parts.get('shot');
  assert.deepEqual([parts.get('note'), shot.type, [...(await shot.bytes())]], [AWKWARD, 'image/png', [0, 255, 13, 10]]);
  assert.equal(decodeURIComponent(shot.name), AWKWARD);
});

test('any status is a response, and an error only if the plugin asks', async () => {
  const url = `${web.url}/teapot`;
  assert.deepEqual(await step('response', { url }), [418, false, 'tea', 'thé']);
  assert.match((await tw.fails('step', { how: 'json', url })).text, /\/teapot answered 418 with "thé"\./);
  assert.match((await tw.fails('step', { how: 'json', url: `${web.url}/users` })).text, /answered 200 with .*not the JSON expected/);
});

test("a script runs if script! or the manifest declares it, and `plugin add` accepted it", async () => {
  await tw.ok('browser_navigate', { url: web.url });
  assert.equal(await step('declared', { text: 'The' }), 'The Shop');
  assert.equal(await step('listed'), 'listed');
  assert.match((await tw.fails('step', { how: 'unlisted' })).text, /manifest/);
});

test('hashes are the same in every call, and the time of day panics', async () => {
  assert.equal(await step('hash'), await step('hash'));
  await tw.fails('step', { how: 'time' });
  assert.match(tw.stderr(), /time not implemented on this platform/);
});

test('the wasip2 crate has the time of day and random numbers', async () => {
  const before = Math.floor(Date.now() / 1000);
  const seconds = await step('clock');
  assert.ok(before <= seconds && seconds <= Date.now() / 1000, `${seconds}`);
  assert.notEqual(await step('random'), await step('random'));
});

test('an after-load hook adds its line', async () => {
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/counted` })).text, /Load 1 of Counted\./);
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/counted?again` })).text, /Load 2 of Counted\./);
});

test('a guard notes or refuses, and one that fails or panics refuses', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  const click = (name) => ({ action: 'click', role: 'button', name });
  assert.match((await tw.fails('browser_interact', click('Refused'))).text, /Not that one/);
  assert.match((await tw.fails('browser_interact', click('Failed'))).text, /The guard broke/);
  await tw.fails('browser_interact', click('Panicked'));
  assert.match(tw.stderr(), /the guard panicked/);
  assert.match((await tw.ok('browser_interact', click('Noted'))).text, /Saw a click\./);
  assert.deepEqual(web.seen(({ path }) => path.startsWith('/pressed')).map(({ path }) => path), ['/pressed/Noted']);
});

test("the reference's tool and guard work", async () => {
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('count_role', { role: 'link' })).text, /^1 of role link/);
  assert.match((await tw.call('browser_interact', { action: 'click', text: 'As admin', force: true })).text, /Only a person may/);
  assert.match((await tw.ok('browser_interact', { action: 'click', text: 'As b' })).text, /First a of a\+b\./);
  assert.deepEqual(web.seen('/users?role=a').map(({ body }) => body), ['role=b']);
});
