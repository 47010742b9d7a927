// A renderer that dies at a chosen moment of a call.

import assert from 'node:assert/strict';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { chromium, root, start, tempDir } from '../lib/index.js';
import { reportingSite } from './stage.js';

const PAGES = {
  '/': `<title>Home</title><button onclick="tell('go')">Go</button>`,
  '/next': `<title>Next</title><script>tell('next')</script>`,
  '/opener': `<button onclick="popup = window.open('/popup')">Open</button>
    <script>let popup; setInterval(() => popup?.closed && ((popup = null), tell('closed')), 20)</script>`,
  '/popup': `<script>new EventSource('/leave').onmessage = () => close()</script>`,
};

/** Opens Home in a browser whose renderers `crash(before, times)` kills ahead of a command. */
async function opened(t, { profile = false } = {}) {
  const folder = tempDir(t, { plan: '{}' });
  const [plan, browser] = ['plan', 'browser'].map((name) => path.join(folder, name));
  const relay = [process.execPath, path.join(root, 'tests/pitfalls/crashing-browser.js'), plan, chromium()];
  writeFileSync(browser, `#!/bin/sh\nexec ${relay.map((word) => `'${word}'`).join(' ')} "$@"\n`, { mode: 0o755 });

  const web = await reportingSite(t, PAGES);
  const tw = await start(t, { args: ['--chrome', browser, ...(profile ? ['--profile', `${folder}/profile`] : [])] });
  await tw.ok('browser_navigate', { url: web.url });
  return {
    web,
    tw,
    crash(before, times = 1) {
      // The relay reads the plan at any time, and must not meet half of it.
      writeFileSync(`${plan}.new`, JSON.stringify({ before, times }));
      renameSync(`${plan}.new`, plan);
    },
    crashesLeft: () => JSON.parse(readFileSync(plan, 'utf8')).times,
    openNext: () => tw.call('browser_navigate', { url: `${web.url}/next` }),
  };
}

for (const [when, before, profile] of [
  ['at the start of its set-up', 'Page.enable', false],
  ['at the end of its set-up', 'Target.setAutoAttach', false],
  ['before it is attached to, with --profile', 'Target.attachToTarget', true],
]) {
  test(`a new tab that crashes ${when} is replaced`, async (t) => {
    const { web, tw, crash, crashesLeft, openNext } = await opened(t, { profile });
    await tw.ok('browser_tabs', { action: 'close' });
    crash(before);
    const { text } = await openNext();
    assert.equal(crashesLeft(), 0);
    assert.deepEqual(web.reports(), ['next'], text);
    assert.match(text, /^Page: Next$/m);
    assert.doesNotMatch(text, /crash|new tab/i);
  });
}

test('new tabs that keep crashing are reported, and the next call works', async (t) => {
  const { web, tw, crash, openNext } = await opened(t);
  await tw.ok('browser_tabs', { action: 'close' });
  crash('Page.enable', 100);
  assert.match((await openNext()).text, /3 new tabs in a row crashed.*out of memory/);
  assert.deepEqual(web.reports(), []);
  crash('Page.enable', 0);
  assert.match((await openNext()).text, /^Page: Next$/m);
});

test('a tab that crashes while another opens is reported once, and the new one is used', async (t) => {
  const { web, tw, crash } = await opened(t);
  crash('Page.enable');
  const first = await tw.ok('browser_tabs', { action: 'new', url: `${web.url}/next` });
  assert.deepEqual(web.reports(), ['next']);
  const second = await tw.ok('browser_snapshot');
  assert.match(second.text, /^Page: Next$/m);
  const said = `${first.text}\n${second.text}`.split('\n').filter((line) => line.includes('crashed'));
  assert.deepEqual(said, [`Tab 1 (${web.url}/) crashed.`]);
});

test('opening a URL works when the crash shows only as the old page is left', async (t) => {
  const { web, crash, openNext } = await opened(t);
  crash('Runtime.evaluate');
  const { text } = await openNext();
  assert.deepEqual(web.reports(), ['next'], text);
  assert.match(text, /^Page: Next$.*^Tab 1 \(.*\) crashed\.$/ms);
});

for (const [what, before, args] of [
  ['a URL', 'Page.navigate', (web) => ({ url: `${web.url}/next` })],
  ['a reload', 'Page.reload', () => ({ history: 'reload' })],
]) {
  test(`a crash while ${what} loads is reported as a load that began`, async (t) => {
    const { web, tw, crash } = await opened(t);
    crash(before);
    const { text } = await tw.fails('browser_navigate', args(web));
    assert.match(text, /^The page did not finish loading\. Tab 1 \(.*\) crashed\. Open a URL/);
  });
}

test('a reload after the loss of its tab does not reload another', async (t) => {
  const { web, tw } = await opened(t);
  const stream = new Promise((resolve) => (web.routes['/leave'] = (_request, response) => resolve(response)));
  await tw.ok('browser_navigate', { url: `${web.url}/opener` });
  await tw.ok('browser_interact', { action: 'click', text: 'Open' });
  await tw.ok('browser_tabs', { action: 'select', tab: 2 });
  (await stream).writeHead(200, { 'content-type': 'text/event-stream' }).end('data: now\n\n');
  await web.told('closed');
  const { text } = await tw.fails('browser_navigate', { history: 'reload' });
  assert.match(text, /Tab 2 \(.*\) closed itself\. Tab 1 is now the current one\./);
  assert.equal(web.seen('/opener').length, 1);
});

for (const [what, before, tool, args] of [
  ['click', '"mouseReleased"', 'browser_interact', { action: 'click', text: 'Go' }],
  ['key', '"keyUp"', 'browser_interact', { action: 'press', text: 'Go', value: 'Space' }],
]) {
  test(`a ${what} whose release a crash cuts off is not reported as done`, async (t) => {
    const { web, tw, crash } = await opened(t);
    crash(before);
    const { text } = await tw.fails(tool, args);
    assert.deepEqual(web.reports(), []);
    assert.match(text, /The input was sent, and then the tab crashed\./);
  });
}

test('a script that a crash cuts off is not reported as run', async (t) => {
  const { web, tw, crash } = await opened(t);
  crash('"replMode"');
  const { text } = await tw.fails('evaluate_script', { script: `tell('ran')`, force: true });
  assert.deepEqual(web.reports(), []);
  assert.match(text, /The script was sent, and the tab crashed.*may have run/);
});
