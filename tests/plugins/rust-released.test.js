// Source that was written against the first release of the Rust SDK.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { site, start, tempDir } from '../lib/index.js';
import { build, inspect, pluginOk } from './projects.js';
import { rustProject } from './rust-projects.js';

const released = (name) => rustProject(null, `tests/fixtures/compat/v1/rust/${name}`);
const [template, csv, glob] = await Promise.all(['template', 'table-csv', 'glob'].map(released));

test('the template passes its test, and has no new import or export', async (t) => {
  const { stdout, stderr } = await pluginOk(t, ['test', template]);
  assert.match(stdout, /1 passed, 0 failed/);
  assert.doesNotMatch(stderr, /^warning/m);
  const { capabilities } = await inspect(t, template);
  assert.deepEqual(capabilities.map(({ name }) => name), ['page-read']);
  assert.doesNotMatch(readFileSync(path.join(template, 'dist/released.wasm'), 'latin1'), /tabwarden:plugin\/(hooks|http|store)/);
});

test('the CSV example passes its tests and writes the file', async (t) => {
  const output = tempDir(t);
  await pluginOk(t, ['test', '--policy', 'tests/policy.toml', '--output', output], { cwd: csv });
  assert.equal(readFileSync(path.join(output, 'tools.csv'), 'utf8'), 'Name\nSpade\n');
});

test("a plugin's own names survive a glob import", async (t) => {
  const web = await site(t, { '/': '<h1>Seeds</h1>' });
  const tw = await start(t, { args: ['--plugin', await build(t, glob)] });
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('hooks')).text, /^fact store http/);
  assert.match((await tw.ok('tools')).text, /^\{"capability":"page-read"\}/);
});
