// A page's telemetry and heartbeats are held like any write, and get in nobody's way.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start, until } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, DENY, REMEMBER, app, linesOf, page, withPerson } from './helpers.js';

const BEATS = {
  'an interval': `setInterval(beat, 120)`,
  'a timer that waits for its request': `(async function again() { await beat(); setTimeout(again, 120); })()`,
  'a loop that sleeps': `(async () => { for (;;) await new Promise((done) => setTimeout(done, 120)).then(beat); })()`,
};
const beating = (how) =>
  page(`go.title = Math.random()`, `<button onclick="post('/api/save')">Save</button><script>
    const beat = () => fetch('/api/beat', { method: 'POST', body: JSON.stringify({ at: Math.random() }) })
      .catch(() => {}).then(() => fetch('/outcome/beat'));
    ${how}</script>`);

/** Clicks until the page has tried `count` more beats, and returns the results. */
async function clickThroughBeats(web, click, count = 8) {
  const [results, target] = [[], web.seen('/outcome/beat').length + count];
  await until(async () => results.push(await click()) && web.seen('/outcome/beat').length >= target);
  return results;
}

for (const [name, how] of Object.entries(BEATS)) {
  test(`a heartbeat by ${name} is asked about once, and fails no action`, async (t) => {
    const [web, tw] = await Promise.all([app(t, { '/': beating(how) }), withPerson(t, ASK)]);
    await tw.ok('browser_navigate', { url: web.url });
    const results = await clickThroughBeats(web, () => tw.click(DECLINE));
    assert.deepEqual([tw.person.questions.length, results.filter((result) => result.isError), web.writes()], [1, [], []]);

    const saved = await tw.click(APPROVE, 'Save');
    assert.doesNotMatch(saved.questions.join(), /beat/);
    assert.deepEqual(web.writes().map(({ path }) => path), ['/api/save']);
  });

  test(`a heartbeat by ${name} is not what a click sent`, async (t) => {
    const [web, tw] = await Promise.all([app(t, { '/': beating(how) }), start(t)]);
    await tw.ok('browser_navigate', { url: web.url });
    await until(() => web.seen('/outcome/beat').length > 1);
    const results = await clickThroughBeats(web, () => tw.ok('browser_interact', { action: 'click', text: 'Go' }));
    assert.deepEqual(results.flatMap((result) => linesOf(result, 'Sent:')), []);
  });
}

test('one approval of a heartbeat lets out what was shown, and remember lets out the rest', async (t) => {
  const web = await app(t, { '/': beating(BEATS['an interval']) });
  for (const answer of [APPROVE, REMEMBER]) {
    const [tw, before] = [await withPerson(t, ASK), web.writes().length];
    await tw.answering(answer, 'browser_navigate', { url: web.url });
    await clickThroughBeats(web, () => tw.click(answer));
    await clickThroughBeats(web, () => tw.click(answer), 3);
    assert.equal(tw.person.questions.length, 1);
    assert.equal(web.writes().length - before > 1, answer === REMEMBER);
    await tw.close();
  }
});

test('a denied heartbeat gets one line', async (t) => {
  const [web, tw] = await Promise.all([app(t, { '/': beating(BEATS['an interval']) }), start(t, { policy: DENY })]);
  const results = [await tw.ok('browser_navigate', { url: web.url })];
  results.push(...(await clickThroughBeats(web, () => tw.ok('browser_interact', { action: 'click', text: 'Go' }))));
  assert.deepEqual([results.flatMap((result) => linesOf(result, 'Not sent:')).length, web.writes()], [1, []]);
});

test('a beacon on every click is asked about twice', async (t) => {
  const [web, tw] = await Promise.all([app(t, { '/': page(`navigator.sendBeacon('/api/track', Math.random())`) }), withPerson(t, ASK)]);
  await tw.ok('browser_navigate', { url: web.url });
  for (let n = 0; n < 5; n++) assert.ok(!(await tw.click(DECLINE)).isError);
  assert.deepEqual([tw.person.questions.length, web.writes()], [2, []]);
});

test('a write on every load is not asked about again after a no', async (t) => {
  const body = `<a href=/>Again</a><script>fetch('/api/view', { method: 'POST' })</script>`;
  const [web, tw] = await Promise.all([app(t, { '/': body }), withPerson(t, ASK)]);
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_navigate', { url: web.url });
  await tw.click(DECLINE, 'Again');
  assert.deepEqual([tw.person.questions.length, web.seen('/').length, web.writes()], [1, 3, []]);
});

test("each late write of an action's own timer is asked about", async (t) => {
  const script = `setTimeout(() => { post('/api/delete'); report('fired'); }, 900)`;
  const [web, tw] = await Promise.all([app(t, { '/': page(script) }), withPerson(t, ASK)]);
  await tw.ok('browser_navigate', { url: web.url });
  for (const round of [1, 2]) {
    await tw.click(APPROVE);
    await until(() => web.seen('/outcome/fired').length === round);
    await until(async () => (await tw.ok('browser_snapshot')) && web.writes().length === round);
    assert.equal(tw.person.questions.length, round);
  }
  assert.match(tw.person.questions[1], /Clicking button "Go"/);
});

test('a write that follows a slow answer is asked about after each action', async (t) => {
  const held = [];
  const script = `await fetch('/slow'); post('/api/save')`;
  const [web, tw] = await Promise.all([app(t, { '/': page(script), '/slow': (_, response) => held.push(response) }), withPerson(t, ASK)]);
  await tw.ok('browser_navigate', { url: web.url });
  for (const round of [1, 2]) {
    await tw.click(APPROVE);
    held.pop().end();
    await until(async () => (await tw.ok('browser_snapshot')) && web.writes().length === round);
    assert.equal(tw.person.questions.length, round);
  }
});

test("a timer's GraphQL query does not hide a click's mutation at the same URL", async (t) => {
  const polling = `<script>setInterval(() => post('/api/graphql', { query: '{ news }' }), 120)</script>`;
  const [web, tw] = await Promise.all([app(t, { '/': page(`post('/api/graphql', { query: 'mutation { drop }' })`, polling) }), start(t)]);
  await tw.ok('browser_navigate', { url: web.url });
  await until(() => web.writes().length > 1);
  const clicked = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.deepEqual(linesOf(clicked, 'Sent:'), ['Sent: POST /api/graphql (200) mutation drop']);
});
