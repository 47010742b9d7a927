// The audit log, as the binary writes and reads it.

import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, root, site, start, tempDir } from '../lib/index.js';
import { assertDenied, count, counting, records } from './helpers.js';

const remove = { action: 'click', text: 'Delete' };

test('every decision is logged by default, before its action, with its digest and its rule', async (t) => {
  const tw = await start(t);
  const log = path.join(tw.home, '.local/state/tabwarden/audit.jsonl');
  let atArrival;
  const web = await site(t, {
    '/': `<input type=password aria-label=Password><button onclick="fetch('/gone')">Delete \u001b[2J</button>`,
    '/gone': (_, response) => response.end(void (atArrival = records(log))),
  });
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'fill', label: 'Password', value: 'typed-by-the-model' });
  await tw.fails('evaluate_script', { script: '1' });
  await tw.fails('browser_interact', remove);
  await tw.ok('browser_interact', { ...remove, force: true });
  await web.saw('/gone');

  const red = atArrival.filter((record) => record.zone === 'red');
  assert.deepEqual(
    red.map(({ event, tool, capability, force, rule }) => [event, tool, capability, force, rule]),
    [
      ['refused', 'evaluate_script', 'page-eval', false, 'zones.red.mode'],
      ['refused', 'browser_interact', 'risky-input', false, 'gate, zones.red.mode'],
      ['allowed', 'browser_interact', 'risky-input', true, 'gate, zones.red.mode'],
    ],
  );
  for (const record of records(log)) assert.ok(record.version === 1 && /^sha256:[0-9a-f]{64}$/.test(record.digest));
  assert.doesNotMatch(readFileSync(log, 'utf8'), /typed-by/);
  assert.equal(statSync(log).mode & 0o777, 0o600);

  const shown = await cli(t, ['audit', 'show'], { home: tw.home });
  assert.match(shown.stdout, /REFUSED +browser_interact +click button "Delete/);
  assert.match(shown.stdout, /allowed +browser_interact \(force\) +click button "Delete/);
  assert.ok(!shown.stdout.includes('\u001b'));
});

test('while the log cannot be written, red actions do not run and others do', async (t) => {
  const blocked = path.join(tempDir(t, { file: '' }), 'file/audit.jsonl');
  const tw = await start(t, { args: ['--audit', blocked] });
  const web = await site(t, { '/': counting('<button>Open</button><button>Delete</button>') });
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'click', text: 'Open' });
  assertDenied(await tw.call('browser_interact', { ...remove, force: true }), 'red', /--audit/);
  assertDenied(await tw.call('evaluate_script', { script: 'document.title = 9', force: true }), 'red', /--audit/);
  assert.equal(await count(tw), 1);
  assert.match(tw.stderr(), /audit/);
});

test('a log of version 1 is read, and a newer one is refused', async (t) => {
  const sample = path.join(root, 'tests/fixtures/compat/v1/audit.jsonl');
  const shown = await cli(t, ['audit', 'show', '--json', '--audit', sample]);
  assert.deepEqual(shown.stdout.trim().split('\n').map(JSON.parse), records(sample));
  assert.match((await cli(t, ['audit', 'export', sample])).stdout, /getByRole\('button'/);

  const newer = await cli(t, ['audit', 'show', 'a.jsonl'], { files: { 'a.jsonl': '{"version":2}\n' } });
  assert.deepEqual([newer.status, /Upgrade Tabwarden/.test(newer.stderr)], [2, true]);
});

test('a log with writes, mocks, checks and an interruption is read whole', async (t) => {
  const sample = path.join(root, 'tests/fixtures/compat/v2/audit.jsonl');
  const shown = await cli(t, ['audit', 'show', '--json', '--audit', sample]);
  assert.deepEqual(shown.stdout.trim().split('\n').map(JSON.parse), records(sample));
  const exported = await cli(t, ['audit', 'export', sample]);
  assert.match(exported.stdout, /context\(\)\.route\([^]*getByRole\('button'[^]*expect\(/);
  assert.match(exported.stderr, /Not repeated: type/);
});

test('a wrong session or an empty log names the fix', async (t) => {
  const sample = path.join(root, 'tests/fixtures/compat/v1/audit.jsonl');
  assert.match((await cli(t, ['audit', 'export', sample, '--session', 'nope'])).stderr, /audit show/);
  assert.match((await cli(t, ['audit', 'export'])).stderr, /no actions to export/);
  assert.equal((await cli(t, ['audit', 'show'])).status, 0);
});

test('the log has a little of what pages showed, and no secret, token, or text of a private or withheld site', async (t) => {
  const page = (text) => `<p id=out role=status></p><button onclick="out.textContent = '${text}'">Show</button>`;
  const [open, closed, withheld] = await Promise.all([site(t), site(t, { '/': page('Diary entry') }), site(t, { '/': '<h1>Payroll</h1>' })]);
  open.routes['/'] = `${page(`Hello hunter2-hunter2, your key is sk_4eC39HqLyjWDarjtT1zdp7dc. ${'Long '.repeat(99)}`)}<iframe src=${withheld.url}></iframe>`;
  const policy = `version = 2
    [secrets.PIN]\nenv = "PIN"\norigins = ["${open.url}"]
    [[sites]]\norigin = "${closed.url}"\nprivate = true
    [[sites]]\norigin = "${withheld.url}"\ngreen = "deny"`;
  const tw = await start(t, { policy, env: { PIN: 'hunter2-hunter2' } });
  for (const { url } of [open, closed]) {
    await tw.ok('browser_navigate', { url });
    await tw.ok('browser_interact', { action: 'click', text: 'Show' });
  }

  const log = path.join(tw.home, '.local/state/tabwarden/audit.jsonl');
  const [{ text }] = records(log).find(({ appeared }) => appeared?.[0].role === 'status').appeared[0].parts;
  assert.match(text, /^Hello \[secret:PIN\], your key is …\. Long .{100,125}…$/);
  assert.doesNotMatch(readFileSync(log, 'utf8'), /hunter2|sk_4e|Diary|Payroll/);
  assert.doesNotMatch((await cli(t, ['audit', 'show'], { home: tw.home })).stdout, /Hello/);
  assert.match((await cli(t, ['audit', 'show', '--all'], { home: tw.home })).stdout, /saw +browser_interact +status "Hello/);
  const { stdout, stderr } = await cli(t, ['audit', 'export'], { home: tw.home });
  assert.match(stdout, /expect.*Hello\.\*,\\s\*your/);
  assert.match(stderr, /warning: Not asserted: what a private site showed/);
});

test('an export warns of a text that the log has cut, and of a blocked write', async (t) => {
  const page = `<textarea aria-label=Essay></textarea><button onclick="fetch('/', { method: 'POST' }).catch(() => this.after('No network'))">Send</button>`;
  const [tw, web] = [await start(t, { policy: 'version = 2\n[writes]\nmode = "deny"' }), await site(t, { '/': page })];
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'fill', label: 'Essay', value: 'word '.repeat(14_000) });
  await tw.call('browser_interact', { action: 'click', text: 'Send' });
  const { stdout, stderr } = await cli(t, ['audit', 'export'], { home: tw.home });
  assert.doesNotMatch(stdout, /\.fill\(|network/);
  assert.match(stderr, /warning: Not repeated: fill .* only the start.*\n.*blocking of requests.*\n.*Not asserted: .* a write that the policy blocked/);
});
