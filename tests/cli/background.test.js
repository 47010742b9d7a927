// The server behind `tabwarden call`: who can reach it, when it starts and ends, and its settings.

import assert from 'node:assert/strict';
import { chmodSync, copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, descendants, isAlive, onPath, root, shell, site, tempDir, until } from '../lib/index.js';

const web = await site(null, {
  '/': `<title>Home</title><input type=password aria-label=Word oninput="fetch('/told?' + this.value)">`,
  '/told': '',
  '/never': () => {},
});
/** A call that needs no browser. */
const NOTHING = 'browser_close';
const serverFolder = ({ home }) => {
  const servers = path.join(home, '.local/state/tabwarden/servers');
  return path.join(servers, readdirSync(servers)[0]);
};

test('first calls at once start one server, and `stop` leaves no process and no temporary file', async (t) => {
  const sh = shell(t, { home: path.join(tempDir(t), 'a home with a long name'.repeat(6)) });
  const results = await Promise.all([1, 2, 3, 4].map((n) => sh.call('browser_navigate', `${web.url}/?${n}`)));
  assert.deepEqual(results.map(({ status }) => status), [0, 0, 0, 0], results[0].output);
  assert.equal(results.filter(({ stderr }) => /Started a background server/.test(stderr)).length, 1);
  assert.equal(sh.servers().length, 1);

  const [server] = sh.servers();
  assert.doesNotMatch(readFileSync(`/proc/${server}/cmdline`, 'utf8'), /localhost/);
  for (const file of ['.', 'socket']) assert.equal(statSync(path.join(serverFolder(sh), file)).mode & 0o077, 0);
  const processes = [server, ...descendants(server).map(({ pid }) => pid)];
  assert.ok(processes.length > 2);
  const waiting = sh.spawn('browser_navigate', `${web.url}/never?stop`);
  await web.saw('/never?stop');
  assert.match((await sh.stop()).stdout, /^Stopped/);
  assert.deepEqual([processes.filter(isAlive), readdirSync(sh.tmp)], [[], []]);
  assert.equal((await waiting.exited).status, 1);

  const again = await sh.stop();
  assert.equal(again.status, 0);
  assert.match(again.stdout, /^No background server/);
});

test('each working folder has its own server, also by a link, and a folder that is made again gets a new one', async (t) => {
  const sh = shell(t);
  const other = shell(t, { home: sh.home });
  const link = path.join(tempDir(t), 'link');
  symlinkSync(sh.cwd, link);
  await Promise.all([sh.ok(NOTHING), other.ok(NOTHING)]);
  assert.equal((await sh.run(['call', NOTHING], { cwd: link })).stderr, '');
  const [[first], [second]] = [sh.servers(), other.servers()];

  rmSync(sh.cwd, { recursive: true });
  mkdirSync(sh.cwd);
  assert.match((await sh.call(NOTHING)).stderr, /folder that has been removed/);
  assert.deepEqual([first, second].map(isAlive), [false, true]);
});

test('the server keeps no stream of the shell open', async (t) => {
  const result = await shell(t).run(['-c', `"$0" call ${NOTHING} 3>&1 7>&2 | cat`, binary], { program: 'sh' });
  assert.equal(result.status, 0, result.output);
});

test('an idle server ends, and the next call says so', async (t) => {
  const sh = shell(t, { args: ['--idle-timeout', '300ms'] });
  await sh.ok(NOTHING);
  await until(() => sh.servers().length === 0, 'the server to end');
  const next = await sh.call(NOTHING);
  assert.equal(next.status, 0);
  assert.match(next.stderr, /idle for too long/);
});

test('a server that dies fails its call, which is not repeated, and is replaced', async (t) => {
  const sh = shell(t);
  const waiting = sh.spawn('browser_navigate', `${web.url}/never?kill`);
  await web.saw('/never?kill');
  const [server] = sh.servers();
  const browser = descendants(server).map(({ pid }) => pid);
  process.kill(server, 'SIGKILL');
  assert.equal((await waiting.exited).status, 1);
  assert.match(waiting.stderr, /ended during the call, which may have been partly done/);

  const next = await sh.call(NOTHING);
  assert.equal(next.status, 0);
  assert.match(next.stderr, /was killed\. Its tabs are gone/);
  await until(() => !browser.some(isAlive), 'its browser to end');
  assert.equal(web.seen('/never?kill').length, 1);
});

test('`stop` ends a server that does not answer', async (t) => {
  const sh = shell(t);
  await sh.ok(NOTHING);
  const [server] = sh.servers();
  process.kill(server, 'SIGSTOP');
  assert.match((await sh.stop()).stdout, /did not answer, and was killed/);
  assert.equal(isAlive(server), false);
});

test('a server of another build is replaced', async (t) => {
  const sh = shell(t);
  const older = path.join(tempDir(t), 'tabwarden');
  copyFileSync(binary, older);
  await sh.run(['call', NOTHING], { program: older });
  const [server] = sh.servers();
  assert.match((await sh.call(NOTHING)).stderr, /was another build of Tabwarden/);
  assert.deepEqual([isAlive(server), sh.servers().length], [false, 1]);
});

test('what stops a server from starting is the error of the call', async (t) => {
  const sh = shell(t, { policy: 'version = 2\nwrites.mode = "asc"' });
  const [called, run] = [await sh.call(NOTHING), await sh.run(['run', ...sh.args])];
  assert.deepEqual([called.status, called.stderr, sh.servers()], [2, run.stderr, []]);

  chmodSync(serverFolder(sh), 0o777);
  assert.match((await sh.run(['call', NOTHING])).stderr, /writable by this user alone/);
  chmodSync(serverFolder(sh), 0o700);
});

test('a call with other settings than the server does not run, and the page is kept', async (t) => {
  const policy = `version = 2\n[secrets.WORD]\nenv = "WORD"\norigins = ["${web.url}"]\n`;
  const sh = shell(t, { files: { 'policy.toml': policy, 'state.json': '{"cookies":[],"origins":[]}' } });
  const flags = ['--policy', 'policy.toml', '--storage-state', 'state.json'];
  const env = { WORD: 'swordfish-17' };
  await sh.run(['call', 'browser_navigate', web.url, ...flags], { env });
  const refused = async (args, said, options) => {
    const result = await sh.run(['call', 'browser_navigate', `${web.url}/told?changed`, ...args], options);
    assert.equal(result.status, 2, result.output);
    assert.match(result.stderr, said);
    assert.match(result.stderr, /`tabwarden stop`/);
    assert.doesNotMatch(result.stderr, /hunter2/);
  };
  await refused([], /It has --policy \S+policy\.toml, and this call has no --policy/);
  await refused([...flags, '--viewport', '800x600'], /It has --viewport 1280x720, and this call has --viewport 800x600/);
  await refused([...flags, '--proxy', 'http://ada:hunter2@localhost:1'], /--proxy/);
  await refused(flags, /this call has --max-chars 900/, { env: { TABWARDEN_MAX_CHARS: '900' } });
  await refused(flags, /The variable WORD has changed/, { env: { WORD: 'hunter2' } });

  writeFileSync(path.join(sh.cwd, 'policy.toml'), `${policy}[writes]\nmode = "deny"\n`);
  await refused(flags, /The policy \S+ has changed/);
  writeFileSync(path.join(sh.cwd, 'policy.toml'), policy);

  const plugins = path.join(sh.home, '.local/share/tabwarden/plugins');
  cpSync(path.join(root, 'tests/fixtures/compat/v1/plugins'), plugins, { recursive: true });
  await refused(flags, /The installed plugins have changed/);
  rmSync(plugins, { recursive: true });
  assert.deepEqual(web.seen('/told?changed'), []);

  // The same settings, written another way, from a shell that lacks the secret.
  writeFileSync(path.join(sh.cwd, 'state.json'), '{"cookies": [], "origins": []}');
  const fill = ['call', 'browser_interact', 'fill', 'label=Word', 'value={{secret:WORD}}', '--storage-state', './state.json'];
  const filled = await sh.run(fill, { env: { TABWARDEN_POLICY: path.join(sh.cwd, 'policy.toml') } });
  await web.saw('/told?swordfish-17');
  assert.doesNotMatch(filled.output, /swordfish/);
  assert.match(filled.stderr, /state\.json has changed, and this server still has the old one/);
});

test('a login that is saved again is not ignored', async (t) => {
  const sh = shell(t, { args: ['--login', 'ada'] });
  const save = () => cpSync(path.join(root, 'tests/fixtures/compat/v2/login.json'), path.join(sh.home, '.local/share/tabwarden/logins/local/ada.json'));
  save();
  await sh.ok(NOTHING);
  save();
  assert.match((await sh.call(NOTHING)).stderr, /ada\.json has changed/);
  assert.equal((await sh.call(NOTHING)).stderr, '');
});

test('a policy that appears in the config folder is not ignored', async (t) => {
  const sh = shell(t);
  await sh.ok(NOTHING);
  await sh.run(['policy', 'init', '--preset', 'browse']);
  assert.match((await sh.call(NOTHING)).stderr, /It has no --policy, and this call has --policy/);
});

test('a private site labels the folder, in every session and after `stop`, until a person clears it', { skip: !onPath('script') && 'needs script' }, async (t) => {
  const mail = await site(t, { '/': 'code4711' });
  const sh = shell(t, { policy: `version = 2\n[[sites]]\norigin = "${mail.url}"\nprivate = true` });
  const leak = (...more) => sh.call('browser_navigate', `${web.crossUrl}/told?code4711`, ...more);
  assert.match(await sh.ok('browser_navigate', mail.url), /code4711/);
  assert.equal((await leak('--session', 'other')).status, 3);
  process.kill(sh.servers()[0], 'SIGKILL');
  assert.equal((await leak()).status, 3);
  assert.match((await sh.stop()).stderr, new RegExp(`${mail.url}.*--forget-private`));
  assert.equal((await sh.run(['stop', '--forget-private'], { input: 'y\n' })).status, 2);
  assert.equal((await leak()).status, 3);
  assert.deepEqual(web.seen('/told?code4711'), []);

  const terminal = sh.onTerminal(['stop', '--forget-private']);
  await terminal.waitFor(/\[y\/N\]/);
  terminal.child.stdin.write('y\n');
  assert.equal((await terminal.exited).status, 0);
  assert.equal((await leak()).status, 0);
  await web.saw('/told?code4711');
});

test('a label of format 1 holds, and one that cannot be read stops every call', async (t) => {
  const sh = shell(t, { policy: 'version = 2\n[[sites]]\norigin = "https://mail.example.com"\nprivate = true' });
  await sh.stop();
  const label = path.join(serverFolder(sh), 'private-sites.json');
  for (const content of ['', '{"version":2,"origins":[]}', '{"version":1,"origins":["mail"]}']) {
    writeFileSync(label, content);
    const result = await sh.call(NOTHING);
    assert.equal(result.status, 2);
    assert.match(result.stderr, /--forget-private/);
  }
  copyFileSync(path.join(root, 'tests/fixtures/compat/v2/private-sites.json'), label);
  assert.match((await sh.call('browser_navigate', web.url)).stdout, /mail\.example\.com/);
});
