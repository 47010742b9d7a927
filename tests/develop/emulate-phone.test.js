// Input and screenshots on a phone, which zooms out of some pages and pans across others.

import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { META, valueIn } from './emulate-helpers.js';

const { PNG } = createRequire(import.meta.url)('playwright-core/lib/utilsBundle');

const web = await site(null, { '/frame': `<button style="margin: 20px" onclick="fetch('/heard/frame')">Inner</button>`, '/heard/*': 'ok' });
const tw = await start(null);
await tw.ok('browser_emulate', { device: 'Pixel 7' });
const interact = (args) => tw.ok('browser_interact', args);

/** `#box` is red only while the page sees a finger for a pointer. */
const page = (head, width) => `${head}<style>
    body { margin: 0; width: ${width}px; height: 2600px; position: relative }
    body > * { position: absolute; right: 0; width: 100px; height: 50px; border: 0; padding: 0 }
    @media (pointer: coarse) { #box { background: #f00 } }
  </style>
  <div id=box style="top: 1900px" onclick="fetch('/heard/box')"></div>
  <div id=card draggable=true style="top: 2000px">Card</div>
  <div id=lane style="top: 2100px" ondragover="event.preventDefault()" ondrop="fetch('/heard/drop')">Lane</div>
  <iframe style="top: 2300px; height: 80px" src="${web.crossUrl}/frame"></iframe>
  <button style="position: fixed; bottom: 0" onclick="fetch('/heard/fixed')">Fixed</button>
  <script>let resizes = 0; addEventListener('resize', () => resizes++)</script>`;

/** The image's size, and the corner and size of what is red in it. */
async function shoot(args) {
  const result = await tw.ok('browser_screenshot', args);
  const tiles = result.content.filter(({ type }) => type === 'image').map(({ data }) => PNG.sync.read(Buffer.from(data, 'base64')));
  const [{ width }, data] = [tiles[0], Buffer.concat(tiles.map((tile) => tile.data))];
  const red = [];
  for (let at = 0; at < data.length; at += 4) if (data[at] > 200 && data[at + 1] < 100) red.push([(at / 4) % width, Math.floor(at / 4 / width)]);
  assert.ok(red.length > 0, `nothing is red: ${result.text}`);
  assert.match(result.text, new RegExp(`: ${width}x${tiles[0].height} PNG`));
  const [[left, top], [right, bottom]] = [red[0], red.at(-1)];
  return { text: result.text, width, height: data.length / 4 / width, red: [left, top, right - left + 1, bottom - top + 1] };
}

const assertNear = (actual, expected) => assert.ok(actual.every((it, at) => Math.abs(it - expected[at]) <= 2), `${actual} is not ${expected}`);

for (const [name, head, width, shown, says] of [
  ['that fits', META, 412, 412, /PNG\.\nEmulating/],
  ['with no viewport meta tag', '', 980, 980, /zoomed out to fit 98[01] px on a screen of 412/],
  ['that overflows', META, 900, 412, /overflows sideways: it is 90[01] px wide in a viewport of 412/],
]) {
  test(`input and pictures are right on a page ${name}`, async () => {
    web.routes['/'] = page(head, width);
    web.requests.length = 0;
    await tw.ok('browser_navigate', { url: web.url });
    assert.match((await interact({ action: 'scroll', value: '300' })).text, /\b(299|300|301)\b/);
    assertNear([await valueIn(tw, 'visualViewport.pageTop')], [300]);
    await interact({ action: 'drag', css: '#card', to: '#lane' });
    await interact({ action: 'click', text: 'Inner' });
    await interact({ action: 'click', text: 'Fixed' });
    await interact({ action: 'click', css: '#box' });
    for (const what of ['drop', 'frame', 'fixed', 'box']) await web.saw(`/heard/${what}`);

    const element = await shoot({ css: '#box' });
    assertNear([element.width, element.height, ...element.red], [100, 50, 0, 0, 100, 50]);
    const [left, top, resizes] = await valueIn(tw, '[visualViewport.pageLeft, visualViewport.pageTop, resizes]');
    const viewport = await shoot({});
    assert.match(viewport.text, says);
    assertNear(viewport.red, [width - 100 - left, 1900 - top, 100, 50].map((it) => (it * viewport.width) / shown));
    const full = await shoot({ fullPage: true });
    assertNear([full.width, ...full.red], [width, width - 100, 1900, 100, 50].map((it) => (it * full.height) / 2600));
    const after = await valueIn(tw, `[visualViewport.pageLeft, visualViewport.pageTop, resizes, matchMedia('(pointer: coarse)').matches]`);
    assert.equal(after[3], true);
    // No script can put back how far a phone has panned across a page that is too wide.
    if (width === shown) assertNear(after.slice(0, 2), [left, top]);
    if (width === shown) assert.equal(after[2], resizes);
  });
}

test("a screenshot's size and scheme add to the device, and reset ends them", async () => {
  web.routes['/'] = 'No viewport meta tag';
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_emulate', { reducedMotion: true });
  assert.match((await tw.ok('browser_screenshot', { width: 320, colorScheme: 'dark' })).text, /Emulating: Pixel 7, 320x839, dark, reduced motion\./);
  const state = `[screen.width, devicePixelRatio, ...['color-scheme: dark', 'reduced-motion'].map((it) => matchMedia('(prefers-' + it + ')').matches)]`;
  assert.deepEqual(await valueIn(tw, state), [320, 2.625, true, true]);
  await tw.ok('browser_emulate', { reset: true });
  assert.match((await tw.ok('browser_screenshot')).text, /^Screenshot of the viewport: 1280x720 PNG\.\nConsole/);
  assert.deepEqual((await valueIn(tw, state)).slice(1), [1, false, false]);
});
