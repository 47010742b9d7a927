// Django's admin on loopback, with a database of its own.

import assert from 'node:assert/strict';
import path from 'node:path';
import { command, watch } from './cli.js';
import { root, venv } from './paths.js';
import { tempDir } from './sandbox.js';

const QUERY = `
import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in database.execute(sys.argv[2], sys.argv[3:])]))
`;

/**
 * Starts the admin in a `language` such as `en`, `de` or `ja`. It holds the superuser, `users`
 * more named user001 and up, and the groups Editors, Reviewers and Support.
 *
 * Returns `url` (of the admin's index), `origin`, `port`, `username`, `password`, and
 * `query(sql, ...values)`, `user(name)` and `groupsOf(name)`, which read the database.
 */
export async function django(t, { language = 'en', users = 300 } = {}) {
  const database = path.join(tempDir(t), 'site.sqlite');
  const login = { username: 'admin', password: 'correct-horse-battery' };
  const script = path.join(root, 'tests/apps/django/admin_site.py');
  const server = watch(t, venv('python'), [script, database, language, String(users), login.password]);
  const port = Number((await server.waitFor(/^port (\d+)\n/m))[1]);

  const query = async (sql, ...values) => {
    const { status, stdout, stderr } = await command(t, venv('python'), ['-S', '-c', QUERY, database, sql, ...values]);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  };
  const user = async (name) => (await query('select * from auth_user where username = ?', name))[0];
  const groupsOf = async (name) => {
    const sql = `select g.name from auth_group g join auth_user_groups m on m.group_id = g.id
      join auth_user u on u.id = m.user_id where u.username = ? order by g.name`;
    return (await query(sql, name)).map((group) => group.name);
  };
  const origin = `http://localhost:${port}`;
  return { url: `${origin}/admin/`, origin, port, ...login, query, user, groupsOf };
}
