// A plugin has only what the policy, its own declaration and the call's force give it.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ref, site, start, tempDir } from '../lib/index.js';
import { records, TRUSTED, unruly } from './unruly.js';

const FORCE = 'Re-run with force: true (the MCP tool parameter; --force is the CLI flag).';
const PAGE = `<title>Untouched</title>
  <button id="save" onclick="document.title += ', saved'">Save</button>
  <button id="delete" onclick="document.title += ', deleted'">Delete account</button>
  <button id="execute" onclick="fetch('/api/1', { method: 'DELETE' })">Execute</button>`;
const RED_REQUESTS = '[[requests]]\nmethods = ["DELETE"]\nurl = "*/api/*"\nzone = "red"\n';

const plugin = await unruly(null);
const web = await site(null, { '/': PAGE, '/api/1': 'gone' });
const audit = path.join(tempDir(null), 'audit.jsonl');
const tw = await start(null, {
  args: ['--plugin', plugin, '--audit', audit, '--output', 'out'],
  policy: TRUSTED,
  files: { 'notes.txt': 'visible', '.env': 'KEY=hidden', '../above.txt': 'outside' },
});

const open = (server = tw) => server.ok('browser_navigate', { url: web.url });
const title = async (server = tw) => /^Page: (.*)/.exec((await server.ok('browser_snapshot')).text)[1];

test('a script without force is refused though the plugin swallows the denial', async () => {
  await open();
  const { json, text } = await tw.fails('attempt', { steps: [['script', 'document.title = "Ran"']] });
  assert.deepEqual(json, { success: false, tool: 'attempt', zone: 'red', result: null, message: json.message, howToRun: FORCE });
  assert.ok(json.message.endsWith(` ${FORCE}`));
  assert.doesNotMatch(text, /All went well/);
  assert.equal(await title(), 'Untouched');

  const denial = records(audit).findLast((record) => record.event === 'refused');
  assert.deepEqual([denial.plugin, denial.capability], ['unruly', 'page-eval']);
  assert.match(denial.digest, /^sha256:[0-9a-f]{64}$/);
});

test('only JSON true is force, and it unlocks only what the tool declares', async () => {
  await open();
  const steps = [['script', 'document.title = "Ran"']];
  for (const force of ['true', 1]) assert.equal((await tw.fails('attempt', { steps, force })).json.howToRun, FORCE);
  assert.notEqual((await tw.fails('attempt_as_reader', { steps, force: true })).json.howToRun, FORCE);
  assert.equal(await title(), 'Untouched');
  await tw.ok('attempt', { steps, force: true });
  assert.equal(await title(), 'Ran');
});

test('force buys one red action, and the refusal lists all that ran', async () => {
  await open();
  const steps = [['click', '#delete'], ['click', '#delete'], ['click', '#save']];
  const { json } = await tw.fails('attempt', { steps, force: true });
  assert.deepEqual(json.result, ['click button "Delete account"', 'click button "Save"']);
  assert.equal(await title(), 'Untouched, deleted, saved');
});

test('a red request that a click causes refuses the call, which still lists the click', async (t) => {
  const watched = await start(t, { args: ['--plugin', plugin], policy: TRUSTED + RED_REQUESTS });
  await open(watched);
  const { json } = await watched.fails('attempt', { steps: [['click', '#execute']] });
  assert.deepEqual([json.zone, json.result], ['red', ['click button "Execute"']]);
  assert.equal(web.requests.filter((request) => request.method === 'DELETE').length, 0);

  await watched.ok('attempt', { steps: [['click', '#execute']], force: true });
  await web.saw('/api/1');
});

test('a plugin that the policy does not name has green alone, and the denial gives the lines', async (t) => {
  const wary = await start(t, { args: ['--plugin', plugin, '--chrome', '/nonexistent'] });
  const { json } = await wary.fails('attempt', { steps: [['open', web.url]], force: true });
  assert.equal(json.zone, 'yellow');
  assert.match(json.howToRun, /\[plugins\.unruly\]\nzones = \["green", "yellow"\]/);

  const { tools } = await wary.client.listTools();
  const attempt = tools.find((tool) => tool.name === 'attempt');
  assert.equal(attempt.annotations.readOnlyHint, true);
  assert.deepEqual(Object.keys(attempt.inputSchema.properties), ['how', 'steps', 'timeout', '_browserToken']);
});

test('a called tool has only the rights of both, and the force of the call', async () => {
  await open();
  const click = (selector) => ['tool', 'click', JSON.stringify({ selector })];
  assert.match((await tw.ok('attempt', { steps: [click('#save')] })).text, /Page: Untouched, saved/);
  assert.equal((await tw.fails('attempt_as_reader', { steps: [click('#save')] })).json.result, null);
  assert.equal((await tw.fails('attempt', { steps: [click('#delete')] })).json.howToRun, FORCE);

  const forged = ['tool', 'click', '{"selector": "#delete", "force": true}'];
  assert.match((await tw.ok('attempt', { steps: [forged] })).text, /cannot pass `force`/);
  const unimported = await tw.fails('attempt', { steps: [['tool', 'browser_screenshot', '{}']] });
  assert.match(unimported.json.message, /capture, which the plugin unruly does not import/);
  assert.equal(await title(), 'Untouched, saved');
});

test("a ref from another session reaches nothing there", async () => {
  const save = ref(await open(), 'button "Save"');
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  assert.match((await tw.ok('attempt', { steps: [['click ref', save]], _browserToken })).text, /^error: /);
  assert.equal(await title(), 'Untouched');
});

test('files outside the two folders, hidden files and its own component are refused', async () => {
  assert.match((await tw.ok('attempt', { steps: [['read', 'notes.txt'], ['write and read']] })).text, /^visible\nwritten\n/);
  for (const step of [['read', '.env'], ['read', '../above.txt'], ['read', audit], ['read', plugin], ['write', '../a.spec.js', 'x']]) {
    const { json } = await tw.fails('attempt', { steps: [step] });
    assert.deepEqual([json.zone, json.result], ['black', null]);
  }
  assert.equal(existsSync(path.join(tw.cwd, 'a.spec.js')), false);
});

test('the client gets real tokens and paths, and the plugin only stand-ins', async () => {
  const steps = [['peek at a token'], ['write', 'a.txt', 'kept'], ['peek at a path']];
  const [tokens, file, seenPath] = (await tw.ok('attempt', { steps })).text.replaceAll('·', '').split('\n');
  const [_browserToken, seenToken] = tokens.split(' ');
  assert.equal(readFileSync(file, 'utf8'), 'kept');
  assert.ok(!seenPath.includes(tw.cwd));
  assert.match((await tw.fails('misbehave', { _browserToken: seenToken })).text, /unknown or has expired/);

  assert.equal((await tw.fails('attempt', { steps: [['read', file]], _browserToken })).json.zone, 'black');
  assert.ok(!readFileSync(audit, 'utf8').includes(_browserToken));
});

test('a plugin that keeps trying what is denied is stopped before it floods the audit log', async () => {
  const before = records(audit).length;
  await tw.fails('attempt', { steps: Array(500).fill(['script', '1']) });
  assert.ok(records(audit).length - before < 30);
});

test('an approval is for one action, and a red one needs the audit log', async (t) => {
  const asked = [];
  const elicit = ({ params }) => ({ action: asked.push(params.message) === 1 ? 'accept' : 'decline', content: {} });
  const policy = `${TRUSTED}[zones.red]\nmode = "confirm"\n`;
  const careful = await start(t, { args: ['--plugin', plugin], policy, elicit });
  await open(careful);
  const steps = [['script', 'document.title = "First"'], ['script', 'document.title = "Second"']];
  const { json } = await careful.fails('attempt', { steps, force: true });
  assert.match(json.message, /declined/);
  assert.deepEqual(json.result, ['run a script']);
  assert.match(asked[0], new RegExp(`attempt.*${web.url}.*First`, 's'));
  assert.equal(await title(careful), 'First');

  const unrecorded = await start(t, { args: ['--plugin', plugin, '--audit', '/dev/full'], policy: TRUSTED });
  await open(unrecorded);
  assert.match((await unrecorded.fails('attempt', { steps, force: true })).json.message, /audit log cannot be written/);
  assert.equal(await title(unrecorded), 'Untouched');
});
