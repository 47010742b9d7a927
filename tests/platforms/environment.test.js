// What a server does when its client passes it almost no variables, or starts it in the home folder.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { binary, command, sandbox, site, start, tempDir } from '../lib/index.js';
import { operator } from '../server/team.js';

const web = await site(null, {
  '/': `<input type=password aria-label=Password><input type=file onchange="files[0].text().then((text) => (document.title = files[0].name + ' ' + text))">`,
});

test('with HOME alone, the browser starts, a file keeps its name, and a secret names its fix', async (t) => {
  const { home, cwd, env, args } = sandbox(t, { files: { 'résumé.txt': 'Ada' }, policy: '[secrets.PASSWORD]\norigins = ["localhost:*"]' });
  mkdirSync(env.XDG_CACHE_HOME, { recursive: true });
  symlinkSync(env.XDG_CACHE_HOME, path.join(home, '.cache'));
  const input = `browser_navigate ${web.url}
    browser_interact upload css=[type=file] values=résumé.txt
    browser_interact fill label=Password value="{{secret:PASSWORD}}"`;
  const { status, stdout, stderr, output } = await command(t, binary, ['run', ...args], { cwd, env: { HOME: home }, input });
  assert.match(stdout, /^Page: résumé\.txt Ada$/m, output);
  assert.equal(status, 3, output);
  assert.match(stdout, /PASSWORD is unset or empty in the server's environment.*MCP clients.*docs\/clients\.md/);
  assert.match(stderr, /warning: The secret PASSWORD has no value.*docs\/clients\.md/);
});

test('with no HOME and no PATH, a command is found and gets both', async (t) => {
  const policy = `[commands.playwright]\nargv = ["sh", "-c", "printenv HOME PATH >seen"]`;
  const { home, cwd, env, args } = sandbox(t, { policy });
  // These keep the test out of the real home folder.
  const folders = { XDG_CACHE_HOME: env.XDG_CACHE_HOME, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_STATE_HOME: home };
  const { output } = await command(t, binary, ['run', '--force', ...args], { cwd, env: folders, input: 'browser_run_tests' });
  assert.doesNotMatch(output, /Cannot start|refused|HOME/);
  const [seenHome, seenPath] = readFileSync(path.join(cwd, 'seen'), 'utf8').split('\n');
  assert.equal(seenHome, userInfo().homedir);
  assert.ok(seenPath.split(':').includes('/usr/bin'), seenPath);
});

const upload = (file) => ['browser_interact', { action: 'upload', css: '[type=file]', values: [file] }];

async function assertEachSays(tw, words, calls) {
  await tw.ok('browser_navigate', { url: web.url });
  for (const call of calls) {
    const { text } = await tw.fails(...call);
    assert.ok(text.includes(words) && text.includes('--workspace'), text);
  }
}

const FILE_ERRORS = [
  ...['absent.txt', '../above.txt', '.env', '/absent'].map(upload),
  ['browser_screenshot', { path: '../above.png' }],
  ['browser_run_tests', { spec: '../above' }],
];

test('a file error says where the workspace is', async (t) => {
  const tw = await start(t);
  await assertEachSays(tw, `The workspace is ${tw.cwd},`, FILE_ERRORS);
});

test('in the home folder, a file error says why there is no workspace', async (t) => {
  const home = tempDir(t);
  await assertEachSays(await start(t, { home, cwd: home }), 'no workspace, because the server was started in the home', FILE_ERRORS);
});

test('a key with no workspace is told so', async (t) => {
  const ops = operator(t);
  const key = await ops.addKey('ada');
  await assertEachSays(await (await ops.serve()).connect({ key }), 'This key has no workspace', [upload('a.txt')]);
});
