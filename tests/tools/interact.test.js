// What the interact plugin adds to the host's input: checks before, and truthful reports after.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage } from '../pitfalls/stage.js';

const { tw, open, act, cannot } = await stage();

test('one bad step stops all of them before the first', async (t) => {
  const web = await open(t, '<button onclick="tell(1)">Go</button><input aria-label="Name">');
  const go = { action: 'click', text: 'Go' };
  assert.match((await tw.fails('browser_interact', { steps: [go, { action: 'fill', label: 'Name' }] })).text, /Step 2 is not valid, so nothing ran.*`value`/);
  assert.match((await tw.fails('browser_interact', { steps: [go, { action: 'click', lable: 'Name' }] })).text, /lable.*label/s);
  await tw.fails('browser_interact', { ...go, steps: [go] });
  await tw.fails('browser_interact', { steps: [] });
  await web.toldOnly();
});

test('fill reports what the field holds, but never a password', async (t) => {
  await open(t, '<input aria-label="Code" oninput="value = value.toUpperCase()"><input type="password" aria-label="Key">');
  assert.match((await act('fill', { label: 'Code', value: 'ab' })).text, /now holds "AB"/);
  const steps = [{ action: 'fill', label: 'Key', value: 'hunter' }, { action: 'type', value: 'zebra' }, { action: 'press', value: 'q' }];
  assert.doesNotMatch((await tw.ok('browser_interact', { steps })).text, /hunter|zebra|\bq\b/);
});

test('check goes through a label, and leaves a checked box alone', async (t) => {
  const web = await open(t, '<input type="checkbox" id="box" onchange="tell(checked)"><label for="box">Agree</label><button>Go</button>');
  assert.match((await act('check', { text: 'Agree' })).text, /^Checked checkbox "Agree"/);
  assert.match((await act('check', { label: 'Agree' })).text, /was already checked/);
  await act('uncheck', { css: 'label' });
  assert.match((await cannot('check', { text: 'Go' })).text, /is not a checkbox/);
  await web.toldOnly(true, false);
});

test('uncheck takes a mixed box all the way', async (t) => {
  const web = await open(t, '<input type="checkbox" id="box" aria-label="All" onchange="tell(checked)"><script>box.indeterminate = true</script>');
  await act('uncheck', { label: 'All' });
  await web.toldOnly(true, false);
});

test('a box that leaves the page is reported as clicked, not as checked', async (t) => {
  await open(t, '<input type="checkbox" aria-label="Done" onchange="this.remove()">');
  assert.match((await act('check', { label: 'Done' })).text, /^Clicked checkbox "Done".*could not verify/);
});

test('select works a list that the page draws itself', async (t) => {
  const web = await open(t, `<div role="combobox" id="pick" aria-label="Size" aria-expanded="false" onclick="list.hidden = false">None</div>
    <div role="listbox" id="list" hidden onclick="tell(pick.textContent = event.target.textContent); hidden = true">
    <div role="option">Small</div><div role="option">Large</div></div>`);
  assert.match((await act('select', { label: 'Size', value: 'Large' })).text, /now shows "Large"/);
  await web.toldOnly('Large');
});

test('a position aims a click and a drag inside an element', async (t) => {
  const web = await open(t, `<canvas style="position: absolute; left: 10px; top: 10px" onmousedown="tell([event.offsetX, event.offsetY, event.shiftKey])"
    onmouseup="tell([event.offsetX, event.offsetY])"></canvas>`);
  await act('click', { css: 'canvas', position: { x: 5, y: 7 }, value: 'Shift' });
  await act('drag', { css: 'canvas', position: { x: 10, y: 20 }, toPosition: { x: 200, y: 30 } });
  await web.toldOnly([5, 7, true], [5, 7], [10, 20, false], [200, 30]);
});

test('scroll says how far it went, or that it did not', async (t) => {
  await open(t, '<div id="box" style="height: 100px; overflow: auto"><div style="height: 400px">Tall</div></div>');
  assert.match((await act('scroll', { css: '#box', value: '120' })).text, /down 120 px, to 120 of 300/);
  assert.match((await act('scroll', { css: '#box' })).text, /to 300 of 300/);
  assert.match((await act('scroll', { value: 'down' })).text, /nothing scrolled/);
});

test('the one-argument tools click, type, press and drag', async (t) => {
  const web = await open(t, `<form onsubmit="tell(note.value); return false"><input id="note"></form>
    <p draggable="true">Card</p><p ondragover="return false" ondrop="tell('dropped')">Column</p>`);
  await tw.ok('click', { selector: '#note' });
  await tw.ok('type_text', { text: 'héllo', delay: 1 });
  await tw.ok('press_key', { key: 'Enter' });
  await tw.ok('drag', { source: 'Card', target: 'Column' });
  await web.toldOnly('héllo', 'dropped');
});

test('a click that opens a dialog is reported as done', async (t) => {
  const web = await open(t, `<button onclick="tell(prompt('Your name?'))">Ask</button>`);
  assert.match((await act('click', { text: 'Ask' })).text, /^Clicked button "Ask"[^]*browser_dialog/);
  assert.match((await tw.ok('browser_dialog', { accept: true, text: 'Ada' })).text, /^Accepted the prompt dialog "Your name\?"/);
  await web.toldOnly('Ada');
});

test('browser_wait is content with several matches, and says what it waited for', async (t) => {
  const web = await open(t, '<p>Row</p><p>Row</p><p hidden>Busy</p>');
  await tw.ok('browser_wait', { text: 'Row' });
  await tw.ok('browser_wait', { text: 'Busy', state: 'hidden' });
  await tw.ok('browser_wait', { url: `*:${web.port}/` });
  assert.match((await tw.fails('browser_wait', { text: 'Row', state: 'hidden', timeout: 50 })).text, /still visible/);
  assert.match((await tw.fails('browser_wait', { url: '/done', timeout: 50 })).text, /URL to match "\/done": it is "http/);
  assert.match((await tw.fails('browser_wait', {})).text, /Say what to wait for/);
});
