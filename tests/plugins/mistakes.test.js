import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, tempDir } from '../lib/index.js';
import { inspect, plugin, pluginOk, scaffold } from './projects.js';

async function buildWith(t, lang, PATH) {
  const { status, stderr } = await plugin(t, ['build', await scaffold(t, 'sample', lang)], { env: { PATH } });
  assert.equal(status, 2, stderr);
  return stderr;
}

test('a missing toolchain is named with its install command', async (t) => {
  const bin = tempDir(t);
  assert.match(await buildWith(t, 'rust', bin), /cargo[^]*rustup\.rs/);
  assert.match(await buildWith(t, 'python', bin), /pip install componentize-py/);
  assert.match(await buildWith(t, 'js', bin), /Node\.js[^]*nodejs\.org/);
  symlinkSync(process.execPath, path.join(bin, 'node'));
  assert.match(await buildWith(t, 'js', bin), /npm install --global @bytecodealliance\/jco/);
});

test('a Rust with no WebAssembly target is told to add it', async (t) => {
  // Such a rustc names the folder where the target's library would be.
  const bin = tempDir(t, { cargo: '#!/bin/sh\nexit 1', rustc: '#!/bin/sh\necho /no/such/folder' });
  for (const name of readdirSync(bin)) chmodSync(path.join(bin, name), 0o755);
  assert.match(await buildWith(t, 'rust', bin), /rustup target add wasm32-unknown-unknown/);
});

for (const [args, fix] of [
  [['new', 'My Tool'], /lower-case letters/],
  [['new', 'tool', '--lang', 'go'], /rust, js or python/],
  [['new', 'notes'], /already exists/],
  [['build', 'notes'], /plugin new/],
  [['build', 'notes/mine.txt'], /--out/],
  [['inspect', 'notes/mine.txt'], /not a WebAssembly file/],
  [['inspect', 'absent.wasm'], /absent\.wasm/],
  [['add', 'notes/mine.txt', '--yes'], /not a WebAssembly file/],
  [['remove', 'absent'], /plugin list/],
]) {
  test(`plugin ${args.join(' ')} names the fix and changes nothing`, async (t) => {
    const { status, stderr, cwd } = await plugin(t, args, { files: { 'notes/mine.txt': 'mine' } });
    assert.equal(status, 2);
    assert.match(stderr, fix);
    assert.deepEqual(readdirSync(cwd, { recursive: true }), ['notes', 'notes/mine.txt']);
    assert.equal(readFileSync(path.join(cwd, 'notes/mine.txt'), 'utf8'), 'mine');
  });
}

test('a test whose page is missing is an error before any build', async (t) => {
  const cwd = await scaffold(t, 'sample', 'js');
  const files = { 'tests/lost.test.toml': 'page = "lost.html"\n[[calls]]\ntool = "sample_outline"' };
  const { status, stderr } = await plugin(t, ['test'], { cwd, files });
  assert.equal(status, 2);
  assert.match(stderr, /lost\.test\.toml.*"lost\.html"/);
  assert.ok(!existsSync(path.join(cwd, 'dist')));
});

test('build takes a component that something else made', async (t) => {
  const made = path.join(root, 'host/runtime/components/run-tests.wasm');
  const { stdout, cwd } = await pluginOk(t, ['build', made, '--out', 'new/copy.wasm']);
  assert.equal(stdout.trim(), path.join(cwd, 'new/copy.wasm'));
  assert.deepEqual((await inspect(t, stdout.trim())).tools, (await inspect(t, made)).tools);
});
