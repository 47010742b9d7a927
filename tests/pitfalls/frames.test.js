import assert from 'node:assert/strict';
import test from 'node:test';
import { ref } from '../lib/index.js';
import { stage, times } from './stage.js';

const { tw, open, act, cannot } = await stage({ files: { 'a.txt': 'hello' } });

const CONTROLS = `<button onclick="tell('click')" ondblclick="tell('double')">Go</button>
  <input aria-label=Name oninput="tell(value)" onkeydown="event.key === 'Enter' && tell('enter')">
  <label><input type=checkbox onchange="tell(checked)"> Agree</label>
  <select aria-label=Size onchange="tell(value)"><option>Small<option>Large</select>
  <button onmouseenter="tell('hover')">Tip</button>
  <input type=file aria-label=File onchange="tell(files[0].name)">
  <p><button draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'dropped')">Card</button>
  <button ondragover="return false" ondrop="event.preventDefault(); tell(event.dataTransfer.getData('text/plain'))">Lane</button>
  <div role=listbox aria-label=Rows tabindex=0 style="height:40px;overflow:auto" onscroll="tell('scroll')">${times(9, (n) => `<p>Row ${n}`)}</div>`;

const frame = (src, style = '') =>
  `<iframe src="${src}" style="width:600px;height:260px;border:9px solid;padding:7px;${style}"></iframe>`;
const shadow = (mode, content) =>
  `<div id=host></div><script>host.attachShadow({ mode: '${mode}' }).innerHTML = ${JSON.stringify(content)}</script>`;

const places = {
  'a frame': frame('/controls'),
  'a cross-site frame': frame('CROSS/controls'),
  'a frame nested across two sites': frame('CROSS/middle', 'width:800px;height:400px'),
  'a cross-site frame below the fold': `<div style="height:3000px"></div>${frame('CROSS/controls')}`,
  'a scaled frame': frame('/controls', 'transform:scale(.5) translate(300px,200px)'),
  'a rotated cross-site frame': frame('CROSS/controls', 'margin:170px;transform:rotate(25deg) scale(.8)'),
  'an open shadow root': shadow('open', CONTROLS),
  'a closed shadow root': shadow('closed', CONTROLS),
  'a closed shadow root in a cross-site frame': frame('CROSS/closed'),
  'a cross-site frame in a closed shadow root': shadow('closed', frame('CROSS/controls')),
};
const routes = {
  '/controls': CONTROLS,
  '/middle': `<h2>Middle</h2>${frame('HOME/controls')}`,
  '/closed': shadow('closed', CONTROLS),
};

for (const [place, page] of Object.entries(places)) {
  test(`every action works by ref in ${place}`, async (t) => {
    const web = await open(t, `<h1>Top</h1>${page}`, routes);
    const at = (name) => ref(web.state, `"${name}"`);
    const actions = [
      ['click', 'Go', {}, 'click'],
      ['dblclick', 'Go', {}, 'double'],
      ['fill', 'Name', { value: 'Ad' }, 'Ad'],
      ['type', 'Name', { value: 'a' }, 'Ada'],
      ['press', 'Name', { value: 'Enter' }, 'enter'],
      ['check', 'Agree', {}, true],
      ['select', 'Size', { value: 'Large' }, 'Large'],
      ['hover', 'Tip', {}, 'hover'],
      ['upload', 'File', { values: ['a.txt'] }, 'a.txt'],
      ['scroll', 'Rows', { value: 'down' }, 'scroll'],
      ['drag', 'Card', { to: at('Lane') }, 'dropped'],
    ];
    for (const [action, name, args, report] of actions) {
      await act(action, { ref: at(name), snapshot: 'none', ...args });
      await web.told(report);
    }
    await act('fill', { label: 'Name', value: 'by label' });
    await web.told('by label');
  });
}

const GO = `<button onclick="tell('go')">Go</button>`;

test('a button far down a cross-site frame is scrolled to', async (t) => {
  const web = await open(t, `<div style="height:2000px"></div>${frame('CROSS/inner')}`, {
    '/inner': `<div style="height:2000px"></div>${GO}`,
  });
  await act('click', { text: 'Go' });
  await web.toldOnly('go');
});

for (const [kind, src] of [
  ['same-site', '/inner'],
  ['cross-site', 'CROSS/inner'],
]) {
  test(`a banner over a ${kind} frame is named, and nothing is clicked`, async (t) => {
    const banner = `<div style="position:fixed;inset:0" onclick="tell('banner')">Cookie notice</div>`;
    const web = await open(t, frame(src) + banner, { '/inner': GO });
    assert.match((await cannot('click', { text: 'Go' })).text, /Cookie notice/);
    await web.toldOnly();
  });
}

test('srcdoc and sandboxed frames are read and clicked', async (t) => {
  const inner = (name) => `<button onclick='parent.postMessage(&quot;${name}&quot;, &quot;*&quot;)'>${name}</button>`;
  const web = await open(
    t,
    `<script>onmessage = (e) => tell(e.data)</script>
    <iframe srcdoc="${inner('Plain')}"></iframe><iframe sandbox=allow-scripts srcdoc="${inner('Boxed')}"></iframe>`,
  );
  for (const name of ['Plain', 'Boxed']) {
    await act('click', { ref: ref(web.state, `button "${name}"`) });
    await web.told(name);
  }
});

test('a frame that a click adds is in that result', async (t) => {
  const add = `<button onclick="document.body.append(Object.assign(document.createElement('iframe'), { src: 'CROSS/inner' }))">Show</button>`;
  const web = await open(t, add, { '/inner': GO });
  await act('click', { ref: ref(await act('click', { text: 'Show' }), 'button "Go"') });
  await web.toldOnly('go');
});

test('a frame that moves to another site and back gets new refs each time', async (t) => {
  const web = await open(t, frame('/one'), {
    '/one': `<a href="CROSS/two">Away</a>${GO}`,
    '/two': '<a href="HOME/one">Back</a>',
  });
  const away = await act('click', { text: 'Away' });
  const back = await act('click', { ref: ref(away, 'link "Back"') });
  await cannot('click', { ref: ref(web.state, 'button "Go"') });
  await web.toldOnly();
  await act('click', { ref: ref(back, 'button "Go"') });
  await web.toldOnly('go');
});

test('a click that removes its own frame is reported as done', async (t) => {
  const web = await open(
    t,
    `${frame('CROSS/inner')}<script>onmessage = () => { document.querySelector('iframe').remove(); tell('closed') }</script>`,
    {
      '/inner': `<button onclick="parent.postMessage('', '*')">Dismiss</button>`,
    },
  );
  await act('click', { text: 'Dismiss' });
  await web.told('closed');
});

test('keys with no target go to the field that has the focus in a cross-site frame', async (t) => {
  const web = await open(t, frame('CROSS/inner'), { '/inner': '<input aria-label=Card oninput="tell(value)">' });
  await act('click', { label: 'Card' });
  await tw.ok('type_text', { text: '42' });
  await web.toldOnly('4', '42');
});

test('an error in a cross-site frame reaches the console trailer', async (t) => {
  await open(t, frame('CROSS/inner'), { '/inner': `<button onclick="throw new Error('inner trouble')">Go</button>` });
  assert.match((await act('click', { text: 'Go' })).text, /inner trouble/);
});

test('a hidden frame adds nothing to the page state', async (t) => {
  const web = await open(t, `<h1>Top</h1>${frame('CROSS/inner', 'display:none')}`, { '/inner': GO });
  assert.doesNotMatch(web.state.text, /button "Go"/);
});
