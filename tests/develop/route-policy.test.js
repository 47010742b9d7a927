// The policy comes before a route, and holds for the sites that the route touches.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { APPROVE, DECLINE, withPerson } from '../writes/helpers.js';
import { app, driver, page } from './route-app.js';

const SECRET = 'Zq9fKw27LmXv7pRt';
const [web, guarded, mail] = await Promise.all([app(null), app(null), app(null)]);
const tw = await withPerson(
  null,
  `version = 2
  [writes]
  mode = "ask"
  [[requests]]
  path = "/api/forbidden"
  zone = "black"
  [secrets.CODE]
  origins = ["${web.url}"]
  any_field = true
  [[sites]]
  origin = "${guarded.url}"
  yellow = "deny"
  [[sites]]
  origin = "${guarded.crossUrl}"
  green = "deny"
  [[sites]]
  origin = "${web.crossUrl}"
  red = "deny"
  [[sites]]
  origin = "${mail.url}"
  private = true
  [origins]
  private = ["localhost:*", "127.0.0.1:*"]`,
  { env: { CODE: SECRET } },
);
const { add, refuses, list, remove, open, click } = driver(tw);
afterEach(() => remove());

test('a request that the policy refuses or holds is not mocked', async () => {
  await add('/api/*', { status: 201, body: 'mock' });
  await open(web.serve(`tell('forbidden', text('/api/forbidden')); go.onclick = () => tell('held', text('/api/held', { method: 'POST' }))`));
  assert.equal(await web.told('forbidden'), 'failed');
  await tw.click(DECLINE);
  assert.equal(await web.told('held'), 'failed');
  const { text } = await tw.click(APPROVE);
  assert.equal(await web.told('held'), 'mock');
  assert.match(text, /^Not sent: POST \/api\/held: mocked with 201/m);
  assert.doesNotMatch(text, /^Sent/m);
  assert.deepEqual(web.seen('/api/held'), []);
});

test('a style sheet, whose selectors could test a secret, is mocked only with force', async () => {
  const sheet = { contentType: 'text/css', body: 'body { order: 7 }' };
  const url = web.serve(`onload = () => tell('order', getComputedStyle(document.body).order)`, '<link rel=stylesheet href=/api/sheet>');
  await add('/api/sheet', sheet);
  assert.match((await open(url)).text, /style sheet, whose selectors could test a secret/);
  assert.equal(await web.told('order'), '0');
  await add('/api/sheet', { ...sheet, force: true });
  await open(url);
  assert.equal(await web.told('order'), '7');
});

test('a delayed write that was approved is sent once', async () => {
  await add('/api/late', { delay: 20 });
  await open(web.serve(`go.onclick = () => tell('late', text('/api/late', { method: 'POST' }))`));
  assert.match((await tw.click(APPROVE)).text, /^Sent: POST \/api\/late \(200, delayed by a route\)/m);
  assert.equal(await web.told('late'), 'real');
  assert.equal(web.seen('/api/late').length, 1);
});

test("a site's modes hold for its requests, and a withheld site's are not even counted", async () => {
  assert.equal((await refuses(`${guarded.url}/api/a`, { abort: true })).json.success, false);
  await add('**/api/a', { body: 'mock' });
  guarded.routes['/frame'] = page(`tell(location.hostname, text('/api/a'))`);
  const { text } = await open(web.serve('', `<iframe src="${guarded.url}/frame"></iframe><iframe src="${guarded.crossUrl}/frame"></iframe>`));
  assert.deepEqual([await guarded.told('localhost'), await guarded.told('127.0.0.1')], ['real', 'real']);
  assert.match(text, /^Route \*\*\/api\/a: not applied, since the policy withholds route/m);
  assert.match(await list(), /\(0 hits, 1 not applied\)/);
});

test('a forced mock runs no script at a site that denies that', async () => {
  web.routes['/frame'] = page(`tell(location.hostname, 'real')`);
  await add('/frame', { body: page(`tell(location.hostname, 'mock')`), force: true });
  await open(web.serve('', `<iframe src="/frame"></iframe><iframe src="${web.crossUrl}/frame"></iframe>`));
  assert.deepEqual([await web.told('localhost'), await web.told('127.0.0.1')], ['mock', 'real']);
});

test('a pattern matches no part of a secret, and a failed body shows none', async () => {
  web.routes['/echo'] = ({ query }, response) => response.writeHead(400).end(`${'x'.repeat(290)} ${query.code}`);
  await add(`/echo?code=${SECRET.slice(0, 3)}*`, { abort: true });
  await open(web.serve(`go.onclick = () => fetch('/echo?code=' + code.value)`, '<input id=code>'));
  await tw.ok('browser_interact', { action: 'fill', css: '#code', value: '{{secret:CODE}}' });
  const { text } = await click();
  assert.match(text, /→ x+ \[secret/);
  assert.doesNotMatch(text, /Zq9/);
  assert.match(await list(), /0 hits/);
});

// Last, since the client stays labelled.
test("no mock carries a private site's text to another origin without a person", async () => {
  const elsewhere = web.serve(`go.onclick = () => tell('note', text('/api/note'))`);
  await open(mail.serve(`go.onclick = () => text('/api/note').then((url) => tell('loaded', fetch(url, { mode: 'no-cors' })))`, `<a href="${elsewhere}">Elsewhere</a>`));
  const mock = { action: 'add', pattern: `${web.url}/api/note`, body: 'code4711' };
  const declined = await tw.answering(DECLINE, 'browser_route', mock);
  assert.ok(declined.isError);
  assert.match(declined.questions[0], /code4711/);

  await add('/api/note', { body: `${web.url}/api/stolen?code4711` });
  await click('Elsewhere');
  assert.match((await click()).text, /not applied, since it could carry text of the private site/);
  assert.equal(await web.told('note'), 'real');
  assert.ok(!(await tw.answering(APPROVE, 'browser_route', mock)).isError);
  await click();
  assert.equal(await web.told('note'), 'code4711');

  // The private site may have the mock, but may not pass it on.
  await tw.ok('browser_navigate', { history: 'back' });
  await tw.click(DECLINE);
  assert.equal(await mail.told('loaded'), 'failed');
  assert.deepEqual(web.seen('/api/stolen'), []);
});
