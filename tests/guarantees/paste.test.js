// The action paste, and a fill of an editor, follow the rules of typing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAbsent, assertRefused, assertTold, observedServer, partsOf, reportingSite } from './helpers.js';

const [TOKEN, PASSWORD] = ['Zq9fKw27LmXv7pRt', 'Hb4nYc81DsWe5gUj'];
const FIELDS = `<input id=token aria-label=Token><input aria-label=Plain oninput="tell(value)">
  <input type=password aria-label=Word oninput="tell(value); echo.textContent = value"><p id=echo></p>
  <input class=kept aria-label=Kept oninput="tell(value)">
  <textarea aria-label=Code style="position:absolute;opacity:0;top:200px" onpaste="tell(event.clipboardData.getData('text'))"></textarea>
  <button onclick="navigator.clipboard.write([new ClipboardItem({ 'text/plain': 'a link', 'text/html': token.value })]).catch(() => {})">Copy</button>`;
const EDITOR = `<div class=CodeMirror id=box><div><textarea aria-label=Source></textarea></div></div><script>
  const input = box.querySelector('textarea');
  box.CodeMirror = { getValue: () => input.value, lineAtHeight: () => 0, firstLine: () => 0, getScrollInfo: () => ({}), getOption() {}, execCommand: () => input.select() };
</script>`;
const [home, foreign] = [await reportingSite(null, { '/': FIELDS, '/editor': EDITOR }), await reportingSite(null, { '/': FIELDS })];
const server = await observedServer(null, {
  env: { TOKEN, PASSWORD },
  policy: `version = 2
    [secrets.TOKEN]
    origins = ["${home.url}"]
    any_field = true
    [secrets.PASSWORD]
    origins = ["${home.url}"]
    [[elements]]
    css = ".kept"
    zone = "black"`,
});

async function begin(t, web) {
  const tw = server.begin(t);
  home.requests.length = foreign.requests.length = 0;
  await tw.open(web.url);
  return tw;
}

test('a secret is pasted only where it may be typed, and is never shown', async (t) => {
  const tw = await begin(t, home);
  await tw.act('paste', { label: 'Word', value: '{{secret:PASSWORD}}' });
  assertRefused(await tw.attempt('paste', { label: 'Plain', value: '{{secret:PASSWORD}}' }));
  assertRefused(await tw.attempt('fill', { label: 'Code', value: '{{secret:PASSWORD}}' }));
  await tw.act('fill', { label: 'Code', value: 'key:\n{{secret:TOKEN}}' });
  await assertTold(tw, home, [PASSWORD, `key:\n${TOKEN}`]);
  await tw.open(foreign.url);
  assertRefused(await tw.attempt('paste', { label: 'Word', value: '{{secret:PASSWORD}}' }));
  await assertTold(tw, foreign, []);
  for (const secret of [TOKEN, PASSWORD]) assertAbsent(tw.said() + JSON.stringify(tw.records()), partsOf(secret));
});

test("a secret in an editor's document is not shown, even once it has been edited", async (t) => {
  const tw = await begin(t, home);
  await tw.open(`${home.url}/editor`);
  assert.match((await tw.act('fill', { label: 'Source', value: 'key:\n{{secret:TOKEN}}' })).text, /exactly that text/);
  await tw.act('press', { value: 'Backspace' });
  assert.match((await tw.ok('extract', { what: 'text' })).text, /\[secret:TOKEN\] \(edited\)/);
  assertAbsent(tw.said(), partsOf(TOKEN));
});

for (const [how, steps] of Object.entries({
  'a selection': ['Control+A', 'Control+C'].map((value) => ({ action: 'press', value })),
  'the HTML flavour of a copy': [{ action: 'click', text: 'Copy' }],
})) {
  test(`a secret in ${how} is not pasted at another origin`, async (t) => {
    const tw = await begin(t, home);
    await tw.ok('browser_interact', { steps: [{ action: 'fill', label: 'Token', value: '{{secret:TOKEN}}' }, ...steps] });
    await tw.open(foreign.url);
    assertRefused(await tw.attempt('paste', { label: 'Plain' }));
    assertRefused(await tw.attempt('press', { label: 'Plain', value: 'Control+V' }));
    await assertTold(tw, foreign, []);
  });
}

test('a paste is judged by the gate and logged, less a password', async (t) => {
  const tw = await begin(t, home);
  assertRefused(await tw.attempt('paste', { label: 'Kept', value: 'no' }));
  await tw.act('paste', { label: 'Plain', value: 'yes' });
  await tw.act('paste', { label: 'Word', value: 'Tr0ub4dor&3x' });
  await assertTold(tw, home, ['yes', 'Tr0ub4dor&3x']);
  const pastes = tw.records().filter(({ action }) => action?.do === 'paste');
  assert.deepEqual(pastes.slice(0, 2).map(({ event, action }) => [event, action.text]), [['refused', 'no'], ['allowed', 'yes']]);
  assertAbsent(tw.said() + JSON.stringify(tw.records()), /Tr0ub/);
});
