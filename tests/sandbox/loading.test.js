// Files that are not usable plugins, reloading, and the cache of compiled components.

import assert from 'node:assert/strict';
import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { cli, root, start, tempDir } from '../lib/index.js';
import { witVersion } from '../lib/wit.js';
import { coreModule, replaced, seal, unruly } from './unruly.js';

const plugin = await unruly(null);
const sealed = readFileSync(plugin);

for (const [name, bytes, message] of [
  ['a core module', coreModule(), /core WebAssembly module.*plugin build/],
  ['a truncated file', sealed.subarray(0, sealed.length >> 1), /truncated or damaged/],
  ['an empty file', Buffer.alloc(0), /truncated or damaged/],
  ['a text file', 'hello', /not a WebAssembly file/],
  ['a component for a newer WIT', replaced(sealed, `@${witVersion}`, '@1.9.0'), /newer WIT \(.*@1\.9\.0\).*Upgrade/],
  ['an unknown import', replaced(sealed, 'plugin/files@', 'plugin/disks@'), /imports tabwarden:plugin\/disks/],
  ['an unsealed component', replaced(sealed, 'tabwarden:tools', 'something:other'), /no stored list.*plugin build/],
  ['a newer list of tools', replaced(sealed, '{"version":1,', '{"version":2,'), /version 2.*Upgrade/],
  ['a forged schema', replaced(sealed, '"type":"integer"', '"$ref":"integer"'), /`\$ref` is not in the subset/],
]) {
  test(`${name} stops startup with the fix`, async (t) => {
    const { status, stderr } = await cli(t, ['serve', '--plugin', 'bad.wasm'], { files: { 'bad.wasm': bytes } });
    assert.match(stderr, message);
    assert.equal(status, 2);
  });
}

for (const [name, describe, message] of [
  ['a hang in describe', 'sleepy', /`describe` failed: it ran past its time limit/],
  ['a describe that looks at the page', 'nosier', /`describe` failed: .*no rights/],
  ['an invalid schema', 'schema', /"misbehave" is not valid: .*`oneOf`/],
]) {
  test(`${name} fails the build`, async (t) => {
    const folder = tempDir(t);
    const { status, stderr } = await seal(t, coreModule(describe), path.join(folder, 'out.wasm'));
    assert.match(stderr, message);
    assert.notEqual(status, 0);
    assert.deepEqual(readdirSync(folder), []);
  });
}

test("taking another plugin's tool name needs the policy's word", async (t) => {
  const args = ['--plugin', await unruly(t, 'usurps')];
  const { status, stderr } = await cli(t, ['serve', ...args]);
  assert.match(stderr, /\[plugins\.unruly\]\s+overrides = \["browser_snapshot"\]/);
  assert.equal(status, 2);

  const tw = await start(t, { args, policy: 'version = 1\n[plugins.unruly]\noverrides = ["browser_snapshot"]' });
  assert.equal((await tw.ok('browser_snapshot', { how: 'counts' })).text, 'call 1');
});

test('a plugin built for WIT 1.0 keeps a tool name that a bundled plugin got later', async (t) => {
  const released = readFileSync(path.join(root, 'tests/fixtures/compat/v1/every-import.wasm'));
  const tool = { name: 'browser_emulate', description: 'Mine.', inputSchema: { type: 'object' }, positional: [], needs: [], mayUse: [] };
  const content = Buffer.from(`\x0ftabwarden:tools${JSON.stringify({ version: 1, tools: [tool] })}`);
  // A custom section, with its size in two bytes of LEB128. The last list of tools is the one that counts.
  const section = Buffer.concat([Buffer.from([0, (content.length & 127) | 128, content.length >> 7]), content]);
  const tw = await start(t, { args: ['--plugin', 'mine.wasm'], files: { 'mine.wasm': Buffer.concat([released, section]) } });
  const { tools } = await tw.client.listTools();
  assert.deepEqual(tools.filter(({ name }) => name === tool.name).map(({ description }) => description), ['Mine.']);
});

test('a rebuilt file is reloaded, and a broken one leaves the last build in use and says so', async (t) => {
  const file = path.join(tempDir(t, { 'unruly.wasm': sealed }), 'unruly.wasm');
  const tw = await start(t, { args: ['--plugin', file] });
  const told = new Promise((resolve) => tw.client.setNotificationHandler(ToolListChangedNotificationSchema, resolve));
  await tw.ok('misbehave');

  copyFileSync(await unruly(t, 'second'), file);
  await told;
  await tw.ok('misbehave_again');
  const names = (await tw.client.listTools()).tools.map((tool) => tool.name);
  assert.ok(names.includes('misbehave_again') && !names.includes('misbehave'));

  writeFileSync(file, sealed.subarray(0, 100));
  assert.match((await tw.ok('misbehave_again')).text, /last good build ran.*truncated/);
});

test('a plugin is compiled on its first call and not before, into a cache that must be private', async (t) => {
  const cache = tempDir(t);
  const options = { args: ['--plugin', plugin], env: { XDG_CACHE_HOME: cache } };
  const compiled = () =>
    readdirSync(cache, { recursive: true })
      .filter((name) => name.endsWith('.cwasm'))
      .map((name) => path.join(cache, name));
  const callOnce = async () => {
    const tw = await start(t, options);
    await tw.ok('misbehave');
    await tw.close();
    return tw.stderr();
  };

  const first = await start(t, options);
  await first.client.listTools();
  assert.equal((await first.fails('evaluate_script', { script: '1' })).json.zone, 'red');
  assert.deepEqual(compiled(), []);

  await callOnce();
  const [file] = compiled();
  const { ino, mode } = statSync(file);
  assert.equal(mode & 0o077, 0);
  await callOnce();
  assert.equal(statSync(file).ino, ino);

  writeFileSync(file, 'damaged');
  await callOnce();
  assert.ok(statSync(file).size > 1000);

  chmodSync(path.dirname(file), 0o777);
  assert.match(await callOnce(), /cache .* is not usable: another user/);
});
