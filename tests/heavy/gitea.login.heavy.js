// A person signs in to Gitea in the window of `tabwarden login`, and an agent then works as them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cli, screen, spawnCli, start, until } from '../lib/index.js';
import { gitea } from './gitea/index.js';

const FOCUS_COLOUR = 0x4183c4;

test('a headless session that starts from the saved login is signed in', async (t) => {
  const [{ origin, username, password, api }, { env, xdotool, colours }] = [await gitea(t), await screen(t)];
  await api('POST', '/user/repos', { name: 'secret-plans', private: true });
  const issues = `${origin}/${username}/secret-plans/issues`;

  // The preset holds every write of an agent's, and none of the person's.
  const { stdout: policy } = await cli(t, ['policy', 'init', '-', '--preset', 'production']);
  const login = spawnCli(t, ['login', `${origin}/user/login`, '--name', 'gitea'], { env, policy });
  await xdotool('mousemove', 100, 500);
  await until(() => colours(262, 400, 900).has(FOCUS_COLOUR), 'the first field to get the focus');
  await xdotool('type', `${username}\t${password}\n`);
  await until(() => xdotool('search', '--onlyvisible', '--name', 'Dashboard').catch(() => null), 'the dashboard');
  login.child.stdin.write('\n');
  assert.equal((await login.exited).status, 0, login.stderr);

  const stranger = await start(t, { home: login.home });
  assert.match((await stranger.ok('browser_navigate', { url: issues })).text, /404/);

  const agent = await start(t, { home: login.home, args: ['--login', 'gitea'] });
  await agent.ok('browser_navigate', { url: `${issues}/new` });
  await agent.ok('browser_interact', { action: 'fill', placeholder: 'Title', value: 'Filed with a saved login' });
  await agent.ok('browser_interact', { action: 'click', role: 'button', name: 'Create Issue' });
  const { title, user } = await api('GET', `/repos/${username}/secret-plans/issues/1`);
  assert.deepEqual([title, user.login], ['Filed with a saved login', username]);
});
