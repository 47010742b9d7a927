// Sites, and asking a person.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { assertDenied, assertNeedsForce, count, counting } from './helpers.js';

const web = await site(null, {
  '/': counting('<button>Open</button><button>Delete user</button>'),
  '/frame': `<p>Payroll</p><button onclick="fetch('/framed')">Inner</button>`,
  '/api': counting(`<button onclick="fetch('/api/1', { method: 'DELETE' })">Execute</button>
    <button onclick="fetch('/api/2', { method: 'DELETE' })">Delete it</button>`),
  '/api/*': '',
});
const click = (text) => ({ action: 'click', text });
const remove = { ...click('Delete user'), force: true };

let questions = [];
let answer;
const asking = await start(null, {
  policy: 'zones.red.mode = "confirm"\n[[requests]]\nmethods = ["DELETE"]\nzone = "red"',
  elicit: ({ params }) => {
    questions.push(params.message);
    const yes = Object.keys(params.requestedSchema.properties).map((name) => [name, true]);
    return { action: answer, content: Object.fromEntries(yes) };
  },
});

async function afresh(action, path = '') {
  [questions, answer] = [[], action];
  await asking.ok('browser_navigate', { url: web.url + path });
}

test('without force nobody is asked', async () => {
  await afresh('accept');
  assertNeedsForce(await asking.call('browser_interact', click('Delete user')), 'browser_interact');
  assert.deepEqual([questions, await count(asking)], [[], 0]);
});

test('a person sees the tool, the origin and the element, and earlier steps run once', async () => {
  await afresh('accept');
  await asking.ok('browser_interact', { steps: [click('Open'), click('Delete user')], force: true });
  assert.equal(questions.length, 1);
  for (const part of ['browser_interact', web.url, 'button "Delete user"']) assert.ok(questions[0].includes(part), questions[0]);
  assert.equal(await count(asking), 2);
});

test('an approval is used once, and a decline says so', async () => {
  await afresh('accept');
  await asking.ok('browser_interact', remove);
  answer = 'decline';
  assert.match(assertDenied(await asking.call('browser_interact', remove), 'red', /zones\.red\.mode/).message, /declined/);
  assert.deepEqual([questions.length, await count(asking)], [2, 1]);
});

test('a script is shown, and asked about once', async () => {
  await afresh('accept');
  const { json } = await asking.ok('evaluate_script', { script: 'return 6 * 7', force: true });
  assert.deepEqual([json.result, questions.length], [42, 1]);
  assert.match(questions[0], /6 \* 7/);
});

test('a red request is asked about, unless its click already was', async () => {
  await afresh('decline', '/api');
  assertDenied(await asking.call('browser_interact', { ...click('Execute'), force: true }), 'red', /confirm/);
  assert.match(questions[0], /DELETE .*\/api\/1/);
  answer = 'accept';
  await asking.ok('browser_interact', { ...click('Delete it'), force: true });
  await web.saw('/api/2');
  assert.deepEqual([questions.length, web.seen('/api/1')], [2, []]);
});

for (const [who, elicit, says] of [
  ['a client that cannot ask', undefined, /cannot ask/],
  ['a person who does not answer', () => new Promise(() => {}), /timed out/],
]) {
  test(`${who} means a refusal that says so`, async (t) => {
    const tw = await start(t, { policy: 'zones.red.mode = "confirm"\nlimits.approval_seconds = 1', elicit });
    await tw.ok('browser_navigate', { url: web.url });
    assert.match(assertDenied(await tw.call('browser_interact', remove), 'red', /confirm/).message, says);
    assert.equal(await count(tw), 0);
  });
}

test('a site has its own modes, in a tab and in a frame, and can be left', async (t) => {
  const tw = await start(t, { policy: `[[sites]]\norigin = "${web.crossUrl}"\nyellow = "deny"\nred = "deny"` });
  await tw.ok('browser_navigate', { url: web.crossUrl });
  assertDenied(await tw.call('browser_interact', click('Open')), 'yellow', /\[\[sites\]\]/);
  assertDenied(await tw.call('evaluate_script', { script: 'document.title = 9', force: true }), 'red', /\[\[sites\]\]/);
  assert.equal(await count(tw), 0);

  web.routes['/outer'] = counting(`<button>Open</button><iframe src="${web.crossUrl}/frame"></iframe>`);
  await tw.ok('browser_navigate', { url: `${web.url}/outer` });
  await tw.ok('browser_interact', click('Open'));
  assertDenied(await tw.call('browser_interact', click('Inner')), 'yellow', /sites\[1\]\.yellow/);
  await tw.call('browser_interact', { steps: [click('Open'), { action: 'press', value: 'Tab' }] });
  await tw.call('press_key', { key: 'Enter' });
  assert.deepEqual(web.seen('/framed'), []);
});

test('a frame at a site that may not be read stays out of every result', async (t) => {
  const tw = await start(t, { policy: `[[sites]]\norigin = "${web.crossUrl}"\ngreen = "deny"` });
  web.routes['/outer'] = `<h1>Outer</h1><iframe src="${web.crossUrl}/frame"></iframe>`;
  const results = [await tw.ok('browser_navigate', { url: `${web.url}/outer` }), await tw.ok('extract', { what: 'text' })];
  for (const { text } of results) assert.ok(text.includes('Outer') && !text.includes('Payroll'), text);
});
