import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, root, site, start, tempDir } from '../lib/index.js';
import { plugin, pluginOk, toolNames } from './projects.js';

const frozen = path.join(root, 'tests/fixtures/compat/v1/plugins');
const wasmIn = (folder) => path.join(folder, readdirSync(folder).find((name) => name.endsWith('.wasm')));
const sample = readFileSync(wasmIn(frozen));
const bundled = (name) => readFileSync(path.join(root, `host/runtime/components/${name}.wasm`));
const digest = createHash('sha256').update(sample).digest('hex');
const web = await site(null, { '/': '<title>Shop</title><h1>Seeds</h1>' });

/** One user's folders, with hello.wasm in the working one. */
function user(t, files = {}) {
  const where = { home: tempDir(t), cwd: tempDir(t, { 'hello.wasm': sample, ...files }) };
  return { where, store: path.join(where.home, '.local/share/tabwarden/plugins') };
}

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
  assert.match(stdout, /replaces the installed hello\.\nIt asks for more than that one did: command\./);
});

test('a store of version 1 opens and its plugin runs, beside a newer record that is refused', async (t) => {
  const { where, store } = user(t);
  cpSync(frozen, store, { recursive: true });
  writeFileSync(path.join(store, 'later.toml'), 'version = 3');
  const tw = await start(t, where);
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('hello_outline')).text, /- Seeds/);
  assert.match(tw.stderr(), /later was installed by a newer Tabwarden/);
});
