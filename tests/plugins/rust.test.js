import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { root, site, start, tempDir, until } from '../lib/index.js';
import { build, inspect, plugin, pluginOk, toolNames } from './projects.js';
import { newRustProject, rustProject } from './rust-projects.js';

const folder = await newRustProject(null, 'my-tool');
const file = await build(null, folder);
const web = await site(null, {
  '/': `<title>Shop</title><h1>Seeds</h1><label>Amount <input></label>
    <button onclick="fetch('/basket').then(() => this.after('Added'))">Add</button>
    <button onclick="fetch('/deleted')">Delete account</button>`,
  '/basket': 'ok',
  '/deleted': 'ok',
});

test('the sample asks for page-read alone', async (t) => {
  assert.deepEqual((await inspect(t, file)).capabilities, [{ name: 'page-read', zone: 'green', granted: true }]);
});

test('one command tries a call on any page', async (t) => {
  const { stdout } = await pluginOk(t, ['test', folder, '--no-build', '--url', web.url, '--call', 'my_tool_outline depth=1']);
  assert.match(stdout, /^Outline of Shop .*\n- Seeds\n/);
});

test('a test that does not hold fails, and shows the result', async (t) => {
  const wrong = 'page = "page.html"\n[[calls]]\ntool = "my_tool_outline"\ncontains = ["Autumn"]';
  writeFileSync(path.join(folder, 'tests/wrong.test.toml'), wrong);
  const { status, stdout } = await plugin(t, ['test', folder, '--no-build']);
  assert.equal(status, 1);
  assert.match(stdout, /FAILED wrong\.test\.toml[^]*lacks "Autumn"[^]*Garden diary[^]*1 passed, 1 failed/);
});

test('a server calls the sample, and loads it again when it is rebuilt', async (t) => {
  const tw = await start(t, { args: ['--plugin', file] });
  let told = false;
  tw.client.setNotificationHandler(ToolListChangedNotificationSchema, () => (told = true));
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.ok('my_tool_outline')).text, /- Seeds/);

  const source = path.join(folder, 'src/lib.rs');
  writeFileSync(source, readFileSync(source, 'utf8').replaceAll('my_tool_outline', 'renamed'));
  await build(t, folder);
  await until(() => told);
  assert.ok(!(await toolNames(tw)).includes('my_tool_outline'));
  assert.match((await tw.ok('renamed')).text, /- Seeds/);

  appendFileSync(source, 'this is not Rust');
  const broken = await plugin(t, ['build', folder]);
  assert.deepEqual([broken.status, broken.stdout], [1, '']);
  assert.match(broken.stderr, /src\/lib\.rs/);
  assert.match((await tw.ok('renamed')).text, /- Seeds/);
});

test('a bundled plugin, rebuilt outside the repository, behaves the same once it has its zones', async (t) => {
  const copy = await newRustProject(t, 'my-interact');
  cpSync(path.join(root, 'plugins/interact/src'), path.join(copy, 'src'), { recursive: true });
  const args = ['--plugin', await build(t, copy)];
  const overrides = (await inspect(t, copy)).tools.map(({ name }) => name);
  const table = `version = 1\n[plugins.my-interact]\noverrides = ${JSON.stringify(overrides)}\n`;

  async function transcript(options) {
    const tw = await start(t, options);
    await tw.ok('browser_navigate', { url: web.url });
    const results = [(await tw.client.listTools()).tools.filter(({ name }) => overrides.includes(name))];
    for (const step of [
      { action: 'fill', label: 'Amount', value: '3' },
      { action: 'click', role: 'button', name: 'Add' },
      { action: 'click', role: 'button' },
      { action: 'click', text: 'Delete account' },
      { action: 'click', text: 'Delete account', force: true },
    ]) {
      const { isError, text } = await tw.call('browser_interact', step);
      results.push({ isError, text });
    }
    await tw.close();
    return results;
  }

  const [, ...unnamed] = await transcript({ args, policy: table });
  for (const { text } of unnamed) assert.match(text, /plugins\.my-interact/);
  assert.equal(web.seen('/basket').length, 0);

  const rebuilt = await transcript({ args, policy: `${table}zones = ["green", "yellow", "red"]` });
  assert.deepEqual([web.seen('/basket').length, web.seen('/deleted').length], [1, 1]);
  assert.deepEqual(rebuilt, await transcript({}));
});

test('the CSV example passes its tests and writes the file', async (t) => {
  const output = tempDir(t);
  const cwd = await rustProject(t, 'plugins/examples/table-csv');
  await pluginOk(t, ['test', '--policy', 'tests/policy.toml', '--output', output], { cwd });
  assert.deepEqual(readdirSync(output), ['tools.csv']);
  assert.equal(readFileSync(path.join(output, 'tools.csv'), 'utf8'), 'Name\nSpade\n');
});
