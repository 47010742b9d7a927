import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { cli, freePort, html, isAlive, site, start, until, usersBrowser } from '../lib/index.js';
import { fileRoutes, redirect, secureSite } from './fixtures.js';

const web = await site(null, {
  ...fileRoutes('figures'),
  '/mine': (request, response) => html(response.setHeader('set-cookie', 'user=ada'), '<img src=/logged-in>'),
  '/who': (request, response) => html(response, `<h1>${request.headers.cookie ?? 'nobody'}</h1>`),
});

const theirs = await usersBrowser(null, `${web.url}/mine`);
await web.saw('/logged-in');

test("it has the user's logins in tabs of its own, and leaves the rest as it was", async (t) => {
  const tw = await start(t, { args: ['--cdp-endpoint', theirs.url] });
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/who` })).text, /heading "user=ada"/);
  assert.doesNotMatch((await tw.ok('browser_tabs', { action: 'list' })).text, /mine/);

  const { json } = await tw.ok('browser_session', { action: 'new' });
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/who`, ...json })).text, /heading "nobody"/);

  await tw.close();
  await until(async () => (await theirs.tabs()).length === 1, 'its tabs to close');
  assert.deepEqual(await theirs.tabs(), [`${web.url}/mine`]);
  assert.ok(isAlive(theirs.pid));
});

test('a ws address works too, and no page reaches the endpoint', async (t) => {
  const tw = await start(t, { args: ['--cdp-endpoint', theirs.ws] });
  web.routes['/inward'] = redirect(`${theirs.url}/json/list`);
  for (const url of [`${theirs.url}/json/list`, `${web.url}/inward`])
    assert.match((await tw.fails('browser_navigate', { url })).json.message, /debugging endpoint/);
});

test('uploads arrive, and the result says where a download went', async (t) => {
  const tw = await start(t, { args: ['--cdp-endpoint', theirs.url], files: { 'a.txt': 'hello' } });
  await tw.ok('browser_navigate', { url: `${web.url}/files` });
  await tw.ok('browser_interact', { action: 'upload', label: 'File', values: ['a.txt'] });
  assert.equal((await web.saw('/sent')).body, 'hello');
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/report` })).text, /left to the attached browser/);

  const { json } = await tw.ok('browser_session', { action: 'new' });
  const { text } = await tw.ok('browser_navigate', { url: `${web.url}/report`, ...json });
  assert.equal(readFileSync(/Downloaded: (.*)/.exec(text)[1], 'utf8'), 'figures');
});

test('--ignore-https-errors reaches its tabs', async (t) => {
  const url = await secureSite(t, '<h1>Safe</h1>');
  const open = (...flags) => cli(t, ['open', url, '--cdp-endpoint', theirs.url, ...flags]);
  assert.match((await open()).output, /certificate is not trusted/);
  assert.match((await open('--ignore-https-errors')).output, /heading "Safe"/);
});

test('a rule that cannot be enforced there stops startup with the reason', async (t) => {
  for (const rule of ['[origins]\nallow = ["localhost:*"]', '[zones.black]\ncapabilities = ["files"]']) {
    const { status, stderr } = await cli(t, ['serve', '--cdp-endpoint', theirs.url], { policy: `version = 1\n${rule}` });
    assert.equal(status, 2);
    assert.match(stderr, /cannot be enforced on an attached browser/);
  }
});

test('a browser that is away is named, and is used again once it is back', async (t) => {
  const port = await freePort();
  const tw = await start(t, { args: ['--cdp-endpoint', `http://127.0.0.1:${port}`] });
  const visit = () => tw.call('browser_navigate', { url: `${web.url}/who` });
  assert.match((await visit()).text, /No browser could be reached .* --remote-debugging-port/);
  const browser = await usersBrowser(t, `${web.url}/mine`, { port });
  assert.equal((await visit()).isError, false);
  await browser.stop();
  assert.match((await tw.fails('browser_snapshot')).text, /attached browser was closed/);
});
