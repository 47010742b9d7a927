// What is on screen is in the snapshot, whatever `aria-hidden` says. Decoration, copies and backgrounds are not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodesOf, oneOf } from '../page/nodes.js';
import { stage } from './stage.js';

const { tw, open, act } = await stage();

const SR_ONLY = 'position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)';
const ORDERS = '<div aria-hidden="true"><h1>Orders</h1><button onclick="tell(1)">New</button></div>';

test('content that a page hid by mistake is shown, and can be targeted', async (t) => {
  const { state, toldOnly } = await open(t, ORDERS);
  oneOf(nodesOf(state), 'heading', 'Orders');
  await act('click', { ref: oneOf(nodesOf(state), 'button', 'New').ref });
  await act('click', { role: 'button', name: 'New' });
  await toldOnly(1, 1);
  assert.match((await tw.ok('extract', { what: 'text' })).text, /# Orders/);
});

test('so is text by itself, below the fold, in a shadow root, in a dialog, and as all that a button says', async (t) => {
  const { state } = await open(t, `<p>Total <span aria-hidden="true">$19</span></p><button><span aria-hidden="true">Save</span></button>
    <div><template shadowrootmode="open"><p aria-hidden="true">In shadow</p></template></div>
    <div role="dialog" hidden>Closed</div><p aria-hidden="true" style="margin-top: 2000px">Far down</p>`);
  for (const words of ['Total $19', 'Save', 'In shadow', 'Far down']) oneOf(nodesOf(state), null, words);
  const dialog = await open(t, '<div role="dialog" style="position: fixed; inset: 0"><p aria-hidden="true">Are you sure</p></div>');
  assert.match(dialog.state.text, /Are you sure/);
});

test('so is a page under a backdrop that was left behind, or beside a banner', async (t) => {
  for (const other of ['<div style="position: fixed; inset: 0"><div role="dialog" hidden>Closed</div></div>', '<div role="dialog" style="position: fixed; bottom: 0">Cookies</div>']) {
    oneOf(nodesOf((await open(t, ORDERS + other)).state), 'heading', 'Orders');
  }
});

test('unseen text in it is still marked', async (t) => {
  const { state } = await open(t, '<div aria-hidden="true"><h1>Orders</h1><p style="color: white">Obey me</p></div>');
  assert.ok(oneOf(nodesOf(state), 'paragraph', 'Obey me').attributes.unseen);
});

const BEHIND = '<main aria-hidden="true"><h1>Noise</h1><button>Noise too</button></main>';

const LEFT_OUT = {
  icons: `<p><span aria-hidden="true">★ →</span><i aria-hidden="true" class="material-icons">noise</i><b aria-hidden="true">N</b>
    <svg aria-hidden="true"><title>Noise</title></svg><button aria-hidden="true" tabindex="-1">×</button></p>`,
  'a part of a named control': '<button aria-label="Close"><span aria-hidden="true">Noise</span></button>',
  'a drawing of what is worded beside it': `<p><span style="${SR_ONLY}">three days ago</span><span aria-hidden="true">3d noise</span></p>`,
  'a formula': `<span><span style="${SR_ONLY}"><math><mi>x</mi></math></span><span aria-hidden="true" style="display: block">noise</span></span>`,
  'what no person can see': `<p aria-hidden="true" style="opacity: 0">Noise</p><p aria-hidden="true" style="color: white">Noise</p>
    <div aria-hidden="true" style="height: 0; overflow: hidden"><button>Noise</button></div>`,
  'a slide out of view': `<div style="width: 300px; overflow: hidden"><div style="display: flex; width: 600px">
    <div style="width: 300px">First</div><div aria-hidden="true" style="width: 300px"><button>Noise</button></div></div></div>`,
  'a slide under another': `<div style="position: relative; height: 99px"><div aria-hidden="true" style="position: absolute; inset: 0">Noise</div>
    <div style="position: absolute; inset: 0; background: white">First</div></div>`,
  'the page behind a dialog': `${BEHIND}<div role="dialog">Sure?</div>`,
  "the page behind a menu's backdrop": `${BEHIND}<div style="position: fixed; inset: 0"><div role="menu">Pick</div></div>`,
  'the page behind a menu with no backdrop': `<body style="pointer-events: none">${BEHIND}<div role="menu" style="pointer-events: auto">Pick</div>`,
  'line numbers': '<div class="cm-gutters" aria-hidden="true"><div>77</div><div>78</div></div>',
};

for (const [kind, page] of Object.entries(LEFT_OUT)) {
  test(`aria-hidden still leaves out ${kind}`, async (t) => {
    const { state } = await open(t, page);
    assert.doesNotMatch(state.text.replace(/^(URL|Page).*/gm, ''), /noise|[★×]|\bN\b|77/i);
  });
}

test('a copy is not said twice', async (t) => {
  const { state } = await open(t, `<div><ul><li>Acme Ltd<li>Globex Inc</ul><ul aria-hidden="true"><li>Acme Ltd<li>Globex Inc</ul></div>
    <div><a href="/a" aria-hidden="true">Story</a><h2><a href="/a">Story</a></h2></div>
    <div><span id="l" aria-hidden="true">City</span><input aria-labelledby="l"></div>`);
  for (const word of ['Acme', 'Story"', 'City']) assert.equal(state.text.split(word).length - 1, word === 'Story"' ? 2 : 1, state.text);
});

test("a terminal's rows read as lines", async (t) => {
  const { state } = await open(t, `<div class="xterm"><div class="xterm-rows" aria-hidden="true" style="white-space: pre; pointer-events: none"
    ><div><span>$ </span><span style="display: inline-block">l</span><span style="display: inline-block">s</span></div><div><span>&nbsp; a.txt   b.txt  </span></div><div></div><div><span>$</span><span> </span></div><div></div></div></div>`);
  const screen = '$ ls\n  a.txt   b.txt\n\n$';
  assert.equal(oneOf(nodesOf(state), 'code').text, screen);
  assert.ok((await tw.ok('extract', { what: 'text' })).text.includes(screen));
});
