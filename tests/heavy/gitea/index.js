// Gitea on loopback, with a database and repositories of its own.

import assert from 'node:assert/strict';
import { chownSync, copyFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { freePort, tempDir, watch } from '../../lib/index.js';
import { installed, run, serving } from '../app.js';

const NOBODY = 65534;

const settings = (folder, port) => `
RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`;

/**
 * Starts Gitea with one administrator. Returns `origin`, `username`, `password`, and
 * `api(method, path, body)`, which calls /api/v1 as that user and returns null for a missing object.
 */
export async function gitea(t) {
  const folder = tempDir(t);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const login = { username: 'operator', password: 'correct-horse-battery' };

  const program = path.join(folder, 'gitea');
  const config = path.join(folder, 'app.ini');
  // A copy, because the user that it runs as may be unable to read this user's home.
  copyFileSync(installed('gitea', 'gitea'), program);
  writeFileSync(config, settings(folder, port));
  const options = { cwd: folder, env: { HOME: folder, PATH: process.env.PATH, USER: 'gitea' } };
  // Gitea refuses to run as root.
  if (process.getuid() === 0) {
    for (const file of [folder, config]) chownSync(file, NOBODY, NOBODY);
    Object.assign(options, { uid: NOBODY, gid: NOBODY });
  }

  const manage = (...args) => run(t, program, ['--config', config, ...args], options);
  await manage('migrate');
  const account = ['--username', login.username, '--password', login.password, '--email', 'operator@example.com'];
  await manage('admin', 'user', 'create', '--admin', ...account);
  const token = await manage('admin', 'user', 'generate-access-token', '--raw', '--username', login.username);
  await serving(watch(t, program, ['--config', config, 'web'], options), `${origin}/api/healthz`);

  const api = async (method, where, body) => {
    const headers = { Authorization: `token ${token.trim()}`, 'Content-Type': 'application/json' };
    const response = await fetch(`${origin}/api/v1${where}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (method === 'GET' && response.status === 404) return null;
    assert.ok(response.ok, `${method} ${where}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
  return { origin, ...login, api };
}
