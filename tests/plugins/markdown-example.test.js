import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { nodeModule, pythonDocs, site, start, staticFiles } from '../lib/index.js';
import { build, example, pluginOk } from './projects.js';

const folder = example(null, 'markdown');
// In place of `npm install`.
symlinkSync(nodeModule(), path.join(folder, 'node_modules'));
const file = await build(null, folder);

test('the markdown example passes its tests', async (t) => {
  assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /^1 passed, 0 failed$/m);
});

test("a long page of Python's manual comes in parts that join up", { skip: !pythonDocs && 'no manual' }, async (t) => {
  const web = await site(t, { '/*': staticFiles(pythonDocs) });
  const { home } = await pluginOk(t, ['add', file, '--yes']);
  const tw = await start(t, { home, policy: 'version = 2\n[plugins.markdown]\nzones = ["green", "yellow"]\n' });
  await tw.ok('browser_navigate', { url: `${web.url}/library/json.html` });
  let markdown = '';
  for (let more = true; more; ) {
    const { text } = await tw.ok('page_as_markdown', { from: markdown.length });
    more = /\n\[\d+ more characters\. Call again with from: (\d+)\.\]/.exec(text);
    markdown += text.slice(0, more?.index);
    if (more) assert.equal(Number(more[1]), markdown.length);
  }
  assert.match(markdown, /^# json — JSON encoder and decoder/);
  assert.match(markdown, /^```\n>>> import json\n/m);
  assert.match(markdown, /^\| JSON \| Python \|\n\| --- \| --- \|\n\| object \| dict \|$/m);
  assert.match(markdown, /^## Command.Line Interface$/im);
  assert.ok(markdown.includes(`](${web.url}/library/pickle.html`));
  assert.doesNotMatch(markdown, /Previous topic|¶/);
});
