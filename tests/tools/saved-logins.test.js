// Listing and deleting saved logins, and who gets the one that `--login` names.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { loginFile } from '../cli/login-site.js';
import { cli, site, start, tempDir } from '../lib/index.js';
import { assertDenied, records } from '../policy/helpers.js';
import { operator } from '../server/team.js';

const cookie = (domain) => ({ name: 'hidden-name', value: 'hidden-value', domain });
const WORK = {
  cookies: [cookie('localhost'), cookie('.example.com')],
  origins: [{ origin: 'http://localhost:3000', localStorage: [{ name: 'hidden-key', value: 'hidden-item' }] }],
};

function save(home, name, login = WORK) {
  const file = loginFile(home, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, typeof login === 'string' ? login : JSON.stringify(login));
  utimesSync(file, new Date(), new Date('2026-01-31T09:30:00.250Z'));
  return file;
}
const list = async (client) => (await client.ok('browser_session', { action: 'list' })).text;
const deleting = (name, more) => ['browser_session', { action: 'delete', name, ...more }];

test('the list has names, sites and times, and a damaged file hides no other', async (t) => {
  const tw = await start(t);
  assert.match(await list(tw), /No login is saved.*tabwarden login URL/);
  save(tw.home, 'work');
  save(tw.home, 'broken', '{"cookies": "hidden-value"}');
  save(tw.home, 'future', '{"version": 9}');
  save(tw.home, 'many', { cookies: [...'abcdefgh'].map((letter) => cookie(`${letter}.test`)) });
  const [heading, broken, future, many, work, ...rest] = (await list(tw)).split('\n');
  assert.equal(heading, '4 saved logins:');
  assert.equal(broken, '- "broken": cannot be loaded. The saved login is damaged: cookies must be a list (line 1). Log in and save it again.');
  assert.match(future, /^- "future": cannot be loaded.*format 9/);
  assert.match(many, /^- "many": a\.test, .*f\.test and 2 more \(/);
  assert.equal(work, '- "work": example.com, localhost:3000 (saved 2026-01-31T09:30:00Z)');
  assert.deepEqual(rest, []);
});

test('delete removes that file and no other, and is in the audit log', async (t) => {
  const audit = path.join(tempDir(t), 'audit.jsonl');
  const tw = await start(t, { args: ['--audit', audit] });
  const [work, broken, outside] = [save(tw.home, 'work'), save(tw.home, 'broken', '{'), save(tw.home, '../outside')];
  symlinkSync(outside, loginFile(tw.home, 'link'));
  for (const name of ['../outside', outside.replace(/\.json$/, ''), 'a/../../outside', '..\\outside'])
    assert.match((await tw.fails(...deleting(name))).text, /name is 1 to 60/);
  assert.match((await tw.fails(...deleting('wrok'))).text, /saved ones are: broken, link, work/);
  assert.match((await tw.fails(...deleting(undefined))).text, /need `name`/);

  for (const name of ['broken', 'link']) await tw.ok(...deleting(name));
  assert.deepEqual([work, broken, outside].map(existsSync), [true, false, true]);
  assert.match(await list(tw), /^1 saved login:/);
  await tw.close();
  assert.ok(records(audit).some((it) => it.capability === 'session' && it.action?.what === 'delete the login "broken"'));
});

test('a read-only policy, of either version, lists and does not delete', async (t) => {
  const current = (await cli(t, ['policy', 'init', '-', '--preset', 'read-only'])).stdout;
  const released = 'version = 1\n[zones.black]\ncapabilities = ["input", "risky-input", "page-eval", "files", "command"]';
  for (const policy of [current, released]) {
    const tw = await start(t, { policy });
    const file = save(tw.home, 'work');
    assert.match(await list(tw), /"work"/);
    assertDenied(await tw.call(...deleting('work', { force: true })), 'black', /files/);
    assert.ok(existsSync(file));
  }
});

test('where files need a person, so does delete', async (t) => {
  const answers = [false, true];
  const elicit = ({ params }) => {
    assert.match(params.message, /browser_session[^]*delete the login "work"/);
    return { action: 'accept', content: { approve: answers.shift() } };
  };
  const tw = await start(t, { elicit, policy: 'version = 2\n[zones.red]\nmode = "confirm"\ncapabilities = ["files"]' });
  const file = save(tw.home, 'work');
  await tw.fails(...deleting('work', { force: true }));
  assert.ok(existsSync(file));
  await tw.ok(...deleting('work', { force: true }));
  assert.deepEqual([existsSync(file), answers], [false, []]);
});

test('--login names the fix for a login that it cannot use', async (t) => {
  const home = tempDir(t);
  const [file, web] = [save(home, 'work'), await site(t)];
  save(home, 'broken', '{');
  for (const [args, fix] of [
    [['wrok'], /saved ones are: broken, work\..*tabwarden login URL/],
    [['broken'], /damaged: it ends at line 1/],
    [['work', '--storage-state', file], /--login and --storage-state cannot be used together/],
    [['work', '--profile', 'mine'], /--login and --profile .* written over/],
    [['work', '--attach'], /--login and --attach .* written over/],
    [['work', '--cdp-endpoint', web.url], /--login and --cdp-endpoint .* written over/],
  ]) {
    const { status, stderr } = await cli(t, ['serve', '--login', ...args], { home });
    assert.equal(status, 2, stderr);
    assert.match(stderr, fix);
  }
});

test("a key neither gets, lists nor deletes another's login", async (t) => {
  const [ops, web] = [operator(t), await site(t, { '/*': 'Hello' })];
  const file = save(ops.home, 'work', { cookies: [cookie('localhost')] });
  const server = await ops.serve({ args: ['--login', 'work'] });
  const cookiesOf = async (client, where, session) => {
    await client.ok('browser_navigate', { url: web.url + where, ...session });
    return (await web.saw(where)).headers.cookie;
  };
  const user = await server.connect();
  const { json: session } = await user.ok('browser_session', { action: 'new' });
  assert.equal(await cookiesOf(user, '/user', session), 'hidden-name=hidden-value');

  const [ada, bob] = [await server.connect({ key: await ops.addKey('ada') }), await server.connect({ key: await ops.addKey('bob') })];
  assert.equal(await cookiesOf(ada, '/ada'), undefined);
  await ada.ok('browser_session', { action: 'save', name: 'hers' });
  assert.match(await list(bob), /No login is saved/);
  for (const name of ['hers', 'work']) assert.match((await bob.fails(...deleting(name))).text, /None is saved yet/);
  assert.match(await list(ada), /^1 saved login:\n- "hers"/);
  assert.match(readFileSync(file, 'utf8'), /hidden-value/);

  const { status, stderr } = await cli(t, ['serve', '--http', '127.0.0.1:0', '--login', 'work'], { home: ops.home });
  assert.equal(status, 2);
  assert.match(stderr, /each key has logins of its own/);
});
