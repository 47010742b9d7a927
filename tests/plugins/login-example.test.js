import assert from 'node:assert/strict';
import { test } from 'node:test';
import { django, start } from '../lib/index.js';
import { build, example, pluginOk, yellow } from './projects.js';

const folder = example(null, 'login');
const file = await build(null, folder);

test('it passes its own test, a login of three steps', async (t) => {
  const args = ['test', '--no-build', '--policy', 'tests/policy.toml'];
  const { stdout } = await pluginOk(t, args, { cwd: folder, env: { DEMO_PASSWORD: 'radish-42' } });
  assert.match(stdout, /^1 passed, 0 failed$/m);
});

test("it signs in to Django's admin, and never claims a login that failed", async (t) => {
  const admin = await django(t);
  const site = (name) => `
    [plugins.login.settings.${name}]
    url = "${admin.url}"
    username = "${admin.username}"
    secret = "${name}"
    signed_in = "Log out"
    [secrets.${name}]
    env = "${name}"
    origins = ["${admin.origin}"]`;
  const policy = yellow('login', site('RIGHT') + site('WRONG'));
  const tw = await start(t, { args: ['--plugin', file], policy, env: { RIGHT: admin.password, WRONG: 'not-the-one' } });
  const sessions = async () => (await admin.query('select * from django_session')).length;

  assert.match((await tw.fails('log_in')).text, /RIGHT, WRONG/);
  assert.match((await tw.fails('log_in', { site: 'WRONG' })).text, /^Not signed in[^]*correct username and password/);
  assert.equal(await sessions(), 0);

  const { text } = await tw.ok('log_in', { site: 'RIGHT' });
  assert.match(text, /^Signed in as /);
  assert.ok(!text.includes(admin.password));
  assert.equal(await sessions(), 1);
});
