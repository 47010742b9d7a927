import assert from 'node:assert/strict';
import test from 'node:test';
import { ref } from '../lib/index.js';
import { BRIEF, slow, stage, times } from './stage.js';

const { tw, open, act, cannot } = await stage();

const GO = `<button onclick="tell('go')">Go</button>`;

const reachable = {
  'far below the fold': `<div style="height:9000px"></div>${GO}`,
  'far to the right': `<div style="margin-left:6000px;width:99px">${GO}</div>`,
  'in a scrolling box': `<div style="height:80px;overflow:auto"><div style="height:2000px"></div>${GO}</div>`,
  'in a scrolling box within another, below the fold': `<div style="height:3000px"></div>
    <div style="height:200px;overflow:auto"><div style="height:900px"></div>
    <div style="width:200px;overflow:auto"><div style="margin-left:900px;width:99px">${GO}</div></div></div>`,
  'on a page that scrolls smoothly': `<style>html{scroll-behavior:smooth}</style><div style="height:9000px"></div>${GO}`,
  'that a sticky header covers until it is scrolled': `<div style="position:fixed;inset:0 0 auto;height:420px;background:#ccc">Header</div>
    <div style="height:3000px"></div>${GO}<div style="height:3000px"></div>`,
  'that is rotated and scaled': `<div style="margin:200px;width:99px;transform:rotate(50deg) scale(.6)">${GO}</div>`,
  'under CSS zoom': `<div style="zoom:2.5;margin:90px">${GO}</div>`,
  'taller than the viewport': `<style>button{height:4000px}</style>${GO}`,
  'under an overlay that lets the pointer through': `${GO}<div style="position:fixed;inset:0;pointer-events:none;background:#0003"></div>`,
  'in a modal dialog': `<dialog id=d>${GO}</dialog><script>d.showModal()</script>`,
  'that is still sliding in': `<style>@keyframes in{from{margin-left:900px}}button{animation:in .6s linear}</style>${GO}`,
  'that appears late': `<div id=late hidden>${GO}</div><script>setTimeout(() => late.hidden = false, 500)</script>`,
  'that is enabled late': `<fieldset id=f disabled>${GO}</fieldset><script>setTimeout(() => f.disabled = false, 500)</script>`,
  'under a spinner that goes away': `${GO}<div id=s style="position:fixed;inset:0" onclick="tell('spinner')"></div>
    <script>setTimeout(() => s.remove(), 500)</script>`,
  'on a page that has patched the DOM': `${GO}<script>document.elementFromPoint = document.querySelectorAll = () => null;
    Element.prototype.getBoundingClientRect = () => ({}); window.requestAnimationFrame = () => 0</script>`,
};
for (const [where, page] of Object.entries(reachable)) {
  test(`a button ${where} is clicked once`, async (t) => {
    const web = await open(t, page);
    await act('click', { role: 'button', name: 'Go' });
    await web.toldOnly('go');
  });
}

test('a link that wraps over two lines is clicked on its text', async (t) => {
  const web = await open(
    t,
    `<p style="width:30ch;font:16px/3 monospace" onclick="tell(event.target.localName)">
    aaaaaaaaaaaaaaaaaaaaaaaa <a href="#x">two lines</a> bbbbbbbbbbbbbbbbbbbb</p>`,
  );
  await act('click', { role: 'link', name: 'two lines' });
  await web.toldOnly('a');
});

const roleless = {
  'a div with onclick': `<div onclick="tell('go')">Open it</div>`,
  'a span with a listener and a pointer cursor': `<span id=s style="cursor:pointer">Open it</span>
    <script>s.addEventListener('click', () => tell('go'))</script>`,
  'a div with a mousedown listener alone': `<div id=d>Open it</div><script>d.addEventListener('mousedown', () => tell('go'))</script>`,
  'a card whose listener is on the document': `<div id=c style="cursor:pointer">Open it</div>
    <script>document.addEventListener('click', (e) => e.target === c && tell('go'))</script>`,
};
for (const [what, page] of Object.entries(roleless)) {
  test(`${what} has a ref and can be clicked`, async (t) => {
    const web = await open(t, `<p>Before</p>${page}`);
    await act('click', { ref: ref(web.state, 'Open it') });
    await web.toldOnly('go');
  });
}

const unreachable = {
  'under a cookie banner': [
    `${GO}<div role=dialog aria-label="Cookie consent" style="position:fixed;inset:0" onclick="tell('banner')">We use cookies</div>`,
    /cookie/i,
  ],
  'under a see-through layer': [
    `${GO}<div id=veil style="position:fixed;inset:0;opacity:0" onclick="tell('veil')"></div>`,
    /veil|cover/i,
  ],
  'behind a modal dialog': [
    `${GO}<dialog id=d aria-label=Terms onclick="tell('dialog')">Terms</dialog><script>d.showModal()</script>`,
    /terms|dialog|inert/i,
  ],
  'that is disabled': [`<fieldset disabled>${GO}</fieldset>`, /disabled/],
  'that is aria-disabled': [GO.replace('<button', '<button aria-disabled=true'), /disabled/],
  'that is hidden': [`<div style="visibility:hidden">${GO}</div>`, /hidden|visible/],
  'that never stops moving': [
    `<style>@keyframes m{to{margin-left:900px}}button{animation:m 1s linear infinite}</style>${GO}`,
    /mov|still|stable/,
  ],
  'that a layer covers as the pointer arrives': [
    `<div onpointerover="veil.hidden=false">${GO}</div><div id=veil hidden style="position:fixed;inset:0" onclick="tell('veil')">Offer</div>`,
    /offer|veil|cover/i,
  ],
};
for (const [where, [page, reason]] of Object.entries(unreachable)) {
  test(`a button ${where} is not clicked, and the error says why`, async (t) => {
    const web = await open(t, page);
    assert.match((await cannot('click', { css: 'button' })).text, reason);
    await web.toldOnly();
  });
}

test('a ref whose element was replaced is an error, and its twin is not clicked', async (t) => {
  const web = await open(t, `<div id=box>${GO}</div><button onclick="box.innerHTML = box.innerHTML">Redraw</button>`);
  const old = ref(web.state, 'button "Go"');
  const redrawn = await act('click', { text: 'Redraw', snapshot: 'full' });
  assert.notEqual(ref(redrawn, 'button "Go"'), old);
  assert.match((await cannot('click', { ref: old })).text, /no longer|gone|left|replaced|stale/i);
  await web.toldOnly();
});

test('a ref from the last document means nothing in the next', async (t) => {
  const web = await open(t, GO);
  await tw.ok('browser_navigate', { history: 'reload' });
  await cannot('click', { ref: ref(web.state, 'button "Go"') });
  await web.toldOnly();
});

test('a ref stays with its element when rows are added above it', async (t) => {
  const web = await open(
    t,
    `<button onclick="rows.insertAdjacentHTML('afterbegin', '<button>New</button>')">Add</button><div id=rows>${GO}</div>`,
  );
  await act('click', { text: 'Add' });
  await act('click', { ref: ref(web.state, 'button "Go"') });
  await web.toldOnly('go');
});

test('a click is the whole trusted sequence of events', async (t) => {
  const events = ['pointerover', 'pointerdown', 'mousedown', 'focus', 'pointerup', 'mouseup', 'click'];
  const web = await open(
    t,
    `<button id=b>Go</button><script>
    for (const type of ${JSON.stringify(events)}) b.addEventListener(type, (e) => tell(e.isTrusted && type))</script>`,
  );
  await tw.ok('click', { selector: 'text=Go' });
  await web.toldOnly(...events);
});

test('double and right clicks arrive as such', async (t) => {
  const web = await open(
    t,
    `<button ondblclick="tell(['double', event.detail])"
    oncontextmenu="event.preventDefault(); tell(['menu', event.button])">Go</button>`,
  );
  await act('dblclick', { text: 'Go' });
  await act('rightclick', { text: 'Go' });
  await web.toldOnly(['double', 2], ['menu', 2]);
});

test('a menu that opens on hover stays open for the click', async (t) => {
  const web = await open(
    t,
    `<style>ul{display:none;margin:0}nav:hover ul{display:block}</style><nav><span>Products</span><ul><li>${GO}</ul></nav>`,
  );
  assert.match((await act('hover', { text: 'Products' })).text, /button "Go"/);
  await act('click', { text: 'Go' });
  await web.toldOnly('go');
});

test('the wheel scrolls a box and leaves the page', async (t) => {
  const web = await open(
    t,
    `<div id=box style="height:150px;overflow:auto" onwheel="tell(event.isTrusted)">${times(200, (n) => `<p>Row ${n}`)}</div>
    <button style="margin-bottom:3000px" onclick="tell([box.scrollTop > 0, scrollY])">Where</button>`,
  );
  await act('scroll', { css: '#box', value: 'down' });
  await web.told(true);
  await act('click', { text: 'Where' });
  await web.told([true, 0]);
});

test('scrolling with no target shows what the page then loads', async (t) => {
  await open(
    t,
    `<div style="height:900px">Top</div><p id=more>…</p><script>new IntersectionObserver(async ([entry]) => {
      if (entry.isIntersecting) more.textContent = await (await fetch('/more.txt')).text() }).observe(more)</script>`,
    { '/more.txt': slow(100, 'Second batch') },
  );
  assert.match((await act('scroll', { value: 'down' })).text, /Second batch/);
});

const HTML_DRAG = (
  gap,
) => `<div id=card draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
  <div style="height:${gap}px"></div><div id=lane style="height:80px" ondragover="event.preventDefault()"
  ondrop="event.preventDefault(); tell([event.dataTransfer.getData('text/plain'), event.isTrusted])">Done</div>`;
for (const [where, gap] of [
  ['in view', 100],
  ['below the fold', 2500],
]) {
  test(`an HTML drag carries its data to a target ${where}`, async (t) => {
    const web = await open(t, HTML_DRAG(gap));
    await tw.ok('drag', { source: '#card', target: '#lane' });
    await web.toldOnly(['card 7', true]);
  });
}

test('a pointer drag passes through the points between its ends', async (t) => {
  const web = await open(
    t,
    `<div id=knob style="width:60px;user-select:none">Knob</div><div id=slot style="margin:200px;width:90px">Slot</div><script>
    let moves = 0;
    knob.onpointerdown = () => {
      onpointermove = (e) => moves += e.buttons;
      onpointerup = (e) => tell([document.elementFromPoint(e.x, e.y).id, moves > 1]);
    }</script>`,
  );
  await act('drag', { css: '#knob', to: '#slot' });
  await web.toldOnly(['slot', true]);
});

test('a drag to a target that is not there leaves no button held', async (t) => {
  const web = await open(t, `<div id=knob onpointerdown="tell('down')">Knob</div>`);
  await cannot('drag', { css: '#knob', to: '#nowhere' });
  await web.toldOnly();
});

test('equal matches are listed with their refs, and none is clicked', async (t) => {
  const web = await open(
    t,
    times(2, (n) => `<section id=s${n}><button onclick="tell(${n})">Edit</button></section>`),
  );
  const { text } = await cannot('click', { text: 'Edit' });
  for (const nth of [0, 1]) assert.match(text, new RegExp(`\\b${ref(web.state, 'button "Edit"', nth)}\\b`));
  await web.toldOnly();
  await act('click', { text: 'Edit', within: '#s2' });
  await web.toldOnly(2);
});

test('steps stop at the first failure and say what was done', async (t) => {
  const web = await open(
    t,
    times(2, (n) => `<button onclick="tell(${n})">Step ${n}</button>`),
  );
  const steps = ['Step 1', 'Missing', 'Step 2'].map((text) => ({
    action: 'click',
    text,
    ...(text === 'Missing' && { timeout: BRIEF }),
  }));
  const { text } = await tw.fails('browser_interact', { steps });
  for (const said of [/Clicked button "Step 1"/, /Missing/]) assert.match(text, said);
  await web.toldOnly(1);
});
