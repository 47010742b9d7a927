// Files of the workspace as pages: how they are named, what they reach, and who reaches them.

import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertRefused } from '../guarantees/helpers.js';
import { site, start, tempDir } from '../lib/index.js';
import { redirect } from '../wire/fixtures.js';

const ORIGIN = 'http://workspace.tabwarden.localhost';
const web = await site(null, { '/told/*': '', '/away': redirect(`${ORIGIN}/leak.html`) });
const outside = tempDir(null, { 'outside.txt': 'Outside words' });
const tell = (word) => `fetch('${web.url}/told/${word}', { mode: 'no-cors' })`;
const files = {
  'report/index.html': `<title>Rapport é</title><link rel=stylesheet href=style.css><script type=module src=main.js></script>
    <a href="../docs">Docs</a> <a href="/docs/index.html" target=_blank>Beside</a> <a href="${web.url}/">Web</a>
    <p class=gone>Unstyled</p><iframe src="part.html"></iframe>`,
  'report/style.css': '.gone { display: none }',
  'report/main.js': `const { lines } = await (await fetch('data.json')).json();
    document.body.append(lines + ' lines ' + location.search + location.hash);
    new Worker('worker.js').onmessage = ({ data }) => document.body.append(data);`,
  'report/worker.js': `fetch('/notes.md').then((answer) => answer.text()).then(postMessage)`,
  'report/data.json': '{ "lines": 42 }',
  'report/part.html': '<h1>Framed part</h1>',
  'docs/index.html': '<title>Docs</title><a href="next.html">Next</a>',
  'docs/next.html': '<title>Second</title>',
  'a b#1 100%.html': '<title>Odd name</title>',
  'latin.html': Buffer.from('<meta charset=windows-1252><title>Café</title>', 'latin1'),
  'wide.html': Buffer.from('\ufeff<title>Café</title>', 'utf16le'),
  'notes.md': '# Worker notes',
  'leak.js': tell('script'),
  'leak.html': `<script>${tell('page')}</script>`,
  '.env': 'Hidden words',
  'out/download.html': '<title>Downloaded words</title>',
};
const tw = await start(null, { files, args: ['--output', 'out'] });
symlinkSync(path.join(outside, 'outside.txt'), path.join(tw.cwd, 'link.txt'));
symlinkSync('.env', path.join(tw.cwd, 'env.txt'));
const open = async (url, server = tw) => (await server.ok('browser_navigate', { url })).text;
const click = async (text) => (await tw.ok('browser_interact', { action: 'click', text })).text;
const run = async (script) => (await tw.ok('evaluate_script', { script, force: true })).json.result;

test('a page loads its style sheet, module, data, frame and worker', async () => {
  const state = await open('report/index.html?x=1#top');
  assert.match(state, /Page: Rapport é[^]*Framed part[^]*42 lines \?x=1#top[^]*Console: clean/);
  assert.doesNotMatch(state, /Unstyled/);
  await tw.ok('browser_wait', { text: 'Worker notes' });
});

test('a file is named as people write it', async () => {
  const file = path.join(tw.cwd, 'docs/index.html');
  for (const url of ['docs', 'docs/', './docs/index.html', 'report/../docs', file, pathToFileURL(file).href, 'file:docs/index.html', `${ORIGIN}/docs`]) {
    assert.match(await open(url), /Page: Docs/, url);
  }
  for (const url of ['a b#1 100%.html', pathToFileURL(path.join(tw.cwd, 'a b#1 100%.html')).href]) assert.match(await open(url), /Page: Odd name/);
  for (const url of ['latin.html', 'wide.html']) assert.match(await open(url), /Page: Café/, url);
  assert.match(await open('./notes.md'), /Worker notes/);
  assert.match((await tw.fails('browser_navigate', { url: 'absent.html' })).text, /workspace has no file "absent.html"/);
});

test('links, new tabs and history work, and a reload shows an edit', async () => {
  await open('report');
  assert.match(await click('Docs'), /Page: Docs/);
  assert.match(await click('Next'), /Page: Second/);
  writeFileSync(path.join(tw.cwd, 'docs/next.html'), '<title>Edited</title>');
  assert.match((await tw.ok('browser_navigate', { history: 'reload' })).text, /Page: Edited/);
  await open('report');
  await click('Web');
  assert.match((await tw.ok('browser_navigate', { history: 'back' })).text, /Page: Rapport/);
  const [, tab] = /new tab opened: tab (\d+)/.exec(await click('Beside'));
  assert.match((await tw.ok('browser_tabs', { action: 'select', tab: Number(tab) })).text, /Page: Docs/);
  assert.match((await tw.ok('browser_tabs', { action: 'new', url: 'docs/next.html' })).text, /Page: Edited/);
  await tw.ok('browser_close');
});

test('neither a tool nor a page reaches what is hidden, outside or downloaded', async () => {
  const beside = path.relative(tw.cwd, path.join(outside, 'outside.txt'));
  for (const url of ['.env', 'env.txt', 'link.txt', beside, path.join(outside, 'outside.txt'), 'out/download.html']) {
    assertRefused(await tw.call('browser_navigate', { url, force: true }));
  }
  await open('docs');
  const paths = ['.env', '%2eenv', 'env.txt', 'link.txt', encodeURIComponent(beside), encodeURIComponent(`${outside}/outside.txt`), 'out/download.html'];
  const answers = await run(`Promise.all(${JSON.stringify(paths)}.map(async (it) => (await fetch('/' + it)).status))`);
  assert.deepEqual(answers, paths.map(() => 403));
  assert.equal(await run(`fetch('/notes.md', { method: 'PUT', body: 'x' }).then((it) => it.status)`), 405);
});

test('another site cannot load a file in any way', async () => {
  web.routes['/'] = `<a href="${ORIGIN}/leak.html">Link</a> <a href="${ORIGIN}/leak.html" target=_blank>Popup</a> <a href=/away>Away</a>
    <script src="${ORIGIN}/leak.js"></script><iframe src="${ORIGIN}/leak.html"></iframe>
    <script>fetch('${ORIGIN}/notes.md', { mode: 'no-cors' }).then(() => ${tell('fetch')}, () => fetch('/failed'))</script>`;
  web.routes['/frame'] = `<button onclick="top.location = '${ORIGIN}/leak.html'">Top</button><button onclick="window.open('${ORIGIN}/leak.html')">Window</button>
    <script src="${ORIGIN}/leak.js"></script>`;
  writeFileSync(path.join(tw.cwd, 'host.html'), `<iframe src="${web.url}/frame"></iframe><a href="${web.url}/away">Away</a>`);
  await open('docs');
  assert.match(await open(web.url), /Blocked: another site asked for a file of the workspace/);
  await web.saw('/failed');
  for (const text of ['Link', 'Popup', 'Away']) await click(text);
  await tw.call('browser_navigate', { url: `${web.url}/away` });
  await open('host.html');
  for (const text of ['Window', 'Top', 'Away']) await click(text);
  await open('docs');
  assert.deepEqual(web.seen(({ path }) => path.startsWith('/told/')).map(({ path }) => path), []);
  await open('leak.html');
  await web.saw('/told/page');
  await tw.ok('browser_close');
});

test('the rules on the wire hold for it, though no list allows its origin', async (t) => {
  const api = await site(t, { '/*': '' });
  const page = `<title>Sender</title><script>Promise.allSettled([fetch('${api.crossUrl}/blocked'), fetch('${api.url}/write', { method: 'POST' })])
    .then(() => fetch('${api.url}/end'))</script>`;
  const policy = `version = 2\n[origins]\nallow = ["${api.url}"]\n[writes]\nmode = "deny"`;
  assert.match(await open('send.html', await start(t, { policy, files: { 'send.html': page } })), /Page: Sender/);
  await api.saw('/end');
  assert.deepEqual(api.requests.map(({ path }) => path), ['/end']);
});

for (const [name, policy, cause] of [
  ['a version 1 policy', 'version = 1', /workspace-pages/],
  ['a policy that withholds files', 'version = 2\n[zones.black]\ncapabilities = ["files"]', /files/],
]) {
  test(`${name} refuses it`, async (t) => {
    const server = await start(t, { policy, files });
    for (const url of ['./docs', `${ORIGIN}/docs/`]) {
      assert.match(JSON.stringify(assertRefused(await server.call('browser_navigate', { url }))), cause);
    }
  });
}
