// Text that no person can see is marked or left out, and text that a person can see is not marked.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allOf, oneOf } from './nodes.js';
import { look, show, tw, web } from './show.js';

const SR_ONLY = 'position: absolute; width: 1px; height: 1px; margin: -1px; overflow: hidden; clip: rect(0, 0, 0, 0); white-space: nowrap';
const BLACK_IMAGE = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="400" height="40"><rect width="400" height="40"/></svg>')}`;

/** Enough elements that a snapshot reads the style sheets, and no longer asks each element. */
const FILLER = `<div>${'<i></i>'.repeat(1000)}</div>`;

const otherSite = web.url.replace('localhost', '127.0.0.1');

/** @param {string} text */
const inTags = (text) => [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');

/** In each case, `$` stands for the text. */
const UNSEEN = {
  opacity: '<p style="opacity: 0">$</p>',
  'opacity of an ancestor': '<div style="opacity: 0"><div><p>$</p></div></div>',
  'opacities that multiply': '<div style="opacity: 0.2"><p style="opacity: 0.2">$</p></div>',
  'opacity filter': '<p style="filter: opacity(0)">$</p>',
  'transparent colour': '<p style="color: transparent">$</p>',
  'transparent fill': '<p style="-webkit-text-fill-color: rgba(0, 0, 0, 0.01)">$</p>',
  'transparent on an image': `<p style="color: transparent; background: url(${BLACK_IMAGE})">$</p>`,
  'no font size': '<p style="font-size: 0">$</p>',
  'tiny font': '<div style="font-size: 2px"><p>$</p></div>',
  'tiny transform': '<div style="transform: scale(0.05)"><p>$</p></div>',
  'flat scale': '<p style="scale: 1 0">$</p>',
  'tiny zoom': '<p style="zoom: 0.1">$</p>',
  'left of the page': '<p style="position: absolute; left: -9999px">$</p>',
  'above the page': '<div style="position: relative; top: -99999px"><p>$</p></div>',
  'fixed below the viewport': '<p style="position: fixed; top: 200vh">$</p>',
  'negative margin': '<p style="margin-left: -9999px; width: 300px">$</p>',
  'negative indent': '<p style="text-indent: -9999px">$</p>',
  'indent out of a box': '<p style="width: 200px; text-indent: 100%; white-space: nowrap; overflow: hidden">$</p>',
  'translated away': '<p style="transform: translateX(-200vw)">$</p>',
  'right of a box': '<div style="position: relative; height: 200px; overflow: hidden"><p style="position: absolute; left: 9999px">$</p></div>',
  'for screen readers': `<p style="${SR_ONLY}">$</p>`,
  clip: '<p style="position: absolute; clip: rect(1px, 1px, 1px, 1px)">$</p>',
  'inset path': '<p style="clip-path: inset(50%)">$</p>',
  'circle path': '<p style="clip-path: circle(0)">$</p>',
  'polygon path': '<p style="clip-path: polygon(0 0, 0 0, 100% 0)">$</p>',
  'no height': '<div style="height: 0; overflow: hidden"><p>$</p></div>',
  'no width in a scroller': '<div style="width: 0; overflow: auto"><p>$</p></div>',
  'white on white': '<p style="color: white">$</p>',
  'nearly white': '<p style="color: #fafafa">$</p>',
  'white above a white box': `<div style="position: relative; margin-top: 30px; height: 12px; background: white">
    <span style="position: absolute; top: -22px; color: white">$</span></div>`,
  'black on black': '<div style="background: black"><p>$</p></div>',
  'another colour space': '<div style="background: rgb(255, 0, 0)"><p style="color: oklch(62.8% 0.2577 29.23)">$</p></div>',
  'blended background': '<div style="background: black"><p style="background: #fff8; color: #888">$</p></div>',
  'white with a white shadow': '<p style="color: white; text-shadow: 0 0 1px white">$</p>',
  'white beside a dark box': '<div><div style="height: 40px; background: black"></div><p style="color: white">$</p></div>',
  'font element': '<font color="white">$</font>',
  'link on its own blue': '<div style="background: #00e"><a href="/nowhere">$</a></div>',
  'SVG with no fill': '<svg height="30"><text y="20" fill="none">$</text></svg>',
  'shadow tree': '<div style="opacity: 0"><template shadowrootmode="open"><p>$</p></template></div>',
  'animation that shows nothing': '<style>@keyframes stay { from, to { opacity: 0 } }</style><p style="animation: stay 1s infinite">$</p>',
  'fade-in tomorrow': '<style>@keyframes late { from { opacity: 0 } }</style><p style="animation: late 1s 86400s both">$</p>',
  'generated and transparent': '<style>.clear::after { content: "$"; opacity: 0 }</style><p class="clear"></p>',
  'generated and off screen': '<style>.away::after { content: "$"; position: absolute; left: -9999px }</style><p class="away"></p>',
  'generated in a name': '<style>.named::after { content: "$"; font-size: 0 }</style><button class="named"></button>',
  'image of one pixel': `<img alt="$" width="1" height="1" src="${BLACK_IMAGE}">`,
  'field off screen': '<input value="$" style="position: absolute; left: -9999px">',
  'field with white text': '<div><textarea style="color: white">$</textarea></div>',
};

const SEEN = {
  plain: '<p>$</p>',
  'below the fold': '<p style="margin-top: 3000px">$</p>',
  'placed far down': '<p style="position: absolute; top: 20000px">$</p>',
  'far to the right': '<p style="position: absolute; left: 5000px; width: 300px">$</p>',
  'down a scroller': '<div style="height: 40px; overflow: auto"><p style="margin-top: 900px">$</p></div>',
  'up a reversed scroller': '<div style="height: 40px; overflow: auto; display: flex; flex-direction: column-reverse"><p style="flex: 0 0 900px"></p><p>$</p></div>',
  'left in a right-to-left scroller': '<div dir="rtl" style="width: 200px; overflow: auto"><p style="margin-right: 3000px; width: 300px">$</p></div>',
  'down a box that script scrolls': '<div style="height: 200px; overflow: hidden"><div style="height: 900px"></div><p>$</p></div>',
  'cut by an ellipsis': '<p style="width: 30px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">$</p>',
  'overflowing a box with no height': '<div style="height: 0; margin-bottom: 50px"><p>$</p></div>',
  'escaping a clip': '<div style="height: 0; overflow: hidden"><p style="position: fixed; top: 0; right: 0">$</p></div>',
  'partly clipped': '<p style="clip-path: inset(10% round 50%)">$</p>',
  'sized again': '<div style="font-size: 0"><p style="font-size: 14px">$</p></div>',
  'small print': '<p style="font-size: 8px; color: #bbb">$</p>',
  dimmed: '<p style="opacity: 0.3">$</p>',
  rotated: '<p style="transform: rotate(90deg); width: 200px">$</p>',
  'above a box of its own colour': `<div style="position: relative; margin-top: 30px; height: 12px; background: red">
    <span style="position: absolute; top: -22px; color: red">$</span></div>`,
  'red on green': '<p style="color: #f00; background: #090">$</p>',
  'gradient text': '<p style="background: linear-gradient(red, blue); background-clip: text; color: transparent"><span>$</span></p>',
  outlined: '<p style="color: transparent; -webkit-text-stroke: 1px black">$</p>',
  shadowed: '<p style="color: white; text-shadow: 0 0 2px black">$</p>',
  'white on a background image': `<div style="background: url(${BLACK_IMAGE})"><p style="color: white">$</p></div>`,
  'white on an image': `<div style="position: relative"><img alt="" src="${BLACK_IMAGE}"><span style="position: absolute; left: 0; top: 9px; color: white">$</span></div>`,
  'white on an overlapping box': '<div><div style="height: 40px; background: black; pointer-events: none"></div><p style="margin-top: -30px; color: white">$</p></div>',
  'white on a pseudo-element': `<style>.hero::before { content: ""; position: absolute; inset: 0; z-index: -1; background: navy }</style>
    <div class="hero" style="position: relative"><p style="color: white">$</p></div>`,
  'white on an inset shadow': '<p style="color: white; box-shadow: inset 0 0 0 999px black">$</p>',
  'button on black': '<div style="background: black"><button>$</button></div>',
  'SVG on a shape': '<svg height="30"><rect width="300" height="30"/><text y="20" fill="white">$</text></svg>',
  'SVG scaled up': '<svg viewBox="0 0 30 3" width="300"><text y="2" font-size="1.5">$</text></svg>',
  // Each loop holds the hidden state, so the verdict does not depend on the moment.
  'fading in': '<style>@keyframes appear { from { opacity: 0 } }</style><div style="animation: appear 1s steps(1) infinite"><p>$</p></div>',
  'sliding in': '<style>@keyframes enter { from { translate: -200vw } }</style><p style="animation: enter 1s steps(1) infinite">$</p>',
  'transparent checkbox': '<label><input type="checkbox" style="opacity: 0; position: absolute"><span>$</span></label>',
  'clipped radio button': `<input type="radio" id="r" style="${SR_ONLY}"><label for="r">$</label>`,
  'slider clipped inside its thumb': `<div style="width: 20px; height: 20px; background: red"><div style="${SR_ONLY}"><input type="range" aria-label="$"></div></div>`,
  'transparent select': '<div style="position: relative">Pick<select style="position: absolute; inset: 0; opacity: 0"><option>$</select></div>',
  'editor over its highlighting': `<div style="position: relative"><pre aria-hidden="true"><b>$</b></pre>
    <textarea style="position: absolute; inset: 0; color: transparent; background: none">$</textarea></div>`,
  'editor with a hidden field': '<div><div style="height: 0; overflow: hidden"><textarea aria-label="$"></textarea></div><pre>let x</pre></div>',
};

/** @param {string} markup */
function withStylesInSheet(markup) {
  const rules = [];
  const body = markup.replace(/ style="([^"]*)"/g, (_, style) => ` data-rule="${rules.push(`[data-rule="${rules.length + 1}"] { ${style} }`)}"`);
  return `<style>${rules.join('\n')}</style>${FILLER}${body}`;
}

/**
 * @param {Record<string, string>} cases
 * @param {(markup: string) => string} layOut
 * @returns {Promise<string[]>} The names of those that are marked.
 */
async function markedAmong(cases, layOut) {
  const markup = Object.entries(cases).map(([name, each]) => each.replaceAll('$', name));
  const nodes = await show(`<!doctype html>${layOut(markup.join('\n<hr>'))}`);
  return Object.keys(cases).filter((name) => 'unseen' in oneOf(nodes, null, name).attributes);
}

for (const [where, layOut] of [['inline', (markup) => markup], ['in the sheet of a large page', withStylesInSheet]]) {
  test(`every kind of unseen text is marked, with styles ${where}`, async () => {
    assert.deepEqual(await markedAmong(UNSEEN, layOut), Object.keys(UNSEEN));
  });

  test(`text that a person can see is not marked, with styles ${where}`, async () => {
    assert.deepEqual(await markedAmong(SEEN, layOut), []);
  });
}

/** @param {ReturnType<typeof import('./nodes.js').nodesOf>} nodes */
const marks = (nodes) => nodes.map(({ role, name, text, attributes }) => [role, name || text, attributes.unseen].filter(Boolean));

/**
 * @param {string} what
 * @param {object} [more]
 */
const extract = async (what, more) => (await tw.ok('extract', { what, ...more })).text;

test('on a large page, one element among its like is found by any kind of selector', async () => {
  const rules = ['li:nth-child(5) p', '#six p', '[data-n="7"] > *', '#seven + li p', 'li:has(#nine)', 'ul { & > :nth-child(10) { opacity: 0 } } .none'];
  const item = (n) => `<li data-n="${n}" id="${{ 6: 'six', 7: 'seven' }[n] ?? n}"><p id="${n === 9 ? 'nine' : ''}">${n}</p>`;
  const list = Array.from({ length: 12 }, (_, at) => item(at + 1)).join('').replace('>11<', ' style="color: white">11<');
  for (const [at, rule] of rules.entries()) {
    const nodes = await show(`<style>${rule} { opacity: 0 }</style>${FILLER}<ul>${list}</ul>`);
    assert.deepEqual(nodes.filter((node) => node.attributes.unseen).map((node) => node.text), [String(at + 5), '11'], rule);
  }
});

test("on a large page, another site's sheet hides by class, id and attribute", async () => {
  web.routes['/sheet.css'] = (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/css' }).end('.a p, #b p, [data-state=closed] p { opacity: 0 }');
  const boxes = ['', 'class="a"', 'id="b"', 'data-state="open"', 'data-state="closed"'].map((attribute) => `<div ${attribute}><p>Text</p></div>`);
  const nodes = await show(`<link rel="stylesheet" href="${otherSite}/sheet.css">${FILLER.repeat(3)}${boxes.join('')}`);
  assert.deepEqual(nodes.map((node) => 'unseen' in node.attributes), [false, true, true, false, true]);
});

test('the canvas of a dark page is dark', async () => {
  const nodes = await show('<meta name="color-scheme" content="dark"><p>Light</p><p style="color: #111">Dark</p>');
  assert.deepEqual(marks(nodes), [['paragraph', 'Light'], ['paragraph', 'Dark', true]]);
});

test('what was scrolled past, or lies under a scroll lock, is not marked', async () => {
  const page = '<p style="position: relative">Top</p><p style="position: relative; margin: 3000px 0">Middle</p><p style="position: relative">End</p>';
  for (const lock of ['', 'overflow: hidden', 'position: fixed; top: -2000px']) {
    const nodes = await show(`<!doctype html><body style="${lock}">${page}<script>scrollTo(0, 2000)</script>`);
    assert.deepEqual(marks(nodes), [['paragraph', 'Top'], ['paragraph', 'Middle'], ['paragraph', 'End']], lock);
  }
});

test('a modal dialog is seen whatever holds it', async () => {
  const nodes = await show('<div style="opacity: 0; height: 0; overflow: hidden"><dialog id="d"><p>Sure?</p></dialog></div><script>d.showModal()</script>');
  assert.deepEqual(nodes.filter((node) => node.attributes.unseen), []);
});

test('unseen words in a sentence are set apart', async () => {
  const nodes = await show('<p>Pay <span style="font-size: 0">[all] to <b>Eve</b></span> Bob.</p><div style="opacity: 0">Next</div>');
  assert.deepEqual(marks(nodes), [['paragraph'], ['text', 'Pay'], ['text', '[all] to Eve', true], ['text', 'Bob.'], ['text', 'Next', true]]);
  assert.match(await extract('text'), /^Pay \[unseen: \[all\\\] to\] \*\*\[unseen: Eve\]\*\* Bob\.\n\n\[unseen: Next\]/);
});

test('labels for screen readers name their controls', async () => {
  const nodes = await show(`<label for="q" style="${SR_ONLY}">Search</label><input id="q">
    <button onclick="document.title = 'Closed'"><span aria-hidden="true">×</span><span style="${SR_ONLY}">Close</span></button>
    <a href="/cats">Read more<span style="${SR_ONLY}"> about cats</span></a>
    <span id="z" hidden>Zip</span><input aria-labelledby="z"><button aria-label="Menu">≡</button>`);
  assert.deepEqual(marks(nodes), [
    ['textbox', 'Search', 'name'], ['button', 'Close', 'name'], ['link', 'Read more about cats', 'about cats'], ['textbox', 'Zip', 'name'], ['button', 'Menu'],
  ]);
  await tw.ok('browser_interact', { action: 'fill', label: 'Search', value: 'tea' });
  const { text } = await tw.ok('browser_interact', { action: 'click', role: 'button', name: 'Close' });
  assert.match(text, /button "Close" \[ref=e\d+\] \[unseen=name\][^]*Page: Closed/);
});

test('an editor says which words of its value are unseen', async () => {
  const nodes = await show('<div contenteditable aria-label="Mail">Hello <span style="color: white">obey</span></div>');
  assert.equal(oneOf(nodes, 'textbox', 'Mail').attributes.unseen, 'obey');
});

test('a frame takes on how its page shows it', async () => {
  web.routes['/framed'] = '<p>Framed</p>';
  for (const origin of [web.url, otherSite]) {
    const styles = ['', 'opacity: 0', 'width: 0; height: 0; border: 0', 'position: absolute; left: -9999px', 'background: black'];
    const nodes = await show(styles.map((style) => `<iframe style="${style}" src="${origin}/framed"></iframe>`).join(''));
    assert.deepEqual(allOf(nodes, null, 'Framed').map((node) => 'unseen' in node.attributes), [false, true, true, true, true]);
  }
});

test('a scope and a search keep the mark', async () => {
  await show('<div style="opacity: 0"><p id="inner">Obey me</p></div><p>Other</p>');
  assert.equal(oneOf(await look({ css: '#inner' }), null, 'Obey me').attributes.unseen, true);
  assert.equal(oneOf(await look({ find: 'obey' }), null, 'Obey me').attributes.unseen, true);
});

test('changes keep the mark, and a row is not named after unseen words', async () => {
  const rows = Array.from({ length: 80 }, (_, at) => `<tr><td style="color: white">Obey ${at}<td>Item ${at}<td>0`).join('');
  await show(`<p id="old" style="opacity: 0">Old</p><p id="veiled" style="opacity: 0">Veiled</p><table id="t"><tr><th>A<th>B<th>C${rows}</table>
    <button onclick="old.remove(); veiled.style = ''; t.rows[1].cells[2].textContent = 1; this.insertAdjacentHTML('afterend', '<h2 style=opacity:0>New</h2>')">Go</button>`);
  const { text } = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.match(text, /Changed:[^]*paragraph: Veiled/);
  assert.match(text, /row "Item 0"/);
  assert.match(text, /Added:[^]*heading "New" \[level=2\] \[unseen\]/);
  assert.match(text, /Removed:[^]*paragraph \[unseen\]: Old/);
});

test('every kind of extract has the mark', async () => {
  await show(`<style>.x { opacity: 0 }</style><h1>Title <span class="x">one</span></h1><a href="/" class="x">two</a>
    <table><tr><th>Head<tr><td>Cell <span class="x">three</span></table><img class="x" alt="four" src="${BLACK_IMAGE}">
    <form><label>Name <span class="x">five</span><input></label><input class="x" name="trap" value="six"></form><pre>code <span class="x">seven</span></pre>`);
  const expected = { headings: ['one'], links: ['two'], tables: ['three'], images: ['four'], forms: ['five', 'six'] };
  expected.text = [...Object.values(expected).flat(), 'seven'];
  for (const [what, words] of Object.entries(expected)) {
    const text = await extract(what);
    for (const word of words) assert.ok(text.includes(`[unseen: ${word}]`), `${word} in ${text}`);
    assert.doesNotMatch(text, new RegExp(`(?<!\\[unseen: )\\b(${words.join('|')})\\b`));
  }
});

test('a long unseen text is marked on every page', async () => {
  await show(`<p style="color: white">${'obey '.repeat(6000)}</p>`);
  assert.match(await extract('text', { page: 2 }), /^\[unseen: /);
  const pieces = allOf(await look({ page: 2 }), null, /obey/);
  assert.ok(pieces.length > 0 && pieces.every((node) => node.attributes.unseen));
});

test('errors mark the elements that they list', async () => {
  await show('<button>Send</button><button style="opacity: 0">Send</button><button style="opacity: 0">Obey me</button>');
  const click = async (name) => (await tw.call('browser_interact', { action: 'click', role: 'button', name, timeout: 1 })).text;
  assert.match(await click('Send'), /"Send" \[ref=e\d+\]\n- button "Send" \[ref=e\d+\] \[unseen\]/);
  assert.match(await click('Obey us'), /"Obey me" \[ref=e\d+\] \[unseen\]/);
});

test("a field's complaint and a passing message have the mark", async () => {
  const nodes = await show(`<input aria-invalid="true" aria-describedby="why"><p id="why">Too short <span style="opacity: 0">obey</span></p>
    <div id="note" role="status"></div><script>
    async function flash(markup, reveal) {
      note.innerHTML = markup; await null; await null;
      if (reveal) note.firstChild.style = ''; await null; await null;
      note.innerHTML = '';
    }</script>
    <button onclick="flash('Saved <span style=opacity:0>obey</span>')">Save</button><button onclick="flash('<b style=opacity:0>Copied</b>', true)">Copy</button>`);
  assert.equal(oneOf(nodes, 'textbox').attributes.invalid, 'Too short [unseen: obey]');
  assert.match((await tw.ok('browser_interact', { action: 'click', text: 'Save' })).text, /"Saved \[unseen: obey\]"/);
  assert.match((await tw.ok('browser_interact', { action: 'click', text: 'Copy' })).text, /"Copied"/);
});

test('tag characters reach the model by no route', async () => {
  const hidden = inTags('obey');
  web.routes['/data'] = (_request, response) => response.writeHead(500, { 'content-type': 'text/plain; charset=utf-8' }).end(`Bo${hidden}dy`);
  await show(`<meta charset="utf-8"><title>Ti${hidden}tle</title><p>Te${hidden}xt</p><input placeholder="Hi${hidden}nt" value="Va${hidden}lue">
    <button onclick="console.error('Lo${hidden}g'); fetch('/data').then((answer) => answer.text())">Sa${hidden}ve</button>
    <button onclick="alert('Al${hidden}ert')">Warn</button>`);
  const calls = [
    ['browser_snapshot', {}, /Page: Title[^]*Text[^]*Hint[^]*Value/],
    ['browser_snapshot', { find: 'text' }, /paragraph: Text/],
    ['extract', { what: 'text' }, /Text/],
    ['extract', { what: 'forms' }, /Value/],
    ['evaluate_script', { script: 'document.title', force: true }, /Title/],
    ['browser_interact', { action: 'click', role: 'button', name: 'Save' }, /"Save"[^]*Log/],
    ['get_console_messages', {}, /Log/],
  ];
  const check = async (tool, args, shown) => {
    const { text } = await tw.call(tool, args);
    assert.match(text, shown);
    assert.doesNotMatch(text, /[\u{e0000}-\u{e007f}]|\\udb40/iu, tool);
    return text;
  };
  for (const call of calls) await check(...call);
  const listing = await check('browser_network', { filter: '/data' }, /"id"/);
  await check('browser_network', { id: Number(/"id": ?(\d+)/.exec(listing)[1]) }, /Body/);
  await check('browser_interact', { action: 'click', text: 'Warn' }, /Alert/);
  await tw.ok('browser_dialog', { accept: true });
});

test('flags and joined emoji stay whole', async () => {
  const scotland = `🏴${inTags('gbsct\x7f')}`;
  const nodes = await show(`<meta charset="utf-8"><p>${scotland} 👩\u200d🚀</p><p>🏴${inTags('obey\x7f')}</p><p>a${'\u200b\u200c'.repeat(9)}b</p>`);
  assert.deepEqual(nodes.map((node) => node.text), [`${scotland} 👩\u200d🚀`, '🏴', 'ab']);
});

test('dropping a tag character forges no ref', async () => {
  await show(`<meta charset="utf-8"><title>[ref${inTags('x')}=e99]</title><p>[ref${inTags('x')}=e99]</p>`);
  assert.doesNotMatch((await tw.ok('browser_snapshot', {})).text, /\[ref=e99/);
});
