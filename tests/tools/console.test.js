// The console line that ends a result never contradicts what is above it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage } from '../pitfalls/stage.js';

const { tw, open, act } = await stage();
const lastLine = async (tool, args) => (await tw.ok(tool, args)).text.split('\n').at(-1);

test('a list of errors that were reported before does not end with "clean"', async (t) => {
  const { state } = await open(t, '<button>Go</button><script>console.error("Broken")</script>');
  assert.match(state.text, /Console: 1 error\n.*Broken/);
  for (const args of [{}, { filter: 'error' }, { clear: true }]) {
    assert.match((await tw.ok('get_console_messages', args)).text, /Broken[^]*\nConsole: no new errors$/);
  }
  assert.equal(await lastLine('get_console_messages'), 'Console: clean');
  assert.match((await act('click', { text: 'Go' })).text, /\nConsole: clean$/);
});

test('a list of warnings does not either, and a list of plain messages does', async (t) => {
  await open(t, '<button onclick="console.warn(\'Careful\')">Go</button><script>console.log("Hello")</script>');
  assert.equal(await lastLine('get_console_messages'), 'Console: clean');
  await act('click', { text: 'Go' });
  assert.equal(await lastLine('get_console_messages'), 'Console: no new errors');
});

test('under a list of old and new errors, the line says which it counts', async (t) => {
  let release;
  const web = await open(t, `<script>console.error('First');
    new EventSource('/later').onmessage = () => { console.error('Second'); tell('logged') }</script>`, {
    '/later': (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      release = () => response.write('data: now\n\n');
    },
  });
  await web.saw('/later');
  release();
  await web.told('logged');
  const { json, text } = await tw.ok('get_console_messages');
  assert.deepEqual(json.messages.map((message) => message.text), ['First', 'Second']);
  assert.match(text, /\nConsole: 1 new error\n.*Second/);
});
