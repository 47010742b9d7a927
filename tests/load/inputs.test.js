// Files that are empty, endless, damaged or of another kind, and text that must stay as it is.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import test from 'node:test';
import { filesUnder, observedServer } from '../guarantees/helpers.js';
import { cli, site, start, tempDir, until } from '../lib/index.js';
import { notLinux } from './helpers.js';

test('an empty policy is named wherever it is read', async (t) => {
  for (const command of [['policy', 'check'], ['tools'], ['keys', 'add', 'ci']]) {
    const { stderr } = await cli(t, [...command, '--policy', 'p.toml'], { files: { 'p.toml': command[0] === 'tools' ? '\ufeff\r\n' : '' } });
    assert.match(stderr, /warning: The policy .*p\.toml is an empty file/);
  }
});

test('an endless file is refused', { skip: notLinux }, async (t) => {
  const commands = [['policy', 'check', '/dev/zero'], ['run', '/dev/zero'], ['tools', '--storage-state', '/dev/zero'], ['audit', 'show', '/dev/zero']];
  for (const command of commands) assert.match((await cli(t, command)).stderr, /over the limit of \d+ MiB/, command.join(' '));
});

test('an error in a storageState says what is wrong, and quotes no value', async (t) => {
  const cookie = { name: 'sid', value: 'hunter2', domain: 'localhost' };
  const withCookie = (more) => JSON.stringify({ cookies: [cookie, { ...cookie, ...more }] });
  const cases = [
    ['{ "name": "app", "version": "1.0.0" }', 'it has neither "cookies" nor "origins"'],
    ['', 'the file is empty'],
    [JSON.stringify([cookie]), 'it is JSON, but not an object with "cookies" and "origins"'],
    [withCookie().slice(0, -9), 'it ends at line 1, in the middle of its JSON'],
    ['{\n"cookies": [],\n}', 'line 3, column 1, is not JSON (trailing comma)'],
    [withCookie({ domain: undefined }), 'cookies[1] has no `domain` (line 1)'],
    [withCookie({ expires: 'hunter2' }), 'cookies[1].expires must be a number (line 1)'],
    [withCookie({ value: 5 }), 'cookies[1].value must be a string (line 1)'],
    [withCookie({ sameSite: 'hunter2' }), 'cookies[1].sameSite must be "Strict", "Lax" or "None" (line 1)'],
    ['{ "cookies": "sid=hunter2" }', 'cookies must be a list (line 1)'],
    ['{ "origins": [{ "origin": "http://localhost", "localStorage": ["hunter2"] }] }', 'origins[0].localStorage[0] must be an object (line 1)'],
    [Buffer.from('{\n"cookies": [{ "name": "caf\xe9" }] }', 'latin1'), 'line 2 is not in UTF-8 or UTF-16'],
  ];
  for (const [content, problem] of cases) {
    const { status, stderr } = await cli(t, ['tools', '--storage-state', 'state.json'], { files: { 'state.json': content } });
    assert.notEqual(status, 0);
    assert.ok(stderr.includes(`state.json as --storage-state: ${problem}.`) && !stderr.includes('hunter2'), stderr);
  }
});

test('half a surrogate pair loads, and a login may be named in any script', async (t) => {
  const web = await site(t, { '/': `<script>fetch('/has?' + localStorage.half.charCodeAt(0) + encodeURIComponent(document.cookie))</script>` });
  const state = { cookies: [{ name: 'c', value: 'a\ud83d', domain: 'localhost' }], origins: [{ origin: web.url, localStorage: [{ name: 'half', value: '\ud83d' }] }] };
  const tw = await start(t, { args: ['--storage-state', 'state.json'], files: { 'state.json': JSON.stringify(state) } });
  await tw.ok('browser_navigate', { url: web.url });
  await web.saw(`/has?${0xd83d}${encodeURIComponent('c=a\ufffd')}`);
  for (const name of ['हिन्दी खाता', 'தமிழ்', 'ไทย น้ำ', 'می\u200cروم', 'café']) {
    await tw.ok('browser_session', { action: 'save', name });
    await tw.ok('browser_session', { action: 'load', name: name.normalize('NFD') });
    assert.ok((await tw.ok('browser_session', { action: 'list' })).text.includes(name));
  }
});

test('a damaged compiled component is compiled again', async (t) => {
  const home = tempDir(t);
  const open = () => cli(t, ['run', '-'], { home, sharedCache: false, input: 'browser_close\n' });
  assert.equal((await open()).status, 0);
  const [file] = filesUnder(home).filter((name) => name.endsWith('.cwasm'));
  const whole = readFileSync(file);
  const third = Math.floor(whole.length / 3);
  writeFileSync(file, Buffer.from(whole).fill(0, third, 2 * third));
  const again = await open();
  assert.equal(again.status, 0, again.output);
  assert.match(again.stderr, /is damaged, so its plugin is compiled again/);
  assert.ok(readFileSync(file).equals(whole));
});

test('the audit log shows hidden characters as escapes, and its export owns up to what it cannot repeat', async (t) => {
  const server = await observedServer(t);
  const web = await site(t, { '/': `<textarea aria-label=Note></textarea><input aria-label=Slow oninput="fetch('/typed')"><input aria-label=Name>`, '/typed': 'ok' });
  const name = 'a\u202eb\u009b\u{e0041}';
  await server.ok('browser_navigate', { url: web.url });
  await server.ok('browser_interact', { action: 'fill', label: 'Name', value: name });
  await server.ok('browser_interact', { action: 'fill', label: 'Note', value: 'word '.repeat(14_000) });
  const stop = new AbortController();
  const typing = server.call('browser_interact', { action: 'type', label: 'Slow', value: 'abc'.repeat(3000) }, { signal: stop.signal }).catch(() => {});
  await until(() => web.seen('/typed').length > 1, 'some keys');
  stop.abort();
  await typing;
  await server.ok('browser_interact', { action: 'type', label: 'Name', value: 'whole' });

  const { stdout } = await cli(t, ['audit', 'show', '--json', server.audit]);
  assert.doesNotMatch(stdout, /[\u202e\u009b\u{e0041}]/u);
  assert.ok(stdout.trim().split('\n').some((line) => JSON.parse(line).action?.text === name));

  const exported = await cli(t, ['audit', 'export', server.audit]);
  const statements = exported.stdout.split('\n').filter((line) => line.includes('await ')).join('\n');
  assert.doesNotMatch(statements, /word word|abcabc/);
  assert.match(statements, /type\(.whole.\)/);
  assert.match(exported.stderr, /Not repeated: fill.*only the start of its text/);
  assert.match(exported.stderr, /Not repeated: type.*stopped part of the way/);
});
