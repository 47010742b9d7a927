// What pages and calls put on the disk is bounded, and nothing that was saved is deleted.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { filesUnder, observedServer } from '../guarantees/helpers.js';
import { site, start, tempDir, until } from '../lib/index.js';

const server = await observedServer(null, { files: { 'report.txt': 'The report', 'huge.bin': '' } });

const attachment = (name, content) => (_request, response) =>
  response.writeHead(200, { 'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}` }).end(content);

test('at most 20 downloads begin with no action between them', async (t) => {
  const flood = `for (let n = 0; n < 30; n++) {
    Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['' + n])), download: 'file.txt' }).click();
    // The browser itself drops a burst of more than ten.
    if (n % 10 === 9) await new Promise((resolve) => setTimeout(resolve, 1050));
  } fetch('/done')`;
  const web = await site(t, { '/': `<a href=/one>One more</a><script type=module>await fetch('/go'); ${flood}</script>`, '/go': 'ok', '/one': attachment('one.txt', 'one') });
  const tw = server.begin(t);
  await tw.open(web.url);
  await web.saw('/done');
  await until(async () => (await tw.ok('browser_snapshot')) && /was not saved: at most 20 downloads may begin with no action/.test(tw.said()), 'the refusal');
  assert.equal(tw.files().length, 20);
  await tw.act('click', { text: 'One more' });
  assert.equal(tw.files().length, 21);
  await until(() => !filesUnder(server.tmp).some((file) => file.includes('/downloads/')), "the browser's own copies to go");
});

test("an upload's copy lasts as long as its page", async (t) => {
  const page = `<form method=post action=/sent enctype=multipart/form-data><input type=file name=f aria-label=File><button>Go</button></form>`;
  const web = await site(t, { '/': page, '/sent': 'Thanks' });
  const tw = server.begin(t);
  const copies = () => filesUnder(server.tmp).filter((file) => file.endsWith('report.txt')).length;
  for (let round = 1; round <= 2; round++) {
    await tw.open(web.url);
    await tw.act('upload', { label: 'File', values: ['report.txt'] });
    assert.equal(copies(), 1);
    await tw.act('click', { text: 'Go' });
    assert.match(web.seen('/sent')[round - 1].body, /The report/);
    assert.equal(copies(), 0);
  }
  await tw.open(web.url);
  truncateSync(path.join(server.cwd, 'huge.bin'), 5 * 2 ** 30);
  assert.match((await tw.attempt('upload', { label: 'File', values: ['huge.bin'] })).text, /Nothing was uploaded: .* 4 GiB in all/);
});

test("a full output folder refuses, counts old sessions' files and not the user's own, and deletes none", async (t) => {
  const saved = { 'session-0123456789ab/old.bin': 'x'.repeat(700_000), 'holiday.mov': 'x'.repeat(5_000_000) };
  const output = tempDir(t, saved);
  const web = await site(t, { '/': '<h1>Home</h1>', '/file': attachment('new.bin', 'x'.repeat(200_000)) });
  const tw = await start(t, { policy: 'limits.output_mib = 1', args: ['--output', output] });
  const download = async () => (await tw.call('browser_navigate', { url: `${web.url}/file` })).text;
  assert.match(await download(), /Downloaded: /);
  assert.match(await download(), /not saved: the output folder has reached its limit of 1 MiB.*limits\.output_mib/);
  assert.deepEqual(readdirSync(output).sort(), ['holiday.mov', 'new.bin', 'session-0123456789ab']);

  writeFileSync(path.join(output, 'new.bin'), 'x'.repeat(400_000));
  assert.match(await download(), /not saved/);
  await tw.ok('browser_navigate', { url: web.url });
  assert.match((await tw.fails('browser_screenshot', { path: 'home.png' })).text, /reached its limit of 1 MiB/);
  for (const [name, content] of Object.entries(saved)) assert.equal(readFileSync(path.join(output, name), 'utf8'), content);

  rmSync(path.join(output, 'session-0123456789ab'), { recursive: true });
  assert.match(await download(), /Downloaded: /);
});

test('the path of a download is the one that its result gives', async (t) => {
  const names = ['two  spaces.txt', 'Screenshot 9.41\u202fAM.txt', '請求書\u3000一月.txt', 'a [ref=e1].txt'];
  const web = await site(t, Object.fromEntries(names.map((name, at) => [`/${at}`, attachment(name, name)])));
  const tw = server.begin(t);
  for (const [at, name] of names.entries()) {
    const file = /^Downloaded: (.*)$/m.exec((await tw.call('browser_navigate', { url: `${web.url}/${at}` })).text)[1];
    assert.equal(readFileSync(file, 'utf8'), name);
  }
  assert.ok(tw.files().some((file) => file.endsWith(names[0])));
});

test('a path that a result could not show is refused, and any other is kept', async (t) => {
  const tw = server.begin(t);
  await tw.open((await site(t, { '/': '<h1>Home</h1>' })).url);
  for (const name of ['a\x1b[2J.png', 'a\nb.png', 'a\u202egnp.png', 'a\u{e0041}/b.png'])
    assert.match((await tw.fails('browser_screenshot', { path: name })).text, /no control or invisible characters/);
  assert.deepEqual(tw.files(), []);
  const { text } = await tw.ok('browser_screenshot', { path: 'मेरा  चित्र.png' });
  assert.deepEqual(tw.files(), [path.join(server.output, 'मेरा  चित्र.png')]);
  assert.ok(text.includes(tw.files()[0]), text);
});
