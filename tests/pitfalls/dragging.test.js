// Lists that start a drag only after a delay, and what a drag reports.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { nodeModule, ref } from '../lib/index.js';
import { stage } from './stage.js';

const { open, act, cannot } = await stage();

const routes = { '/sortable.js': readFileSync(nodeModule('sortablejs/Sortable.min.js'), 'utf8') };
const sortable = (options) => `<style>li{padding:12px}</style><ul id=list><li id=a>Ant<li id=b>Bee<li id=c>Cat</ul><script src=/sortable.js></script>
  <script>new Sortable(list, { ...${JSON.stringify(options)}, onUpdate: () => tell([...list.children].map((item) => item.id).join('')) })</script>`;

for (const options of [{ delay: 200 }, { delay: 200, forceFallback: true, animation: 150 }]) {
  test(`SortableJS with ${JSON.stringify(options)} moves with no hold given`, async (t) => {
    const web = await open(t, sortable(options), routes);
    assert.match((await act('drag', { css: '#a', to: '#c' })).text, /^Dragged listitem "Ant" \S+ to listitem "Cat" \S+\.\n/);
    await web.toldOnly('bca');
  });
}

test('a drag that moves nothing says so, and a long enough hold moves it', async (t) => {
  const never = await open(t, sortable({ delay: 60_000 }), routes);
  assert.match((await act('drag', { css: '#c', to: '#a' })).text, /did not move.*`hold`/);
  await never.toldOnly();
  const web = await open(t, sortable({ delay: 900 }), routes);
  assert.doesNotMatch((await act('drag', { css: '#c', to: '#a', hold: 1000 })).text, /did not move/);
  await web.toldOnly('cab');
});

test('a hold over the limit presses nothing', async (t) => {
  const web = await open(t, `<p id=a onpointerdown="tell('down')">Card<p id=b>Lane`);
  assert.match((await cannot('drag', { css: '#a', to: '#b', hold: 60_000 })).text, /at most 10000 ms/);
  await web.toldOnly();
});

test('a destination that refuses the drop is not said to have it', async (t) => {
  const web = await open(t, `<p id=a draggable=true ondragend="tell(event.dataTransfer.dropEffect)">Card<p id=b>Lane`);
  assert.match((await act('drag', { css: '#a', to: '#b' })).text, /did not accept the drop/);
  await web.toldOnly('none');
});

test('a drop that copies, and leaves its source in place, reads as done', async (t) => {
  await open(t, `<p id=a draggable=true>Card<p id=b ondragover="event.preventDefault()" ondrop="this.append(' with a copy')">Lane`);
  const { text } = await act('drag', { css: '#a', to: '#b' });
  assert.match(text, /with a copy/);
  assert.doesNotMatch(text, /did not/);
});

test('a drag that only changes something else does not pass for a move', async (t) => {
  await open(t, `<p id=a onpointerdown="this.className = 'chosen'">Card<p id=b>Lane`);
  assert.match((await act('drag', { css: '#a', to: '#b' })).text, /source itself is where it was/);
});

test('a stale destination is named, and not the source', async (t) => {
  const web = await open(t, `<p id=a onpointerdown="tell('down')">Card</p><button onclick="this.remove()">Lane</button>`);
  const to = ref(web.state, 'button "Lane"');
  await act('click', { ref: to });
  assert.match((await cannot('drag', { css: '#a', to })).text, new RegExp(`^(?!Timed out).*\\b${to}\\b`));
  await web.toldOnly();
});

test('a stroke on a canvas is not said to have failed', async (t) => {
  const web = await open(t, `<canvas id=c onpointerup="getContext('2d').fillRect(0, 0, 99, 99); tell(event.offsetX)"></canvas>`);
  const { text } = await act('drag', { css: '#c', position: { x: 10, y: 10 }, toPosition: { x: 90, y: 60 } });
  assert.doesNotMatch(text, /did not move/);
  await web.toldOnly(90);
});
