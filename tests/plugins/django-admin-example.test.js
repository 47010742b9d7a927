import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { django, site, start } from '../lib/index.js';
import { build, example, pluginOk } from './projects.js';

const admin = await django(null, { language: 'de', users: 150 });
const folder = example(null, 'django-admin');
const manifest = path.join(folder, 'plugin.toml');
writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('origins = [', `origins = ["${admin.origin}", `));
const file = await build(null, folder);

const serve = (t, url) => {
  const policy = `version = 2
    [plugins.django-admin]
    zones = ["green", "yellow"]
    settings = { url = "${url}" }
    [secrets.NEW_USER_PASSWORD]
    env = "NEW_USER_PASSWORD"
    origins = ["${new URL(url).origin}"]`;
  return start(t, { args: ['--plugin', file], policy, env: { NEW_USER_PASSWORD: 'first-radish-42' } });
};

test('it passes its own tests', async (t) => {
  assert.match((await pluginOk(t, ['test', '--no-build'], { cwd: folder })).stdout, /^2 passed, 0 failed$/m);
});

test("it lists, finds and adds users in Django's admin", async (t) => {
  const tw = await serve(t, admin.url);
  assert.match((await tw.fails('list_users')).text, /^Nobody is signed in/);
  const fill = (css, value) => ({ action: 'fill', css, value });
  const steps = [fill('#id_username', admin.username), fill('#id_password', admin.password), { action: 'press', value: 'Enter' }];
  await tw.ok('browser_interact', { steps });

  const [first, second] = [(await tw.ok('list_users')).json, (await tw.ok('list_users', { page_number: 2 })).json];
  assert.deepEqual([first.next_page, second.next_page], [2, null]);
  const stored = await admin.query('select id, username, email, first_name, last_name, is_staff from auth_user order by username');
  assert.deepEqual([...first.users, ...second.users], stored.map((user) => ({ ...user, is_staff: user.is_staff === 1 })));
  assert.match((await tw.fails('list_users', { page_number: 3 })).text, /^There is no page 3/);

  const found = async (query) => (await tw.ok('find_users', { query })).json.users.map(({ username }) => username);
  assert.deepEqual(await found('user042'), ['user042']);
  assert.deepEqual(await found('x&q=user042'), []);

  const { json } = await tw.ok('add_user', { username: 'zoë' });
  assert.deepEqual(json, { id: (await admin.user('zoë')).id, username: 'zoë' });
  assert.match((await tw.fails('add_user', { username: 'zoë' })).text, /^The user was not added: .*Benutzername/);
  assert.equal((await admin.query('select id from auth_user')).length, stored.length + 1);
});

test('it is refused on another site', async (t) => {
  const other = await site(t, { '/*': readFileSync(path.join(folder, 'tests/users.html'), 'utf8') });
  const tw = await serve(t, `${other.url}/admin/`);
  for (const [tool, args] of [['list_users', {}], ['add_user', { username: 'eve' }]]) {
    assert.match((await tw.fails(tool, args)).text, /origins/);
  }
  assert.deepEqual(other.requests, []);
});
