// A --profile folder keeps its cookies, whoever made it.

import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { chromium, chromiumFlags, cli, command, html, onPath, sandbox, site, tempDir, until, venv, watch } from '../lib/index.js';
import { broken, installed, working } from './browsers.js';

const MARKER = 'tabwarden-profile.v1.json';
const BUILT_IN_KEY = ['--password-store=basic', '--use-mock-keychain'];
const linuxOnly = { skip: process.platform !== 'linux' };

const web = await site(null, {
  '/login': (_request, response) => html(response.setHeader('set-cookie', 'user=ada; max-age=9999'), 'In'),
  '/who': (request, response) => html(response, `Cookie: ${request.headers.cookie}`),
});
const open = (t, page, profile, env) => cli(t, ['open', web.url + page, '--profile', profile], { env });

/** The flags about keys with which a browser is started on this folder, or the error if none is. */
async function keyFlags(t, profile, more = {}) {
  const { at, env } = installed(t, { chromium: broken('stop') });
  const { stderr } = await cli(t, ['open', web.url, '--profile', profile, '--chrome', at('chromium')], { env: { ...env, ...more } });
  if (!existsSync(at('chromium.flags'))) return stderr;
  return readFileSync(at('chromium.flags'), 'utf8').split('\n').filter((flag) => BUILT_IN_KEY.includes(flag));
}

const noDesktop = (t) => ({ DBUS_SESSION_BUS_ADDRESS: undefined, XDG_RUNTIME_DIR: tempDir(t) });

test('a profile that Tabwarden made', async (t) => {
  const browsers = installed(t, { chromium: broken(''), 'chromium-browser': working({ full: true }) });
  const made = path.join(tempDir(t), 'a profile?#1');
  const first = await open(t, '/login', made, browsers.env);
  assert.match(first.stdout, /The browser is \S+chromium-browser, because/, first.output);
  const copy = (t) => {
    const folder = path.join(tempDir(t), 'a copy?#2');
    cpSync(made, folder, { recursive: true });
    return folder;
  };

  await t.test('stays with its browser, and gets no other when that fails', async (t) => {
    rmSync(browsers.at('chromium.flags'));
    writeFileSync(browsers.at('chromium-browser'), `#!/bin/sh\n${broken('Segmentation fault')}`);
    const { stderr } = await open(t, '/who', made, browsers.env);
    assert.match(stderr, /No other browser is tried[^]*chromium-browser stopped at once/);
    assert.ok(!existsSync(browsers.at('chromium.flags')));
    assert.deepEqual(await keyFlags(t, made), BUILT_IN_KEY);
  });

  await t.test('cannot name a program to run', async (t) => {
    const [profile, others] = [copy(t), installed(t, { chromium: broken('stop'), other: broken('stop') })];
    writeFileSync(path.join(profile, MARKER), JSON.stringify({ browser: others.at('other') }));
    await open(t, '/who', profile, others.env);
    assert.deepEqual(['chromium', 'other'].map((name) => existsSync(others.at(`${name}.flags`))), [true, false]);
  });

  await t.test('keeps its key and its cookies without the marker, as an older release left it', async (t) => {
    const profile = copy(t);
    rmSync(path.join(profile, MARKER));
    assert.deepEqual(await keyFlags(t, profile), BUILT_IN_KEY);
    assert.match((await open(t, '/who', profile)).stdout, /Cookie: user=ada/);
  });

  await t.test('gets the keyring once it has a cookie from there, and is not opened without one', linuxOnly, async (t) => {
    const profile = copy(t);
    const file = ['Default/Cookies', 'Default/Network/Cookies'].map((name) => path.join(profile, name)).find(existsSync);
    const script = `import sqlite3, sys\nwith sqlite3.connect(sys.argv[1]) as db: db.execute("UPDATE cookies SET encrypted_value = ?", [b"v11" + bytes(48)])`;
    assert.equal((await command(t, venv('python'), ['-c', script, file])).status, 0);
    assert.deepEqual(await keyFlags(t, profile, { DBUS_SESSION_BUS_ADDRESS: 'disabled:', XDG_CURRENT_DESKTOP: 'GNOME' }), []);
    assert.match(await keyFlags(t, profile, noDesktop(t)), /was not opened.*no DBUS_SESSION_BUS_ADDRESS/);
    assert.match(await keyFlags(t, profile, { DBUS_SESSION_BUS_ADDRESS: 'disabled:' }), /was not opened.*no XDG_CURRENT_DESKTOP/);
  });
});

test('a profile that was made by hand gets the keychain and no marker, and a new one the reverse', async (t) => {
  const [byHand, empty] = [tempDir(t, { 'Local State': '{}' }), tempDir(t)];
  assert.deepEqual([await keyFlags(t, byHand), await keyFlags(t, empty)], [[], BUILT_IN_KEY]);
  assert.deepEqual([byHand, empty].map((folder) => existsSync(path.join(folder, MARKER))), [false, true]);
});

const noKeyring = !['gnome-keyring-daemon', 'dbus-daemon', 'dbus-send'].every(onPath) && 'needs gnome-keyring and dbus';

test("a login in a real keyring works, though the client dropped the desktop's variables", { skip: noKeyring }, async (t) => {
  const [runtime, profile] = [tempDir(t), tempDir(t)];
  const address = `unix:path=${runtime}/bus`;
  const { env } = sandbox(t, { env: { XDG_RUNTIME_DIR: runtime, DBUS_SESSION_BUS_ADDRESS: address, XDG_CURRENT_DESKTOP: 'GNOME' } });
  await watch(t, 'dbus-daemon', ['--session', '--nofork', '--print-address', `--address=${address}`], { env }).waitFor(/guid=/);
  watch(t, 'gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], { env }).child.stdin.end('password');
  const ask = ['--session', '--print-reply', '--dest=org.freedesktop.DBus', '/', 'org.freedesktop.DBus.ListNames'];
  await until(async () => (await command(t, 'dbus-send', ask, { env })).stdout.includes('org.freedesktop.secrets'), 'the keyring');

  const offline = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost';
  const flags = [...chromiumFlags, offline, '--headless', `--user-data-dir=${profile}`, '--dump-dom', `${web.url}/login`];
  await command(t, chromium({ full: true }), flags, { env });
  const { stdout, output } = await open(t, '/who', profile, { DBUS_SESSION_BUS_ADDRESS: undefined, XDG_RUNTIME_DIR: runtime });
  assert.match(stdout, /Cookie: user=ada/, output);
  assert.match(await keyFlags(t, profile, noDesktop(t)), /encrypted with the desktop's keyring/);
});
