// An exported session repeats uploads by each route and drags that are held, or says that it cannot.

import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, nodeModule, start } from '../lib/index.js';
import { reportingSite } from '../pitfalls/stage.js';

test('uploads and a held drag are replayed by Playwright', async (t) => {
  const web = await reportingSite(t, {
    '/sortable.js': readFileSync(nodeModule('sortablejs/Sortable.min.js'), 'utf8'),
    '/': `<button onclick="f.click()">Attach</button><input id=f type=file hidden onchange="tell('chooser ' + files[0].name)">
      <label>Photo<input type=file hidden onchange="tell('label ' + files[0].name)"></label>
      <input type=file webkitdirectory aria-label=Folder onchange="tell(files[0].webkitRelativePath)">
      <p id=zone ondragover="event.preventDefault()" ondrop="event.preventDefault(); tell('drop ' + event.dataTransfer.files[0].name)">Zone</p>
      <button onclick="showOpenFilePicker().catch(() => {})">Pick</button>
      <ul id=list style="line-height:3"><li id=a>Ant<li id=b>Bee</ul><script src=/sortable.js></script>
      <script>new Sortable(list, { delay: 200, onUpdate: () => tell('sorted') })</script>`,
  });
  const tw = await start(t, { files: { 'a.txt': 'a', 'site/b.txt': 'b' } });
  await tw.ok('browser_navigate', { url: web.url });
  const upload = (target, value = 'a.txt') => ({ action: 'upload', ...target, values: [value] });
  const steps = [
    upload({ text: 'Attach' }),
    upload({ text: 'Photo' }),
    upload({ label: 'Folder' }, 'site'),
    upload({ css: '#zone' }),
    { action: 'drag', css: '#a', to: '#b' },
    upload({ text: 'Pick' }),
  ];
  await tw.ok('browser_interact', { steps });
  await tw.close();
  const done = ['chooser a.txt', 'label a.txt', 'site/b.txt', 'drop a.txt', 'sorted'];
  assert.deepEqual(web.reports(), done);

  assert.equal((await cli(t, ['audit', 'export', '--to', 'a.spec.mjs'], { home: tw.home, cwd: tw.cwd })).status, 0);
  const source = readFileSync(path.join(tw.cwd, 'a.spec.mjs'), 'utf8');
  assert.match(source, /Not repeated.*picker.*a\.txt/);
  symlinkSync(nodeModule(''), path.join(tw.cwd, 'node_modules'));
  const use = { launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  writeFileSync(path.join(tw.cwd, 'playwright.config.mjs'), `export default ${JSON.stringify({ use, timeout: 60_000 })}`);
  const run = await command(t, nodeModule('.bin/playwright'), ['test'], { cwd: tw.cwd });
  assert.equal(run.status, 0, run.output + source);
  assert.deepEqual(web.reports(), [...done, ...done]);
});
