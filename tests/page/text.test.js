// How text reads, and that no markup breaks the reading.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodesOf } from './nodes.js';
import { brief, controls, look, show, tw } from './show.js';

test('inline markup is one run, blocks are separate ones, and wrappers are nothing', async () => {
  const nodes = await show(`<div><div><p>A <b>bold</b>, <code>co<i>de</i></code>
    run</p></div><div>Next</div><div style="display: flex"><span>Total</span><span>5</span></div></div>`);
  assert.deepEqual(brief(nodes), ['paragraph A bold, code run', 'text Next', 'text Total 5']);
});

test('highlighted code keeps its lines and its indentation', async () => {
  const nodes = await show(`<pre><code><span>if</span> <span>x</span>:\n  <span>go</span>()</code></pre>
    <pre><div><span>one</span></div><div><span>  two</span></div></pre>`);
  assert.deepEqual(nodes.map((node) => node.text), ['if x:\n  go()', 'one\n  two']);
});

test('a struck price is not mistaken for the price', async () => {
  assert.deepEqual(brief(await show('<s>$20</s> $10')), ['deletion $20', 'text $10']);
});

test('text from CSS is read, and an icon font is not', async () => {
  const nodes = await show(String.raw`<style>p::after { content: ": " attr(data-state) } i::before { content: "\f1f8" }</style>
    <p data-state="done">Build</p><button title="Bin"><i></i></button>`);
  assert.deepEqual(brief(nodes), ['paragraph Build: done', 'button Bin']);
});

test('a name is not said again as text', async () => {
  const nodes = await show(`<fieldset><legend>Ship to</legend><label for="c">City</label><input id="c">
    <span id="z">Zip</span><input aria-labelledby="z"><label>Shown <input aria-label="Other"></label></fieldset>`);
  assert.deepEqual(brief(nodes), ['group Ship to', 'textbox City', 'textbox Zip', 'text Shown', 'textbox Other']);
});

test('a wrapper does not repeat the control in it', async () => {
  assert.deepEqual(brief(await show('<div aria-label="Copy"><button aria-label="Copy"></button></div>')), ['button Copy']);
});

test('a lone surrogate becomes a replacement character', async () => {
  const nodes = await show(String.raw`<p></p><button></button><input><a>x</a><script>
    const [p, button, input, a] = document.body.children;
    p.textContent = button.ariaLabel = input.value = 'a\ud83d'; a.setAttribute('href', '\ud83d')</script>`);
  assert.deepEqual(brief(nodes), ['paragraph a\ufffd', 'button a\ufffd', 'textbox a\ufffd', 'link x']);
});

test("fields that shadow their form's properties break nothing", async () => {
  const names = `action method children childNodes firstChild nextSibling parentNode nodeType localName id getAttribute hasAttribute
    hasAttributes getAttributeNames matches closest shadowRoot assignedSlot getRootNode querySelectorAll textContent isConnected
    getBoundingClientRect checkVisibility ownerDocument validationMessage`.split(/\s+/);
  const shadows = names.map((name) => `<input type="hidden" name="${name}">`).join('');
  const images = ['body', 'documentElement', 'activeElement', 'querySelectorAll', 'getElementById', 'styleSheets', 'baseURI'];
  const nodes = await show(`<form aria-label="Order" action="/buy">${shadows}<label>Amount <input name="n"></label></form>
    <p>After</p>${images.map((name) => `<img hidden name="${name}">`).join('')}`);
  assert.deepEqual(brief(nodes), ['form Order', 'textbox Amount', 'paragraph After']);
  assert.deepEqual(brief(await look({ css: 'form' })), ['form Order', 'textbox Amount']);
  await tw.ok('browser_interact', { action: 'fill', label: 'Amount', value: '2' });
  assert.match((await tw.ok('extract', { what: 'forms' })).text, /\/buy/);
});

test('owners that own each other lose nothing', async () => {
  const nodes = await show('<div id="a" role="group" aria-owns="b a"><button>A</button></div><div id="b" role="group" aria-owns="a"><button>B</button></div>');
  assert.deepEqual(controls(nodes), ['button A', 'button B']);
});

test('a name 3,000 elements deep is read', async () => {
  const nodes = await show(`<button id="b"></button><script>
    let at = b; for (let depth = 0; depth < 3000; depth++) at = at.appendChild(document.createElement('span')), at.style.display = 'contents';
    at.textContent = 'Deep'</script>`);
  assert.deepEqual(brief(nodes), ['button Deep']);
});

test('a large page, whose style sheets are indexed, reads as a small one does', async () => {
  const sheet = String.raw`<style>
    .off, #gone, [data-off], .a > b, .md\:no, P.Upper, .list > :nth-child(2), :is(.x, .y) em { display: none }
    .dim { visibility: hidden; & .lit { visibility: visible } } .card { &.on { cursor: pointer } }
    @media (min-width: 1px) { .wide { display: none } } @layer base { .tag::before { content: "#" } }
    .row { display: flex } .box { height: 9px; overflow: auto } .fade { animation: fade 1s paused }
    @keyframes fade { from, to { visibility: hidden } }
  </style>`;
  const sample = `<main><p class="off">1</p><p id="gone">2</p><p data-off>3</p><p class="a">A<b>4</b></p><p class="md:no">5</p>
    <p class="Upper">6</p><div class="list"><p>B</p><p>7</p></div><p class="y">C<em>8</em></p><p hidden>9</p><p style="display: none">10</p>
    <p class="dim"><i>11</i><span class="lit">D</span></p><p class="card on">E</p><p class="wide">12</p><p class="tag">F</p>
    <div class="row"><span>G</span><span>H</span></div><div class="box"><p>I</p></div><p class="fade">13</p></main>`;
  const read = async (padding) => {
    await show(sheet + '<span></span>'.repeat(padding) + sample);
    return nodesOf(await tw.ok('browser_snapshot')).map((node) => [node.role, node.text, Boolean(node.ref)]);
  };
  const small = await read(0);
  assert.equal(small.map(([, text]) => text).join(''), 'ABCDE#FG HI');
  assert.deepEqual(await read(2000), small);
});
