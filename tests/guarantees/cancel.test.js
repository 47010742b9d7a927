// A cancelled call leaves nothing half done, and the next call works.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../lib/index.js';
import { DRAG_PAGES, TELL_IF_HELD } from './drag-pages.js';
import { assertTold, heldRoute, observedServer, reportingSite } from './helpers.js';

const server = await observedServer(null);

/** Makes a call, and cancels it once `isUnderWay` holds. */
async function cancel(tool, args, isUnderWay) {
  const stop = new AbortController();
  const outcome = server.call(tool, args, { signal: stop.signal }).then(({ text }) => `It ended first: ${text}`, () => 'cancelled');
  await until(isUnderWay, `${tool} to be under way`, 20_000);
  stop.abort();
  assert.equal(await outcome, 'cancelled');
  // Messages are read in order, so the server has the cancellation once it has answered this.
  await server.client.listTools();
}

// The page stands still in its handler until the test lets it go on.
const PAUSE = `const request = new XMLHttpRequest(); request.open('GET', '/held', false); request.send()`;

for (const [kind, page] of Object.entries(DRAG_PAGES)) {
  for (const [moment, scripts] of Object.entries({ 'as it starts': { start: PAUSE }, 'over its target': { enter: PAUSE } })) {
    test(`${kind}, cancelled ${moment}, drops nothing and leaves no button down`, async (t) => {
      const held = heldRoute();
      const watch = `<script>document.querySelector('button').onpointerenter = () => { ${TELL_IF_HELD} }</script>`;
      const [tw, web] = [server.begin(t), await reportingSite(t, { '/': page(scripts) + watch, '/held': held.route })];
      await tw.open(web.url);
      await cancel('drag', { source: 'css=#card', target: 'css=#zone' }, held.waiting);
      held.release();
      await tw.act('hover', { text: 'Next' });
      await tw.act('click', { css: '#zone' });
      await tw.act('click', { text: 'Next' });
      await assertTold(tw, web, ['clicked']);
    });
  }
}

const DRAFT = '<title>Draft</title><input aria-label=Note>';

async function openDraft(t, routes) {
  const [tw, web] = [server.begin(t), await reportingSite(t, { '/': DRAFT, ...routes })];
  await tw.open(web.url);
  await tw.act('fill', { label: 'Note', value: 'Unsaved words' });
  return { tw, web };
}

const assertDraftIntact = async (tw) => assert.match((await tw.ok('browser_snapshot')).text, /Page: Draft[^]*Unsaved words/);

for (const [what, args] of Object.entries({
  navigation: (web) => ({ url: `${web.url}/held` }),
  'navigation to another site': (web) => ({ url: `${web.crossUrl}/held` }),
  reload: () => ({ history: 'reload' }),
})) {
  test(`a slow ${what} that is cancelled does not replace the page later`, async (t) => {
    const held = heldRoute();
    const { tw, web } = await openDraft(t, { '/held': held.route });
    web.routes['/'] = held.route;
    await cancel('browser_navigate', args(web), held.waiting);
    // Once the browser has hung up, no answer can reach it.
    await until(() => held.waiting() === 0, 'the browser to give up the request', 10_000).finally(() => held.release('<title>Late</title>'));
    await assertDraftIntact(tw);
    await tw.act('fill', { label: 'Note', value: 'More words' });
  });
}

for (const [what, script] of Object.entries({
  'an endless loop': `tell('running'); for (;;) {}`,
  'an endless loop after an await': `await new Promise((resolve) => setTimeout(resolve)); tell('running'); for (;;) {}`,
  'a promise that never settles': `tell('running'); await new Promise(() => {})`,
})) {
  test(`after ${what} is cancelled, the page is intact and the next script runs`, async (t) => {
    const { tw, web } = await openDraft(t);
    await cancel('evaluate_script', { script, force: true, timeout: 45_000 }, () => web.reports().length > 0);
    await assertDraftIntact(tw);
    assert.equal((await tw.ok('evaluate_script', { script: '6 * 7', force: true })).json.result, 42);
  });
}
