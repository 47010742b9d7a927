// Builds a small plugin that is written in WebAssembly's text format.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { command, nodeModule, root, tempDir } from '../lib/index.js';
import { witVersion } from '../lib/wit.js';
import { seal } from './unruly.js';

/** Builds a folder's `probe.wat` and `probe.wit` against the current WIT, and returns the plugin's path. `manifest` is TOML. */
export async function buildProbe(t, folder, manifest) {
  const current = (file) => readFileSync(path.join(root, folder, file), 'utf8').replaceAll('@1.0.0', `@${witVersion}`);
  const cwd = tempDir(t, { 'wit/probe.wit': current('probe.wit'), 'probe.wat': current('probe.wat'), 'plugin.toml': manifest ?? '' });
  cpSync(path.join(root, 'wit'), path.join(cwd, 'wit/deps/tabwarden'), { recursive: true });
  const succeeds = ({ status, output }) => assert.equal(status, 0, output);
  const jco = (...args) => command(t, nodeModule('.bin/jco'), args, { cwd }).then(succeeds);
  await jco('parse', 'probe.wat', '-o', 'bare.wasm');
  await jco('embed', 'bare.wasm', '--wit', 'wit', '-o', 'core.wasm');
  const plugin = path.join(cwd, 'probe.wasm');
  succeeds(await seal(t, readFileSync(path.join(cwd, 'core.wasm')), plugin, manifest && ['--manifest', path.join(cwd, 'plugin.toml')]));
  return plugin;
}
