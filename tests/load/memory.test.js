// Large inputs take memory near their size or are refused, and what a page leaves behind is let go.

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import test from 'node:test';
import { observedServer } from '../guarantees/helpers.js';
import { ref, site, until } from '../lib/index.js';
import { HELD, holdingSite } from '../server/team.js';
import { notLinux, peakRise } from './helpers.js';

const server = await observedServer(null);
const onLinux = { skip: notLinux };

test('a message of very many values is refused before it is parsed', onLinux, async () => {
  const sending = (x) => server.call('browser_snapshot', { x });
  const rise = await peakRise(server.pid, async () => {
    for (const x of [Array(1_300_000).fill(0), Array(600_000).fill({})]) await assert.rejects(sending(x), /more than the limit of 100000 items and fields/);
  });
  assert.ok(rise < 20, `It rose by ${rise} MiB`);
});

test('waiting calls are bounded in bytes', onLinux, async (t) => {
  const [tw, web] = [server.begin(t), await holdingSite(t)];
  await tw.open(web.url);
  const running = tw.call('evaluate_script', HELD);
  await web.saw('/held');
  const refusals = [];
  const waiting = Array.from({ length: 40 }, async () => {
    const result = await server.call('evaluate_script', { script: '1', args: ['x'.repeat(1_000_000)], force: true });
    if (result.isError) refusals.push(result.text);
  });
  await until(() => refusals.length === 7, 'the calls past the limit to be refused');
  web.release();
  await Promise.all([running, ...waiting]);
  assert.deepEqual(new Set(refusals), new Set(['Nothing ran: the calls that are waiting hold 32 MiB of arguments, which is the limit. Wait for their answers.']));
  assert.equal(refusals.length, 7);
});

test('a very long password takes little memory, and stays hidden', onLinux, async (t) => {
  const password = Array.from({ length: 100_000 }, (_, n) => `${n.toString(36)}é &`).join('').slice(0, 643_000);
  const web = await site(t, { '/': `<input type=password aria-label=Key oninput="console.error('got ' + value); fetch('/got?' + value.length)">` });
  const tw = server.begin(t);
  await tw.open(web.url);
  const rise = await peakRise(server.pid, () => tw.act('fill', { label: 'Key', value: password }));
  await web.saw('/got?643000');
  assert.ok(rise < 80, `It rose by ${rise} MiB`);
  assert.match(tw.said(), /got \[password\]/);
});

test('a console message of 200 MB is cut as it arrives', onLinux, async (t) => {
  const web = await site(t, { '/': `<button onclick="setTimeout(() => { console.error('Huge ' + 'x'.repeat(2e8)); console.error('After') })">Log</button>` });
  const tw = server.begin(t);
  await tw.open(web.url);
  await tw.ok('get_console_messages');
  await tw.act('hover', { text: 'Log' });
  const rise = await peakRise(server.pid, async () => {
    await tw.attempt('click', { text: 'Log' });
    await until(async () => (await tw.ok('get_console_messages')).text.includes('After'), 'the messages');
  });
  assert.match(tw.said(), /Huge x{100}/);
  assert.ok(rise < 20, `It rose by ${rise} MiB`);
});

test('a write with a huge number of fields makes a small record', async (t) => {
  const body = `JSON.stringify({ ['k'.repeat(900)]: Object.fromEntries(Array.from({ length: 9000 }, (_, n) => ['f' + n.toString(26).replace(/\\d/g, (d) => 'qrstuvwxyz'[d]), 1])) })`;
  const web = await site(t, { '/': `<button onclick="fetch('/save', { method: 'POST', body: ${body} })">Go</button>`, '/save': 'ok' });
  const tw = server.begin(t);
  await tw.open(web.url);
  const before = statSync(server.audit).size;
  await tw.act('click', { text: 'Go' });
  assert.equal(tw.records().find(({ event }) => event === 'sent').kind.path, '/save');
  assert.ok(statSync(server.audit).size - before < 50_000);
});

test('logged objects are let go once their messages are', async (t) => {
  const script = `window.logged = []; for (let n = 0; n < 4000; n++) { const inner = { n }; logged.push(new WeakRef(inner)); n % 2 ? console.error({ inner }) : console.log(inner) }`;
  const web = await site(t, { '/': `<button onclick="${script}">Log</button>` });
  const tw = server.begin(t);
  await tw.open(web.url);
  await tw.act('click', { text: 'Log' });
  // The browser itself keeps the last 1,000 messages. A large allocation makes it collect the rest.
  const alive = `for (let n = 0; n < 40; n++) new ArrayBuffer(1 << 25); await new Promise((resolve) => setTimeout(resolve)); logged.filter((it) => it.deref()).length`;
  let count;
  await until(async () => (count = (await tw.ok('evaluate_script', { script: alive, force: true })).json.result) <= 1100, () => `${count} objects to go`, 20_000);
});

test('the refs of removed elements are let go, and those of the others stay', async (t) => {
  const render = `list.innerHTML = '<button>Row</button>'.repeat(4000)`;
  const web = await site(t, { '/': `<button onclick="fetch('/clicked'); ${render}">Next</button><div id=list></div><script>${render}</script>` });
  const tw = server.begin(t);
  const first = await tw.open(web.url);
  for (let page = 0; page < 4; page++) await tw.act('click', { ref: ref(first, 'button "Next"') });
  assert.equal(web.seen('/clicked').length, 4);
  assert.match((await tw.attempt('click', { ref: ref(first, 'button "Row"') })).text, /no longer in the page: it was removed or replaced/);
});
