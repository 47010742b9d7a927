// The policy's commands: what a plugin can pass to them, and how they end.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { isAlive, start, until } from '../lib/index.js';
import { TRUSTED, unruly } from './unruly.js';

const files = {
  'echo.cjs': `console.log(JSON.stringify([process.argv.slice(2), process.env.DB_PASSWORD, __filename]))`,
  // Its child starts a grandchild in a session of its own and exits, as a daemon's launcher does.
  'daemon.cjs': `
    const { spawn, spawnSync } = require('node:child_process');
    if (process.argv[2]) {
      const daemon = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)'], { detached: true, stdio: 'ignore' });
      require('node:fs').writeFileSync('pids', process.ppid + ' ' + daemon.pid);
      daemon.unref();
    } else {
      spawnSync(process.execPath, [__filename, 'launch']);
      console.log('serving');
      setTimeout(() => {}, 120000);
    }`,
};
const node = JSON.stringify(process.execPath);
const tw = await start(null, {
  args: ['--plugin', await unruly(null)],
  files,
  env: { DB_PASSWORD: 'correct horse battery' },
  policy: `${TRUSTED}
    [limits]
    seconds = 2
    [secrets.DB]
    env = "DB_PASSWORD"
    origins = ["localhost:*"]
    [commands.echo]
    argv = [${node}, "echo.cjs"]
    options = ["grep"]
    [commands.daemon]
    argv = [${node}, "daemon.cjs"]
    [commands.brief]
    argv = [${node}, "daemon.cjs"]
    seconds = 4
    [commands.absent]
    argv = ["no-such-program"]`,
});
const steps = (...words) => ({ steps: [['command', ...words]] });

async function allEnd() {
  const file = path.join(tw.cwd, 'pids');
  assert.ok(existsSync(file));
  const pids = readFileSync(file, 'utf8').split(' ').map(Number);
  rmSync(file);
  await until(() => !pids.some(isAlive), () => `the end of ${pids}`);
}

test("arguments never become flags, and the command sees no secret's variable", async () => {
  const { text } = await tw.ok('attempt', steps('echo', '--inspect', 'tests/a b.js', 'grep=$(id) --x'));
  assert.ok(text.includes('[["./--inspect","tests/a b.js","--grep=$(id) --x"],null,"./echo.cjs"]'), text);
});

test('an option, a path or a command that the policy does not give is refused', async () => {
  for (const words of [['echo', 'config=x'], ['echo', '../x'], ['echo', '/etc'], ['sh']]) {
    const { json } = await tw.fails('attempt', steps(...words));
    assert.deepEqual([json.zone, json.result], ['black', null]);
  }
});

test('a missing program is named, with the setting', async () => {
  assert.match((await tw.ok('attempt', steps('absent'))).text, /no-such-program: it is not installed.*\[commands\.absent\]/);
});

test('a cancel ends the whole process tree', async () => {
  const stop = new AbortController();
  const onprogress = ({ message }) => message.endsWith('serving') && stop.abort();
  await assert.rejects(tw.call('attempt', steps('daemon'), { signal: stop.signal, onprogress }));
  await allEnd();
});

test("a command's own timeout ends the tree too, and its time is not the plugin's", async () => {
  assert.match((await tw.ok('attempt', steps('brief'))).text, /^timed out: true, output: serving/);
  await allEnd();
});
