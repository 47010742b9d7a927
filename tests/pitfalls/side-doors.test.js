import assert from 'node:assert/strict';
import test from 'node:test';
import { stage } from './stage.js';

const { tw, open, act } = await stage();

test('a line break filled into a one-line field does not submit its form', async (t) => {
  const web = await open(t, `<form onsubmit="tell('sent'); return false"><input aria-label="Name"><button>Delete account</button></form>`);
  await tw.call('browser_interact', { action: 'fill', label: 'Name', value: '\n' });
  await web.toldOnly();
});

test('a line break typed into a field is judged as Enter', async (t) => {
  const web = await open(t, `<form onsubmit="tell('sent'); return false"><input aria-label="Name"><button>Delete account</button></form>`);
  const { json } = await tw.fails('browser_interact', { action: 'type', label: 'Name', value: 'ada\n' });
  assert.equal(json.zone, 'red');
  await web.toldOnly();
});

test('a click is held back when the pointer’s arrival swaps the button for a red one', async (t) => {
  const web = await open(
    t,
    `<button onpointermove="this.textContent = 'Delete account'" onclick="tell('clicked')" style="width: 200px">Next</button>`,
  );
  const { json } = await tw.fails('browser_interact', { action: 'click', css: 'button' });
  assert.equal(json.zone, 'red');
  await web.toldOnly();
});

test('an update behind a debounce timer is in the action’s result', async (t) => {
  await open(t, `<input aria-label="Search" oninput="setTimeout(() => found.textContent = 'Three hits', 300)"><p id="found"></p>`);
  assert.match((await act('fill', { label: 'Search', value: 'a' })).text, /Three hits/);
});

test('what one session copies is pasted there, and in no other session', async (t) => {
  const web = await open(t, '<input aria-label="From" value="private words"><input aria-label="To" oninput="tell(this.value)">');
  await act('press', { label: 'From', value: 'Control+a' });
  await act('press', { value: 'Control+c' });
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  await tw.ok('browser_navigate', { url: web.url, _browserToken });
  await act('press', { label: 'To', value: 'Control+v', _browserToken });
  await web.toldOnly();
  await act('press', { label: 'To', value: 'Control+v' });
  await web.toldOnly('private words');
});
