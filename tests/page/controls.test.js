// What gets a ref, and which states it shows.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { oneOf } from './nodes.js';
import { brief, controls, look, show, tw } from './show.js';

const listen = (...ids) => `<script>for (const id of ${JSON.stringify(ids)}) document.getElementById(id).addEventListener('click', () => {})</script>`;

test('a listener, a handler, a cursor, draggable and tabindex each make a control', async () => {
  const nodes = await show(`<style>.hot:hover { cursor: pointer }</style>
    <div id="a">Listener</div><div onclick="0">Handler</div><div style="cursor: pointer"><span>Cursor</span></div>
    <div class="hot">On hover</div><div draggable="true">Card</div><div tabindex="0">Stop</div>
    <div tabindex="-1">Skipped</div><div>Plain</div>${listen('a')}`);
  assert.deepEqual(controls(nodes), ['Listener', 'Handler', 'Cursor', 'On hover', 'Card', 'Stop'].map((text) => `generic ${text}`));
});

test('a container that listens for its controls is not one', async () => {
  const nodes = await show(`<body id="b"><div id="shell"><h1>App</h1>
    <ul id="l"><li><button>One</button><li><button>Two</button></ul>
    <span style="cursor: pointer"><a href="/">Three</a></span></div>${listen('b', 'shell', 'l')}`);
  assert.deepEqual(controls(nodes), ['button One', 'button Two', 'link Three']);
});

test('a row that listens is a control beside the controls in it', async () => {
  const nodes = await show(`<table><tr id="r"><td>Mail<td><input type="checkbox" aria-label="Pick"></table>${listen('r')}`);
  assert.deepEqual(controls(nodes), ['row', 'checkbox Pick']);
});

test('a list that listens for plain items gives them the refs', async () => {
  assert.deepEqual(controls(await show(`<ul id="l"><li>Red<li>Blue</ul>${listen('l')}`)), ['listitem Red', 'listitem Blue']);
});

test('a control with nothing to call it by has a hint', async () => {
  const nodes = await show('<button class="css-1x9k"><i class="fa fa-trash"></i></button><input name="city">');
  assert.deepEqual(nodes.map((node) => node.attributes.hint), ['fa fa-trash', 'city']);
});

test('a box has a ref only if it really scrolls', async () => {
  const box = (height, text) => `<div style="height: 50px; overflow: auto"><div style="height: ${height}px">${text}</div></div>`;
  const nodes = await show(box(500, 'Long') + box(20, 'Short'));
  assert.deepEqual(controls(nodes), ['generic Long']);
  assert.ok(nodes[0].attributes.scrollable);
});

test('a checkbox or a file field that its label stands in for is shown once', async () => {
  const nodes = await show(`<label><input type="checkbox" checked hidden><span>Terms</span></label>
    <input id="f" type="file" style="display: none"><label for="f">Attach</label>
    <label hidden><input type="checkbox"> Gone</label>`);
  assert.deepEqual(brief(nodes), ['checkbox Terms', 'button Attach']);
  assert.ok(nodes[0].attributes.checked);
});

test('disabled is inherited from a fieldset and from aria-disabled', async () => {
  const nodes = await show(`<fieldset disabled><legend><button>Legend</button></legend><button>Fenced</button></fieldset>
    <div aria-disabled="true"><a href="/">Stated</a></div><button disabled>Own</button>`);
  const disabled = nodes.filter((node) => node.ref && node.attributes.disabled);
  assert.deepEqual(brief(disabled), ['button Fenced', 'link Stated', 'button Own']);
});

test('a field is invalid only after a try, or when the page says so', async () => {
  const before = await show(`<form><input aria-label="Mail" required><button>Check</button></form>
    <input aria-label="Code" aria-invalid="true" aria-errormessage="why"><p id="why">Too short</p>`);
  assert.equal(oneOf(before, 'textbox', 'Mail').attributes.invalid, undefined);
  assert.equal(oneOf(before, 'textbox', 'Code').attributes.invalid, 'Too short');
  await tw.call('browser_interact', { action: 'click', role: 'button', name: 'Check' });
  assert.match(oneOf(await look(), 'textbox', 'Mail').attributes.invalid, /fill/);
});

test('a password is in no value and no name, even once the page reveals it', async () => {
  await show(`<label><input type="checkbox"> Use <input id="p" type="password" aria-label="Secret" value="hunter2"></label>
    <button onclick="p.type = 'text'">Reveal</button><input aria-label="PIN" value="hunter2" style="-webkit-text-security: disc">`);
  await tw.ok('browser_interact', { action: 'click', role: 'button', name: 'Reveal' });
  const { text } = await tw.ok('browser_snapshot');
  assert.doesNotMatch(text, /hunter2/);
  assert.match(text, /"Secret".*filled/);
});

test('a closed details shows its summary alone', async () => {
  const nodes = await show('<details><summary>More</summary>Inside</details>');
  assert.ok(!oneOf(nodes, 'button', 'More').attributes.expanded);
  assert.doesNotMatch(brief(nodes).join(), /Inside/);
});

test('a pop-up that forgot to drop aria-hidden is shown, and a parked one is not', async () => {
  const popup = (place, name) => `<div aria-hidden="true" style="position: fixed; inset: ${place}"><button>${name}</button></div>`;
  assert.deepEqual(controls(await show(popup('0', 'Open') + popup('0 100% 0 -100%', 'Parked'))), ['button Open']);
});

test('shapes of an SVG, areas of a map and a canvas can be aimed at', async () => {
  const nodes = await show(`<svg width="99" height="40"><defs><text>Unused</text></defs><rect id="bar" width="9" height="9"/>
    <a href="/"><text y="30">Axis</text></a></svg><canvas aria-label="Chart"></canvas>
    <img usemap="#m" alt="Plan" width="50" height="50" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
    <map name="m"><area href="/" alt="Hall" coords="0,0,9,9"></map>${listen('bar')}`);
  assert.deepEqual(controls(nodes), ['generic', 'link Axis', 'canvas Chart', 'link Hall']);
  assert.doesNotMatch(brief(nodes).join(), /Unused/);
});
