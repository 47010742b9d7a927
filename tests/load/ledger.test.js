// A ledger or an audit log that is locked, full or empty.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cli, site, start, tempDir, until } from '../lib/index.js';
import { HELD, LOOPBACK, holdingSite, metric, operator, stateless } from '../server/team.js';
import { holdLock, notLinux, serveAfter } from './helpers.js';

const TRANSACTION = `db = sqlite3.connect(sys.argv[1], isolation_level=None); db.execute('BEGIN EXCLUSIVE')`;
const health = async (server) => (await fetch(`${server.origin}/healthz`)).status;

async function team(t) {
  const [ops, ledger] = [operator(t), path.join(tempDir(t), 'ledger.sqlite')];
  const key = await ops.addKey('ci', '--credits', '100', '--ledger', ledger);
  const usage = async () => {
    const [{ calls, refunds, balance }] = JSON.parse(await ops.run('usage', '--json', '--ledger', ledger));
    return { calls, refunds, balance };
  };
  return { ops, ledger, key, usage, args: ['--ledger', ledger] };
}

test('a locked ledger turns away only the calls that need it, and stops nothing else', async (t) => {
  const { ops, ledger, key, usage, args } = await team(t);
  const [server, web] = [await ops.serve({ args }), await holdingSite(t)];
  const call = async (name, more) => (await stateless(server.url, name, more, { key })).result;
  await call('browser_navigate', { url: web.url });
  const running = call('evaluate_script', HELD);
  await web.saw('/held');

  await holdLock(t, ledger, TRANSACTION);
  let answered = 0;
  const turnedAway = Array.from({ length: 20 }, () => call('browser_navigate', { url: `${web.url}/never` }).finally(() => answered++));
  web.release();
  assert.match((await running).text, /released/);
  assert.equal(await health(server), 200);
  assert.equal(answered, 0, 'These came first, so the others waited for them');
  for (const result of await Promise.all(turnedAway)) assert.match(result.text, /Nothing ran, and nothing was charged\. Another process has locked the ledger/);
  await server.waitFor(/locked the ledger/);
  assert.deepEqual(web.seen('/never'), []);
  assert.deepEqual(await usage(), { calls: 2, refunds: 0, balance: 98 });
  assert.equal((await server.stop()).status, 0);
});

test('a refund that meets a locked ledger is written later', async (t) => {
  const { ops, ledger, key, usage, args } = await team(t);
  const [server, web] = [await ops.serve({ args }), await holdingSite(t, { '/': '<button>Delete account</button>' })];
  const call = async (name, more) => (await stateless(server.url, name, more, { key })).result;
  await call('browser_navigate', { url: web.url });
  const running = call('evaluate_script', HELD);
  await web.saw('/held');
  const refused = call('browser_interact', { action: 'click', text: 'Delete account' });
  await until(async () => (await metric(server, 'calls_in_flight')) === 2, 'the call to be charged');

  const unlock = await holdLock(t, ledger, TRANSACTION);
  web.release();
  await running;
  assert.ok((await refused).isError);
  await unlock();
  await until(async () => (await usage()).refunds === 1, 'the refund');
  assert.deepEqual(await usage(), { calls: 3, refunds: 1, balance: 98 });
});

test('while the ledger has no room, /healthz and the log say so', { skip: notLinux }, async (t) => {
  const { ops, key, usage, args } = await team(t);
  const server = await serveAfter(t, `trap '' XFSZ`, { home: ops.home, policy: LOOPBACK, args });
  const call = async () => (await stateless(server.url, 'browser_close', {}, { key })).result;
  const limitFiles = (size) => execFileSync('prlimit', ['--pid', String(server.pid), `--fsize=${size}:`]);
  assert.ok(!(await call()).isError);

  limitFiles(1);
  assert.match((await call()).text, /Nothing ran.*Check the free space/);
  assert.equal(await health(server), 503);
  assert.equal(await metric(server, 'ledger_writable'), 0);
  await server.waitFor(/ERROR.*ledger cannot be read or written/);

  limitFiles('unlimited');
  await until(async () => (await health(server)) === 200, 'it to be healthy with no call');
  assert.ok(!(await call()).isError);
  assert.deepEqual(await usage(), { calls: 2, refunds: 0, balance: 98 });
});

test('an empty ledger is named, and is not taken for one with no keys', async (t) => {
  const ledger = path.join(tempDir(t, { 'ledger.sqlite': '' }), 'ledger.sqlite');
  const commands = [['serve', '--http', '127.0.0.1:0'], ['keys', 'list'], ['usage']];
  for (const { status, output } of await Promise.all(commands.map((command) => cli(t, [...command, '--ledger', ledger])))) {
    assert.notEqual(status, 0);
    assert.ok(output.includes(`The ledger ${ledger} is an empty file`), output);
  }
  assert.equal(statSync(ledger).size, 0);
  const added = await cli(t, ['keys', 'add', 'ci', '--ledger', ledger]);
  assert.match(added.output, /^twk_[^]*warning: The ledger .* was an empty file/);
});

test('a locked audit log holds up no call, and loses no record', async (t) => {
  const audit = path.join(tempDir(t), 'audit.jsonl');
  writeFileSync(audit, '');
  await holdLock(t, audit, `log = open(sys.argv[1]); fcntl.flock(log, fcntl.LOCK_EX)`);
  const web = await site(t, { '/': `<button onclick="fetch('/deleted', { method: 'POST' })">Delete account</button>`, '/deleted': 'ok' });
  const tw = await start(t, { args: ['--audit', audit] });
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'click', text: 'Delete account', force: true });
  await web.saw('/deleted');
  const records = readFileSync(audit, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
  assert.deepEqual(records.flatMap(({ action }) => action?.do ?? []), ['open', 'click', 'request']);
  assert.equal(tw.stderr().match(/has locked the audit log/g).length, 1);
});
