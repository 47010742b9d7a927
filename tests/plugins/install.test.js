import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, root, site, start } from '../lib/index.js';
import { plugin, pluginOk, toolNames } from './projects.js';
import { frozen, hello, sha256, user as newUser, variant, wasmIn } from './variants.js';
import { hostile, table } from '../sandbox/hostile.js';

const bundled = (name) => readFileSync(path.join(root, `host/runtime/components/${name}.wasm`));
const digest = sha256(hello);
const web = await site(null, { '/': '<title>Shop</title><h1>Seeds</h1>' });

/** One user's folders, with hello.wasm in the working one. */
const user = (t, files = {}) => newUser(t, { 'hello.wasm': hello, ...files });

const offered = async (t, where) => (await toolNames(await start(t, where))).includes('hello_outline');

test('add shows what inspect does, and installs only on a yes', async (t) => {
  const { where } = user(t);
  const shown = (await pluginOk(t, ['inspect', 'hello.wasm'], where)).stdout;
  for (const fact of [digest, 'hello_outline', 'page-read', 'green']) assert.ok(shown.includes(fact), fact);

  const silent = await plugin(t, ['add', 'hello.wasm'], where);
  assert.equal(silent.status, 2);
  assert.match(silent.stderr, /--yes/);
  const declined = await plugin(t, ['add', 'hello.wasm'], { ...where, input: '\n' });
  assert.equal(declined.status, 1);
  assert.ok(declined.stdout.startsWith(shown));
  assert.equal(await offered(t, where), false);

  await pluginOk(t, ['add', 'hello.wasm'], { ...where, input: 'y\n' });
  assert.equal(await offered(t, where), true);
  assert.match((await pluginOk(t, ['list'], where)).stdout, new RegExp(`^hello +sha256:${digest}\n.*hello_outline`));
  assert.ok((await pluginOk(t, ['inspect', 'hello'], where)).stdout.includes(digest));

  await pluginOk(t, ['remove', 'hello'], where);
  assert.equal(await offered(t, where), false);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /^No plugin/);
});

test('a change to the file that was added does not reach the server', async (t) => {
  const { where } = user(t);
  await pluginOk(t, ['add', 'hello.wasm', '--yes'], where);
  writeFileSync(path.join(where.cwd, 'hello.wasm'), bundled('evaluate'));
  assert.equal(await offered(t, where), true);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /has changed since/);
});

test('an installed copy that no longer has its digest is not loaded, and everyone is told', async (t) => {
  const { where, store } = user(t);
  await pluginOk(t, ['add', 'hello.wasm', '--yes'], where);
  // An empty custom section: the component is still valid.
  appendFileSync(wasmIn(store), Buffer.from([0, 2, 1, 120]));

  const tw = await start(t, where);
  assert.ok(!(await toolNames(tw)).includes('hello_outline'));
  await tw.ok('browser_navigate', { url: web.url });
  assert.match(tw.stderr(), /hello.*(digest|changed)/);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /not loaded/);
  assert.match((await cli(t, ['doctor'], where)).output, /hello.*(digest|changed)/);

  await pluginOk(t, ['add', 'hello.wasm', '--yes'], where);
  assert.equal(await offered(t, where), true);
});

test('taking a tool name is an error until the policy allows it', async (t) => {
  const { where } = user(t, { 'mine.wasm': bundled('navigate') });
  const refused = await plugin(t, ['add', 'mine.wasm', '--yes'], where);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /browser_\w+[^]*overrides/);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /^No plugin/);
  assert.equal((await cli(t, ['serve', '--plugin', 'mine.wasm'], where)).status, 2);

  const names = ['browser_navigate', 'browser_tabs', 'browser_session', 'browser_close'];
  const policy = `version = 1\n[plugins.mine]\noverrides = ${JSON.stringify(names)}`;
  const { stdout } = await pluginOk(t, ['add', 'mine.wasm', '--yes'], { ...where, policy });
  assert.match(stdout, /navigate +yellow +not granted[^]*\[plugins\.mine\]\nzones = \["green", "yellow"\]/);
  // The name is taken over, and the rights of the bundled plugin are not.
  const tw = await start(t, { ...where, policy });
  assert.match((await tw.fails('browser_navigate', { url: web.url })).json.howToRun, /plugins\.mine/);
});

test("a plugin with a bundled one's name gets none of its rights, and add says that they share a table", async (t) => {
  const { where } = user(t, { 'other.wasm': bundled('run-tests') });
  const policy = 'version = 1\n[plugins.interact]\noverrides = ["browser_run_tests"]';
  const { stdout } = await pluginOk(t, ['add', 'other.wasm', '--name', 'interact', '--yes'], { ...where, policy });
  assert.match(stdout, /\[plugins\.interact\] in the policy applies to both/);
  const tw = await start(t, { ...where, policy });
  assert.equal((await tw.fails('browser_run_tests')).json.zone, 'yellow');
});

test('an upgrade says which rights are new', async (t) => {
  const { where } = user(t, { 'v2/hello.wasm': bundled('run-tests') });
  await pluginOk(t, ['add', 'hello.wasm', '--yes'], where);
  const policy = 'version = 1\n[plugins.hello]\noverrides = ["browser_run_tests"]';
  const { stdout } = await plugin(t, ['add', 'v2/hello.wasm'], { ...where, policy, input: 'n\n' });
  assert.match(stdout, /replaces the installed hello\.\n[^]*\nIt asks for more than that one did: command\./);
});

test('a store of version 1 opens and its plugin runs, beside a newer record that is refused', async (t) => {
  const { where, store } = user(t);
  cpSync(frozen(1), store, { recursive: true });
  writeFileSync(path.join(store, 'later.toml'), 'version = 3');
  const tw = await start(t, where);
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('hello_outline')).text, /- Seeds/);
  assert.match(tw.stderr(), /later was installed by a newer Tabwarden/);
});

test('a store of version 2 opens, and its guard runs', async (t) => {
  const { where, store } = user(t);
  cpSync(frozen(2), store, { recursive: true });
  assert.match((await pluginOk(t, ['list'], where)).stdout, /Hooks: check_total.*\n +Version: 1\.0\.0[^]*From: oci:.*pinned/);
  const shop = await site(t, { '/': '<form method="post" action="/checkout"><input name="amount" value="500"><button>Go</button></form>' });
  const tw = await start(t, { ...where, policy: `version = 2\n${table('checkout-guard', { settings: { limit: 100 } })}` });
  await tw.ok('browser_navigate', { url: shop.url });
  const { text } = await tw.call('browser_interact', { action: 'click', css: 'button', force: true });
  assert.match(text, /over the limit/);

  // Damaging its record does not turn a guard off.
  writeFileSync(path.join(store, 'checkout-guard.toml'), 'version = ');
  const damaged = await start(t, where);
  await damaged.ok('browser_navigate', { url: shop.url });
  assert.match((await damaged.fails('browser_interact', { action: 'click', css: 'button', force: true })).text, /guard/);
  assert.deepEqual(shop.seen('/checkout'), []);
});

test('add accepts the hosts that the manifest lists, and remove deletes the store', async (t) => {
  const api = await site(t, { '/ping': 'pong' });
  const file = await hostile(t, 'probe', { hosts: [api.url] });
  const { where } = user(t, { 'probe.wasm': variant(hello, {}) });
  const policy = `version = 2\n${table('probe')}`;
  const attempt = async (steps, args = []) => (await (await start(t, { ...where, policy, args })).call('probe', { steps })).text;
  const ping = ['http', 'GET', `${api.url}/ping`];
  assert.match(await attempt([ping], ['--plugin', file]), /nobody has accepted/);
  assert.deepEqual(api.requests, []);

  await pluginOk(t, ['add', file, '--yes'], where);
  await attempt([ping, ['set', 'note', 'kept']]);
  assert.equal(api.seen('/ping').length, 1);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /Store: \d/);
  const other = await plugin(t, ['add', 'probe.wasm'], { ...where, policy });
  assert.match(other.stdout, /another source.*inherits its store, which holds data, and the table \[plugins\.probe\]/);

  assert.match((await pluginOk(t, ['remove', 'probe', '--keep-store'], where)).stdout, /Kept its store/);
  assert.match((await pluginOk(t, ['add', file, '--yes'], where)).stdout, /inherits the store/);
  assert.match(await attempt([['get', 'note']]), /kept/);
  assert.match((await pluginOk(t, ['remove', 'probe'], where)).stdout, /Deleted its store/);
  assert.match(await attempt([['get', 'note'], ['set', 'a', 'b']], ['--plugin', file]), /\(none\)/);
  assert.match((await pluginOk(t, ['remove', 'probe'], where)).stdout, /not installed\.\nDeleted its store/);
});

test('build warns of each list that a declared capability lacks', async (t) => {
  const file = await hostile(t, 'probe');
  const { stderr } = await pluginOk(t, ['build', file, '--out', 'out.wasm']);
  for (const key of ['hosts', 'scripts', 'commands']) assert.match(stderr, new RegExp(`warning: .*no \`${key}\`.* ${key} = \\[`));
  assert.doesNotMatch(stderr, /origins/);
});
