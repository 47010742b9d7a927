// sqlite-web on loopback, behind its password, with a database of its own.

import path from 'node:path';
import { freePort, tempDir, watch } from '../../lib/index.js';
import { installed, run, serving } from '../app.js';

const LOAD = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())';
const DUMP = 'import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).iterdump(), sep="\\n")';

/** Starts it on a database made by `sql`. Returns `origin`, `password`, and `dump()`, the database as SQL. */
export async function sqliteWeb(t, sql) {
  const folder = tempDir(t);
  const database = path.join(folder, 'shop.db');
  const python = installed('sqlite-web', 'python');
  await run(t, python, ['-S', '-c', LOAD, database], { input: sql });

  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const password = 'correct-horse-battery';
  const args = ['--no-browser', '--password', '--host', '127.0.0.1', '--port', String(port), database];
  const env = { ...process.env, SQLITE_WEB_PASSWORD: password };
  await serving(watch(t, installed('sqlite-web', 'sqlite_web'), args, { cwd: folder, env }), `${origin}/login/`);
  return { origin, password, dump: () => run(t, python, ['-S', '-c', DUMP, database]) };
}
