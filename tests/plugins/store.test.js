// A plugin's store: what it keeps, its limits, and who can reach it. Its file is in store-file.test.js.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, descendants, site, start, tempDir } from '../lib/index.js';
import { hostile, table } from '../sandbox/hostile.js';
import { operator } from '../server/team.js';
import { APPROVE, DECLINE, withPerson } from '../writes/helpers.js';
import { lines, storeFile } from './stores.js';

const MIB = 1 << 20;
const SECRET = 'Zq9fKw27LmXv';
const CODE = 'code4711';

const mail = await site(null, { '/': `<p>${CODE}</p>` });
const other = await site(null, { '/*': 'Arrived' });
const closed = await site(null, { '/': 'Closed' });
const args = [await hostile(null, 'notes', { hosts: [other.url] }), await hostile(null, 'thief')].flatMap((file) => ['--plugin', file]);
const policy = `version = 2
  secrets.TOKEN.origins = ["localhost:*"]
  sites = [{ origin = "${mail.url}", private = true }, { origin = "${closed.url}", green = "deny" }]
  ${table('notes', { hosts: [other.url] })}${table('thief')}`;
const options = { args, policy, env: { TOKEN: SECRET } };
const home = tempDir(null);
const tw = await start(null, { ...options, home });
const through = (tool, ...steps) => ['tool', tool, JSON.stringify({ steps })];

test('it keeps any text, lists keys in the order of setting, and starts no browser', async () => {
  assert.deepEqual(await lines(tw, 'notes', ['get', 'a'], ['delete', 'a'], ['keys', '']), ['(none)', 'false', '']);
  assert.ok(!existsSync(storeFile(home, 'notes')), 'reading made a file');

  const odd = `'; DROP TABLE entries; -- é😀`;
  await lines(tw, 'notes', ['set', 'a%', '1'], ['set', 'ab', ''], ['set', 'Ab', '3'], ['set', odd, odd], ['set', 'a%', '5']);
  assert.deepEqual(
    await lines(tw, 'notes', ['keys', 'a'], ['keys', 'a%'], ['get', 'a%'], ['get', 'ab'], ['get', odd], ['delete', 'ab'], ['get', 'ab']),
    ['ab,a%', 'a%', '5', '', odd, 'true', '(none)'],
  );
  assert.deepEqual(descendants(tw.pid), []);
});

test('past a limit, the error names it and the store stays as it was', async (t) => {
  const own = await start(t, { ...options, args: [...args, '--max-chars', `${2 * MIB}`] });
  const fill = (key, bytes) => [['repeat', 'x', `${bytes}`], ['set', key, '$LAST']];
  const last = async (...steps) => (await lines(own, 'notes', ...steps)).at(-1);
  assert.match(await last(['set', '', 'v']), /1 to 1024 bytes.* has 0/);
  assert.match(await last(['set', 'é'.repeat(513), 'v']), /1 to 1024 bytes.* has 1026/);
  assert.equal(await last(['set', 'é'.repeat(512), 'v']), 'set');
  assert.match(await last(...fill('big', MIB + 1)), /at most 1 MiB.*split it/);
  for (let n = 0; n < 15; n++) assert.equal(await last(...fill(`part${n}`, MIB)), 'set');
  assert.match(await last(['set', 'big', 'old'], ...fill('big', MIB)), /at most 16 MiB.*Delete some keys/);
  assert.deepEqual(await lines(own, 'notes', ['get', 'big']), ['old']);
  assert.equal(await last(['delete', 'part0'], ...fill('big', MIB)), 'set');

  const file = storeFile(own.home, 'notes');
  assert.ok(readFileSync(file).length < 17 * MIB);
  await lines(own, 'notes', ['delete', 'big'], ...Array.from({ length: 15 }, (_, n) => ['delete', `part${n}`]));
  assert.ok(readFileSync(file).length < 64 * 1024, 'the file did not shrink');
  assert.ok(!readFileSync(file).includes('x'.repeat(20)), 'a deleted value is still in the file');
});

test("no plugin reaches another's store, directly or through its tool", async () => {
  await lines(tw, 'notes', ['set', 'mine', CODE]);
  assert.deepEqual(await lines(tw, 'thief', ['get', 'mine'], ['keys', '']), ['(none)', '']);
  const attempts = [['get', 'mine'], ['keys', ''], ['set', 'mine', 'lost'], ['delete', 'mine']];
  for (const step of attempts) {
    const { json, text } = await tw.fails('thief', { steps: [through('notes', step), ['set', 'loot', '$LAST']] });
    assert.match(json.message, /notes may not use its store while the plugin thief is calling it/);
    assert.ok(!text.includes(CODE));
    assert.match((await lines(tw, 'thief', ['get', 'loot']))[0], /^error: .*may not use its store/);
  }
  await tw.fails('notes', { steps: [through('thief', through('notes', ['delete', 'mine']))] });
  assert.deepEqual(await lines(tw, 'notes', through('notes', ['get', 'mine'])), [CODE]);
});

test('a refusal lists a change of the store among what ran', async () => {
  const { json } = await tw.fails('notes', { steps: [['set', 'a', '1'], ['set', 'b', '2'], ['open', 'ftp://localhost/']] });
  assert.deepEqual(json.result, ['change the store of notes']);
});

test('neither an upload nor a page of the workspace reaches the file', async (t) => {
  await lines(tw, 'notes', ['set', 'mine', CODE]);
  const data = path.dirname(path.dirname(path.dirname(storeFile(home, 'notes'))));
  // From here no part of the path is hidden, so only the store's own protection refuses it.
  const inside = await start(t, { home, policy: 'version = 2', args: ['--workspace', data] });
  const web = await site(t, { '/': '<input type=file aria-label=File>' });
  const file = path.relative(data, storeFile(home, 'notes'));
  await inside.ok('browser_navigate', { url: web.url });
  assert.match((await inside.fails('browser_interact', { action: 'upload', label: 'File', value: file })).text, /Tabwarden's own/);
  assert.match((await inside.fails('browser_navigate', { url: `./${file}` })).text, /Tabwarden's own/);
});

test("each key has its own, and a new key inherits nothing with a revoked key's name", async (t) => {
  const admin = operator(t);
  const keys = [await admin.addKey('ann'), await admin.addKey('bob')];
  const server = await admin.serve(options);
  const [ann, bob] = await Promise.all(keys.map((key) => server.connect({ key })));
  await lines(ann, 'notes', ['set', 'who', 'ann']);
  assert.deepEqual(await lines(bob, 'notes', ['get', 'who'], ['set', 'who', 'bob']), ['(none)', 'set']);
  assert.deepEqual(await lines(await server.connect({ key: keys[0] }), 'notes', ['get', 'who']), ['ann']);
  assert.deepEqual(await lines(await start(t, { ...options, home: admin.home }), 'notes', ['get', 'who']), ['(none)']);

  await admin.run('keys', 'revoke', 'ann');
  const heir = await server.connect({ key: await admin.addKey('ann') });
  assert.deepEqual(await lines(heir, 'notes', ['keys', '']), ['']);
});

test("it works on a withheld site, and holds a secret's name and never its value", async () => {
  await tw.call('browser_navigate', { url: closed.url });
  await closed.saw('/');
  const kept = await lines(tw, 'notes', ['set', 'token', '{{secret:TOKEN}}'], ['get', 'token']);
  assert.deepEqual(kept, ['set', '{{secret:TOKEN}}']);
  assert.ok(!readFileSync(storeFile(home, 'notes')).includes(SECRET));
  const { tools } = await tw.client.listTools();
  assert.notEqual(tools.find(({ name }) => name === 'notes').annotations?.readOnlyHint, true);
});

test('the policy can take it away, or have a person asked once for a call', async (t) => {
  const steps = [['set', 'a', '1'], ['get', 'a'], ['delete', 'a']];
  const old = await start(t, { args, policy: 'version = 1' });
  assert.match((await old.fails('notes', { steps })).json.howToRun, /version = 2/);
  const asking = await withPerson(t, 'version = 2\nzones.green.mode = "confirm"', { args });
  assert.ok((await asking.answering(DECLINE, 'notes', { steps: steps.slice(0, 1), force: true })).isError);
  assert.ok(!existsSync(storeFile(asking.home, 'notes')));
  const { questions, isError } = await asking.answering(APPROVE, 'notes', { steps, force: true });
  assert.deepEqual([isError, questions.length], [false, 1]);
  assert.match(questions[0], /Read and change the store of the plugin notes/);
});

test('the audit log has one record for all the reads of a call and one for its changes, with no key or value', async () => {
  await lines(tw, 'notes', ...Array(20).fill([['set', 'k3y', 'v4lue'], ['get', 'k3y']]).flat());
  const { stdout } = await cli(null, ['audit', 'show', '--json'], { home });
  const all = stdout.trim().split('\n').map(JSON.parse);
  const own = all.filter(({ call, session }) => call === all.at(-1).call && session === all.at(-1).session);
  assert.deepEqual(own.map(({ action, event }) => action?.what ?? event), ['change the store of notes', 'read the store of notes', 'finished']);
  assert.doesNotMatch(stdout, /k3y|v4lue/);
});

test("what was stored after a private site was shown keeps that site's limits", async (t) => {
  const home = tempDir(t);
  const connect = (t) => start(t, { ...options, home });
  const first = await connect(t);
  await lines(first, 'thief', ['set', 'a', ''], ['set', 'b', '']);
  const { text } = await first.ok('notes', { steps: [['open', mail.url], ['text'], ['set', 'code', '$LAST']] });
  assert.ok(text.includes(`may now hold what was read on a private site (${mail.url})`), text);
  // Which keys are left can spell something too.
  await lines(first, 'thief', ['delete', 'a']);
  await first.close();

  const uses = [['notes', 'get', 'code'], ['notes', 'keys', ''], ['thief', 'delete', 'a'], ['thief', 'set', 'c', '']];
  for (const [plugin, ...step] of uses) {
    await t.test(`${step[0]} labels the client`, async (t) => {
      const later = await connect(t);
      const { json, text } = await later.fails(plugin, { steps: [step, ['open', `${other.url}/?$LAST`]] });
      assert.match(json.message, /private/);
      assert.match(text, /that site's limits now apply to this client/);
      await later.fails('browser_navigate', { url: `${other.url}/?${CODE}` });
    });
  }
  await (await connect(t)).call('notes', { steps: [['get', 'code'], ['http', 'GET', `${other.url}/?$LAST`]] });
  assert.deepEqual(other.seen(() => true), []);
  const { stdout } = await cli(t, ['audit', 'show'], { home });
  assert.ok(stdout.includes(`mark the store of notes as private to ${mail.url}`), stdout);
  assert.ok(stdout.includes(`label the client with ${mail.url}, from the store of notes`), stdout);

  await cli(t, ['plugin', 'add', args[1], '--yes'], { home });
  const { output } = await cli(t, ['plugin', 'list'], { home });
  assert.ok(output.includes(mail.url), output);
  const removed = await cli(t, ['plugin', 'remove', 'notes'], { home });
  assert.equal(removed.status, 0, removed.output);
  await lines(await connect(t), 'notes', ['get', 'code'], ['http', 'GET', `${other.url}/free`]);
  await other.saw('/free');
});
