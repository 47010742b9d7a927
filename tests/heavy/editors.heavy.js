// Monaco, Ace, CodeMirror, TipTap and xterm.js, judged by their own APIs.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { cli, ref, start } from '../lib/index.js';
import { codeOf, extracted, snapshotted } from '../pitfalls/documents.js';
import { reportingSite } from '../pitfalls/stage.js';
import { EDITORS, RICH_EDITORS, TERMINALS, routesFor } from './editors/index.js';

const [OLD, NEW] = [codeOf('old'), codeOf('fresh')];
const tw = await start(null);
const policy = (await cli(null, ['policy', 'init', '-', '--preset', 'read-only'])).stdout;
const reader = await start(null, { policy });

async function act(action, args) {
  const result = await tw.ok('browser_interact', { action, ...args });
  if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(result.text);
  return result;
}

async function held(web) {
  await act('click', { css: '#read', snapshot: 'none' });
  return web.reports().at(-1);
}

for (const [name, source] of Object.entries(EDITORS)) {
  const web = await reportingSite(null, await routesFor(source, OLD));

  describe(name, () => {
    test('is one textbox that says how much of it is shown, and all of it can be read with no input', async () => {
      const state = await reader.ok('browser_navigate', { url: web.url });
      assert.equal(state.text.match(/- '?textbox/g).length, 1, state.text);
      assert.match(state.text, /\[lines=400\]/);
      assert.match(state.text, /lines 1-\d+ of 400/);
      assert.equal(await snapshotted(reader, ref(state, 'textbox')), OLD);
      assert.equal(await extracted(reader, '#box'), OLD);
    });

    test('fill replaces its document exactly, by its container, its ref or its role', async () => {
      const state = await tw.ok('browser_navigate', { url: web.url });
      assert.match((await act('fill', { css: '#box', value: NEW })).text, /exactly that text: 400 lines/);
      assert.equal(await held(web), NEW);
      assert.equal(await extracted(tw, '#box'), NEW);
      for (const [target, value] of [
        [{ ref: ref(state, 'textbox') }, 'def a\nif (b) {\n      c\nend\n'],
        [{ role: 'textbox' }, 'one("line'],
        [{ css: '#box' }, ''],
      ]) {
        await act('fill', { ...target, value });
        assert.equal(await held(web), value);
      }
    });

    test('takes a click, keys, a paste and a copy', async () => {
      const state = await tw.ok('browser_navigate', { url: web.url });
      await act('click', { ref: ref(state, 'textbox') });
      await act('press', { value: 'Meta+A' });
      assert.match((await act('type', { value: '12' })).text, /now holds "12"/);
      assert.match((await act('paste', { value: ' + (3' })).text, /now holds "12 \+ \(3"/);
      for (const value of ['Control+A', 'Control+C', 'End', 'Control+V']) await act('press', { value });
      assert.equal(await held(web), '12 + (312 + (3');
    });

    test('refuses a fill when it is read-only', async () => {
      await tw.ok('browser_navigate', { url: `${web.url}/?locked` });
      const result = await tw.fails('browser_interact', { action: 'fill', css: '#box', value: 'new', timeout: 600 });
      assert.match(result.text, /read-only/);
      assert.equal(await held(web), OLD);
    });
  });
}

for (const name of ['Monaco with an EditContext', 'Monaco with a textarea']) {
  test(`${name} is filled and read through events when its construction is not seen`, async (t) => {
    const routes = await routesFor(EDITORS[name].replace('autoIndentOnPaste: true', 'autoIndentOnPaste: false').replace("'full'", "'advanced'"), OLD);
    const unseen = '<script>MonacoEnvironment = { createTrustedTypesPolicy: (_, policy) => policy }</script>';
    const web = await reportingSite(t, { ...routes, '/': unseen + routes['/'] });
    const state = await tw.ok('browser_navigate', { url: web.url });
    assert.match(state.text, /only the lines that are drawn/);
    await act('press', { ref: ref(state, 'textbox'), value: 'Control+A' });
    assert.equal(await extracted(tw, '#box'), OLD);
    assert.match((await act('fill', { css: '#box', value: NEW })).text, /exactly that text: 400 lines/);
    assert.equal(await held(web), NEW);
  });
}

for (const [name, source] of Object.entries(TERMINALS)) {
  test(`${name} gets keys and a paste once each and no fill, and its output is read`, async (t) => {
    const web = await reportingSite(t, await routesFor(source));
    await tw.ok('browser_navigate', { url: web.url });
    const typed = await act('type', { css: '#box', value: 'ls -l\n' });
    assert.match(typed.text, /^The keys arrived at textbox .*, a terminal\./);
    await tw.ok('browser_wait', { text: 'file 29' });
    assert.match((await tw.ok('browser_snapshot')).text, /lines \d+-33 of 33[^]*file 29\n.*(wide){30}/);
    assert.match(await extracted(tw, '#box'), /^ls -l\n {2}file 0\n[^]*\n(wide){30}\n\$$/);
    assert.match((await act('paste', { role: 'textbox', value: 'pwd' })).text, /^The paste arrived at textbox[^]*\$ pwd/);
    await act('press', { value: 'Control+C' });
    assert.match((await tw.fails('browser_interact', { action: 'fill', css: '#box', value: 'x' })).text, /terminal/);
    assert.equal(await held(web), 'ls -l\rpwd\x03');
  });
}

for (const [name, source] of Object.entries(RICH_EDITORS)) {
  test(`${name} takes a fill, a paste, and a copy of its own text`, async (t) => {
    const web = await reportingSite(t, await routesFor(source));
    await tw.ok('browser_navigate', { url: web.url });
    const target = { css: '#box [contenteditable]' };
    assert.match((await act('fill', { ...target, value: 'one\n- two' })).text, /^Filled .* with "one/);
    assert.equal(await held(web), 'one\n- two');
    assert.match((await act('fill', { ...target, value: '' })).text, /^Cleared/);
    assert.match((await act('paste', { ...target, value: 'a (b' })).text, /now holds "a \(b"/);
    for (const value of ['Control+A', 'Control+X']) await act('press', { value });
    for (let times = 0; times < 2; times++) await act('paste');
    assert.match(await held(web), /^a \(b\n?a \(b$/);
  });
}
