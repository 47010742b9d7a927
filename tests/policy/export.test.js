// An exported session does to the server what the session did.

import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, nodeModule, site, start } from '../lib/index.js';

test('every kind of action is replayed by Playwright, and what was refused or failed is not', async (t) => {
  const say = `<script>const say = (what) => { const r = new XMLHttpRequest(); r.open('GET', '/did?' + what, false); r.send(); }</script>`;
  const web = await site(t, {
    '/did': '',
    '/frame': `${say}<button onclick="say('framed')">Inner</button>`,
    '/tab': `${say}<button onclick="say('tab')">Other</button>`,
    '/': `${say}<input aria-label="It's a name" onchange="say(value)">
      <button onclick="say('first')">Edit</button><button onclick="say('second')">Edit</button>
      <select aria-label=Size onchange="say(value)"><option>S<option>L</select>
      <label><input type=checkbox onchange="say(checked)">Gift</label>
      <div onclick="say('div')">Plain</div><button disabled>Off</button><button onclick="say('deleted')">Delete</button>
      <button onclick="say(prompt('Name?'))">Ask</button>
      <input type=file aria-label=File onchange="say(files[0].name)">
      <p id=card draggable=true>Card</p><p id=lane ondragover="event.preventDefault()" ondrop="say('dropped')">Lane</p>
      <input aria-label=Keys onkeypress="say(event.key)"><input aria-label=Clip value=x onchange="say(value)">
      <input type=range aria-label=Range onpointerup="say(value)">
      <p role=slider tabindex=0 aria-label=Level aria-valuenow=1 onkeydown="this.ariaValueNow++" onkeyup="say(this.ariaValueNow)">o</p>
      <textarea aria-label=Code style="position:absolute;opacity:0;width:1px" onpaste="say(event.clipboardData.getData('text')); return false"></textarea>
      <iframe src=/frame></iframe><a href=/tab target=_blank>More</a>`,
  });
  const tw = await start(t, { files: { 'a.txt': 'a' } });
  await tw.ok('browser_navigate', { url: web.url });
  await tw.fails('browser_interact', { action: 'click', text: 'Delete' });
  await tw.fails('browser_interact', { action: 'click', text: 'Off', timeout: 50 });
  const steps = [
    { action: 'fill', label: 'name', value: 'Ad' },
    { action: 'type', value: 'a L' },
    { action: 'press', value: 'Tab' },
    { action: 'click', text: 'Edit', nth: 1 },
    { action: 'select', label: 'Size', value: 'L' },
    { action: 'check', label: 'Gift' },
    { action: 'click', text: 'Plain' },
    { action: 'upload', label: 'File', values: ['a.txt'] },
    { action: 'drag', css: '#card', to: '#lane' },
    { action: 'fill', label: 'Keys', value: 'ab' },
    { action: 'press', value: 'Control+a' },
    { action: 'press', value: 'Control+c' },
    { action: 'paste', label: 'Clip', value: 'y' },
    { action: 'paste' },
    { action: 'press', value: 'Tab' },
    { action: 'fill', label: 'Range', value: '7' },
    { action: 'fill', label: 'Level', value: '4' },
    { action: 'fill', label: 'Code', value: 'code' },
    { action: 'click', text: 'Inner' },
    { action: 'click', text: 'Ask' },
  ];
  await tw.ok('browser_interact', { steps });
  await tw.ok('browser_dialog', { accept: true, text: 'Bo' });
  await tw.ok('evaluate_script', { script: '(word) => say(word)', args: ['script'], force: true });
  await tw.ok('browser_interact', { action: 'click', text: 'More' });
  await tw.ok('browser_tabs', { action: 'select', tab: 2 });
  await tw.ok('browser_interact', { action: 'click', text: 'Other' });
  await tw.ok('browser_navigate', { history: 'reload' });
  await tw.close();
  const deeds = () => web.requests.splice(0).flatMap((request) => (request.path === '/did' ? request.url.slice(5) : []));
  const done = deeds();
  assert.equal(done.join(), 'Ada%20L,second,L,true,div,a.txt,dropped,a,b,xyab,7,4,code,framed,Bo,script,tab');

  assert.equal((await cli(t, ['audit', 'export', '--to', 'a.spec.mjs'], { home: tw.home, cwd: tw.cwd })).status, 0);
  symlinkSync(nodeModule(''), path.join(tw.cwd, 'node_modules'));
  const use = { launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  writeFileSync(path.join(tw.cwd, 'playwright.config.mjs'), `export default ${JSON.stringify({ use, timeout: 100_000 })}`);
  const run = await command(t, nodeModule('.bin/playwright'), ['test'], { cwd: tw.cwd });
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(deeds(), done);
});
