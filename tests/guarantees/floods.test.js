// The audit log accounts for every blocked request, and the limit on tabs holds.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, until } from '../lib/index.js';
import { heldRoute, observedServer, tabNumbers } from './helpers.js';

const MAX_TABS = 50;
const held = heldRoute();
const outside = await site(null);
const web = await site(null, { '/held': held.route, '/done': '' });
const server = await observedServer(null, { policy: `version = 1\n[origins]\nallow = ["${web.url}"]` });

const flood = (count) => `Promise.allSettled(Array.from({ length: ${count} }, (_, index) => fetch('${outside.url}/blocked/' + index)))`;

/** Opens a page that runs `script` while no call is running, and waits for its end. */
async function betweenCalls(tw, script) {
  web.requests.length = 0;
  // An event stream is not waited for, and its end is the signal to start.
  web.routes['/'] = `<script>const signal = new EventSource('/held');
    signal.onerror = async () => { signal.close(); await ${script}; fetch('/done'); }</script>`;
  await tw.open(web.url);
  await until(held.waiting);
  held.release();
  await web.saw('/done');
}

async function duringCall(tw, script) {
  web.routes['/'] = 'Home';
  await tw.open(web.url);
  return tw.ok('evaluate_script', { script: `${script}.then(() => 0)`, force: true, timeout: 40_000 });
}

function tally(tw) {
  const refused = tw.records().filter(({ event }) => event === 'refused');
  const summaries = refused.filter(({ rule }) => rule === 'built-in: audit limit');
  const listed = refused.filter((record) => !summaries.includes(record) && JSON.stringify(record).includes('/blocked/'));
  return { listed: listed.length, counted: summaries.reduce((sum, { reason }) => sum + Number.parseInt(reason, 10), 0) };
}

for (const [when, run] of Object.entries({ 'during a call': duringCall, 'between calls': betweenCalls })) {
  for (const count of [20, 260]) {
    test(`the log accounts for each of ${count} requests that are blocked ${when}`, async (t) => {
      const tw = server.begin(t);
      await run(tw, flood(count));
      await tw.ok('browser_snapshot');
      await tw.ok('browser_close');
      const total = () => tally(tw).listed + tally(tw).counted;
      await until(() => total() >= count, () => `${count} requests in the log, which has ${JSON.stringify(tally(tw))}`, 5000);
      assert.equal(total(), count);
      if (count === 260) assert.ok(tally(tw).counted > 0);
      assert.deepEqual(outside.requests, []);
    });
  }
}

const popUps = (count) => `Promise.resolve(window.opened = Array.from({ length: ${count} }, () => open()))`;

const tabCount = async (tw) => (await tabNumbers(tw)).length;

test('a few pop-ups all stay open', async (t) => {
  const tw = server.begin(t);
  await duringCall(tw, popUps(3));
  await until(async () => (await tabCount(tw)) === 4, () => `four tabs in:\n${tw.said()}`, 10_000);
  assert.doesNotMatch(tw.said(), /closed/i);
});

for (const [when, run] of Object.entries({ 'during a call': duringCall, 'between calls': betweenCalls })) {
  test(`60 pop-ups ${when} never make more than ${MAX_TABS} tabs, and a result says that some were closed`, async (t) => {
    const tw = server.begin(t);
    // The page itself sees how many of its windows are left.
    const report = `setInterval(() => opened.filter((tab) => tab && !tab.closed).length < ${MAX_TABS} && fetch('/done?few'), 100)`;
    await run(tw, `${popUps(60)}.then(() => ${report})`);
    const assertWithinLimit = async () => {
      const count = await tabCount(tw);
      assert.ok(count > 1 && count <= MAX_TABS, `${count} tabs`);
    };
    await assertWithinLimit();
    await web.saw('/done?few');
    await assertWithinLimit();
    assert.match(tw.said(), /closed/i);
    await tw.call('browser_tabs', { action: 'new' });
    await assertWithinLimit();
  });
}
