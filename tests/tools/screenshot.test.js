import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { stage } from '../pitfalls/stage.js';

const { tw, open } = await stage();

const size = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];
const images = (result) => result.content.filter((block) => block.type === 'image').map((block) => Buffer.from(block.data, 'base64'));
const shoot = (args) => tw.ok('browser_screenshot', args);

test('the viewport and an element come with their sizes', async (t) => {
  await open(t, '<div style="height: 3000px"></div><div id="box" style="width: 200px; height: 50px; background: red"></div>');
  const [viewport, element] = [await shoot(), await shoot({ css: '#box' })];
  assert.deepEqual([viewport, element].flatMap(images).map(size), [[1280, 720], [200, 50]]);
  assert.equal(viewport.content[1].text, 'Screenshot of the viewport: 1280x720 PNG.\nConsole: clean');
});

test('a tall page comes in tiles, and the file has it in one piece', async (t) => {
  await open(t, '<body style="margin: 0; height: 5000px">Top');
  const first = await shoot({ fullPage: true, path: 'tall.png' });
  assert.match(first.text, /y 0 to 4704 of its 5000 px.*page=2/);
  const tiles = [first, await shoot({ fullPage: true, page: 2 })].flatMap(images);
  assert.deepEqual(tiles.map((tile) => size(tile)[1]), [1568, 1568, 1568, 296]);
  assert.equal(size(await readFile(/Saved to (.*)/.exec(first.text)[1]))[1], 5000);
});

test('a color scheme reaches the page', async (t) => {
  await open(t, '<style>@media (prefers-color-scheme: light) { p { display: none } }</style><p>Night</p>');
  await shoot({ colorScheme: 'dark' });
  assert.match((await tw.ok('browser_snapshot')).text, /Night/);
});

test('a path must name an image in the output folder', async (t) => {
  await open(t, 'Hello');
  assert.match((await tw.fails('browser_screenshot', { path: 'a.spec.js' })).text, /\.png or \.jpg/);
  await tw.fails('browser_screenshot', { path: '../outside.png' });
  const saved = /Saved to (.*)/.exec((await shoot({ path: 'photo.jpg' })).text)[1];
  assert.equal((await readFile(saved)).readUInt16BE(0), 0xffd8);
});

test('a large viewport is scaled, and says so', async (t) => {
  await open(t, 'Hello');
  const result = await shoot({ width: 3136, height: 1000 });
  assert.deepEqual(images(result).map(size), [[1568, 500]]);
  assert.match(result.text, /scaled to 50% from 3136x1000/);
});
