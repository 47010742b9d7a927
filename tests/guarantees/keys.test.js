// The variables of a key's secrets reach no browser and no other key's command, whenever the key is added.

import assert from 'node:assert/strict';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, isAlive, tempDir } from '../lib/index.js';
import { LOOPBACK, operator } from '../server/team.js';
import { assertAbsent, reportingSite } from './helpers.js';

const VALUE = 'Zq9fKw27LmXv7pRt';
const VARIABLE = new RegExp(`LATE_PASSWORD|${VALUE}`);
const WITH_COMMAND = `${LOOPBACK}[commands.playwright]
argv = [${JSON.stringify(process.execPath)}, "record.cjs"]
options = ["grep", "reporter"]
with_keys = true`;
const WITH_SECRET = `${LOOPBACK}[secrets.LATE]\nenv = "LATE_PASSWORD"\norigins = ["localhost:*"]`;

/** A browser that first writes down its environment. `environments()` returns those of the ones still running. */
function recordingBrowser(t) {
  const [records, name] = [tempDir(t), path.basename(chromium())];
  const program = path.join(tempDir(t, { [name]: `#!/bin/sh\nenv > "${records}/$$"\nexec "${chromium()}" "$@"\n` }), name);
  chmodSync(program, 0o755);
  const running = () => readdirSync(records).filter((pid) => isAlive(Number(pid)));
  return { program, environments: () => running().map((pid) => readFileSync(path.join(records, pid), 'utf8')) };
}

for (const when of ['before the server starts', 'before the browser starts', 'after the browser has started']) {
  test(`a key with a secret is added ${when}`, async (t) => {
    const [ops, browser] = [operator(t), recordingBrowser(t)];
    const web = await reportingSite(t, { '/': '<input type=password aria-label=Password oninput="tell(this.value)">' });
    const policies = tempDir(t, { 'command.toml': WITH_COMMAND, 'secret.toml': WITH_SECRET });
    const workspace = tempDir(t, { 'record.cjs': `require('node:fs').writeFileSync('environment', JSON.stringify(process.env, null, 1))` });
    const firstKey = await ops.addKey('first', '--policy', path.join(policies, 'command.toml'), '--workspace', workspace);
    let lateKey;
    const addIf = async (now) => {
      if (now === when) lateKey = await ops.addKey('late', '--policy', path.join(policies, 'secret.toml'));
    };

    await addIf('before the server starts');
    const server = await ops.serve({ env: { LATE_PASSWORD: VALUE }, args: ['--chrome', browser.program] });
    const first = await server.connect({ key: firstKey });
    await addIf('before the browser starts');
    await first.ok('browser_navigate', { url: web.url });
    await addIf('after the browser has started');

    const check = async (moment) => {
      await t.test(`${moment}, another key's command does not get its variable`, async () => {
        await first.call('browser_run_tests');
        const environment = readFileSync(path.join(workspace, 'environment'), 'utf8');
        assert.match(environment, /"PATH"/);
        assertAbsent(environment, VARIABLE, "the command's environment");
      });
      await t.test(`${moment}, no browser has its variable`, async () => {
        await first.call('browser_navigate', { url: web.url });
        assert.notDeepEqual(browser.environments(), []);
        assertAbsent(browser.environments().join('\n'), VARIABLE, "a browser's environment");
      });
    };
    await check('before it is used');
    const late = await server.connect({ key: lateKey });
    await late.ok('browser_navigate', { url: web.url });
    await late.ok('browser_interact', { action: 'fill', label: 'Password', value: '{{secret:LATE}}' });
    await web.told(VALUE);
    await check('once it has typed its secret');
  });
}
