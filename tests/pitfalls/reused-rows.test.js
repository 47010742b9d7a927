// A ref is refused once its row stands for another item, and goes on working through ordinary changes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allOf, nodesOf } from '../page/nodes.js';
import { stage, times } from './stage.js';

const { tw, open, act, cannot } = await stage();

const REUSED = /no longer what was shown/;
const refsOf = (state, role, name) => allOf(nodesOf(state), role, name).map((node) => node.ref);

/** Runs the page's `change()`, and shows nothing of what it did. */
const CHANGE = '<p><button onclick="change()">Change</button></p>';
const change = (snapshot = 'none') => act('click', { role: 'button', name: 'Change', snapshot });

const TELL_INPUT = `<script>for (const type of ['click', 'input', 'keydown', 'drop']) {
  list.addEventListener(type, (event) => tell(type + ' ' + event.target.closest('#list > *').querySelector('b').textContent));
}</script>`;

const tickets = (tag, script) => `${CHANGE}<div id="list">${times(4, (n) => `<${tag}><b>Ticket ${n + 9}</b> <i>Open</i>
  <input type="checkbox"><input aria-label="Note"><select><option>Low<option>High</select><button>Take</button></${tag}>`)}</div>
  <script>const titles = [...list.querySelectorAll('b')]; function change() { ${script} }</script>${TELL_INPUT}`;

const SHIFT = "titles.forEach((title, at) => title.firstChild.data = 'Ticket ' + (57 + at))";

test('no kind of input reaches a row that now shows another item', async (t) => {
  const { state, toldOnly } = await open(t, tickets('div', SHIFT));
  const [button, box, field, list] = [['button', 'Take'], ['checkbox'], ['textbox'], ['combobox']].map((kind) => refsOf(state, ...kind)[1]);
  await change();
  for (const [action, args] of [
    ['click', { ref: button }], ['dblclick', { ref: button }], ['hover', { ref: button }], ['press', { ref: button, value: 'Enter' }],
    ['check', { ref: box }], ['fill', { ref: field, value: 'x' }], ['type', { ref: field, value: 'x' }], ['select', { ref: list, value: 'High' }],
    ['drag', { ref: refsOf(state, 'button', 'Change')[0], to: button }],
  ]) {
    assert.match((await cannot(action, args)).text, REUSED, action);
  }
  await toldOnly();
});

test('the old ref stays refused after a result has shown the new item, which has a ref of its own', async (t) => {
  const { state, toldOnly } = await open(t, tickets('li', SHIFT));
  const after = await change('full');
  assert.match((await cannot('click', { ref: refsOf(state, 'button', 'Take')[1] })).text, REUSED);
  await act('click', { ref: refsOf(after, 'button', 'Take')[1] });
  await toldOnly('click Ticket 58');
});

for (const [kind, script] of Object.entries({
  'one row alone': "titles[1].textContent = 'Ticket 58'",
  'one row that gets other words': "titles[1].textContent = 'Printer jam'",
  'two rows that swap': "[titles[1].textContent, titles[2].textContent] = ['Ticket 12', 'Ticket 11']",
  'a filter that leaves two rows': "titles[1].textContent = 'Ticket 13'; list.lastChild.remove(); list.lastChild.remove()",
})) {
  test(`a reused row is refused: ${kind}`, async (t) => {
    const { state, toldOnly } = await open(t, tickets('div', script));
    const [first, second] = refsOf(state, 'button', 'Take');
    await change();
    assert.match((await cannot('click', { ref: second })).text, REUSED);
    await act('click', { ref: first });
    await toldOnly('click Ticket 10');
  });
}

test('a virtual list of buttons reuses them as it scrolls', async (t) => {
  const { state, toldOnly } = await open(t, `<div id="pane" style="height: 150px; overflow: auto; position: relative"><div id="list" style="height: 9000px">
    ${times(6, () => '<button style="position: absolute; height: 30px" onclick="tell(this.textContent)"></button>')}</div></div><script>
    (pane.onscroll = () => [...list.children].forEach((row, at) => {
      const n = Math.floor(pane.scrollTop / 30) + at;
      row.textContent = 'Ticket ' + (n + 10); row.style.top = n * 30 + 'px';
    }))()</script>`);
  await act('scroll', { css: '#pane', value: '1410' });
  assert.match((await cannot('click', { ref: refsOf(state, 'button', 'Ticket 11')[0] })).text, REUSED);
  await act('click', { text: 'Ticket 58' });
  await toldOnly('Ticket 58');
});

test('a row that is reused as the pointer arrives gets no click', async (t) => {
  const { state, toldOnly } = await open(t, `${tickets('li', SHIFT)}<script>list.addEventListener('pointermove', change, { once: true })</script>`);
  assert.match((await cannot('click', { ref: refsOf(state, 'button', 'Take')[1], timeout: 5000 })).text, REUSED);
  await toldOnly();
});

test('a second click on one button does not take the item that moved up', async (t) => {
  const { state, toldOnly } = await open(t, `<table id="list">${times(3, (n) => `<tr><td>${n}<td><td><button onclick="remove_(${n - 1})">Take</button>`)}</table><script>
    const names = ['Ada', 'Bob', 'Cy'];
    const draw = () => [...list.rows].forEach((row, at) => at < names.length ? row.cells[1].textContent = names[at] : row.remove());
    function remove_(at) { tell(names.splice(at, 1)[0]); draw() }
    draw()</script>`);
  const [ref] = refsOf(state, 'button', 'Take');
  await act('click', { ref });
  assert.match((await cannot('click', { ref })).text, REUSED);
  await toldOnly('Ada');
});

test('a control goes on working when its own label, or a detail of its row, changes', async (t) => {
  const { state, toldOnly } = await open(t, `${CHANGE}
    <div><button data-next="Pause">Play</button><button data-next="Count 1">Count 0</button><button data-next="12:00:01">12:00:00</button></div>
    <ul><li><button data-next="Inbox (4)">Inbox (3)</button><li><button data-next="Drafts (1)">Drafts</button><li><button data-next="Unmute">Mute</button></ul>
    <ul>${times(3, (n) => `<li>Song ${n} <i data-next="${n + 1} min ago">${n} min ago</i><button data-next="Pause">Play</button>`)}</ul>
    <table>${times(3, (n) => `<tr><td data-next="Done">${['Queued', 'Running', 'Failed'][n - 1]}<td>job-${n}<td><button>Log</button>`)}</table>
    <script>function change() { for (const each of document.querySelectorAll('[data-next]')) each.textContent = each.dataset.next }
    document.querySelectorAll('button').forEach((button, at) => at > 0 && (button.onclick = () => tell(at)))</script>`);
  const refs = refsOf(state, 'button').slice(1);
  await change();
  await tw.ok('browser_interact', { steps: refs.map((ref) => ({ action: 'click', ref })) });
  await toldOnly(...refs.map((_, at) => at + 1));
});

test('a row keeps its refs while its own button counts', async (t) => {
  const { state, toldOnly } = await open(t, `
    <ul>${times(3, (n) => `<li><button onclick="tell(this.textContent = 'Likes ' + (Number(this.textContent.slice(6)) + 1))">Likes ${n}</button>`)}</ul>
    <ul>${times(3, (n) => `<li><b>Score ${n * 100}</b><button onclick="tell(this.previousSibling.textContent = 'Score ' + (score += 10))">Add</button>`)}</ul>
    <script>let score = 100</script>`);
  const [[likes], [add]] = [refsOf(state, 'button', 'Likes 1'), refsOf(state, 'button', 'Add')];
  await tw.ok('browser_interact', { steps: [likes, likes, likes, add, add].map((ref) => ({ action: 'click', ref })) });
  await toldOnly('Likes 2', 'Likes 3', 'Likes 4', 'Score 110', 'Score 120');
});

test('the rows of a long table, which came after its first one, are guarded too', async (t) => {
  const { toldOnly } = await open(t, `${CHANGE}<table><tbody id="list"><tr><td><a href="/">Loading</a></table><script>function change() {
    if (list.rows.length === 1) list.innerHTML = '<tr><td><td><button onclick="tell(this.closest(\\'tr\\').cells[0].textContent)">Close</button>'.repeat(900);
    const first = list.rows[0].cells[0].textContent ? 900 : 0;
    [...list.rows].forEach((row, at) => row.cells[0].textContent = 'Order ' + (first + at));
  }</script>`);
  await change();
  const [ref] = refsOf(await tw.ok('browser_snapshot', { find: 'Order 777' }), 'button', 'Close');
  await act('click', { ref });
  await change();
  assert.match((await cannot('click', { ref })).text, REUSED);
  await toldOnly('Order 777');
});

test('a row is reused with what is slotted into it', async (t) => {
  const { state, toldOnly } = await open(t, `${CHANGE}<div id="list"><template shadowrootmode="open"><ul>${times(3, (n) => `<li><slot name="${n}"></slot>`)}</ul></template>
    ${times(3, (n) => `<div slot="${n}"><b>Ticket ${n}</b><button onclick="tell(1)">Take</button></div>`)}</div>
    <script>const titles = [...list.querySelectorAll('b')]; function change() { ${SHIFT} }</script>`);
  await change();
  assert.match((await cannot('click', { ref: refsOf(state, 'button', 'Take')[1] })).text, REUSED);
  await toldOnly();
});

test('a changed row shows each value under its column', async (t) => {
  const row = (n) => `<tr><td>Part ${n}<td>5<td><td>7<td><a href="/">Edit</a>`;
  await open(t, `${CHANGE}<table id="stock">${times(40, row)}</table><script>let step = 0; function change() {
    const row = stock.rows[2];
    if (step++ === 0) row.cells[3].textContent = 8;
    else if (step === 2) row.innerHTML = '<td>Part 3<td>8<td><td>5<td>Locked';
    else row.cells[2].innerHTML = '<button>Undo</button>';
  }</script>`);
  const changed = async () => {
    const { text } = await change('auto');
    assert.doesNotMatch(text, /Added|Reordered|Part 4/);
    return allOf(nodesOf(text.split('Removed:')[0]), 'row')[0].children.map((cell) => cell.name);
  };
  assert.deepEqual(await changed(), ['Part 3', '5', '', '8', 'Edit']);
  assert.deepEqual(await changed(), ['Part 3', '8', '', '5', 'Locked']);
  assert.deepEqual(await changed(), ['Part 3', '8', 'Undo', '5', 'Locked']);
  assert.deepEqual(await changed(), ['Part 3', '8', 'Undo', '5', 'Locked'], 'only the ref of Undo is new');
});
