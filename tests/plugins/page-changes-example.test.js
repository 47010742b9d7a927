import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, site, start, tempDir } from '../lib/index.js';
import { build, example, pluginOk } from './projects.js';

const folder = example(null, 'page-changes');
const file = await build(null, folder);
const args = ['--plugin', file];

test('it passes its own test', async (t) => {
  assert.match((await pluginOk(t, ['test', '--no-build'], { cwd: folder })).stdout, /^1 passed, 0 failed$/m);
});

test('it tells what changed since a visit before a restart', async (t) => {
  const web = await site(t, { '/': '<h1>News</h1><p>Rain on <b>Monday</b><ul><li>-- Sun</ul>' });
  const [home, url] = [tempDir(t), `${web.url}/?${'long'.repeat(400)}`];
  const earlier = await start(t, { args, home });
  assert.doesNotMatch((await earlier.ok('browser_navigate', { url })).text, /has changed/);
  await earlier.close();

  web.routes['/'] = '<h1>News</h1><p>Rain on <b>Friday</b><ul><li>-- Sun<li>++ Wind</ul>';
  const tw = await start(t, { args, home });
  assert.match((await tw.ok('browser_navigate', { url })).text, /This page has changed since .* UTC/);
  const { text } = await tw.ok('page_changes');
  assert.deepEqual(text.split('\n').slice(1, 4), ['- Rain on Monday', '+ Rain on Friday', '+ ++ Wind']);
  assert.match((await tw.ok('page_changes')).text, /^Nothing has changed/);
});

test('a full store forgets its oldest pages, and a page that cannot fit costs it none', async (t) => {
  const lines = (count) => `<p>${'x'.repeat(1000)}`.repeat(count);
  const web = await site(t, { '/*': (request, response) => html(response, lines(request.rest === 'huge' ? 1100 : 950)) });
  const tw = await start(t, { args });
  const visit = async (name) => {
    const loaded = await tw.ok('browser_navigate', { url: `${web.url}/${name}`, snapshot: 'none' });
    return `${(await tw.call('page_changes')).text}\n${loaded.text}`;
  };
  // The store holds 17 of these.
  for (let number = 1; number <= 19; number++) assert.match(await visit(number), /^(Nothing has changed|This is the first)/);
  assert.match(await visit('huge'), /^This page has over 1 MiB/);

  web.routes['/*'] = '<p>Gone';
  assert.doesNotMatch(await visit(1), /^Changes since/);
  for (const kept of [4, 19]) assert.match(await visit(kept), /^Changes since[^]*And 901 more lines/);
});
