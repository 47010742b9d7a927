// The accessible-name cases of web-platform-tests. WPT_DIR is a folder that holds their `accname`.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { html, site, start } from '../lib/index.js';
import { nodesOf } from './nodes.js';

const KNOWN_MISSES = {
  'heading with link referencing image using aria-labelledby, that in turn references text element via aria-labelledby':
    'The link refers to the id nested_image_label3, and the image has nested_image_label_3. So the link is named by its text.',
};

/** Stands in for the harness: numbers the cases, and sends them to the test. */
const COLLECTOR = `<script>
  const cases = [...document.querySelectorAll('[data-expectedlabel]')].map((element, at) => {
    element.dataset.case = at;
    return { title: element.dataset.testname, expected: element.dataset.expectedlabel };
  });
  fetch('/cases' + location.search, { method: 'POST', body: JSON.stringify(cases) });
</script>`;

const folder = process.env.WPT_DIR && path.join(process.env.WPT_DIR, 'accname');

test('names in snapshots match web-platform-tests', { skip: !folder && 'WPT_DIR is not set' }, async (t) => {
  const web = await site(t, {
    '/': ({ query }, response) => html(response, readFileSync(path.join(folder, query.file), 'utf8') + COLLECTOR),
    '/cases': (_, response) => response.end(),
  });
  const tw = await start(t);
  const misses = {};
  let total = 0;
  for (const file of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'))) {
    await tw.ok('browser_navigate', { url: `${web.url}/?file=${encodeURIComponent(file)}` });
    const { body } = await web.saw((request) => request.path === '/cases' && request.query.file === file);
    for (const [at, { title, expected }] of JSON.parse(body).entries()) {
      const state = await tw.call('browser_snapshot', { css: `[data-case="${at}"]` });
      const name = state.isError ? undefined : nodesOf(state)[0]?.name;
      if (name !== expected) misses[title] = `expected ${JSON.stringify(expected)} in:\n${state.text}`;
      total++;
    }
  }
  t.diagnostic(`${total - Object.keys(misses).length} of ${total} names match`);
  assert.ok(total > 0, `${folder} holds no cases`);
  assert.deepEqual(Object.entries(misses).filter(([title]) => !(title in KNOWN_MISSES)), []);
});
