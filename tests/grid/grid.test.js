import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { cli, freePort, html, site, start, until } from '../lib/index.js';
import { everyChannel, fileRoutes, outsider, redirect } from '../wire/fixtures.js';
import { grid } from './grid.js';

const bytes = createHash('shake256', { outputLength: 1_300_000 }).update('report').digest();
const out = await outsider(null);
const web = await site(null, {
  ...fileRoutes(bytes),
  ...everyChannel(out),
  '/ask': `<button onclick="fetch('/answered-' + confirm('Go on?'))">Ask</button>`,
  '/where': (request, response) => html(response, `<h1>${request.headers['user-agent']}</h1>`),
});
const hub = await grid(null, ['north', 'south']);
const args = ['--grid', hub.url];
const allGivenBack = () => until(async () => (await hub.browsers()).length === 0, 'the browsers to be given back');

test('files cross both ways, the Grid is out of reach, and an idle browser is given back', async (t) => {
  const tw = await start(t, { args, files: { 'ü.bin': bytes } });
  await tw.ok('browser_navigate', { url: `${web.url}/files` });
  await tw.ok('browser_interact', { action: 'upload', label: 'File', values: ['ü.bin'] });
  const sent = await web.saw('/sent');
  assert.ok(sent.bytes.equals(bytes));
  assert.equal(sent.query.name, 'ü.bin');

  const { text } = await tw.ok('click', { selector: 'text=Report' });
  assert.match(text, /Downloaded: /);
  assert.ok(readFileSync(/Downloaded: (.*)/.exec(text)[1]).equals(bytes));

  // The node's own driver must not answer a dialog for us.
  await tw.ok('browser_navigate', { url: `${web.url}/ask` });
  assert.match((await tw.ok('click', { selector: 'text=Ask' })).text, /Go on\?/);
  await tw.ok('browser_dialog', { accept: true });
  await web.saw('/answered-true');
  assert.ok((await tw.ok('browser_screenshot')).content.some(({ type }) => type === 'image'));

  for (const { url } of [hub, hub.nodes.south]) {
    web.routes['/inward'] = redirect(`${url}/status`);
    assert.match((await tw.fails('browser_navigate', { url: `${web.url}/inward` })).json.message, /Selenium Grid/);
  }

  assert.equal((await hub.browsers()).length, 1);
  await tw.ok('browser_close');
  await allGivenBack();
});

test('an allow-list holds on the Grid, and a server that ends gives its browser back', async (t) => {
  const tw = await start(t, { args, policy: 'version = 1\n[origins]\nallow = ["localhost:*"]\n' });
  await tw.ok('browser_navigate', { url: `${web.url}/everything` });
  await web.saw('/tried');
  await tw.close();
  await allGivenBack();
  assert.deepEqual(out.contacts, []);
});

test('a policy that needs the way back fails closed where there is none', async (t) => {
  const options = { policy: 'version = 1\n[origins]\nallow = ["localhost:*"]\n', env: { TABWARDEN_GRID_CALLBACK_IP: 'none' } };
  const { status, output } = await cli(t, ['open', `${web.url}/never`, ...args], options);
  assert.notEqual(status, 0);
  assert.match(output, /cannot be enforced there/);
  assert.deepEqual(web.seen('/never'), []);
});

test('a Grid that is not there is named', async (t) => {
  const { status, output } = await cli(t, ['open', web.url, '--grid', `http://127.0.0.1:${await freePort()}`]);
  assert.notEqual(status, 0);
  assert.match(output, /Selenium Grid at http:\/\/127.* cannot be reached/);
});

test('sessions land on both nodes; when one is killed, its sessions are told and the others go on', async (t) => {
  const tw = await start(t, { args });
  const visit = async (session) =>
    /heading "(\w+)"/.exec((await tw.ok('browser_navigate', { url: `${web.url}/where`, ...session })).text)[1];
  const on = { north: [], south: [] };
  for (let count = 0; count < 4; count++) {
    const { json: session } = await tw.ok('browser_session', { action: 'new' });
    on[await visit(session)].push(session);
  }
  assert.ok(on.north.length > 0 && on.south.length > 0, JSON.stringify(on));

  hub.nodes.north.kill();
  for (const session of on.north) {
    // The hub does not always close the connection, and then only the pings show the loss.
    const told = await until(async () => {
      const { text } = await tw.fails('browser_snapshot', session);
      return !text.includes('the browser itself did not answer') && text;
    }, 'the loss to be noticed');
    assert.match(told, /browser (on the Grid )?was lost/);
  }
  for (const session of on.south) assert.match((await tw.ok('browser_snapshot', session)).text, /heading "south"/);
  for (const session of on.north) assert.equal(await visit(session), 'south');
});
