import assert from 'node:assert/strict';
import test from 'node:test';
import { notesSite, start } from '../lib/index.js';

test('a note is typed, sent with Enter and seen in the list', async (t) => {
  const web = await notesSite(t);
  const tw = await start(t);

  const opened = await tw.ok('browser_navigate', { url: web.url });
  assert.match(opened.text, new RegExp(`^Page: Notes\nURL: ${web.url}/\n`, 'm'));
  assert.match(opened.text, /- heading "Notes" \[level=1\]/);
  assert.match(opened.text, /- textbox "Note".* \[ref=\w+\]/);

  await tw.ok('browser_interact', { action: 'fill', label: 'Note', value: 'Buy more RAM' });
  const pressed = await tw.ok('browser_interact', { action: 'press', label: 'Note', value: 'Enter' });
  assert.match(pressed.text, /listitem: Buy more RAM/);

  const last = await tw.ok('browser_snapshot');
  assert.match(last.text, /- list:\n {2}- listitem: Buy more RAM\n/);
  assert.match(last.text, /\nConsole: clean$/);
  await web.noted('Buy more RAM');
});
