// A picture of more than the viewport says what it leaves out, and leaves the page as it was.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage, times } from '../pitfalls/stage.js';

const { tw, open, act } = await stage();

const fullPage = () => tw.ok('browser_screenshot', { fullPage: true });
const heights = ({ content }) => content.filter(({ type }) => type === 'image').map(({ data }) => Buffer.from(data, 'base64').readUInt32BE(20));

const SHELL = '<!doctype html><style>html, body { height: 100%; margin: 0 }</style>';
const TALL = '<div style="height: 3000px">Top</div>';
const PANE = `<main style="height: 100%; overflow: auto">${TALL}</main>`;
const frame = (url) => `${SHELL}<iframe src="${url}" style="display: block; border: 0; width: 100%; height: 100%"></iframe>`;

const PANES = {
  main: [SHELL + PANE, 'main'],
  'the body': [`${SHELL}<style>html { overflow: hidden } body { overflow: auto }</style>${TALL}`, 'body'],
  'a box that scrolls by script': [SHELL + PANE.replace('auto"', 'hidden" onwheel="scrollTop += event.deltaY"'), 'main'],
  'a closed shadow root': [`${SHELL}<x-app id=app></x-app><script>app.attachShadow({ mode: 'closed' }).innerHTML = '${PANE}'</script>`, 'main'],
  'a frame': [frame('/tall'), 'iframe'],
  'a pane in a frame of another site': [frame('CROSS/pane'), 'main'],
};
for (const [where, [page, tag]] of Object.entries(PANES)) {
  test(`what scrolls is named, and scrolling it shows the rest: ${where}`, async (t) => {
    await open(t, page, { '/tall': SHELL + TALL, '/pane': SHELL + PANE });
    const { text } = await fullPage();
    assert.doesNotMatch(text, /full page/);
    const [, ref] = new RegExp(`${tag} \\[ref=(e\\d+)\\] holds more, and shows y 0 to 720 of its 3000 px`).exec(text) ?? assert.fail(text);
    await act('scroll', { ref, value: 'bottom' });
    assert.match((await fullPage()).text, /y 2280 to 3000 of its 3000 px/);
  });
}

test('an ordinary page is the full page, whatever its small boxes hide', async (t) => {
  await open(t, `<!doctype html><textarea>${times(50, (n) => `${n}\n`)}</textarea>
    <div style="overflow: hidden"><div style="width: 5000px; height: 400px">Carousel</div></div>${TALL}`);
  const { text } = await fullPage();
  assert.match(text, /^Screenshot of the full page/);
  assert.doesNotMatch(text, /holds more/);
});

test('a picture of an element says what a pane cuts off', async (t) => {
  await open(t, SHELL + PANE);
  assert.match((await tw.ok('browser_screenshot', { css: 'main' })).text, /holds more, and shows y 0 to 720 of its 3000 px/);
  const inner = await tw.ok('browser_screenshot', { css: 'main > div' });
  assert.match(inner.text, /cuts it off, and shows y 0 to 720 of its 3000 px/);
  assert.deepEqual(heights(inner), [720]);
});

/** Tells of each way in which a page can notice a change of size. */
const WATCHFUL = `<!doctype html><style>@media (max-width: 600px) { input { display: none } }</style><input aria-label=Note>${TALL}<script>
  let isArmed = false;
  const note = document.querySelector('input');
  const noticed = (what) => () => isArmed && tell(what);
  addEventListener('resize', noticed('resize'));
  visualViewport.addEventListener('resize', noticed('visual resize'));
  addEventListener('scroll', noticed('scroll'));
  note.onblur = noticed('blur');
  new ResizeObserver(noticed('observer')).observe(document.documentElement);
  const lists = ['(max-width: 600px)', '(min-width: 601px)', '(min-height: 100px)'].map((query) => matchMedia(query));
  lists[0].addEventListener('change', noticed('media'));
  lists[1].addListener(noticed('media'));
  lists[2].onchange = noticed('media');
  note.oninput = () => (isArmed = true);
  note.onkeyup = ({ key }) => key === 'Enter' && requestAnimationFrame(() => requestAnimationFrame(() => tell(note.value)));
</script>`;

const WATCHERS = {
  'the page': WATCHFUL,
  'a frame of another site': `<!doctype html><iframe src="CROSS/watchful" style="width: 90vw; height: 90vh"></iframe>${TALL}`,
};
for (const [where, page] of Object.entries(WATCHERS)) {
  test(`no change of size is noticed by ${where}`, async (t) => {
    const web = await open(t, page, { '/watchful': WATCHFUL });
    await act('fill', { label: 'Note', value: 'Draft' });
    const total = heights(await fullPage()).reduce((sum, height) => sum + height);
    assert.ok(total > 3000, `${total} px`);
    await tw.ok('press_key', { key: 'Enter' });
    await web.told('Draft');
    await web.toldOnly('Draft');

    await tw.ok('browser_screenshot', { width: 500, height: 700 });
    for (const what of ['resize', 'observer', 'media']) await web.told(what);
  });
}

test('a page with debugger statements of its own goes on', async (t) => {
  const web = await open(t, `<button onclick="tell('clicked')">Go</button>${TALL}<script>setInterval(() => { debugger }, 1)</script>`);
  await fullPage();
  await act('click', { text: 'Go' });
  await web.toldOnly('clicked');
});
