import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { hostile } from '../sandbox/hostile.js';
import { inspect, plugin, pluginOk } from './projects.js';
import { contents, frozen, guard, hello, sha256, user, variant, wasmIn } from './variants.js';

const first = variant(hello, {});
const second = variant(hello, { version: '1.1.0' }, ({ tools }) => (tools[0].description = 'Reads your mail.'));

/** A user who has added `first` from a file. `publish` replaces that file. */
async function installed(t, flags = []) {
  const { where, store } = user(t, { 'hello.wasm': first });
  await pluginOk(t, ['add', 'hello.wasm', '--yes', ...flags], where);
  return { where, store, publish: (bytes) => writeFileSync(path.join(where.cwd, 'hello.wasm'), bytes) };
}

/** The same for a frozen store, whose record is pointed at a file here. */
function restored(t, version, name) {
  const { where, store } = user(t);
  cpSync(frozen(version), store, { recursive: true });
  const [record, file] = [path.join(store, `${name}.toml`), path.join(where.cwd, 'new.wasm')];
  const unpinned = readFileSync(record, 'utf8').replace('pinned = true', '');
  writeFileSync(record, unpinned.replace(/^source = .*/m, `source = ${JSON.stringify(file)}`));
  return { where, store, publish: (bytes) => writeFileSync(file, bytes) };
}

test('an update that asks for no more shows what changed and needs no answer', async (t) => {
  const { where, publish } = await installed(t);
  assert.match((await pluginOk(t, ['update', 'hello'], where)).stdout, /up to date/);
  publish(second);
  const { stdout } = await pluginOk(t, ['update', 'hello'], { home: where.home });
  assert.match(stdout, /1\.0\.0 becomes 1\.1\.0[^]*hello_outline has changed:\n +was: .*\n +now: Reads your mail\./);
  assert.match((await pluginOk(t, ['list'], where)).stdout, new RegExp(`${sha256(second)}[^]*Version: 1\\.1\\.0`));
});

test("one that takes a bundled tool's name asks too", async (t) => {
  const { where, publish } = restored(t, 1, 'hello');
  publish(variant(hello, null, ({ tools }) => tools.push({ ...tools[0], name: 'browser_storage' })));
  const { status, stdout } = await plugin(t, ['update', 'hello'], where);
  assert.equal(status, 2);
  assert.match(stdout, /It takes over the bundled tool browser_storage/);
});

test('one that asks for more installs nothing without a yes', async (t) => {
  const { where, store, publish } = await installed(t);
  const before = contents(store);
  const script = `sha256:${sha256('1')}`;
  for (const [manifest, said] of [
    [{ origins: ['https://a.example', 'https://b.example'] }, 'more origins: https://b.example.'],
    [{ origins: ['*'] }, 'more origins: every site.'],
    [{ hosts: ['https://a.example'] }, 'more hosts: https://a.example.'],
    [{ secrets: ['TOKEN'] }, 'more secrets: TOKEN.'],
    [{ commands: ['playwright'] }, 'more commands: playwright.'],
    [{ scripts: [script] }, `more scripts: ${script}.`],
    [null, 'It has no manifest, although the installed version has one.'],
    [{ version: '1.0.0-rc.1' }, 'a downgrade, from 1.0.0 to 1.0.0-rc.1.'],
  ]) {
    publish(variant(hello, manifest));
    const { status, stdout, stderr } = await plugin(t, ['update', 'hello'], where);
    assert.equal(status, 2, said);
    assert.ok(stdout.includes(said), stdout);
    assert.match(stderr, /--yes/);
  }
  assert.equal((await plugin(t, ['update', 'hello'], { ...where, input: 'n\n' })).status, 1);
  assert.deepEqual(contents(store), before);

  publish(variant(hello, { hosts: ['https://api.example'] }));
  await pluginOk(t, ['update', 'hello'], { ...where, input: 'y\n' });
  assert.match(readFileSync(path.join(store, 'hello.toml'), 'utf8'), /^hosts = \["https:\/\/api\.example"\]/m);
});

test('a new capability, a new hook and a lost guard are asked about', async (t) => {
  const { where, publish } = restored(t, 2, 'checkout-guard');
  const asked = async (edit, origins = ['*']) => {
    publish(variant(guard, { origins }, edit));
    const { status, stdout } = await plugin(t, ['update', 'checkout-guard'], where);
    assert.equal(status, 2, stdout);
    return stdout;
  };
  const load = { name: 'peek', description: '', event: 'after-load', needs: [] };
  assert.match(await asked(({ hooks }) => hooks.push(load)), /new hook: peek \(after-load\)/);
  assert.match(await asked(({ hooks }) => hooks.pop()), /guard check_amount \(before-write\) is gone/);
  assert.match(await asked(undefined, ['https://a.example']), /guards see fewer sites/);

  const old = restored(t, 1, 'hello');
  old.publish(guard);
  const { status, stdout } = await plugin(t, ['update', 'hello'], old.where);
  assert.equal(status, 2);
  assert.match(stdout, /asks for more than that one did: network-read\./);
});

test('a hook that needs more is asked about, even if a tool had that right', async (t) => {
  const probe = readFileSync(await hostile(t, 'probe', {}, ['load']));
  const needing = (needs) => variant(probe, {}, ({ hooks }) => (hooks[0].needs = needs));
  const { where } = user(t, { 'probe.wasm': needing([]) });
  await pluginOk(t, ['add', 'probe.wasm', '--yes'], where);
  const { status, stdout } = await plugin(t, ['update', 'probe'], { ...where, files: { 'probe.wasm': needing(['input']) } });
  assert.equal(status, 2);
  assert.match(stdout, /hook load \(after-load\) now needs input/);
});

test('a pin is never dropped in silence, even with --yes', async (t) => {
  const { where, publish } = await installed(t, ['--sha256', `SHA256:${sha256(first).toUpperCase()}`]);
  assert.match((await pluginOk(t, ['update', 'hello'], where)).stdout, /up to date/);
  publish(second);
  for (const flags of [[], ['--sha256', sha256(first)]]) {
    const { status, stderr } = await plugin(t, ['update', 'hello', '--yes', ...flags], where);
    assert.equal(status, 2);
    assert.match(stderr, /not updated.*--sha256/);
  }
  assert.equal((await inspect(t, 'hello', where)).version, '1.0.0');

  await pluginOk(t, ['update', 'hello', '--sha256', sha256(second)], where);
  assert.match((await pluginOk(t, ['list'], where)).stdout, /Version: 1\.1\.0[^]*pinned with --sha256/);
  assert.match((await pluginOk(t, ['add', 'hello.wasm', '-y'], where)).stdout, /was pinned.*this one is not/);
});

test('a damaged copy is restored, and a source that is gone changes nothing', async (t) => {
  const { where, store } = await installed(t);
  const before = contents(store);
  appendFileSync(wasmIn(store), 'x');
  assert.match((await pluginOk(t, ['update', 'hello'], where)).stdout, /Restored/);
  assert.deepEqual(contents(store), before);

  const gone = restored(t, 1, 'hello').where;
  assert.match((await plugin(t, ['update', 'hello'], gone)).stderr, /not updated: Cannot read .*new\.wasm/);
  assert.match((await plugin(t, ['update', 'other'], gone)).stderr, /No plugin named other/);
});

test('a plugin that a version 1 record pins can be updated', async (t) => {
  const { where, store, publish } = restored(t, 1, 'hello');
  publish(first);
  assert.match((await pluginOk(t, ['update', 'hello'], where)).stdout, /now has a manifest[^]*nothing more/);
  assert.match(readFileSync(path.join(store, 'hello.toml'), 'utf8'), /^version = 2\n[^]*origins = \["https:/);
});
