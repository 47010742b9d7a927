// A store's file: its format, damage, a crash, and several servers at once.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, start, tempDir, until } from '../lib/index.js';
import { hostile } from '../sandbox/hostile.js';
import { newSession } from '../server/team.js';
import { lines, storeFile } from './stores.js';

const SAMPLE = readFileSync(path.join(root, 'tests/fixtures/compat/v2/store.sqlite'));
/** Where SQLite's header has `user_version` and `application_id`. */
const [VERSION_AT, APPLICATION_AT] = [60, 68];

const args = ['--plugin', await hostile(null, 'notes')];
const tw = await start(null, { args });

function place(home, bytes) {
  const file = storeFile(home, 'notes');
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, bytes);
  return file;
}

function changed(change) {
  const bytes = Buffer.from(SAMPLE);
  change(bytes);
  return bytes;
}

test('a store of format 1 opens, with its order and its private site', async (t) => {
  const policy = 'version = 2\nsites = [{ origin = "https://mail.example.com", private = true }]';
  const own = await start(t, { args, policy });
  place(own.home, SAMPLE);
  const { text } = await own.ok('notes', { steps: [['keys', ''], ['get', 'greeting'], ['set', 'new', '1']] });
  assert.match(text, /^visit:é,empty,greeting\nHello, wörld\nset\n/);
  assert.match(text, /private site \(https:\/\/mail\.example\.com\)/);
});

const UNUSABLE = {
  'a newer format': [changed((bytes) => bytes.writeUInt32BE(2, VERSION_AT)), /is in format 2.*upgrade Tabwarden/],
  'a newer format whose schema does not parse': [
    changed((bytes) => [bytes.writeUInt32BE(2, VERSION_AT), bytes.write('FUTURE', bytes.lastIndexOf('STRICT'))]),
    /is in format 2/,
  ],
  "another program's database": [changed((bytes) => bytes.writeUInt32BE(0, APPLICATION_AT)), /is damaged/],
  'an empty file': [Buffer.alloc(0), /is damaged/],
  'a text': [Buffer.from('{"greeting": "Hello"}\n'.repeat(50)), /is damaged/],
  'half a file': [SAMPLE.subarray(0, 8192), /is damaged/],
  'an overwritten file': [changed((bytes) => bytes.fill(0xff, 8192)), /is damaged/],
};
for (const [name, [bytes, message]] of Object.entries(UNUSABLE)) {
  test(`${name} is reported and left as it is`, async () => {
    const file = place(tw.home, bytes);
    const steps = [['get', 'greeting'], ['keys', ''], ['set', 'greeting', 'new'], ['delete', 'greeting']];
    const { text } = await tw.ok('notes', { steps });
    const said = text.split('\n').filter(Boolean);
    assert.equal(said.length, steps.length + 1, text);
    for (const line of said) assert.match(line, message);
    // The host's own line, which a plugin that swallows the error cannot drop.
    assert.match(said.at(-1), /^The store of the plugin notes \(stores\/plugin-notes\/local\.sqlite /);
    assert.ok(readFileSync(file).equals(bytes));
  });
}

test('a changed byte in a value is reported, and the other keys still work', async () => {
  place(tw.home, changed((bytes) => bytes.write('J', bytes.indexOf('Hello'))));
  const [damaged, intact] = await lines(tw, 'notes', ['get', 'greeting'], ['get', 'visit:é']);
  assert.match(damaged, /^error: .*is damaged/);
  assert.equal(intact, '{"seen":3}');
});

test('several servers and sessions make and fill one private file at once', async (t) => {
  const home = tempDir(t);
  const servers = await Promise.all([0, 1, 2].map(() => start(t, { args, home })));
  const sessions = await Promise.all(servers.map(async (server) => [[server, {}], [server, await newSession(server)]]));
  const keysOf = (writer) => Array.from({ length: 15 }, (_, n) => `${writer}:${n}`);
  const write = async ([server, { _browserToken }], writer) => {
    const { text } = await server.ok('notes', { _browserToken, steps: keysOf(writer).map((key) => ['set', key, key]) });
    assert.doesNotMatch(text, /error/);
  };
  await Promise.all(sessions.flat().map(write));
  for (const writer of sessions.flat().keys()) {
    assert.deepEqual(await lines(servers[0], 'notes', ['keys', `${writer}:`]), [keysOf(writer).join(',')]);
  }
  const file = storeFile(home, 'notes');
  assert.deepEqual([file, path.dirname(file)].map((it) => statSync(it).mode & 0o777), [0o600, 0o700]);
});

test('a server that is killed as it writes loses no finished change, and leaves no half of one', async (t) => {
  const home = tempDir(t);
  const reader = await start(t, { args: [...args, '--max-chars', '600000'], home });
  const file = storeFile(home, 'notes');
  for (const round of ['a', 'b', 'c']) {
    const writer = await start(t, { args, home });
    await lines(writer, 'notes', ['set', 'finished', round]);
    const big = (n) => [['repeat', `${n % 10}`, '500000'], ['set', 'big', '$LAST'], ['set', `${round}${n}`, '']];
    const writing = writer.call('notes', { steps: Array.from({ length: 400 }, (_, n) => big(n)).flat() }).catch(() => 'killed');
    await until(async () => (await lines(reader, 'notes', ['get', `${round}2`]))[0] === '');
    // The journal holds pages only in the middle of a change.
    await until(() => statSync(`${file}-journal`, { throwIfNoEntry: false })?.size > 0 && process.kill(writer.pid, 'SIGKILL'));
    assert.equal(await writing, 'killed');

    const [finished, keys] = await lines(reader, 'notes', ['get', 'finished'], ['keys', round]);
    assert.equal(finished, round);
    const done = keys.split(',').filter((key) => key !== 'big');
    assert.deepEqual(done, done.map((_, n) => `${round}${n}`));
    const [value] = await lines(reader, 'notes', ['get', 'big']);
    const isWhole = (n) => value === `${n % 10}`.repeat(500_000);
    assert.ok(isWhole(done.length - 1) || isWhole(done.length), value.slice(0, 200));
  }
});
