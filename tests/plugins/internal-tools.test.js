// A tool whose name starts with `_` is for other plugins. The tests of the SDKs call them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cli, start } from '../lib/index.js';
import { hostile } from '../sandbox/hostile.js';
import { toolNames } from './projects.js';
import { releasedPluginWith } from './released.js';

const INTERNAL = /\b_(find|wait)\b/;

test('a client is not shown an internal tool, and cannot call one', async (t) => {
  const tw = await start(t);
  assert.deepEqual((await toolNames(tw)).filter((name) => name.startsWith('_')), []);
  const answer = (name) => tw.call(name, { css: 'p' }).then(({ text }) => text, ({ message }) => message);
  assert.match(await answer('_find'), /There is no tool "_find"/);
  assert.doesNotMatch(await answer('_fnid'), INTERNAL);
});

test('the command line neither shows nor offers one', async (t) => {
  for (const args of [['tools'], ['policy', 'explain']]) {
    const { status, output } = await cli(t, args);
    assert.equal(status, 0, output);
    assert.match(output, /browser_wait/);
    assert.doesNotMatch(output, INTERNAL);
  }
  const { status, stderr } = await cli(t, ['serve', '--tools', '_find']);
  assert.equal(status, 2, stderr);
});

test('a plugin built for WIT 1.0 keeps such a tool listed, and keeps its name', async (t) => {
  const tw = await start(t, { args: ['--plugin', 'mine.wasm'], files: { 'mine.wasm': releasedPluginWith('_find') } });
  const { tools } = await tw.client.listTools();
  assert.deepEqual(tools.filter(({ name }) => name.startsWith('_')).map(({ description }) => description), ['Mine.']);
});

test('only a manifest makes such a name internal, so released source keeps it', async (t) => {
  const files = [await hostile(t, 'old', null, [], '_old'), await hostile(t, 'new', {}, [], '_new')];
  const tw = await start(t, { args: files.flatMap((file) => ['--plugin', file]) });
  assert.deepEqual((await toolNames(tw)).filter((name) => name.startsWith('_')), ['_old']);
  assert.match((await tw.ok('_old', { steps: [['tool', '_new', '{"steps": [["say", "Reached"]]}']] })).text, /^Reached/);
});
