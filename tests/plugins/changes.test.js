// What a plugin does through other tools, and what it changes for good, shows in the result and the audit log.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, site, start, tempDir } from '../lib/index.js';
import { digestOf, hostile, table } from '../sandbox/hostile.js';

const web = await site(null, {
  '/': `<button onclick="fetch('/clicked')">Go</button><button>Delete everything</button><script>console.log('hello')</script>`,
  '/*': 'ok',
});
const files = { green: await hostile(null, 'green'), outer: await hostile(null, 'outer'), inner: await hostile(null, 'inner') };
const tw = await start(null, {
  args: Object.values(files).flatMap((file) => ['--plugin', file]),
  policy: `version = 2\n${table('outer')}${table('inner')}`,
});

const tool = (name, args) => ['tool', name, JSON.stringify(args)];
const audit = async (...args) => (await cli(null, ['audit', ...args], { home: tw.home })).stdout;
const records = async (...args) => (await audit('show', '--json', ...args)).trim().split('\n').map(JSON.parse);
const said = ({ text }) => /^The plugin \w+ changed this session: (.*)\.$/m.exec(text)?.[1];
const changes = async (plugin, ...steps) => said(await tw.ok(plugin, { steps }));

async function fresh() {
  await tw.ok('browser_close');
  await tw.ok('browser_navigate', { url: web.url });
}

test("a nested tool's records name each caller, and the filters and the export find them", async () => {
  await fresh();
  await tw.ok('outer', { steps: [tool('inner', { steps: [tool('browser_interact', { action: 'click', text: 'Go' })] })] });
  await web.saw('/clicked');
  const all = await records();
  const click = all.find(({ action }) => action?.do === 'click');
  assert.deepEqual([click.plugin, click.tool], ['interact', 'browser_interact']);
  const caller = (name) => ({ call: all.find(({ tool }) => tool === name).call, plugin: name, digest: digestOf(readFileSync(files[name])), tool: name });
  assert.deepEqual(click.callers, [caller('outer'), caller('inner')]);
  for (const record of all.filter(({ call }) => call === click.call)) assert.deepEqual(record.callers, click.callers);
  assert.ok(all.filter(({ tool }) => tool === 'browser_navigate').every((record) => !('callers' in record)));

  for (const name of ['outer', 'inner', 'browser_interact']) {
    const shown = await audit('show', '--by', name);
    assert.match(shown, /allowed +outer\/outer > inner\/inner > interact\/browser_interact {2}click button "Go"/);
    assert.doesNotMatch(shown, /browser_navigate/);
  }
  assert.equal(await audit('show', '--by', 'green'), '');
  await tw.fails('outer', { steps: [tool('browser_interact', { action: 'click', text: 'Delete everything' })] });
  assert.match(await audit('show', '--refused', '--by', 'outer'), /REFUSED +outer\/outer > interact\/browser_interact {2}click button "Delete/);
  const exported = await audit('export');
  assert.match(exported, /name: 'Go', exact: true }\)\.click\(\)/);
  assert.doesNotMatch(exported, /Delete everything.*click/);
});

test("a hook's records are shown after their call, and do not hide that its action failed", async (t) => {
  const call = { plugin: 'interact', digest: '', tool: 'browser_interact', call: 1 };
  const hook = { plugin: 'budget', digest: '', tool: 'limit', call: 2, hook: 'before-write', callers: [call] };
  const allowed = (action, name) => ({ event: 'allowed', zone: 'green', mode: 'allow', rule: 'gate', action, element: name && { role: 'button', name } });
  const log = [
    { ...call, ...allowed({ do: 'open', url: web.url }) },
    { ...call, ...allowed({ do: 'click', button: 'left', count: 1, modifiers: [] }, 'Pay') },
    { ...hook, ...allowed({ do: 'other', what: 'read the store of budget' }) },
    { ...hook, event: 'finished', ok: true, url: `${web.url}/elsewhere` },
    { ...call, event: 'failed' },
    { ...hook, ...allowed({ do: 'request', method: 'POST', url: `${web.url}/api` }), capability: 'http' },
  ].map((record) => JSON.stringify({ version: 1, time: '2026-12-25T10:14:02Z', session: 's', force: false, ...record }));
  const file = path.join(tempDir(t, { 'log.jsonl': log.join('\n') }), 'log.jsonl');
  const shown = await audit('show', file);
  assert.match(shown, /click button "Pay".*\n.*interact\/browser_interact > budget\/limit \(before-write hook\) {2}read the store/);
  const exported = await audit('export', file);
  assert.match(exported, /page\.goto/);
  assert.match(exported, /Not repeated: a plugin's own request POST/);
  assert.doesNotMatch(exported, /Pay|elsewhere/);
});

test('a green plugin cannot change the size, the colors or the console in silence', async () => {
  await fresh();
  assert.equal(
    await changes('green', ['resize', '600', '600'], ['resize', '400', '300'], ['dark'], ['clear console']),
    'cleared the console; resized the viewport from 1280x720 to 400x300; set the color scheme to dark',
  );
  const seen = await tw.ok('evaluate_script', { script: `innerWidth + ' ' + matchMedia('(prefers-color-scheme: dark)').matches`, force: true });
  assert.match(seen.text, /400 true/);
  assert.equal(said(seen), undefined);
  assert.match(await audit('show', '--by', 'green'), /resize to 400x300.*\n.*use the dark color scheme.*\n.*clear the console/);
});

test('the line outlasts a crash, a refusal and an answer that leaves no room', async () => {
  await fresh();
  assert.match(said(await tw.fails('green', { steps: [['resize', '401', '300'], ['crash']] })), /to 401x300$/);
  assert.match(said(await tw.fails('green', { steps: [['resize', '402', '300'], ['open', web.url]] })), /to 402x300$/);
  assert.match(await changes('green', ['resize', '403', '300'], ['repeat', 'x', '19905']), /to 403x300$/);
  assert.match(await changes('green', ['budget', '100'], ['resize', '404', '300']), /to 404x300$/);
});

test("a cancelled call's change is in the next result", async () => {
  await fresh();
  const cancel = new AbortController();
  const steps = [['resize', '405', '300'], ['open', `${web.url}/resized`], ['spin']];
  const running = tw.call('outer', { steps }, { signal: cancel.signal }).catch(() => {});
  await web.saw('/resized');
  cancel.abort();
  await running;
  assert.match(said(await tw.ok('browser_snapshot')), /to 405x300$/);
});

test('what was put back, or never happened, gets no line', async () => {
  await fresh();
  assert.equal(await changes('green', ['resize', '400', '300'], ['resize', '1280', '720'], ['resize', '1', '1']), undefined);
});

const BUNDLED = [
  ['browser_screenshot', { width: 500, height: 400 }, 'resized the viewport from 1280x720 to 500x400'],
  ['browser_emulate', { locale: 'fr-FR' }, 'set emulation to fr-FR'],
  ['browser_emulate', { reset: true }, 'resized the viewport from 500x400 to 1280x720; stopped emulating fr-FR'],
  ['browser_route', { action: 'add', pattern: '/api', status: 503 }, 'added the route "/api" (mocked with 503)'],
  ['browser_route', { action: 'remove', pattern: '/api' }, 'removed the route "/api" (mocked with 503)'],
  ['browser_record', { action: 'start', kind: 'har' }, 'started recording the HAR'],
  ['browser_record', { action: 'stop', kind: 'har' }, 'stopped recording the HAR'],
  ['get_console_messages', { clear: true }, 'cleared the console'],
  ['browser_storage', { action: 'set', kind: 'local', name: 'a', value: '1' }, 'set a cookie or a stored value'],
  ['browser_storage', { action: 'clear' }, 'deleted cookies or stored values'],
  ['browser_session', { action: 'save', name: 'me' }, undefined],
  ['browser_session', { action: 'load', name: 'me' }, 'loaded a saved login'],
  ['browser_tabs', { action: 'new' }, 'opened a tab'],
  ['browser_tabs', { action: 'close' }, 'closed a tab'],
  ['browser_close', {}, 'closed every tab'],
];

test('a change through a bundled tool is said, but not when the client called that tool', async () => {
  await fresh();
  for (const [name, args, expected] of BUNDLED) assert.equal(await changes('outer', tool(name, args)), expected, name);
  await fresh();
  for (const [name, args] of BUNDLED) assert.equal(said(await tw.ok(name, args)), undefined, name);
});

test('ending a recording takes no decision, and is still said and logged', async () => {
  await fresh();
  await tw.ok('browser_record', { action: 'start', kind: 'har' });
  assert.equal(await changes('inner', ['end har'], ['end har']), 'stopped recording the HAR');
  const ended = (await records('--by', 'inner')).filter(({ event }) => event === 'changed');
  assert.deepEqual(ended.map(({ action }) => action.what), ['end the HAR recording']);
});
