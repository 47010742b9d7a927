// policy init, check, explain and schema.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, root, site, start } from '../lib/index.js';
import { assertDenied, count, counting } from './helpers.js';

test('init writes the policy that applies, and overwrites nothing', async (t) => {
  const { stdout, home } = await cli(t, ['policy', 'init', '--preset', 'read-only']);
  assert.equal(stdout.trim(), path.join(home, '.config/tabwarden/policy.toml'));
  const again = await cli(t, ['policy', 'init'], { home });
  assert.deepEqual([again.status, /--force/.test(again.stderr)], [2, true]);
  assert.match((await cli(t, ['policy', 'check'], { home })).stdout, /is valid/);

  const tw = await start(t, { home });
  await tw.ok('browser_navigate', { url: (await site(t, { '/': counting('<button>Open</button>') })).url });
  assertDenied(await tw.call('click', { selector: 'button', force: true }), 'black', /\[zones\.black\]/);
  assert.equal(await count(tw), 0);
});

test('a policy in the working folder is never picked up', async (t) => {
  const files = { 'policy.toml': 'broken', 'tabwarden.toml': 'broken' };
  assert.match((await cli(t, ['policy', 'check'], { files })).stdout, /the defaults apply/);
});

test('a broken policy stops startup at its line, with the nearest key', async (t) => {
  for (const args of [['policy', 'check'], ['serve']]) {
    const { status, stderr } = await cli(t, args, { policy: 'version = 1\n[zones.red]\nmdoe = "deny"\n', input: '' });
    assert.equal(status, 2);
    assert.match(stderr, /policy\.toml, line 3: unknown key `mdoe`\. Did you mean `mode`\?[^]*mdoe = "deny"/);
  }
});

test('check warns of what undoes a limit or does nothing', async (t) => {
  const policy = 'origins.allow = ["a.test"]\nplugins.evaluat.zones = []\nsecrets.UNSET_ONE.origins = ["a.test"]';
  const { status, stdout, output } = await cli(t, ['policy', 'check'], { policy });
  assert.equal(status, 0);
  assert.equal(output.match(/UNSET_ONE has no value/g).length, 1, output);
  for (const warning of [/command .* undoes \[origins\]/, /Did you mean evaluate\?/, /Set UNSET_ONE/]) assert.match(stdout, warning);
});

test('a name that is like no other gets no suggestion', async (t) => {
  for (const policy of ['plugins.invoices.zones = []', 'plugins.stripe.zones = []', '[limits]\nspeed = 1', '[secure]'])
    assert.doesNotMatch((await cli(t, ['policy', 'check'], { policy })).output, /Did you mean/);
  assert.match((await cli(t, ['policy', 'explain', 'browser_teleport'])).output, /no tool browser_teleport\. `tabwarden/);
});

test('explain names the rule that decides', async (t) => {
  const policy = `sites = [{ origin = "admin.test", red = "deny" }]\nrequests = [{ methods = ["DELETE"], zone = "red" }]`;
  const explain = async (...args) => (await cli(t, ['policy', 'explain', ...args], { policy })).output;
  assert.match(await explain('evaluate_script'), /page-eval +red +needs force +zones\.red\.mode/);
  assert.match(await explain('evaluate_script', '--url', 'admin.test'), /page-eval +red +denied +sites\[1\]\.red/);
  assert.match(await explain('click', '--element', 'Pay now'), /"Pay now" +red +needs force +gate[^]*spends money/);
  assert.match(await explain('click', '--url', 'a.test/x', '--method', 'delete'), /DELETE request +red +needs force +requests\[1\]/);
  assert.match(await explain('browser_run_tests', '--keys'), /command +black +denied/);
  assert.match(await explain('browser_navigate', '--url', 'ws://a.test'), /is denied by built-in: schemes/);
  assert.match(await explain('evaluate_scrip'), /Did you mean evaluate_script\?/);
});

test('the published schema is the current one', async (t) => {
  const published = JSON.parse(readFileSync(path.join(root, 'docs/policy.schema.json'), 'utf8'));
  assert.deepEqual(JSON.parse((await cli(t, ['policy', 'schema'])).stdout), published);
});

test('a policy of each version still opens, and so does each example in the manual', async (t) => {
  const manual = ['docs/policy.md', 'docs/writes.md', 'README.md'].map((file) => readFileSync(path.join(root, file), 'utf8')).join('');
  const examples = [...manual.matchAll(/```toml\n([^]*?)```/g)].map((match) => match[1]);
  assert.ok(examples.length > 5);
  const frozen = ['v1', 'v2'].map((version) => readFileSync(path.join(root, 'tests/fixtures/compat', version, 'policy.toml'), 'utf8'));
  for (const policy of [...frozen, ...examples]) {
    const { status, output } = await cli(t, ['policy', 'check'], { policy });
    assert.equal(status, 0, output);
  }
});
