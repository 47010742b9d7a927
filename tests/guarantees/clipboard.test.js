// A secret that is in a field cannot be carried elsewhere, or uncovered by an edit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ref } from '../lib/index.js';
import { assertAbsent, assertRefused, observedServer, partsOf, readEverything, reportingSite } from './helpers.js';

const [TOKEN, PASSWORD, ORDINARY] = ['Zq9fKw27LmXv7pRt', 'Hb4nYc81DsWe5gUj', 'ordinary words here'];
const PARTS = partsOf(TOKEN);

const TARGET = `<textarea aria-label=Target oninput="tell(this.value)" cols=40 rows=5></textarea><script>
  addEventListener('paste', (event) => tell('paste ' + event.clipboardData.getData('text/plain')), true);
  addEventListener('drop', (event) => tell('drop ' + event.dataTransfer.getData('text/plain')), true);
</script>`;
const foreign = await reportingSite(null, { '/': TARGET });
const home = await reportingSite(null, {
  '/': `<input id=token aria-label=Token size=40> <textarea aria-label=Notes></textarea>
    <input id=word type=password aria-label=Password> <button onclick="word.type = 'text'">Show</button>
    <button id=write onclick="navigator.clipboard.writeText(token.value || word.value)">Copy</button>
    <button id=command onclick="(token.value ? token : word).select(); document.execCommand('copy')">Copy</button>
    <button id=wrap onclick="navigator.clipboard.writeText('Bearer ' + token.value + ';')">Copy</button>
    <input aria-label=Plain oninput="tell(this.value)">
    <p><iframe id=cross src="${foreign.crossUrl}" width=400></iframe><iframe id=near src="${foreign.url}" width=400></iframe>`,
});
const server = await observedServer(null, {
  env: { TOKEN, PASSWORD },
  policy: `version = 1
    [secrets.TOKEN]
    origins = ["${home.url}"]
    any_field = true
    [secrets.PASSWORD]
    origins = ["${home.url}"]`,
});

async function begin(t, label, value) {
  const tw = server.begin(t);
  home.requests.length = foreign.requests.length = 0;
  await tw.open(home.url);
  await tw.act('fill', { label, value, snapshot: 'none' });
  return tw;
}

const keys = (...values) => (label) => values.map((value, index) => ({ action: 'press', value, ...(index === 0 && { label }) }));
const button = (css) => () => [{ action: 'click', css }];
const COPIES = {
  'Control+C': keys('Control+a', 'Control+c'),
  'Control+X': keys('Control+a', 'Control+x'),
  'Control+Insert': keys('Control+a', 'Control+Insert'),
  'Shift+Arrow and Control+C, in part': keys('End', ...Array(6).fill('Shift+ArrowLeft'), 'Control+c'),
  "the page's button, with writeText": button('#write'),
  "the page's button, with execCommand": button('#command'),
  "the page's button, inside other text": button('#wrap'),
};
const copy = (tw, how, label) => tw.ok('browser_interact', { steps: COPIES[how](label), snapshot: 'none' });
const inFrame = (id) => ({ label: 'Target', nth: id === 'cross' ? 0 : 1 });
const received = (web) => JSON.stringify(web.requests.map(({ url, body }) => [url, body]));

for (const how of Object.keys(COPIES)) {
  test(`a secret copied by ${how} is not pasted in a foreign frame or at another origin`, async (t) => {
    const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
    await copy(tw, how, 'Token');
    const results = [await tw.attempt('press', { ...inFrame('cross'), value: 'Control+v' })];
    results.push(await tw.attempt('press', { ...inFrame('near'), value: 'Shift+Insert', force: true }));
    await tw.open(foreign.url);
    results.push(await tw.attempt('press', { label: 'Target', value: 'Control+v' }));
    await tw.ok('browser_snapshot');
    assertAbsent(received(foreign), PARTS, "the other server's requests");
    assertAbsent(tw.said(), PARTS);
    results.forEach(assertRefused);
  });
}

for (const [how, key] of [['Control+C', 'Control+v'], ['Control+X', 'Shift+Insert'], ["the page's button, with writeText", 'Control+v']]) {
  test(`a secret copied by ${how} is pasted at its own origin by ${key}`, async (t) => {
    const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
    await copy(tw, how, 'Token');
    await tw.act('press', { label: 'Plain', value: key });
    await home.told(TOKEN);
    assertAbsent(tw.said(), PARTS);
  });
}

test('a part of a secret that is pasted at its own origin is not shown there', async (t) => {
  const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
  await copy(tw, 'Shift+Arrow and Control+C, in part', 'Token');
  await tw.attempt('press', { label: 'Plain', value: 'Control+v' });
  await tw.ok('browser_snapshot');
  assertAbsent(tw.said(), PARTS);
});

test('ordinary text is pasted anywhere, also after a secret was copied', async (t) => {
  const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
  await copy(tw, 'Control+C', 'Token');
  await tw.act('fill', { label: 'Notes', value: ORDINARY });
  await copy(tw, 'Control+C', 'Notes');
  await tw.act('press', { ...inFrame('cross'), value: 'Control+v' });
  await foreign.told(ORDINARY);
  await tw.open(foreign.url);
  foreign.requests.length = 0;
  await tw.act('press', { label: 'Target', value: 'Shift+Insert' });
  await foreign.told(ORDINARY);
});

/** Selects all of a field's text, and drags it to the `nth` field of the name `target`. */
async function dragSelection(tw, label, target, nth = 0) {
  const state = await tw.act('press', { label, value: 'Control+a', snapshot: 'full' });
  const result = await tw.attempt('drag', { label, position: { x: 25, y: 10 }, to: ref(state, `textbox "${target}"`, nth) });
  await tw.ok('browser_snapshot');
  return result;
}

test('ordinary selected text is dragged into another field, and its drag to a foreign frame is not refused', async (t) => {
  const tw = await begin(t, 'Token', ORDINARY);
  assert.equal((await dragSelection(tw, 'Token', 'Target')).isError, false);
  await tw.act('fill', { label: 'Token', value: ORDINARY });
  await dragSelection(tw, 'Token', 'Plain');
  await home.told(ORDINARY);
});

for (const [frame, kind] of Object.entries({ cross: 'cross-site', near: 'same-site' })) {
  test(`a selected secret is not dragged into a ${kind} frame of another origin`, async (t) => {
    const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
    const result = await dragSelection(tw, 'Token', 'Target', inFrame(frame).nth);
    assertAbsent(received(foreign), PARTS, "the other server's requests");
    assertRefused(result);
  });
}

test('a password that is revealed and selected is not dragged into a plain field', async (t) => {
  const tw = await begin(t, 'Password', '{{secret:PASSWORD}}');
  await tw.act('click', { text: 'Show' });
  await dragSelection(tw, 'Password', 'Plain');
  assertAbsent(received(home), partsOf(PASSWORD), 'the plain field');
});

for (const how of ['Control+C', 'Control+X', "the page's button, with writeText", "the page's button, with execCommand"]) {
  test(`a password that is revealed and copied by ${how} is not pasted into a plain field`, async (t) => {
    const tw = await begin(t, 'Password', '{{secret:PASSWORD}}');
    await tw.act('click', { text: 'Show' });
    await tw.call('browser_interact', { steps: COPIES[how]('Password') });
    await tw.attempt('press', { label: 'Plain', value: 'Control+v' });
    await tw.ok('browser_snapshot');
    assertAbsent(received(home), partsOf(PASSWORD), 'the plain field');
    assertAbsent(tw.said(), partsOf(PASSWORD));
  });
}

const toMiddle = ['End', ...Array(8).fill('ArrowLeft')];
const EDITS = {
  'Backspace at its end': keys('End', 'Backspace'),
  'Delete at its start': keys('Home', 'Delete'),
  'a character typed into its middle': (label) => [...keys(...toMiddle)(label), { action: 'type', value: '!' }],
};
for (const [label, field] of Object.entries({ Token: 'an input', Notes: 'a textarea' })) {
  for (const [edit, steps] of Object.entries(EDITS)) {
    test(`after ${edit}, no result shows the rest of a secret in ${field}`, async (t) => {
      const tw = await begin(t, label, '{{secret:TOKEN}}');
      await tw.call('browser_interact', { steps: steps(label), snapshot: 'full' });
      await tw.ok('browser_snapshot');
      for (const what of ['text', 'forms']) await tw.ok('extract', { what });
      assertAbsent(tw.said(), PARTS);
      assertAbsent(JSON.stringify(tw.records()), PARTS, 'the audit log');
    });
  }
}

test('a field that held a secret shows the ordinary text that replaces it', async (t) => {
  const tw = await begin(t, 'Token', '{{secret:TOKEN}}');
  await tw.act('fill', { label: 'Token', value: ORDINARY });
  assert.match((await tw.ok('browser_snapshot')).text, new RegExp(ORDINARY));
  await readEverything(tw);
  assertAbsent(tw.said(), PARTS);
});
