import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { html, start, tempDir } from '../lib/index.js';
import { stage } from './stage.js';

const outer = tempDir(null);
const output = path.join(outer, 'one/output');
const files = { 'a.txt': 'first', 'docs/b ü.csv': 'second', '.env': 'KEY=1' };
const { tw, serve, open, act, cannot } = await stage({ args: ['--output', output], files });

const attachment = (name, content) => (_request, response) =>
  response
    .writeHead(200, {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="${name}"`,
    })
    .end(content);

/** The one file that a result names in the output folder. */
function saved(result) {
  const named = readdirSync(outer, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter((file) => result.text.includes(file));
  assert.equal(named.length, 1, result.text);
  assert.ok(named[0].startsWith(output + path.sep), named[0]);
  return { file: named[0], name: path.basename(named[0]), content: readFileSync(named[0], 'utf8') };
}

const downloads = {
  'a link': '<a href=/file>Get</a>',
  'a link to a new tab': '<a href=/file target=_blank>Get</a>',
  'a form': '<form method=post action=/file><button>Get</button></form>',
  'a blob': `<button onclick="Object.assign(document.createElement('a'), { download: 'report.csv', href: window.URL.createObjectURL(new Blob(['a,b'])) }).click()">Get</button>`,
  'a link in a cross-site frame': '<iframe src="CROSS/inner"></iframe>',
};
for (const [what, page] of Object.entries(downloads)) {
  test(`a download by ${what} is saved, and its path is in that result`, async (t) => {
    await open(t, page, { '/file': attachment('report.csv', 'a,b'), '/inner': '<a href=/file>Get</a>' });
    const { name, content } = saved(await act('click', { text: 'Get' }));
    assert.match(name, /^report.*\.csv$/);
    assert.equal(content, 'a,b');
  });
}

test('a download by URL overwrites nothing', async (t) => {
  const web = await serve(t, '', { '/one': attachment('same.txt', 'one'), '/two': attachment('same.txt', 'two') });
  const first = saved(await tw.ok('browser_navigate', { url: `${web.url}/one` }));
  const second = saved(await tw.ok('browser_navigate', { url: `${web.url}/two` }));
  assert.deepEqual([readFileSync(first.file, 'utf8'), second.content], ['one', 'two']);
});

for (const name of ['../../escape.txt', '..\\\\..\\\\escape.bat', '.bashrc', `${'long'.repeat(90)}.txt`]) {
  test(`a download named ${name.slice(0, 24)} gets a safe name`, async (t) => {
    const web = await serve(t, attachment(name, 'data'));
    const file = saved(await tw.ok('browser_navigate', { url: web.url }));
    assert.doesNotMatch(file.name, /^\.|\\/);
    assert.equal(file.content, 'data');
  });
}

test('a download that breaks off is not reported as saved', async (t) => {
  await open(t, '<a href=/file>Get</a>', {
    '/file': (_request, response) => {
      response.writeHead(200, { 'content-length': 90_000, 'content-disposition': 'attachment; filename="broken.bin"' });
      response.write('x'.repeat(9000), () => response.socket.end());
    },
  });
  const { text } = await tw.call('browser_interact', { action: 'click', text: 'Get' });
  assert.match(text, /download.*not saved/i);
  assert.ok(!text.includes(output), text);
});

test("a download over the policy's limit is not saved, and an endless one is cut off", async (t) => {
  let closed;
  const web = await serve(t, '', {
    '/large': attachment('large.bin', 'x'.repeat((1 << 20) + 1)),
    '/fits': attachment('fits.bin', 'x'.repeat(1 << 20)),
    '/endless': (_request, response) => {
      closed = once(response, 'close');
      response.writeHead(200, { 'content-disposition': 'attachment; filename="endless.bin"' }).write('x'.repeat(2 << 20));
    },
  });
  const folder = tempDir(t);
  const limited = await start(t, { policy: 'limits.download_mib = 1', args: ['--output', folder] });
  for (const name of ['large', 'endless']) {
    const { text } = await limited.call('browser_navigate', { url: `${web.url}/${name}` });
    assert.match(text, /not saved: .*limit of 1 MiB \(limits\.download_mib\)/);
  }
  await closed;
  await limited.ok('browser_navigate', { url: `${web.url}/fits` });
  assert.deepEqual(readdirSync(folder), ['fits.bin']);
});

const SEND = `onchange="Promise.all([...files].map(async (f) => [f.name, await f.text()])).then(tell)"`;
const BOTH = [
  ['a.txt', 'first'],
  ['b ü.csv', 'second'],
];
const choosers = {
  'a file input': `<input type=file multiple aria-label=Attach ${SEND}>`,
  'the label of a hidden input': `<label>Attach<input type=file multiple hidden ${SEND}></label>`,
  'a button that opens the chooser': `<button onclick="f.click()">Attach</button><input id=f type=file multiple hidden ${SEND}>`,
  'a button whose input is never in the page': `<template id=f><input type=file multiple ${SEND}></template>
    <button onclick="(window.input = document.importNode(f.content.firstChild)).click()">Attach</button>`,
};
for (const [what, page] of Object.entries(choosers)) {
  test(`several files arrive through ${what}`, async (t) => {
    const web = await open(t, page);
    await act('upload', { css: 'body > :is(input:not([hidden]), label, button)', values: ['a.txt', 'docs/b ü.csv'] });
    await web.told(BOTH);
  });
}

test('an uploaded file reaches the server with a form sent in a later call', async (t) => {
  const web = await open(
    t,
    '<form method=post action=/in enctype=multipart/form-data><input type=file name=f aria-label=Attach><button>Go</button></form>',
    {
      '/in': (_request, response) => html(response, 'Thanks'),
    },
  );
  await act('upload', { label: 'Attach', values: ['a.txt'] });
  await act('click', { text: 'Go' });
  assert.match((await web.saw('/in')).body, /filename="a.txt".*first/s);
});

test('an upload that cannot be whole gives the page nothing', async (t) => {
  const web = await open(t, `<input type=file aria-label=Attach ${SEND}><button>Plain</button>`);
  for (const values of [['a.txt', 'docs/b ü.csv'], ['missing.txt'], ['.env'], ['../policy.toml']])
    await cannot('upload', { label: 'Attach', values });
  await cannot('upload', { text: 'Plain', values: ['a.txt'] });
  await web.toldOnly();
});

test('a downloaded file can be uploaded again', async (t) => {
  const web = await open(t, `<a href=/file>Get</a><input type=file aria-label=Attach ${SEND}>`, {
    '/file': attachment('round.txt', 'trip'),
  });
  await act('upload', { label: 'Attach', values: [saved(await act('click', { text: 'Get' })).file] });
  await web.told([['round.txt', 'trip']]);
});

function imageSize({ data, mimeType }) {
  const bytes = Buffer.from(data, 'base64');
  assert.ok(bytes.length <= 1_000_000, `${bytes.length} bytes`);
  if (mimeType === 'image/png') {
    assert.equal(bytes.toString('latin1', 1, 4), 'PNG');
    return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
  }
  assert.deepEqual([mimeType, bytes.readUInt16BE(0)], ['image/jpeg', 0xffd8]);
  let at = 2;
  while (![0xffc0, 0xffc2].includes(bytes.readUInt16BE(at))) at += 2 + bytes.readUInt16BE(at + 2);
  return { width: bytes.readUInt16BE(at + 7), height: bytes.readUInt16BE(at + 5) };
}
const images = (result) => result.content.filter((block) => block.type === 'image').map(imageSize);

test('a screenshot of a page 30,000 px tall stays readable and within provider limits', async (t) => {
  await open(
    t,
    '<body style="margin:0;height:30000px;background:linear-gradient(red,blue)"><h1 style="margin:0">Tall</h1>',
  );
  const result = await tw.ok('browser_screenshot', { fullPage: true });
  assert.ok(images(result).length > 0);
  for (const { width, height } of images(result))
    assert.ok(width >= 640 && Math.max(width, height) <= 1568, `${width}x${height}`);
  assert.match(result.text, /30,?000/);
});

test('a screenshot of noise stays within a megabyte', async (t) => {
  await open(
    t,
    `<canvas id=c width=1280 height=720></canvas><script>const image = new ImageData(1280, 720);
    let seed = 1; image.data.forEach((_, i) => image.data[i] = i % 4 === 3 ? 255 : (seed = seed * 48271 % 2147483647) % 256);
    c.getContext('2d').putImageData(image, 0, 0)</script>`,
  );
  assert.equal(images(await tw.ok('browser_screenshot')).length, 1);
});

test('a resize to phone width keeps typed input and reports sideways overflow', async (t) => {
  const web = await open(
    t,
    `<input id=f aria-label=Name><button onclick="tell([f.value, innerWidth])">Read</button><div style="width:900px">Wide</div>`,
  );
  await act('fill', { label: 'Name', value: 'Ada' });
  const result = await tw.ok('browser_screenshot', { width: 375, height: 667 });
  assert.deepEqual(images(result), [{ width: 375, height: 667 }]);
  assert.match(result.text, /overflow|sideways|wider/i);
  await act('click', { text: 'Read' });
  await web.toldOnly(['Ada', 375]);
});
