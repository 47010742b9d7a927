// "Nothing changed" is said only when it is known.

import assert from 'node:assert/strict';
import test from 'node:test';
import { stage, times } from './stage.js';

const { open, act } = await stage();

const LONG = times(60, (n) => `<p>Paragraph ${n}, which makes the page too long to be shown whole.</p>`);
const page = (script, more = LONG) => `<style>.on { color: red }</style><button id=b>Go</button><p id=out>Note</p>
  <canvas id=c aria-label=Chart width=50 height=50></canvas><div id=pane style="height: 40px; overflow: auto"><p style="height: 400px">Tall</p></div>
  <iframe id=f srcdoc="<p id=inner>Inner</p>"></iframe><svg id=s width=20 height=20></svg><div id=hid hidden></div>${more}
  <script>b.onclick = () => { ${script} }</script>`;
const go = async () => (await act('click', { text: 'Go' })).text;

const changes = {
  'a class': [`out.classList.toggle('on')`, /"Note".* gained a class \(on\)/],
  'a class of the document': [`document.documentElement.className = 'dark'`, /the page gained a class \(dark\)/],
  'a style': [`out.style.color = 'red'`, /style of .*"Note".* changed \(color\)/],
  'a 2D canvas': [`c.getContext('2d').fillRect(0, 0, 9, 9)`, /"Chart".* was painted/],
  'a canvas that is handed to a worker': [`c.transferControlToOffscreen()`, /Not compared: the pixels of .*"Chart"/],
  'a drawing': [`s.innerHTML = '<circle r=5 />'`, /was redrawn/],
  'a scroll position': [`pane.scrollTop = 90`, /was scrolled/],
  'a class in a frame': [`f.contentWindow.inner.className = 'on'`, /"Inner".* gained a class/],
  'a style sheet': [`document.styleSheets[0].insertRule('p { color: blue }')`, /the style sheets changed/],
  'the URL': [`location.hash = 'next'`, /the URL changed/],
  'a hidden element': [`hid.textContent = 'Queued'`, /hidden elements changed/],
  'nothing until a long timer ends': [`setTimeout(() => out.remove(), 20_000)`, /more may come/],
};
for (const [what, [script, expected]] of Object.entries(changes)) {
  test(`a click that changes ${what} says so`, async (t) => {
    await open(t, page(script));
    const text = await go();
    assert.match(text, expected);
    assert.doesNotMatch(text, /Nothing changed/);
  });
}

test('a small page says it too, each time', async (t) => {
  await open(t, page(`out.classList.toggle('on')`, ''));
  for (const expected of [/gained a class \(on\)/, /lost a class \(on\)/, /gained a class/]) assert.match(await go(), expected);
});

const idle = {
  'does nothing': '',
  'undoes what it did': `out.className = 'on'; out.className = ''; const ripple = document.createElement('span'); b.append(ripple); ripple.remove()`,
};
for (const [what, script] of Object.entries(idle)) {
  test(`a click that ${what} has changed nothing`, async (t) => {
    await open(t, page(script));
    assert.match(await go(), /^Nothing changed on the page\.$/m);
  });
}

test("an attribute's value is not told", async (t) => {
  await open(t, page(`out.dataset.token = 'k3y-of-the-page'`));
  const text = await go();
  assert.match(text, /attribute of .* changed \(data-token\)/);
  assert.doesNotMatch(text, /k3y/);
});

const hovers = {
  'its own color': ['#b:hover { color: red }', /style of button "Go".* changed \(color\)/],
  'a neighbour, by a nested rule': ['@media all { #b { &:hover + p { opacity: 0.5 } } }', /style of .*"Note".* changed \(opacity\)/],
  'nothing': ['#b, #b:hover { color: red } #out:hover { color: blue }', /^Nothing changed on the page\.$/m],
};
for (const [what, [rules, expected]] of Object.entries(hovers)) {
  test(`a hover that changes ${what} says so`, async (t) => {
    await open(t, `<style>${rules}</style>${page('')}`);
    assert.match((await act('hover', { text: 'Go' })).text, expected);
  });
}

test('a toast that a result has shown is not said to have come and gone', async (t) => {
  const toast = `<div class=toast id=outer><div role=alert id=inner>Take the tour? <button>No</button></div></div>`;
  const leave = `inner.className = 'leaving'; await new Promise(requestAnimationFrame); outer.remove()`;
  await open(t, page(`document.body.insertAdjacentHTML('afterbegin', '${toast}'); outer.onclick = async () => { ${leave} }`));
  assert.match(await go(), /Take the tour/);
  const { text } = await act('click', { role: 'button', name: 'No' });
  assert.match(text, /Removed:/);
  assert.doesNotMatch(text, /came and went/);
});
