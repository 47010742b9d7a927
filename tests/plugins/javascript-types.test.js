import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { blocksUnder } from './manual.js';
import { scaffold } from './projects.js';
import { typeErrors } from './typescript.js';

const RIGHT = `import { page, store } from 'tabwarden';
import { read } from 'tabwarden:plugin/page-read@1.0.0';
import { delete as remove } from 'tabwarden:plugin/store';
/** @type {Integer} */
const visits = store.get('visits', 0) + read(undefined, true).nodes.length;
const url = new URL(page.current().url);
const body = new Blob([page.screenshot(), new TextEncoder().encode(crypto.randomUUID())]);
setTimeout(() => console.log(structuredClone(visits), atob(''), remove('a')), 1);
await fetch(url, { method: 'POST', body, signal: AbortSignal.timeout(5) });
`;

const WRONG = [
  "page.click({ lable: 'Go' });",
  "page.find({ text: 'Go' }).ref;",
  "page.read().findAll('row')[0].txt;",
  "page.waitFor({ state: 'gone' });",
  'store.set(1, 2);',
  "read(undefined, 'yes');",
  'new URL(5);',
  'document.title;',
];

test('in a new project, before any build, tsc knows the SDK, the WIT and the globals', async (t) => {
  const folder = await scaffold(t, 'typed', 'js');
  writeFileSync(path.join(folder, 'src/more.js'), RIGHT + WRONG.join('\n'));
  for (const heading of ['Tools', 'Hooks']) {
    writeFileSync(path.join(folder, `src/${heading}.js`), blocksUnder(heading, 'sdk-javascript.md')[0].code);
  }
  const first = RIGHT.split('\n').length;
  const errors = await typeErrors(t, folder);
  const places = errors.map((error) => error.split(',')[0]);
  assert.deepEqual(places, WRONG.map((_, index) => `src/more.js(${first + index}`), errors.join('\n'));
});
