// Builds the misbehaving plugin in components/unruly, with the toolchain of the bundled plugins.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { binary, cli, root, tempDir } from '../lib/index.js';

// The folder of scripts/build-components, where the SDK's macros are already built.
const target = path.join(root, 'target/components');

/** A policy that gives the plugin every zone. */
export const TRUSTED = 'version = 1\n[plugins.unruly]\nzones = ["green", "yellow", "red"]\n';

let built;

/** The core module. `describe` is a word of six letters that picks how it describes itself. */
export function coreModule(describe = 'honest') {
  built ??= build('unruly');
  return replaced(built, 'describe: honest', `describe: ${describe}`);
}

/** A copy of some bytes, with every `from` overwritten by a `to` of the same length. */
export function replaced(bytes, from, to) {
  assert.ok(bytes.includes(from) && from.length === to.length);
  return Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
}

/** Runs `plugin build` on a module, and returns its result. */
export function seal(t, module, out, flags = []) {
  return cli(t, ['plugin', 'build', path.join(tempDir(t, { 'in.wasm': module }), 'in.wasm'), '--out', out, ...flags]);
}

/** The path of a sealed `unruly.wasm`, which the test files share for as long as it is current. */
export async function unruly(t, describe) {
  const module = coreModule(describe);
  const key = createHash('sha256').update(module).update(`${statSync(binary).mtimeMs}`).digest('hex');
  const file = path.join(target, 'unruly', describe ?? 'honest', 'unruly.wasm');
  if (!existsSync(`${file}.key`) || readFileSync(`${file}.key`, 'utf8') !== key) {
    mkdirSync(path.dirname(file), { recursive: true });
    const { status, output } = await seal(t, module, file);
    assert.equal(status, 0, output);
    writeFileSync(`${file}.key`, key);
  }
  return file;
}

/** The records of an audit log. */
export const records = (file) => readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);

/** The core module of a package in `components`. */
export function build(name) {
  const toolchain =
    process.env.TABWARDEN_WASM_TOOLCHAIN ??
    execFileSync(path.join(root, 'scripts/build-components'), ['--toolchain'], { encoding: 'utf8' }).trim();
  const PATH = [toolchain, process.env.PATH].filter(Boolean).join(path.delimiter);
  const args = ['build', '--quiet', '--package', name, '--profile', 'component', '--target', 'wasm32-unknown-unknown'];
  execFileSync('cargo', args, {
    cwd: path.join(root, 'tests/sandbox/components'),
    env: { ...process.env, PATH, CARGO_TARGET_DIR: target },
  });
  return readFileSync(path.join(target, `wasm32-unknown-unknown/component/${name}.wasm`));
}
