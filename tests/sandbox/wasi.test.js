// WASI is linked for the languages that need it, with nothing behind it.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { command, nodeModule, root, start, tempDir } from '../lib/index.js';
import { witVersion } from '../lib/wit.js';
import { seal } from './unruly.js';

test('a plugin with every zone still gets no folder, variable or socket from WASI', async (t) => {
  const source = path.join(root, 'tests/sandbox/components/wasi-probe');
  const current = (file) => readFileSync(path.join(source, file), 'utf8').replaceAll('tools@1.0.0', `tools@${witVersion}`);
  const cwd = tempDir(t, { 'wit/probe.wit': current('probe.wit'), 'probe.wat': current('probe.wat') });
  cpSync(path.join(root, 'wit'), path.join(cwd, 'wit/deps/tabwarden'), { recursive: true });
  const succeeds = ({ status, output }) => assert.equal(status, 0, output);
  const jco = (...args) => command(t, nodeModule('.bin/jco'), args, { cwd }).then(succeeds);
  await jco('parse', 'probe.wat', '-o', 'bare.wasm');
  await jco('embed', 'bare.wasm', '--wit', 'wit', '-o', 'core.wasm');
  const plugin = path.join(cwd, 'probe.wasm');
  succeeds(await seal(t, readFileSync(path.join(cwd, 'core.wasm')), plugin));

  const policy = 'version = 1\n[plugins.probe]\nzones = ["green", "yellow", "red"]';
  const tw = await start(t, { args: ['--plugin', plugin], policy });
  assert.equal((await tw.ok('wasi_probe', { force: true })).text, 'folder=0 variable=0 socket=0');
});
