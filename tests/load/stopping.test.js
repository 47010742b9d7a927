// A server whose log has no reader, and one whose browser is slow to start.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { binary, chromium, isAlive, sandbox, serveHttp, site, tempDir, until, watch } from '../lib/index.js';
import { HELD, LOOPBACK, holdingSite, operator, stateless } from '../server/team.js';

test('with stderr closed, SIGTERM still lets the running call finish', async (t) => {
  const [server, web] = [await serveHttp(t, { args: ['--log', 'debug'] }), await holdingSite(t)];
  server.child.stderr.destroy();
  await stateless(server.url, 'browser_navigate', { url: web.url });
  const running = stateless(server.url, 'evaluate_script', HELD);
  await web.saw('/held');
  server.child.kill('SIGTERM');
  await until(async () => (await fetch(`${server.origin}/healthz`)).status === 503, 'the drain to begin');
  web.release();
  assert.match((await running).result.text, /released/);
  assert.equal((await server.exited).status, 0);
});

test('a command whose output is closed fails without a panic', async (t) => {
  for (const command of [['plugin', 'list'], ['keys', 'add', 'ci'], ['policy', 'check', 'missing.toml']]) {
    // The shell waits for the end of its input, so the command cannot print before the pipes are closed.
    const { cwd, env } = sandbox(t);
    const running = watch(t, 'sh', ['-c', 'read -r _; exec "$@"', 'sh', binary, ...command], { cwd, env });
    await Promise.all([running.child.stdout, running.child.stderr].map((pipe) => once(pipe.destroy(), 'close')));
    running.child.stdin.end();
    assert.ok([1, 2].includes((await running.exited).status), command.join(' '));
  }
});

test('a browser that is slow to start holds up only the sessions that need it, and no stop', async (t) => {
  const folder = tempDir(t, { 'policy.toml': LOOPBACK });
  const [held, chrome] = ['held', path.basename(chromium())].map((name) => path.join(folder, name));
  // The first browser never starts.
  writeFileSync(chrome, `#!/bin/sh\n[ -e '${held}' ] && exec '${chromium()}' "$@"\necho $$ >'${held}.new'\nmv '${held}.new' '${held}'\nexec sleep 600\n`);
  chmodSync(chrome, 0o755);
  const [ops, web] = [operator(t), await site(t, { '/': '<title>Home</title>' })];
  const server = await ops.serve({ args: ['--chrome', chrome], policy: undefined });
  const waiting = stateless(server.url, 'browser_navigate', { url: web.url });
  await until(() => existsSync(held), 'the first browser to be started');
  const isStarting = () => isAlive(Number(readFileSync(held, 'utf8')));

  // A key's connections are confined, so it needs a browser of another kind.
  const key = await ops.addKey('ci', '--policy', path.join(folder, 'policy.toml'));
  assert.match((await stateless(server.url, 'browser_navigate', { url: web.url }, { key })).result.text, /Page: Home/);
  assert.ok(isStarting(), 'The session waited for the other start to fail');

  assert.equal((await server.stop()).status, 0);
  await waiting;
  await until(() => !isStarting(), 'the first browser to be ended');
});
