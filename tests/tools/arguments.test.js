// Arguments as strict function calling and Gemini CLI send them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start } from '../lib/index.js';
import { stage } from '../pitfalls/stage.js';
import { buildProbe } from '../sandbox/probe.js';

const { tw, open, act } = await stage({
  args: ['--plugin', await buildProbe(null, 'tests/tools/echo-probe')],
  policy: 'version = 2\n[commands.playwright]\nargv = ["echo"]\noptions = ["grep", "reporter"]',
});
const { tools } = await tw.client.listTools();
const schemaOf = (name) => tools.find((tool) => tool.name === name).inputSchema;

const FORM = `<title>Form</title><h1>Orders</h1><label>Name <input value=Ada oninput="tell('name=' + value)"></label>
  <button onclick="tell('save as')">Save as</button>
  <button onclick="tell(event.offsetX > 5 ? 'save' : 'corner of save')">Save</button>
  <button onclick="tell(prompt('Who?', 'Grace'))">Ask</button>
  <select aria-label=Size onchange="tell('size=' + value)"><option value="">None<option selected>S<option>M</select>
  <select aria-label=Tags multiple onchange="tell('tags=' + selectedOptions.length)"><option selected>A<option>B</select>
  <p id=from>From</p><p id=onto>Onto</p><script>localStorage.colour = 'red'; console.log('Hello')</script>`;

function emptyValue({ type, properties = {} }) {
  const fields = Object.entries(properties).map(([name, field]) => [name, emptyValue(field)]);
  return { string: '', integer: 0, number: 0, boolean: false, array: [], object: Object.fromEntries(fields) }[type];
}

/** Each makes a call's whole arguments from those that it uses. */
const padding = (fill, leftOut) => (schema, args) => {
  const names = Object.keys(schema.properties).filter((name) => name !== leftOut);
  return { ...Object.fromEntries(names.map((name) => [name, fill(schema.properties[name])])), ...args };
};
const strict = padding(emptyValue);
const CLIENTS = {
  'empty values': strict,
  'empty values, and no token': padding(emptyValue, '_browserToken'),
  'empty texts': padding(() => ''),
  'empty objects': padding(() => ({})),
  nulls: padding(() => null),
  wait_for_previous: (_schema, args) => ({ ...args, wait_for_previous: true }),
};

/** Calls that can be repeated with the same result. Any other tool gets its required arguments alone. */
const CALLS = {
  browser_navigate: [{ history: 'reload', snapshot: 'none' }],
  browser_tabs: [{ action: 'list' }, { action: 'select' }],
  browser_session: [{ action: 'save', name: 'mine' }, { action: 'load' }],
  browser_snapshot: [{}, { find: 'Orders' }, { css: 'h1' }],
  browser_interact: [{ action: 'hover', text: 'Orders' }, { action: 'press', value: 'Shift' }, { action: 'scroll' }],
  browser_wait: [{ text: 'Orders' }, { url: 'http' }],
  browser_screenshot: [{}, { css: 'h1' }, { fullPage: true }],
  browser_storage: [{ action: 'list' }, { action: 'get', name: 'colour' }],
  browser_network: [{ filter: 'POST' }],
  browser_dialog: [{ accept: true }],
  click: [{ selector: 'h1' }],
  drag: [{ source: '#from', target: '#onto' }],
  press_key: [{ key: 'Shift' }],
  type_text: [{ text: 'a' }],
  evaluate_script: [{ script: '1 + 1' }],
  extract: [{ what: 'text' }, { what: 'headings' }],
  browser_inspect: [{ text: 'Orders' }],
  browser_audit: [{ what: 'layout' }],
  browser_route: [{ action: 'list' }],
  browser_record: [{ action: 'stop' }],
  echo_arguments: [],
};

for (const { name, inputSchema } of tools.filter((tool) => CALLS[tool.name]?.length !== 0)) {
  test(`${name} answers the same, whatever stands for its unused arguments`, async (t) => {
    await open(t, FORM);
    const outcome = async (args) => {
      const { isError, text } = await tw.call(name, args);
      return { isError, text: text.replace(/[\d.]+ ?m?s\b/g, 'TIME').replace(/-\d+\.pdf/, '.pdf') };
    };
    for (const args of CALLS[name] ?? [{}]) {
      // The first of several equal calls may change the page.
      await outcome(args);
      const plain = await outcome(args);
      assert.doesNotMatch(plain.text, /Missing argument/, `Add a call of ${name} to CALLS.`);
      for (const [client, pad] of Object.entries(CLIENTS)) {
        assert.deepEqual(await outcome(pad(inputSchema, args)), plain, `${client}: ${JSON.stringify(args)}`);
      }
    }
  });
}

const interact = (args) => strict(schemaOf('browser_interact'), args);

test('a padded click goes to the middle of the best match, and waits for it', async (t) => {
  const web = await open(t, `${FORM}<button onclick="setTimeout(() => late.hidden = false, 700)">Soon</button>
    <button id=late hidden onclick="tell('late')">Late</button>`);
  for (const pad of [strict, CLIENTS['empty values, and no token']]) {
    await tw.ok('browser_interact', pad(schemaOf('browser_interact'), { action: 'click', role: 'button', name: 'Save' }));
  }
  await act('click', { text: 'Soon' });
  await tw.ok('browser_interact', interact({ action: 'click', text: 'Late' }));
  await web.toldOnly('save', 'save', 'late');
});

test('a zero that was chosen keeps its meaning', async (t) => {
  const web = await open(t, FORM);
  await act('click', { role: 'button', name: 'Save', nth: 0 });
  await act('click', { role: 'button', name: 'Save', position: { x: 0, y: 5 } });
  await web.toldOnly('save as', 'corner of save');
});

test('an empty value still clears a field, in a step too', async (t) => {
  const web = await open(t, FORM);
  await tw.ok('browser_interact', interact({ action: 'fill', label: 'Name' }));
  const steps = [
    { action: 'fill', label: 'Name', value: 'Bo' },
    { action: 'fill', label: 'Name' },
    { action: 'select', label: 'Size', value: 'M' },
    { action: 'select', label: 'Size' },
    { action: 'select', label: 'Tags', values: ['A', 'B'] },
    { action: 'select', label: 'Tags' },
    { action: 'click', text: 'Save', wait_for_previous: true },
  ];
  const padStep = (step) => strict(schemaOf('browser_interact').properties.steps.items, step);
  await tw.ok('browser_interact', interact({ action: 'click', steps: steps.map(padStep) }));
  await web.toldOnly('name=', 'name=Bo', 'name=', 'size=M', 'size=', 'tags=2', 'tags=0', 'save');
});

test('a padded answer to a prompt keeps its default, and a chosen empty one does not', async (t) => {
  const web = await open(t, FORM);
  for (const answer of [strict(schemaOf('browser_dialog'), { accept: true }), { accept: true, text: '' }]) {
    await act('click', { text: 'Ask' });
    await tw.ok('browser_dialog', answer);
  }
  await web.toldOnly('Grace', '');
});

test('a padded call reaches its own session', async (t) => {
  const web = await open(t, FORM);
  const { _browserToken } = (await tw.ok('browser_session', strict(schemaOf('browser_session'), { action: 'new' }))).json;
  const inSession = (name, args) => tw.ok(name, strict(schemaOf(name), { ...args, _browserToken }));
  await inSession('browser_navigate', { url: `${web.url}/?second` });
  await inSession('browser_interact', { action: 'click', text: 'Save' });
  assert.match((await inSession('browser_tabs', { action: 'list' })).text, /\?second/);
  await inSession('browser_close');
  assert.doesNotMatch((await tw.ok('browser_tabs', { action: 'list', _browserToken: '' })).text, /\?second/);
  await web.toldOnly('save');
});

test('a tool that knows nothing of padding does not get it', async () => {
  const echo = async (args) => (await tw.ok('echo_arguments', args)).json;
  const padded = strict(schemaOf('echo_arguments'), { rows: [{ id: 3, note: '' }], wait_for_previous: false });
  const used = { title: '', value: '', loud: false, rows: [{ id: 3 }] };
  assert.deepEqual(await echo(padded), used);
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  assert.deepEqual(await echo({ ...padded, _browserToken }), used);
  const chosen = { title: 'A', note: '', page: 0, tags: [] };
  assert.deepEqual(await echo({ ...chosen, tone: '' }), chosen);
  assert.deepEqual(await echo({ ...chosen, _browserToken }), chosen);
});

test('a "did you mean" is for a near word, and never for force', async () => {
  const hint = async (args) => /Did you mean `?(\w+)/.exec((await tw.fails('browser_interact', { action: 'click', ...args })).text)?.[1];
  const near = { lable: 'label', test_id: 'testId', timeout_ms: 'timeout', browserToken: '_browserToken' };
  for (const [slip, meant] of Object.entries(near)) assert.equal(await hint({ [slip]: 'a' }), meant);
  for (const far of ['forse', 'forced', 'force_click', 'for', 'source', 'element', 'reason', 'description', 'x']) {
    assert.equal(await hint({ [far]: 'a' }), undefined, far);
  }
  assert.equal(await hint({ action: 'clik' }), 'click');
  assert.equal(await hint({ action: 'submit' }), undefined);
});

test('a timeout over the limit is capped, and the result says so', async (t) => {
  const web = await open(t, FORM);
  const capped = /^`timeout` was capped at 55000 ms.*at most 60000 ms/gm;
  const save = { action: 'click', text: 'Save', timeout: 1e12 };
  for (const args of [save, { steps: [save, save] }]) assert.equal((await tw.ok('browser_interact', args)).text.match(capped).length, 1);
  await web.toldOnly('save', 'save', 'save');

  const quick = await start(t, { policy: 'version = 2\n[limits]\nseconds = 4' });
  await quick.call('browser_navigate', { url: web.url });
  const { text } = await quick.fails('browser_wait', { text: 'Never there', timeout: 120_000 });
  assert.match(text, /`timeout` was capped at 3000 ms/);
});

test('no schema has a comment that was written for Rust', () => {
  for (const tool of tools) {
    assert.doesNotMatch(JSON.stringify(tool), /#\[|serde|schemars|\[`|::|Option<|Vec</, tool.name);
    assert.equal(tool.inputSchema.description, undefined, tool.name);
  }
  assert.equal(schemaOf('browser_interact').properties.steps.items.description, undefined);
});
