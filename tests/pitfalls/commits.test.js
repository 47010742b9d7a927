// Fields and sliders whose pages take a value only at a key or at the pointer's release.

import assert from 'node:assert/strict';
import test from 'node:test';
import { bundleJsx } from '../lib/jsx.js';
import { stage } from './stage.js';

const { open, act, cannot } = await stage();

const LISTENERS = {
  'reads itself at keyup': `f.addEventListener('keyup', () => (model = f.value))`,
  'is read at keyup by the document': `document.addEventListener('keyup', () => (model = f.value))`,
  'is read just after keydown by the document': `document.addEventListener('keydown', () => setTimeout(() => (model = f.value)))`,
  'collects its characters': `f.addEventListener('keypress', ({ key }) => (model += key))`,
  'writes its own text': `f.onkeydown = ({ key }) => ((f.value = model = key === 'Backspace' ? '' : f.value + key), false)`,
};
for (const [what, listen] of Object.entries(LISTENERS)) {
  test(`fill reaches the page of a field that ${what}`, async (t) => {
    const page = `<input id=f aria-label=City value=old><button onclick="tell(model)">Read</button>`;
    const web = await open(t, `${page}<script>let model = ''; ${listen}</script>`);
    assert.match((await act('fill', { label: 'City', value: 'São Paulo' })).text, /^Filled .* with "São Paulo"/);
    await act('click', { text: 'Read' });
    await web.toldOnly('São Paulo');
  });
}

test('fill types into a textarea that collects its characters', async (t) => {
  const web = await open(t, '<textarea aria-label=Note onkeypress="tell(event.key)">old</textarea>');
  await act('fill', { label: 'Note', value: 'ab' });
  await web.toldOnly('a', 'b');
});

test('a field that listens to its text gets it in one piece, whatever else it listens to', async (t) => {
  const web = await open(t, '<input aria-label=City onkeydown="" oninput="tell(value)">');
  await act('fill', { label: 'City', value: 'Oslo' });
  await web.toldOnly('Oslo');
});

test('a fill by keys stops where the field passes the focus on', async (t) => {
  const web = await open(t, `<input aria-label=Code onkeyup="value.length > 1 && b.focus()"><button id=b onclick="tell('click')">Go</button>`);
  assert.match((await act('fill', { label: 'Code', value: 'ab cd' })).text, /it now holds "ab"/);
  await web.toldOnly();
});

for (const type of ['pointerup', 'mouseup', 'keyup']) {
  test(`fill reaches the page of a range input that commits at ${type}`, async (t) => {
    const web = await open(t, `<input type=range aria-label=Level on${type}="tell(value)">`);
    await act('fill', { label: 'Level', value: '73' });
    await web.toldOnly('73');
  });
}

/** `steps` are what each key adds. */
const slider = (steps, max = 100) => `<div id=box><div id=s role=slider tabindex=0 aria-label=Level aria-valuemin=0
  aria-valuemax=${max} aria-valuenow=10 onkeyup="tell(+this.ariaValueNow)">o</div></div><script>
  s.onkeydown = ({ key }) => {
    const next = +s.ariaValueNow + (${JSON.stringify(steps)}[key] ?? 0);
    s.ariaValueNow = +Math.min(${max}, Math.max(0, next)).toFixed(6);
  };
</script>`;

for (const [what, page, value] of [
  ['by whole steps', slider({ ArrowRight: 1, ArrowLeft: -1 }), 73],
  ['by fractions', slider({ ArrowRight: 0.1, ArrowLeft: -0.1 }), 8.7],
  ['only up and down', slider({ ArrowUp: 5, ArrowDown: -5 }), 0],
  ['from right to left', slider({ ArrowRight: -1, ArrowLeft: 1 }), 14],
  ['by pages over a long way', slider({ ArrowRight: 1, ArrowLeft: -1, PageUp: 1000, PageDown: -1000 }, 90_000), 61_995],
]) {
  test(`fill moves an ARIA slider ${what}, and its page commits once`, async (t) => {
    const web = await open(t, page);
    assert.match((await act('fill', { css: '#box', value: String(value) })).text, /^Filled slider "Level"/);
    await web.toldOnly(value);
  });
}

test('a value that a slider cannot take is not reported as set', async (t) => {
  const web = await open(t, slider({ ArrowRight: 10, ArrowLeft: -10 }));
  for (const value of ['101', 'high', '']) assert.match((await cannot('fill', { label: 'Level', value })).text, /from 0 to 100/);
  assert.match((await act('fill', { label: 'Level', value: '42' })).text, /stopped at "40"/);
  await web.toldOnly(40);
});

/** It follows the pointer along a padded track, and commits at the release. */
const dragged = (role, listen) => `<div id=track style="width:300px;padding:0 20px;height:16px" ${role === 'track' ? ROLE : ''}>
  <div style="width:16px;height:16px" ${role === 'thumb' ? ROLE : ''}>o</div></div><script>
  let isDown = false;
  const move = ({ clientX }) => isDown && (s.ariaValueNow = Math.round((clientX - 28) / 3));
  const release = () => isDown && ((isDown = false), tell(+s.ariaValueNow));
  const s = document.querySelector('[role=slider]');
  ${listen}
</script>`;
const ROLE = 'role=slider aria-label=Level aria-valuemin=0 aria-valuemax=100 aria-valuenow=10';

for (const [what, page] of Object.entries({
  'only a drag of its thumb moves': dragged('thumb', 's.onmousedown = () => (isDown = true); onmousemove = move; onmouseup = release'),
  'commits only when the pointer lets go': dragged(
    'track',
    `s.tabIndex = 0; s.onkeydown = () => s.ariaValueNow++;
    s.onpointerdown = (event) => ((isDown = true), s.setPointerCapture(event.pointerId)); s.onpointermove = move; s.onpointerup = release`,
  ),
})) {
  test(`fill drags an ARIA slider that ${what}`, async (t) => {
    const web = await open(t, page);
    assert.match((await act('fill', { label: 'Level', value: '23' })).text, /^Filled slider "Level".* "23"/);
    await web.toldOnly(23);
  });
}

test('a slider that nothing moves is not reported as filled', async (t) => {
  await open(t, slider({}));
  assert.match((await cannot('fill', { label: 'Level', value: '42' })).text, /still holds "10".*drag/);
});

test("fill commits MUI's slider, and one whose hidden input commits only at an arrow key", async (t) => {
  const contents = `import Slider from '@mui/material/Slider';
    import { createRoot } from 'react-dom/client';
    createRoot(document.getElementById('app')).render(<Slider aria-label="Price" max={5000} defaultValue={10} onChangeCommitted={(_, value) => tell(value)} />);`;
  const bundle = await bundleJsx(contents);
  const web = await open(
    t,
    `<div id=app></div><script src=/app.js></script><div style="position:absolute;width:1px;height:1px;overflow:hidden">
      <input type=range aria-label=Size onkeydown="event.key === 'ArrowRight' && (value++, tell('size ' + value)); return false"></div>`,
    { '/app.js': bundle },
  );
  await act('fill', { label: 'Price', value: '4321' });
  assert.equal(web.reports().at(-1), 4321);
  await act('fill', { label: 'Size', value: '80' });
  assert.equal(web.reports().at(-1), 'size 80');
});
