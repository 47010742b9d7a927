// Copying, pasting, and the shortcuts of the browser's own system.

import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { chromium, start, tempDir } from '../lib/index.js';
import { reportingSite, stage } from './stage.js';

const { tw, open, act, cannot } = await stage();

const TARGET = `<textarea aria-label=Target onpaste="const { types, files } = event.clipboardData;
  tell(Object.fromEntries(types.map((type) => [type, event.clipboardData.getData(type) || files[0].size])))"></textarea>`;
const OLDER = `<button onclick="navigator.clipboard.writeText('older')">Older</button>`;
const blob = (text, type) => `new Blob(['${text}'], { type: '${type}' })`;
const write = (item) => `navigator.clipboard.write([new ClipboardItem({ ${item} })]).catch(() => {})`;
const handle = (rest) => `document.addEventListener('copy', (event) => {
  event.clipboardData.setData('text/plain', 'new');
  event.clipboardData.setData('app/cells', '[1]');
  event.preventDefault();
  ${rest}
}); document.execCommand('copy')`;

const PLAIN = { 'text/plain': 'new' };
const COPIES = {
  'write with a blob': [write(`'text/plain': ${blob('new', 'text/plain')}`), PLAIN],
  'write with a promise': [write(`'text/plain': new Promise((done) => setTimeout(done, 50, ${blob('new', 'text/plain')}))`), PLAIN],
  'write with HTML': [write(`'text/plain': 'new', 'text/html': '<b>new</b>'`), { ...PLAIN, 'text/html': '<b>new</b>' }],
  'write with an image': [write(`'image/png': ${blob('12345', 'image/png')}`), { Files: 5 }],
  'execCommand on a passing textarea': [
    `const box = document.body.appendChild(document.createElement('textarea'));
    box.value = 'new'; box.select(); document.execCommand('copy'); box.remove()`,
    PLAIN,
  ],
  'a copy handler': [handle(''), { ...PLAIN, 'app/cells': '[1]' }],
  'a copy handler that stops the event': [handle('event.stopImmediatePropagation()'), { ...PLAIN, 'app/cells': '[1]' }],
};
for (const [how, [copy, pasted]] of Object.entries(COPIES)) {
  test(`what is copied by ${how} is what Control+V and paste give`, async (t) => {
    const web = await open(t, `${OLDER}<button id=b>Copy</button>${TARGET}<script>b.onclick = () => { ${copy} }</script>`);
    const steps = [
      { action: 'click', text: 'Older' },
      { action: 'click', text: 'Copy' },
      { action: 'press', label: 'Target', value: 'Control+V' },
      { action: 'paste' },
    ];
    await tw.ok('browser_interact', { steps });
    await web.toldOnly(pasted, pasted);
  });
}

test('pasted HTML keeps its formatting, and nothing that runs or was hidden', async (t) => {
  const html = '<i onclick=tell(1)>two</i><img src=javascript:tell(2) onerror=tell(3)>';
  const web = await open(
    t,
    `<div contenteditable aria-label=From><b>one</b><span hidden>unshown</span> more</div>
    <button onclick="${write(`'text/html': '${html}'`)}">Copy</button>
    <div contenteditable aria-label=To oninput="tell(this.innerHTML)"></div>`,
  );
  await act('press', { label: 'From', value: 'Control+A' });
  await act('press', { value: 'Control+C' });
  await act('paste', { label: 'To' });
  assert.match(web.reports().at(-1), /<b>one<\/b>( |&nbsp;)more/);
  await act('click', { text: 'Copy' });
  await act('paste', { label: 'To' });
  assert.match(web.reports().at(-1), /<i>two<\/i>/);
  assert.doesNotMatch(JSON.stringify(web.reports()), /unshown|tell|,\d/);
});

test('paste adds its text at the caret with one paste event, and submits nothing', async (t) => {
  const web = await open(t, `<form action=/sent><input aria-label=Name value=a onpaste="tell('paste')" oninput="tell(value)"></form>`);
  assert.match((await act('paste', { label: 'Name', value: 'b\nc' })).text, /^Pasted into .* now holds "ab c"/);
  await web.toldOnly('paste', 'ab c');
  assert.deepEqual(web.seen('/sent'), []);
});

test('paste reaches a page that listens with no field, and says when a field does not take it', async (t) => {
  const web = await open(
    t,
    `<input aria-label=Again onpaste="return false"><input aria-label=Fixed readonly>
    <script>document.onpaste = (event) => tell(event.clipboardData.getData('text'))</script>`,
  );
  assert.match((await act('paste', { value: '1\t2' })).text, /arrived at the page/);
  assert.match((await act('paste', { label: 'Again', value: 'x' })).text, /stays empty/);
  assert.match((await cannot('paste', { label: 'Fixed', value: 'y' })).text, /read-only/);
  await web.toldOnly('1\t2', 'x');
});

test('with nothing copied, a paste says so', async (t) => {
  const web = await open(t, TARGET);
  assert.match((await cannot('paste', { label: 'Target' })).text, /Nothing has been copied/);
  assert.match((await act('press', { label: 'Target', value: 'Control+V' })).text, /Nothing was pasted/);
  await web.toldOnly();
});

const SHORTCUTS = `<input aria-label=Word value=ab oninput="tell(value)"
  onkeydown="event.code === 'KeyA' && tell(event.metaKey ? 'Meta' : 'Control')">
  <div class=xterm><textarea aria-label=Shell onkeydown="event.key === 'c' && tell(event.ctrlKey)"></textarea></div>`;

/** Edits with the `foreign` modifier in a browser whose own is `own`. */
async function assertShortcuts(server, web, foreign, own) {
  const press = (value, label = 'Word') => server.ok('browser_interact', { action: 'press', label, value });
  assert.match((await press(`${foreign}+A`)).text, new RegExp(`was sent as ${own}\\+a`));
  for (const key of ['X', 'V', 'V', 'Z']) await press(`${foreign}+${key}`);
  assert.deepEqual(web.reports().slice(0, 4), [own, '', 'ab', 'abab']);
  assert.notEqual(web.reports().at(-1), 'abab');
  await server.ok('browser_interact', { action: 'fill', label: 'Word', value: 'cd' });
  assert.doesNotMatch((await press('ControlOrMeta+A')).text, /was sent as/);
  await press('Delete');
  await press('Control+C', 'Shell');
  assert.deepEqual(web.reports().slice(-3), [own, '', true]);
}

test('the shortcuts of a Mac work in a browser that is not on one', { skip: process.platform === 'darwin' }, async (t) => {
  await assertShortcuts(tw, await open(t, SHORTCUTS), 'Meta', 'Control');
});

test('the shortcuts of other systems work in a browser that says it is on a Mac', async (t) => {
  const launcher = `#!/bin/sh\nexec '${chromium()}' "$@" '--user-agent=Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)'\n`;
  const program = path.join(tempDir(t, { [path.basename(chromium())]: launcher }), path.basename(chromium()));
  chmodSync(program, 0o755);
  const [mac, web] = [await start(t, { env: { TABWARDEN_CHROME: program } }), await reportingSite(t, { '/': SHORTCUTS })];
  await mac.ok('browser_navigate', { url: web.url });
  await assertShortcuts(mac, web, 'Control', 'Meta');
});
