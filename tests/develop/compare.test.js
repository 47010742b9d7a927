// browser_screenshot with `compare`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';

const web = await site(null, { '/framed': '<body style="margin: 0"><p id=framed style="margin: 0; height: 30px">Framed</p>' });
web.routes['/'] = `<style>body { margin: 0 } div { width: 320px; height: 72px; background: #333 }</style>
  <section><div id=large></div><div id=small style="width: 32px"></div></section><input aria-label=Note>
  <iframe src="${web.crossUrl}/framed"></iframe><div id=far style="margin-top: 2500px"></div>`;
const tw = await start(null, { files: { 'notes.png': 'Not a picture' } });

const open = (server = tw) => server.ok('browser_navigate', { url: web.url, snapshot: 'none' });
const shoot = (args) => tw.ok('browser_screenshot', args);
const run = (script, ref) => tw.ok('evaluate_script', { script, ref, force: true });
const pictures = ({ content }) => content.filter(({ type }) => type === 'image');

test('the share of changed pixels is exact, and the largest change comes first', async () => {
  await open();
  await shoot({ path: 'view' });
  const same = await shoot({ compare: 'view' });
  assert.match(same.text, /^No change: the viewport looks the same as view\.png\./);
  assert.equal(pictures(same).length, 0);

  await run('large.style.background = small.style.background = "#3a3a3a"');
  const changed = await shoot({ compare: 'view.png' });
  assert.match(changed.text, /^Changed: 2\.8% of the viewport against view\.png \(25344 pixels\), within x 0 to 320, y 0 to 144\./);
  const [, ref] = /\n- div#large \[ref=(\w+)\]: 9\d% of the change\n- div#small \[ref=\w+\]: [\d.]+% of the change\n/.exec(changed.text) ?? assert.fail(changed.text);
  assert.equal((await run('element.id', ref)).json.result, 'large');
  const png = Buffer.from(pictures(changed)[0].data, 'base64');
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1280, 720]);
});

test('a full page of several tiles, an element and a JPEG file', async () => {
  await open();
  const shots = [{ fullPage: true, name: 'full.png' }, { css: '#far', name: 'far.png' }, { fullPage: true, name: 'full.jpg' }];
  for (const { name, ...args } of shots) {
    await shoot({ ...args, path: name });
    assert.match((await shoot({ ...args, compare: name })).text, /^No change/);
  }
  await run('far.style.background = "red"; scrollTo(0, 0)');
  for (const { name, ...args } of shots) assert.match((await shoot({ ...args, compare: name })).text, /^Changed: .*\n- div#far /);
});

test('a change in a cross-site frame names the element there', async () => {
  await open();
  await shoot({ path: 'frame' });
  const [, ref] = /\[ref=(\w+)\]/.exec((await tw.ok('browser_inspect', { css: '#framed' })).text);
  await run('element.style.background = "red"', ref);
  assert.match((await shoot({ compare: 'frame' })).text, new RegExp(`\\n- p#framed "Framed" \\[ref=${ref}\\]`));
});

test('other sizes, and files that are no screenshots, are called so', async () => {
  await open();
  await shoot({ path: 'sized' });
  const { text } = await shoot({ compare: 'sized', fullPage: true });
  assert.match(text, /^The sizes differ: sized\.png is 1280x720, and the full page is now 1280x\d+\. The saved one has the viewport's size\.\nThe part that both have is the same\./);
  assert.match((await tw.fails('browser_screenshot', { compare: 'missing' })).text, /missing\.png.*saved with `path`/);
  assert.match((await tw.fails('browser_screenshot', { compare: 'notes.png' })).text, /not a whole PNG or JPEG file/);
});

test('under a version 1 policy it compares, and names no elements', async (t) => {
  const old = await start(t, { policy: 'version = 1' });
  await open(old);
  await old.ok('browser_screenshot', { path: 'old' });
  await old.ok('evaluate_script', { script: 'large.remove()', force: true });
  assert.match((await old.ok('browser_screenshot', { compare: 'old' })).text, /^Changed: .*\nThe elements there are not named, since the policy does not allow `inspect`/);
});

test("a phone's scrolled viewport is the same after a picture of the full page", async (t) => {
  t.after(() => tw.ok('browser_emulate', { reset: true }));
  web.routes['/phone'] = `<meta name=viewport content="width=device-width"><p>${'Some words that wrap. '.repeat(300)}</p><p id=last>Last</p>`;
  await tw.ok('browser_emulate', { device: 'iPhone 15' });
  await tw.ok('browser_navigate', { url: `${web.url}/phone`, snapshot: 'none' });
  await run('void scrollTo(0, 9999)');
  await shoot({ path: 'phone' });
  await shoot({ fullPage: true });
  assert.match((await shoot({ compare: 'phone' })).text, /^No change/);
  await run('last.style.color = "red"');
  assert.match((await shoot({ compare: 'phone' })).text, /\n- p#last "Last" \[ref=\w+\]: 100% of the change/);
});
