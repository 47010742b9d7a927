// A list or a grid of which only a part is rendered says so, and an ordinary pane does not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage, times } from './stage.js';

const { tw, open, act, cannot } = await stage();

const PANE = 'id="pane" style="height: 300px; overflow: auto; position: relative"';

/** 1,000 rows of 30 pixels, of which `draw(first, rows)` places 15. */
const virtual = (draw, { markup = `<div ${PANE}></div>`, scroller = 'pane', into = 'pane' } = {}) => `${markup}<script>
  const rows = (first, style = () => '', tag = 'div') => Array.from({ length: 15 }, (_, at) => first + at)
    .map((n) => '<' + tag + ' style="height: 30px;' + style(n) + '">' + (tag === 'tr' ? '<td>' : '') + 'Ticket ' + n + '</' + tag + '>').join('');
  const render = () => { const first = Math.min(985, Math.floor((${scroller}.scrollTop ?? scrollY) / 30)); ${into}.innerHTML = ${draw} };
  render(); ${scroller}.addEventListener('scroll', render);
</script>`;

const SPACERS = "`<div style='height: ${first * 30}px'></div>${rows(first)}<div style='height: ${(985 - first) * 30}px'></div>`";
const ABSOLUTE = "`<div style='height: 30000px'>${rows(first, (n) => `position: absolute; top: ${n * 30}px`)}</div>`";

const VIRTUAL = {
  spacers: virtual(SPACERS),
  padding: virtual("`<ul style='margin: 0; padding: ${first * 30}px 0 ${(985 - first) * 30}px'>${rows(first, undefined, 'li')}</ul>`"),
  'absolute rows': virtual(ABSOLUTE),
  'transformed rows': virtual("`<div style='height: 30000px'>${rows(first, (n) => `position: absolute; top: 0; transform: translateY(${n * 30}px)`)}</div>`"),
  'a moved window beside a sizer': virtual(
    "`<div style='height: 30000px'></div><div style='position: absolute; top: 0; transform: translateY(${first * 30}px)'>${rows(first)}</div>`",
  ),
  'a pane that script scrolls': virtual(ABSOLUTE, { markup: `<div ${PANE.replace('auto', 'hidden')}></div>` }),
  'the window as its pane': virtual(ABSOLUTE, { markup: '<main id="pane" style="position: relative"></main>', scroller: 'window' }),
  'boxes that are filled only in view': `<div ${PANE}>${times(1000, (n) => `<div style="height: 30px">${n <= 15 ? `Ticket ${n}` : ''}</div>`)}</div>`,
  'an empty pane as its scroll bar': virtual('rows(first)', {
    markup: `<div style="display: flex"><div id="list"></div><div ${PANE.replace('300px', '450px; width: 20px')}><div style="height: 30000px"></div></div></div>`,
    into: 'list',
  }),
  'a shadow root': virtual(SPACERS, {
    markup: `<div ${PANE}><div id="host"></div></div><script>const root = host.attachShadow({ mode: 'closed' })</script>`,
    into: 'root',
  }),
};

for (const [kind, page] of Object.entries(VIRTUAL)) {
  test(`a virtual list says how much is rendered: ${kind}`, async (t) => {
    const { state } = await open(t, page);
    assert.match(state.text, /\[partial="15 of about (99\d|100\d) items; scroll for more"\]/);
    assert.equal(state.text.match(/partial=/g).length, 1);
  });
}

test('every way of reading a virtual list says that there is more, in a frame and at its end too', async (t) => {
  await open(t, '<iframe src="CROSS/list" height="400"></iframe>', { '/list': VIRTUAL.spacers });
  const more = /15 of about 1000 items/;
  assert.match((await tw.ok('extract', { what: 'text' })).text, more);
  assert.match((await tw.ok('extract', { what: 'links' })).text, more);
  assert.match((await tw.ok('browser_snapshot', { find: 'Ticket 700' })).text, more);
  assert.match((await tw.ok('browser_snapshot', { find: 'Ticket 7' })).text, more);
  assert.match((await cannot('click', { text: 'Ticket 700' })).text, more);
  const { text } = await act('scroll', { css: '#pane', value: 'bottom' });
  assert.match(text, /Ticket 999/);
  assert.match(text, more);
});

test('a table between spacer rows has the mark, even when it is read without its pane', async (t) => {
  const draw = "`<table style='border-spacing: 0'><tr style='height: ${first * 30}px'></tr>${rows(first, undefined, 'tr')}<tr style='height: ${(985 - first) * 30}px'></tr></table>`";
  await open(t, virtual(draw));
  for (const scope of [{}, { css: 'table' }]) {
    const { tables } = JSON.parse((await tw.ok('extract', { what: 'tables', ...scope })).text.split('\n')[0]);
    assert.match(tables[0].partial, /^15 of about 1000 rows/);
  }
});

test('a folded page keeps the mark, and gives little room to nameless squares', async (t) => {
  const square = '<i class="day" style="display: inline-block; width: 9px; height: 9px; cursor: pointer"></i>';
  const prose = times(200, (n) => `<p>Paragraph ${n} says a few words that fill the page.</p>`);
  const { state } = await open(t, `<div>${square.repeat(300)}</div><p>Latest news</p>${prose}${VIRTUAL.spacers}`);
  assert.match(state.text, /Latest news[^]*partial="15 of about/);
  assert.ok(state.text.split('hint=day').length < 80, state.text);
});

test('a windowed notebook with two tall cells says that there is more', async (t) => {
  const cell = (n) => `<div data-windowed-list-index="${n}" style="height: 250px">Cell ${n}</div>`;
  const { state } = await open(t, `<div ${PANE}><div style="height: 5000px"><div style="position: absolute; top: 0">${times(2, cell)}</div></div></div>`);
  assert.match(state.text, /partial="2 of about 20 items/);
});

test('rows and cells that script places are read in the order in which they are drawn', async (t) => {
  const cell = (n, at) => `<div role="gridcell" style="position: absolute; left: ${at * 90}px">${'ab'[at]}${n}</div>`;
  const row = (n) => `<div role="row" style="position: absolute; transform: translateY(${n * 30}px)">${cell(n, 1)}${cell(n, 0)}</div>`;
  await open(t, `<div role="grid" style="position: relative; height: 90px">${[2, 0, 1].map(row).join('')}</div>`);
  assert.deepEqual((await tw.ok('extract', { what: 'text' })).text.match(/\b[ab]\d/g), ['a0', 'b0', 'a1', 'b1', 'a2', 'b2']);
});

test('a row with pinned columns is one row', async (t) => {
  const pane = (column) => `<div role="rowgroup">${times(2, (n) => `<div role="row" aria-rowindex="${n}"><div role="gridcell" aria-colindex="${column}">${n}.${column}</div></div>`)}</div>`;
  await open(t, `<div role="grid" aria-rowcount="9" style="display: flex">${pane(1)}${pane(2)}</div>`);
  const [{ rows, partial }] = JSON.parse((await tw.ok('extract', { what: 'tables' })).text.split('\n')[0]).tables;
  assert.deepEqual(rows, [['1.1', '1.2'], ['2.1', '2.2']]);
  assert.match(partial, /^2 of 9 rows/);
});

const gridRows = times(3, (n) => `<tr aria-rowindex="${n}"><td>Row ${n}<td>x`);

const STATED = {
  'aria-rowcount': [`<table role="grid" aria-rowcount="201">${gridRows}</table>`, '3 of 201 rows;'],
  'aria-colcount': [`<table aria-rowcount="3" aria-colcount="40">${gridRows}</table>`, '2 of 40 columns;'],
  'an unknown count': [`<table aria-rowcount="-1">${gridRows}</table>`, '3 rows of an unknown number;'],
  "a canvas's fallback": [`<canvas><table role="grid" aria-rowcount="201" aria-colcount="9">${gridRows}</table></canvas>`, '3 of 201 rows and 2 of 9 columns;'],
  'aria-setsize': [`<div role="listbox">${times(4, (n) => `<div role="option" aria-setsize="500" aria-posinset="${n}">Fruit ${n}</div>`)}</div>`, '4 of 500 items;'],
  'aria-setsize with no list': [times(2, (n) => `<article aria-setsize="90" aria-posinset="${n}">Post ${n}</article>`), '2 of 90 items;'],
};

for (const [kind, [page, share]] of Object.entries(STATED)) {
  test(`the size that a page states is given: ${kind}`, async (t) => {
    const { state } = await open(t, page);
    assert.ok(state.text.includes(`[partial="${share}`), state.text);
    assert.ok((await tw.ok('extract', { what: 'text' })).text.includes(share));
  });
}

test('what is all in the page gets no such claim', async (t) => {
  const pane = (inside, style = '') => `<div style="height: 200px; overflow: auto; position: relative; ${style}">${inside}</div>`;
  const lines = times(40, (n) => `<div>Line ${n}</div>`);
  const { state } = await open(t, [
    pane(lines),
    pane(`<div style="padding-bottom: 200px">${lines}</div>`),
    pane(`<div style="height: 2000px">${lines}</div><button>Accept</button>`),
    pane(`${lines}<div style="height: 2160px; background: linear-gradient(red, blue)"></div>`),
    pane(`<div style="height: 1440px">${times(4, (n) => `<div style="position: absolute; top: ${n * n * 12}px; height: 30px">Call ${n}</div>`)}</div>`),
    `<div style="width: 400px; overflow: hidden"><div style="width: 20000px; left: 0">${times(5, (n) => `<div data-index="${n}" style="float: left; width: 400px">Photo ${n}</div>`)}</div></div>`,
    pane(`<div class="gutter" aria-hidden="true" style="height: 9000px">${times(12, (n) => `<div style="position: absolute; top: ${n * 20}px">${n}</div>`)}</div>`),
    pane(`${lines}<canvas height="2000"></canvas>`),
    pane('<p>Top</p><div style="height: 3000px"></div><button>Bottom</button>'),
    pane(`${times(12, (n) => `<p>Clause ${n}</p>`)}<div style="height: 3000px"></div>`),
    pane(times(5, (n) => `<div style="height: 900px">Slide ${n}</div>`)),
    pane(`<div style="height: 600px">${times(20, (n) => `<div style="position: absolute; top: ${(n - 1) * 30}px; height: 30px">Row ${n}</div>`)}</div>`),
    pane(`<div style="height: 2400px">${times(4, (n) => `<div style="position: absolute; top: ${n * 300}px">Meeting ${n}</div>`)}</div>`),
    `<table aria-rowcount="3" aria-colcount="2">${gridRows}</table>`,
    `<ul>${times(3, (n) => `<li><a href="/" aria-setsize="3" aria-posinset="${n}">Step ${n}</a>`)}</ul>`,
    '<div style="height: 5000px"></div>',
  ].join(''));
  assert.doesNotMatch(state.text + (await tw.ok('extract', { what: 'text' })).text, /partial|Not all/);
});
