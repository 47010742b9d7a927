// The gitea-bug example against a stand-in. tests/heavy/gitea.plugin.heavy.js has the real server.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { build, example, pluginOk } from './projects.js';

const TOKEN = 'token-that-only-the-host-has';
const ISSUES = '/git/api/v1/repos/team/shop/issues';
const answer = (status, value) => (_request, response) => response.writeHead(status).end(JSON.stringify(value));

const folder = example(null, 'gitea-bug');
const file = await build(null, folder);
const [app, gitea] = [await site(null, { '/basket': '<h1>5 items</h1>' }), await site(null)];
const policy = `version = 2
[secrets.GITEA_TOKEN]
origins = ["${gitea.url}"]
[plugins.gitea-bug]
zones = ["green", "yellow"]
hosts = ["${gitea.url}"]
settings = { repository = "${gitea.url}/git/team/shop.git" }`;
const tw = await start(null, { args: ['--plugin', file], policy, env: { GITEA_TOKEN: TOKEN } });
await tw.ok('browser_navigate', { url: `${app.url}/basket` });

function fileBug(issue, attachment) {
  gitea.requests.length = 0;
  Object.assign(gitea.routes, { [ISSUES]: issue, [`${ISSUES}/7/assets`]: attachment });
  return tw.call('file_bug', { title: 'The "total" is wrong', description: 'It says 5.' });
}
const created = answer(201, { number: 7, html_url: 'https://git.example.com/7' });

test('the gitea-bug example passes its tests', async (t) => {
  assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /^2 passed, 0 failed$/m);
});

test('the server gets the issue, a PNG and the token', async () => {
  assert.match((await fileBug(created, answer(201, {}))).text, /^Filed issue #7 .*with a screenshot\./);
  const [issue, { bytes, headers }] = gitea.requests;
  assert.deepEqual(JSON.parse(issue.body), { title: 'The "total" is wrong', body: `It says 5.\n\nSeen at <${app.url}/basket>` });
  assert.deepEqual([issue.headers.authorization, headers.authorization], [`token ${TOKEN}`, `token ${TOKEN}`]);
  const attachment = (await new Response(bytes, { headers }).formData()).get('attachment');
  assert.equal(await attachment.slice(1, 4).text(), 'PNG');
});

test('if the attachment fails, the result says that the issue was filed', async () => {
  for (const attachment of [answer(413, {}), (request) => request.socket.destroy()]) {
    const { isError, text } = await fileBug(created, attachment);
    assert.ok(!isError, text);
    assert.match(text, /^Filed issue #7 .*attaching the screenshot failed/);
  }
});

test('a refused issue is an error, and an echo of the token is masked', async () => {
  const { isError, text } = await fileBug(answer(401, { message: `${TOKEN} has expired` }));
  assert.ok(isError && !text.includes(TOKEN), text);
  assert.match(text, /Gitea answered 401.*has expired/);
  assert.equal(gitea.requests.length, 1);
});
