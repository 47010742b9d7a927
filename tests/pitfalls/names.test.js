// Roles and names that no attribute of the element gives, and text that is written in another form than it reads.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { allOf, nodesOf, oneOf } from '../page/nodes.js';
import { stage } from './stage.js';

const { tw, open, act, cannot } = await stage();

const custom = (tag, internals, onClick = '') => `<script>customElements.define('${tag}', class extends HTMLElement {
  #internals = Object.assign(this.attachInternals(), ${internals});
  constructor() {
    super();
    this.attachShadow({ mode: 'closed' }).innerHTML = '<div style="width: 40px; height: 20px; background: grey"></div>';
    const internals = this.#internals;
    this.addEventListener('click', () => { ${onClick} });
  }
})</script>`;

const SWITCH = custom('x-switch', "{ role: 'switch', ariaLabel: 'Night mode', ariaChecked: 'true' }", "tell(internals.ariaChecked = String(internals.ariaChecked !== 'true'))");

test('a switch made with ElementInternals is shown, found and unchecked, in a frame too', async (t) => {
  const { state, toldOnly } = await open(t, '<iframe src="CROSS/inner"></iframe>', { '/inner': `<x-switch></x-switch>${SWITCH}` });
  assert.match(state.text, /switch "Night mode" \[checked\] \[ref=/);
  await act('check', { label: 'Night mode' });
  await act('uncheck', { role: 'switch', name: 'Night mode' });
  await toldOnly('false');
});

test('an attribute beats the internals, which also give values, labels and the disabled state', async (t) => {
  const { state, toldOnly } = await open(t, `${SWITCH}<x-switch role="checkbox" aria-label="Own" aria-checked="false"></x-switch><b id="by">Volume</b>
    ${custom('x-dial', "{ role: 'slider', ariaValueNow: '3', ariaValueMax: '11', ariaLabelledByElements: [by] }")}<x-dial></x-dial>
    ${custom('x-off', "{ role: 'button', ariaLabel: 'Send', ariaDisabled: 'true' }", 'tell(1)')}<x-off></x-off>`);
  assert.ok(!oneOf(nodesOf(state), 'checkbox', 'Own').attributes.checked);
  const dial = oneOf(nodesOf(state), 'slider', 'Volume');
  assert.deepEqual([dial.text, dial.attributes.max], ['3', '11']);
  assert.match((await cannot('click', { role: 'button', name: 'Send' })).text, /disabled/);
  await toldOnly();
});

test('the gate judges a name that only the internals give', async (t) => {
  const { toldOnly } = await open(t, `${custom('x-bin', "{ role: 'button', ariaLabel: 'Delete account' }", 'tell(1)')}<x-bin></x-bin>`);
  assert.match((await cannot('click', { css: 'x-bin' })).text, /force/);
  await toldOnly();
});

test('names follow aria-owns, titles and presentational images', async (t) => {
  const cases = {
    'Play all': '<button aria-owns="a">Play</button><div id="a">all</div>',
    Keep: '<button>Keep <span id="b">moved</span></button><div aria-owns="b"></div>',
    Docs: '<a href="/" aria-owns="c">Docs</a><span id="c" hidden>secret</span>',
    File: '<button aria-owns="d">File</button><div id="d" role="menu">Open</div>',
    'Wait for 2 days': `<input type="checkbox" id="e"><label for="e">Wait <span aria-owns="f">for</span> days</label>
      <div id="f" role="listbox"><div role="option">1</div><div role="option" aria-selected="true">2</div></div>`,
    Postcode: '<label title="Postcode"><input title="Own"></label>',
    'Your age now': '<style>.g::before { content: "Your" } .g::after { content: "now" }</style><label class="g" title="age"><input></label>',
    Home: '<a href="/"><img role="presentation" title="Logo" alt="">Home</a>',
    Shop: '<a href="/"><img role="none" alt="Bag">Shop</a>',
  };
  const { state } = await open(t, `${Object.values(cases).map((markup) => `<div>${markup}</div>`).join('')}<img role="presentation" title="Flourish" width="9" height="9">`);
  const controls = nodesOf(state).filter(({ role }) => /^(button|link|checkbox|textbox)$/.test(role));
  assert.deepEqual(controls.map(({ name }) => name), Object.keys(cases));
  assert.doesNotMatch(state.text, /Logo|Flourish/);
});

test('a control inside a heading keeps its ref', async (t) => {
  const { state, toldOnly } = await open(t, `<h3>Ann commented <div role="menu" tabindex="0" style="cursor: pointer"><svg class="kebab" width="16" height="16"></svg></div></h3>
    <script>addEventListener('click', (event) => tell(event.target.closest('[role]').role))</script>`);
  await act('click', { ref: oneOf(nodesOf(state), 'menu').ref });
  await toldOnly('menu');
});

const WRITTEN = '\u2068Zoe\u0308\u2069\u200f\u00a0sub\u00adscri\u200dbes';
const PLAIN = 'Zo\u00eb subscribes';

test('text matches its plain form in every locator', async (t) => {
  const { toldOnly } = await open(t, `<button onclick="tell('click')">${WRITTEN}</button><input aria-label="${WRITTEN}" oninput="tell('label')">
    <input aria-label="Other" placeholder="${WRITTEN}" oninput="tell('placeholder')">`);
  await act('click', { text: PLAIN, exact: true });
  await act('click', { text: WRITTEN, exact: true });
  await act('click', { role: 'button', name: PLAIN, exact: true });
  await act('fill', { label: PLAIN, value: 'x' });
  await act('fill', { placeholder: PLAIN, value: 'x' });
  await tw.ok('browser_wait', { text: PLAIN });
  assert.equal(allOf(nodesOf(await tw.ok('browser_snapshot', { find: PLAIN })), 'button').length, 1);
  await toldOnly('click', 'click', 'click', 'label', 'placeholder');
});

test('an option matches its plain form', async (t) => {
  const { toldOnly } = await open(t, `<select onchange="tell(this.value)"><option>None<option value="z">${WRITTEN}</select>`);
  await act('select', { css: 'select', value: PLAIN });
  await toldOnly('z');
});

test('the plain form of a password matches nothing', async (t) => {
  await open(t, '<input type="password" oninput="echo.textContent = this.value"><button id="echo"></button>');
  await act('fill', { css: 'input', value: 'Zoe\u0308-7\u200dq-Xk29' });
  for (const target of [{ text: 'Zo\u00eb-7q' }, { text: 'Zo\u00eb-7q-Xk29' }, { role: 'button', name: 'Zo\u00eb-7q' }]) {
    assert.match((await cannot('hover', target)).text, /nothing matches/);
  }
});
