// The gitea-bug example files an issue in Gitea. Its API is the judge.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { build, example, pluginOk } from '../plugins/projects.js';
import { gitea } from './gitea/index.js';

test('a plugin files an issue with a screenshot, with a token that it never sees', async (t) => {
  const { origin, username, password, api } = await gitea(t);
  await api('POST', '/user/repos', { name: 'shop' });
  // A token of the scope that the README names. Only a password can make one.
  const made = await fetch(`${origin}/api/v1/users/${username}/tokens`, {
    method: 'POST',
    headers: { Authorization: `Basic ${btoa(`${username}:${password}`)}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ name: 'bugs', scopes: ['write:issue'] }),
  });
  const { sha1: token } = await made.json();

  const { home } = await pluginOk(t, ['add', await build(t, example(t, 'gitea-bug')), '--yes']);
  const policy = `version = 2
[secrets.GITEA_TOKEN]
origins = ["${origin}"]
[plugins.gitea-bug]
zones = ["green", "yellow"]
hosts = ["${origin}"]
settings = { repository = "${origin}/${username}/shop" }`;
  const tw = await start(t, { home, policy, env: { GITEA_TOKEN: token } });
  const app = await site(t, { '/basket': '<h1>2 + 2 items: 5</h1>' });
  await tw.ok('browser_navigate', { url: `${app.url}/basket` });
  const { text } = await tw.ok('file_bug', { title: 'The "total" is 5 €', description: '- add two\n- add two more' });
  if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(text);
  assert.match(text, /^Filed issue #1 .*with a screenshot\./);
  assert.ok(!(text + tw.stderr()).includes(token));

  const { title, body, assets } = await api('GET', `/repos/${username}/shop/issues/1`);
  assert.deepEqual([title, body], ['The "total" is 5 €', `- add two\n- add two more\n\nSeen at <${app.url}/basket>`]);
  assert.deepEqual(assets.map(({ name }) => name), ['screenshot.png']);
  const picture = Buffer.from(await (await fetch(assets[0].browser_download_url)).arrayBuffer());
  assert.deepEqual([picture.toString('latin1', 1, 4), picture.length], ['PNG', assets[0].size]);
});
