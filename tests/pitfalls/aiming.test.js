// Elements that the middle of their box does not reach, that never rest, or that change under the pointer.

import assert from 'node:assert/strict';
import test from 'node:test';
import { ref } from '../lib/index.js';
import { assertNeedsForce } from '../policy/helpers.js';
import { stage } from './stage.js';

const { tw, open, act, cannot } = await stage();

const GO = `<button id=go onclick="tell('go')">Go</button>`;
const animated = (frames, timing = '.6s infinite alternate') =>
  `<style>@keyframes a{${frames}}#go{margin:90px;animation:a ${timing}}</style>${GO}`;
const svg = (shapes) => `<svg width=500 height=300 onclick="tell(event.target.closest('#go') ? 'go' : 'beside')">${shapes}</svg>`;
const card = (style, script = '') => `<style>#card{position:relative;width:200px;margin:40px}#cover{position:absolute;inset:0;background:#ccc}
  ${style}</style><div id=card>${GO}<div id=cover onclick="tell('cover')">Preview</div></div><script>${script}</script>`;

const reachable = {
  'a button that pulses for ever': animated('to{transform:scale(1.2)}'),
  'a button that bounces for ever': animated('to{translate:0 -14px}'),
  'a button that spins for ever': animated('to{rotate:1turn}', '1s linear infinite'),
  'a button that a script keeps swaying': `${GO}<script>(function sway(time) {
    go.style.margin = 50 + 6 * Math.sin(time / 90) + 'px'; requestAnimationFrame(sway) })(0)</script>`,
  'a button that a timer keeps pulsing by transitions': `<style>#go{margin:90px;transition:scale .3s linear}.big{scale:1.3}</style>${GO}
    <script>setInterval(() => go.classList.toggle('big'), 250)</script>`,
  'a button that pulses in a shadow root': `<div><template shadowrootmode=open>${animated('to{transform:scale(1.2)}')}</template></div>`,
  'a button that pulses in a cross-site frame': '<iframe src="CROSS/pulsing" width=400 height=300></iframe>',
  'a button whose cover hides on hover': card('#card:hover #cover{display:none}'),
  'a button whose cover slides away on hover': card('#cover{transition:translate .3s}#card:hover #cover{translate:100%}'),
  'a button whose cover a script removes on hover': card('', 'card.onmouseenter = () => setTimeout(() => cover.remove(), 150)'),
  'a button that takes the pointer only while its row is hovered': `<style>#go{pointer-events:none}p:hover #go{pointer-events:auto}</style><p>Row ${GO}</p>`,
  'a path that is only a stroke': svg('<path id=go d="M20 20 H460 V280" fill=none stroke=red stroke-width=6 />'),
  'a level line': svg('<line id=go x1=20 y1=50 x2=400 y2=50 stroke=red stroke-width=4 />'),
  'a curved wire in a scaled group': svg('<g id=go transform="translate(30 9) scale(2)"><path d="M5 5C200 0 200 0 200 130" fill=none stroke=red /></g>'),
  'a ring': svg('<circle id=go cx=150 cy=150 r=120 fill=none stroke=red stroke-width=3 />'),
  'a shape that is clipped to a corner': `<div id=go style="width:300px;height:300px;clip-path:polygon(60% 0,100% 0,100% 30%)" onclick="tell('go')"></div>`,
};
for (const [what, page] of Object.entries(reachable)) {
  test(`${what} is clicked once`, async (t) => {
    const web = await open(t, page, { '/pulsing': animated('to{transform:scale(1.2)}') });
    await act('click', { css: '#go' });
    await web.toldOnly('go');
  });
}

test('a caption that lets the pointer through is clicked on its shape, unless another covers it', async (t) => {
  const node = `<g><rect width=120 height=40 fill=tan ondblclick="tell('open')" /><g pointer-events=none><text x=30 y=25>Greet</text></g></g>`;
  const web = await open(t, `<svg>${node}</svg>`);
  await act('dblclick', { text: 'Greet' });
  await web.toldOnly('open');
  const covered = await open(t, `<svg>${node}<rect width=200 height=99 onclick="tell('cover')" /></svg>`);
  assert.match((await cannot('click', { text: 'Greet', timeout: 200 })).text, /covered/);
  await covered.toldOnly();
});

const combobox = (input, over) => `<div style="position:relative;width:240px;height:36px;border:1px solid" onmousedown="tell('open')">
  <input role=combobox aria-label=Fruit style="${input}"><div style="position:absolute;inset:0">${over}</div></div>`;
const fields = {
  'under its value': combobox('width:100%;height:100%', 'Apple'),
  'two pixels wide, under its placeholder': combobox('width:2px;border:0;padding:0', 'Select…'),
  'with no opacity, beside a button that clears it': combobox('width:2px;opacity:0', `<button onmousedown="tell('clear')" style="margin-left:105px;height:36px">×</button>`),
};
for (const [where, page] of Object.entries(fields)) {
  test(`a combobox's input ${where} is clicked`, async (t) => {
    const web = await open(t, page);
    await act('click', { role: 'combobox', name: 'Fruit' });
    await web.toldOnly('open');
  });
}

const BANNER = `<div style="position:fixed;inset:0 0 auto;height:200px;background:#ccc" onmousedown="tell('banner')">We use cookies</div>`;
const unreachable = {
  'a combobox under a cookie banner': [combobox('width:100%', 'Apple').replace('<input', '<input data-testid=next') + BANNER, /cookies/],
  'a button that pulses under a cookie banner': [animated('to{scale:1.2}').replace('<button', '<button data-testid=next') + BANNER, /cookies/],
  'a wrapper of a disabled button': [`<span data-testid=next onclick="tell('span')"><button disabled>Next</button></span>`, /disabled/],
  'a wide wrapper of a disabled button that lets the pointer through': [
    `<div data-testid=next onclick="tell('div')"><button disabled style="pointer-events:none">Next</button></div>`,
    /disabled/,
  ],
  'a custom element around a disabled button': [
    `<x-button data-testid=next><template shadowrootmode=open><button disabled><slot></slot></button></template>Next</x-button>`,
    /disabled/,
  ],
  'a wrapper of an aria-disabled button': [`<span data-testid=next><a role=button aria-disabled=true onclick="tell('a')">Next</a></span>`, /disabled/],
  'the label of a disabled checkbox': ['<label data-testid=next><input type=checkbox disabled> I agree to the terms</label>', /disabled/],
};
for (const [what, [page, reason]] of Object.entries(unreachable)) {
  test(`${what} is not clicked, and the error says why`, async (t) => {
    const web = await open(t, page);
    assert.match((await cannot('click', { testId: 'next', timeout: 200 })).text, reason);
    await web.toldOnly();
  });
}

test('a card with a disabled button in its middle is clicked beside it', async (t) => {
  const web = await open(t, `<div data-testid=card style="text-align:center" onclick="tell('card')"><p>Plan A<p><button disabled>Buy</button><p>Sold out</div>`);
  await act('click', { testId: 'card' });
  await web.toldOnly('card');
});

const ITEM = '<div id=app><ul id=menu role=menu><li role=menuitem id=item>Rename</li></ul></div>';
const pressed = {
  'removes its menu on mousedown': `item.onmousedown = () => { tell('done'); menu.remove() }`,
  'hides its menu on pointerdown': `item.onpointerdown = () => { tell('done'); menu.hidden = true }`,
  'is served by a listener on the document': `document.onmousedown = () => { tell('done'); menu.remove() }; document.onclick = () => {}`,
  'is served by an application that also takes clicks': `app.onmousedown = () => { tell('done'); menu.remove() }; app.onclick = () => {}`,
  'removes its menu on mouseup': `menu.onmouseup = () => { tell('done'); menu.remove() }`,
};
for (const [how, script] of Object.entries(pressed)) {
  test(`a menu item that ${how} reads as clicked`, async (t) => {
    const web = await open(t, `${ITEM}<script>${script}</script>`);
    const { text } = await act('click', { text: 'Rename' });
    assert.match(text, /^Clicked menuitem "Rename"/);
    assert.doesNotMatch(text, /no click/);
    await web.toldOnly('done');
  });
}

test('an item that waits for a click, and is gone before it, says so', async (t) => {
  const web = await open(t, `${ITEM}<script>item.onclick = () => tell('done'); document.onmousedown = () => menu.remove()</script>`);
  assert.match((await act('click', { text: 'Rename' })).text, /menuitem "Rename".*no click event/);
  await web.toldOnly();
});

const files = (onSelect) => `<ul id=list><li id=row><span>notes.txt</span></li></ul><script>
  list.addEventListener('mousedown', (event) => { if (event.detail === 1) { ${onSelect} } });
  list.ondblclick = (event) => tell(['open', event.detail])</script>`;
const selected = {
  'gains a class and a state': `row.className = 'selected'; row.ariaSelected = true; row.title = 'Selected'`,
  'gains text': `row.append(' (selected)')`,
  'gains a mark that pushes its text aside': `row.insertAdjacentHTML('afterbegin', '<b style="padding-right:200px">✓</b>')`,
  'is drawn anew': `setTimeout(() => list.innerHTML = '<li class=selected><span>notes.txt (open)</span></li>')`,
};
for (const [how, script] of Object.entries(selected)) {
  test(`a row that ${how} when it is selected opens on a double click`, async (t) => {
    const web = await open(t, files(script));
    await act('dblclick', { text: 'notes.txt' });
    await web.toldOnly(['open', 2]);
  });
}

test('a row that turns red at the first click gets the second only with force', async (t) => {
  const page = `<button id=b style="width:200px" onclick="tell(textContent); textContent = 'Delete notes.txt'">notes.txt</button>`;
  const web = await open(t, page);
  const refusal = assertNeedsForce(await tw.call('browser_interact', { action: 'dblclick', ref: ref(web.state, 'notes.txt') }), 'browser_interact');
  assert.deepEqual(refusal.result, ['click button "notes.txt"']);
  await web.toldOnly('notes.txt');
  await tw.ok('browser_navigate', { history: 'reload' });
  await act('dblclick', { css: '#b', force: true });
  await web.toldOnly('notes.txt', 'notes.txt', 'Delete notes.txt');
});

test('the second click does not go to what has taken the place of the first', async (t) => {
  const web = await open(t, `<ul><li onclick="tell(1); this.remove()">Row 1</li><li onclick="tell(10)">Row 10</li></ul>`);
  assert.match((await cannot('dblclick', { css: 'li:first-child' })).text, /Only the first click/);
  await web.toldOnly(1);
});
