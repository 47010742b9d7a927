// WASI is linked for the languages that need it, with nothing behind it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start } from '../lib/index.js';
import { buildProbe } from './probe.js';

test('a plugin with every zone still gets no folder, variable or socket from WASI', async (t) => {
  const plugin = await buildProbe(t, 'tests/sandbox/components/wasi-probe');
  const policy = 'version = 1\n[plugins.probe]\nzones = ["green", "yellow", "red"]';
  const tw = await start(t, { args: ['--plugin', plugin], policy });
  assert.equal((await tw.ok('wasi_probe', { force: true })).text, 'folder=0 variable=0 socket=0');
});
