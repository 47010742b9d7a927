// The npm packages, installed by npm. scripts/check-install runs the note flow from the real tarballs.

import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { version } from '../../packaging/project.js';
import { atEnd, command, descendants, isAlive, sandbox, tempDir, until, watch } from '../lib/index.js';
import { npm, registry } from './registry.js';

const platformPackage = `tabwarden-${process.platform}-${process.arch}`;
const web = await registry(null);
const installed = tempDir(null, { 'package.json': '{}' });
await npm(null, installed, ['install', '--registry', web.crossUrl, 'tabwarden']);

/** A copy of the installation to change. `script` replaces the binary, and `preload` runs before the launcher. */
function installation(t, { script, preload = '' } = {}) {
  const folder = tempDir(t, { 'preload.cjs': preload });
  cpSync(installed, folder, { recursive: true, verbatimSymlinks: true });
  const inPackage = (file) => path.join(folder, 'node_modules', platformPackage, file);
  if (script) writeFileSync(inPackage('bin/tabwarden'), `#!${process.execPath}\n${script}`);
  const launcher = path.join(folder, 'node_modules/.bin/tabwarden');
  const node = [process.execPath, '--require', path.join(folder, 'preload.cjs'), launcher];
  const { env, cwd } = sandbox(t);
  return {
    inPackage,
    node,
    run: (args, options) => command(t, node[0], [...node.slice(1), ...args], { env, cwd, ...options }),
    start: (args = []) => watch(t, node[0], [...node.slice(1), ...args], { env, cwd }),
  };
}

test("npm fetches the launcher and this platform's package alone, and the command is the binary", async (t) => {
  const fetched = web.seen((request) => request.path.endsWith('.tgz')).map((request) => request.path);
  assert.deepEqual(fetched.sort(), [`/tabwarden-${version}.tgz`, `/${platformPackage}-${version}.tgz`]);
  const { stdout } = await command(t, path.join(installed, 'node_modules/.bin/tabwarden'), ['--version']);
  assert.equal(stdout, `tabwarden ${version}\n`);
});

test('the packages carry their licences, and no script', () => {
  const ours = ['LICENSE-APACHE', 'LICENSE-MIT'];
  for (const [name, licences] of [['tabwarden', ours], [platformPackage, [...ours, 'LICENSE-THIRD-PARTY']]]) {
    const folder = path.join(installed, 'node_modules', name);
    assert.deepEqual(readdirSync(folder).filter((file) => file.startsWith('LICENSE')).sort(), licences);
    assert.equal(JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')).scripts, undefined);
  }
});

const REPORTS_SIGNALS = `
  for (const name of ['SIGINT', 'SIGHUP']) process.on(name, () => console.log('got', name));
  process.on('SIGTERM', () => process.exit(42));
  console.log('ready', process.pid);
  setInterval(() => {}, 1000);`;

for (const [way, preload, skip] of [
  ['as a child', 'delete process.execve;', false],
  ['by execve', '', !process.execve && 'This Node.js has no process.execve'],
]) {
  test(`${way}: arguments, stdio and the exit status pass through`, { skip }, async (t) => {
    const script = `
      console.log(JSON.stringify(process.argv.slice(2)));
      console.error(require('node:fs').readFileSync(0, 'utf8'));
      process.exitCode = 3;`;
    const args = ['value=Buy more RAM', '', '--version', `"'$é*`];
    const { status, stdout, stderr } = await installation(t, { script, preload }).run(args, { input: 'typed' });
    assert.deepEqual([status, JSON.parse(stdout), stderr], [3, args, 'typed\n']);
  });

  test(`${way}: signals reach the binary, and nothing is left when it ends`, { skip }, async (t) => {
    const running = installation(t, { script: REPORTS_SIGNALS, preload }).start();
    const [, pid] = await running.waitFor(/ready (\d+)\n/);
    assert.equal(Number(pid) === running.pid, way === 'by execve');
    for (const signal of ['SIGINT', 'SIGHUP']) {
      running.child.kill(signal);
      await running.waitFor(new RegExp(`got ${signal}`));
    }
    const started = descendants(running.pid);
    assert.deepEqual(await running.stop('SIGTERM'), { status: 42, signal: null });
    await until(() => !started.some((each) => isAlive(each.pid)), "the launcher's processes to end");
  });

  test(`${way}: a signal that ends the binary ends the launcher`, { skip }, async (t) => {
    const { signal } = await installation(t, { script: "process.kill(process.pid, 'SIGTERM')", preload }).run([]);
    assert.equal(signal, 'SIGTERM');
  });

  test(`${way}: killing the launcher leaves no orphan`, { skip }, async (t) => {
    const running = installation(t, { script: REPORTS_SIGNALS, preload }).start();
    const pid = Number((await running.waitFor(/ready (\d+)\n/))[1]);
    atEnd(t, () => isAlive(pid) && process.kill(pid, 'SIGKILL'));
    // The launcher passes a signal on only once it has set everything up.
    running.child.kill('SIGHUP');
    await running.waitFor(/got SIGHUP/);
    running.child.kill('SIGKILL');
    await until(() => !isAlive(pid), 'the binary to end');
  });
}

test('Ctrl-C at a terminal reaches the binary once', async (t) => {
  // SIGHUP goes by way of the launcher, so it arrives after any SIGINT that the launcher passed on.
  const script = `
    let count = 0;
    process.on('SIGINT', () => ++count === 1 && process.kill(process.ppid, 'SIGHUP'));
    process.on('SIGHUP', () => setImmediate(() => { console.log('interrupts: ' + count); process.exit(); }));
    console.log('ready');
    setInterval(() => {}, 1000);`;
  const { node } = installation(t, { script, preload: 'delete process.execve;' });
  const terminal = watch(t, 'python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...node]);
  await terminal.waitFor(/ready/);
  terminal.child.stdin.write('\x03');
  assert.equal((await terminal.waitFor(/interrupts: (\d)/))[1], '1');
});

const linux = process.platform === 'linux';
const remove = (inPackage) => rmSync(inPackage(''), { recursive: true });
for (const { name, preload, change, message, skip } of [
  {
    name: "the platform's package was left out",
    change: remove,
    message: new RegExp(`${platformPackage}.* is not installed.*--include=optional.*${platformPackage}-${version}\\.tgz`),
  },
  {
    name: 'the versions differ',
    change: (inPackage) => writeFileSync(inPackage('package.json'), '{ "version": "0.0.1" }'),
    message: /is version 0\.0\.1\. Uninstall both/,
  },
  {
    name: 'the binary may not be run',
    change: (inPackage) => chmodSync(inPackage('bin/tabwarden'), 0o644),
    message: /may not be run\. Install tabwarden-\S+ again/,
  },
  {
    name: 'the platform has no binary',
    preload: "Object.defineProperty(process, 'arch', { value: 'riscv64' });",
    message: /no binary for \w+-riscv64, only for .*linux-x64.*from source/,
  },
  {
    name: "glibc's loader is missing",
    preload: "require('node:fs').existsSync = (file) => !file.includes('ld-linux');",
    message: /needs glibc.*musl.*from source/,
    skip: !linux,
  },
  {
    name: 'npm left the package out on musl',
    preload: 'process.report.getReport = () => ({ header: {} });',
    change: remove,
    message: /needs glibc.*musl.*from source/,
    skip: !linux,
  },
]) {
  test(`the error names the fix when ${name}`, { skip }, async (t) => {
    const { inPackage, run } = installation(t, { preload });
    assert.ok(existsSync(inPackage('bin/tabwarden')));
    change?.(inPackage);
    const { status, stdout, stderr } = await run(['--version']);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  });
}
