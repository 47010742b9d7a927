// Every way that a page can write waits for the policy, and is judged by what its server saw.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start, until } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, DENY, app, linesOf, page, withPerson } from './helpers.js';

const web = await app(null, {
  '/worker.js': `onmessage = ({ data }) => fetch(data, { method: 'POST', body: 'a=1' })`,
  '/shared.js': `onconnect = ({ ports: [port] }) => (port.onmessage = ({ data }) => fetch(data, { method: 'POST', body: 'a=1' }))`,
  '/scope/service.js': `onmessage = (event) => event.waitUntil(fetch(event.data, { method: 'POST', body: 'a=1' }))`,
  '/frame': `<script>onmessage = ({ data }) => fetch(data, { method: 'POST', body: 'a=1' })</script>`,
  '/ready': 'ok',
});
const asking = await withPerson(null, ASK);
const denying = await start(null, { policy: DENY });
const open = await start(null);

const form = (attributes) => [`f.action = to; f.submit()`, `<form id=f method=post ${attributes}><input name=a value=1></form><iframe name=sink></iframe>`];
const graphql = (body) => [`post(to, ${JSON.stringify(body)})`];
/** Each has a script that writes to the path `to`, and perhaps more of the page. */
const WRITES = {
  'a form': form(''),
  'a multipart form': form('enctype=multipart/form-data'),
  'a form in a frame': form('target=sink'),
  'a form in a pop-up': form('target=_blank'),
  fetch: ['post(to)'],
  'fetch with DELETE': [`fetch(to, { method: 'DELETE' })`],
  'fetch with a made-up method': [`fetch(to, { method: 'PURGE' })`],
  'fetch with a Blob': [`fetch(to, { method: 'PUT', body: new Blob([new Uint8Array([255, 0, 254])]) })`],
  'fetch with 5 MB': [`fetch(to, { method: 'POST', body: 'x'.repeat(5e6) })`],
  'fetch with keepalive': [`fetch(to, { method: 'POST', body: 'a', keepalive: true })`],
  'fetch to another site': [`post('${web.crossUrl}' + to)`],
  XHR: [`const x = new XMLHttpRequest(); x.open('POST', to); x.send('a=1')`],
  'synchronous XHR': [`const x = new XMLHttpRequest(); x.open('POST', to, false); x.send('a=1')`],
  'a beacon': [`navigator.sendBeacon(to, 'a=1')`],
  "a link's ping": [`link.ping = to; link.click()`, '<a id=link href=#there>Link</a>'],
  'a short timer': ['setTimeout(() => post(to), 200)'],
  'a worker': ['worker.postMessage(to)', `<script>const worker = new Worker('/worker.js')</script>`],
  'a shared worker': [`shared.port.postMessage(to)`, `<script>const shared = new SharedWorker('/shared.js')</script>`],
  'a service worker': [
    `const { installing, waiting, active } = await service; (installing ?? waiting ?? active).postMessage(to)`,
    `<script>const service = navigator.serviceWorker.register('/scope/service.js')</script>`,
  ],
  'a frame of another site': [`frames[0].postMessage(to, '*')`, `<iframe src="${web.crossUrl}/frame"></iframe>`],
  'an override in the query': [`fetch(to + '?_method=DELETE')`],
  'an override in a header': [`fetch(to, { headers: { 'X-HTTP-Method-Override': 'DELETE' } })`],
  'a mutation': graphql({ query: 'mutation { drop }' }),
  'a mutation under the name of a query': graphql({ query: 'query A { a } mutation B { drop }', operationName: 'A' }),
  'a mutation in a batch': graphql([{ query: '{ a }' }, { query: 'mutation { drop }' }]),
  'a mutation by GET': [`fetch(to + '?query=mutation{drop}')`],
  'a persisted query': graphql({ extensions: { persistedQuery: { version: 1, sha256Hash: 'ab' } } }),
  'a query beside another key': graphql({ query: '{ a }', action: 'drop' }),
};

let count = 0;
/** Opens a page that writes to a path of its own, and returns what has reached that path. */
async function prepare(tw, [script, more]) {
  const to = `/api/w${++count}`;
  web.routes['/'] = page(`const to = '${to}'; ${script}`, more);
  await tw.ok('browser_navigate', { url: web.url });
  return { to, arrived: () => web.writes().filter(({ path }) => path === to) };
}
const GO = { action: 'click', text: 'Go' };

for (const [name, write] of Object.entries(WRITES)) {
  test(`${name} is a write`, async () => {
    let { to, arrived } = await prepare(denying, write);
    const denied = await denying.ok('browser_interact', GO);
    assert.match(denied.text, new RegExp(`^Not sent: \\w+ \\S*${to}.*denies writes.*\\[\\[requests\\]\\]`, 'm'));
    assert.deepEqual([arrived(), linesOf(denied, 'Sent:')], [[], []]);

    ({ to, arrived } = await prepare(asking, write));
    const declined = await asking.click(DECLINE);
    assert.equal(declined.questions.length, 1, declined.text);
    assert.ok(declined.questions[0].includes(to), declined.questions[0]);
    assert.match(declined.text, /^Not sent: .*the person declined/m);
    assert.deepEqual([declined.isError, arrived()], [false, []]);

    ({ to, arrived } = await prepare(asking, write));
    let early;
    const approved = await asking.click(() => ((early = arrived().length), APPROVE));
    assert.deepEqual([approved.questions.length, early, arrived().length], [1, 0, 1], approved.text);
    assert.match(approved.text, new RegExp(`^Sent: \\w+ \\S*${to} \\((200|no answer yet)\\)`, 'm'));

    const unheld = await prepare(open, write);
    const sent = await open.ok('browser_interact', GO);
    await web.saw(({ path, method }) => path === unheld.to && method !== 'OPTIONS');
    assert.match(linesOf(sent, 'Sent:').join('\n'), new RegExp(`^Sent: \\w+ \\S*${unheld.to} \\([^()]+\\)[ \\w]*$`));
    const shape = ({ method, body, headers }) => [method, body.replace(/Boundary\w+/g, ''), headers['content-length']];
    assert.deepEqual(arrived().map(shape), unheld.arrived().map(shape));
  });
}

/** No action waits for these, so their question may come with a later call. */
const UNWATCHED = {
  'a long timer': ['setTimeout(() => post(to), 1200)'],
  'a page that is left': [`onpagehide = () => navigator.sendBeacon(to, 'a=1'); location = '/ready'`],
  fetchLater: [`fetchLater(to, { method: 'POST', body: 'a=1', activateAfter: 0 })`],
};

for (const [name, write] of Object.entries(UNWATCHED)) {
  test(`the write of ${name} is held, and can be approved`, async () => {
    for (const answer of [DECLINE, APPROVE]) {
      const { to, arrived } = await prepare(asking, write);
      let { text } = await asking.click(answer);
      const outcome = new RegExp(answer === APPROVE ? `^Sent: POST ${to}` : `^Not sent: POST ${to}: the person declined`, 'm');
      await until(async () => outcome.test(text) || void (text += `\n${(await asking.ok('browser_snapshot')).text}`), () => text);
      assert.equal(asking.person.questions.filter((question) => question.includes(`${to}\n`)).length, 1);
      if (answer === APPROVE) await web.saw(to);
      assert.equal(arrived().length, answer === APPROVE ? 1 : 0);
    }
  });
}

test('a denied write fails in the page as a network error', async () => {
  await prepare(denying, [`fetch(to, { method: 'POST' }).catch((error) => report(error.name))`]);
  await denying.ok('browser_interact', GO);
  await web.saw('/outcome/TypeError');
});

test('a denied form leaves the page as it was', async () => {
  await prepare(denying, form(''));
  await denying.ok('browser_interact', { action: 'fill', css: '[name=a]', value: 'kept' });
  await denying.ok('browser_interact', GO);
  assert.match((await denying.ok('browser_snapshot')).text, /kept/);
});

test('a GraphQL query passes, however long, and is not called sent', async () => {
  const query = `query A { ${'field '.repeat(5000)} } subscription B { b }`;
  for (const tw of [denying, open]) {
    const { arrived } = await prepare(tw, graphql({ query, operationName: 'A', variables: { mutation: 1 } }));
    const { text } = await tw.ok('browser_interact', GO);
    assert.equal(arrived().length, 1);
    assert.doesNotMatch(text, /^(Not s|S)ent:/m);
  }
});

test('what is typed into a box named query does not make its form a read', async () => {
  const { arrived } = await prepare(denying, ['f.action = to; f.submit()', '<form id=f method=post><input name=query value="{ a }"></form>']);
  await denying.ok('browser_interact', GO);
  assert.deepEqual(arrived(), []);
});

test('a URL that overrides its method is not opened', async () => {
  const { text } = await denying.fails('browser_navigate', { url: `${web.url}/api/opened?_method=delete` });
  assert.match(text, /was not sent/);
  assert.deepEqual(web.seen('/api/opened'), []);
});

test("a script's write is held, whatever its force", async () => {
  await prepare(asking, ['']);
  const script = `fetch('/api/scripted', { method: 'POST' }).then(() => 'sent', () => 'failed')`;
  const result = await asking.answering(DECLINE, 'evaluate_script', { script, force: true });
  assert.match(result.text, /failed[^]*Not sent: POST \/api\/scripted/);
  assert.deepEqual(web.seen('/api/scripted'), []);
});

test('a redirect that keeps the body is asked about again', async () => {
  web.routes['/api/moved'] = (request, response) => response.writeHead(307, { location: '/api/elsewhere' }).end();
  await prepare(asking, [`post('/api/moved')`]);
  const result = await asking.click((question) => (question.includes('/api/moved') ? APPROVE : DECLINE));
  assert.match(result.text, /^Sent: POST \/api\/moved \(307\)\nNot sent: POST \/api\/elsewhere/m);
  assert.deepEqual(web.seen('/api/elsewhere'), []);
});

test('a write that the page withdraws while it waits is not called sent', async () => {
  const { arrived } = await prepare(asking, [`fetch(to, { method: 'POST', signal: AbortSignal.timeout(100) }).catch(() => report('aborted'))`]);
  const result = await asking.click(() => web.saw('/outcome/aborted').then(() => APPROVE));
  assert.match(result.text, /^Not sent: .*withdrew/m);
  assert.deepEqual([arrived(), linesOf(result, 'Sent:')], [[], []]);
});

test('with nobody to ask, nothing is sent', async (t) => {
  const tw = await start(t, { policy: ASK });
  const { arrived } = await prepare(tw, WRITES.fetch);
  assert.match((await tw.ok('browser_interact', { ...GO, force: true })).text, /^Not sent: .*(cannot ask|could be asked)/m);
  assert.deepEqual(arrived(), []);
});

test('a stream has no fields that a rule could allow', async (t) => {
  const tw = await start(t, { policy: `${DENY}[[requests]]\nfields = { status = "" }\nzone = "yellow"` });
  const { arrived } = await prepare(tw, [`fetch(to, { method: 'POST', duplex: 'half', body: new Blob(['status=close']).stream() }).catch(() => {})`]);
  assert.match((await tw.ok('browser_interact', GO)).text, /^Not sent: POST/m);
  assert.deepEqual(arrived(), []);
});

test('a form with a file is judged by its fields, and arrives whole', async (t) => {
  const policy = `${DENY}[[requests]]\nfields = { status = "" }\nzone = "yellow"`;
  const tw = await start(t, { policy, files: { 'a.txt': 'the contents' } });
  const more = '<form id=f method=post enctype=multipart/form-data><input type=file name=file aria-label=File><input name=status aria-label=Status></form>';
  for (const script of ['f.action = to; f.submit()', `fetch(to, { method: 'POST', body: new FormData(f) }).catch(() => {})`]) {
    for (const value of ['', 'close']) {
      const { arrived } = await prepare(tw, [script, more]);
      const steps = [{ action: 'upload', label: 'File', values: ['a.txt'] }, { action: 'fill', label: 'Status', value }, GO];
      await tw.ok('browser_interact', { steps });
      assert.deepEqual(arrived().map(({ body }) => body.includes('the contents')), value ? [] : [true]);
    }
  }
});

test('a write that waits is not asked about once its session is closed', async () => {
  const { to } = await prepare(asking, [`setTimeout(() => { post(to); report('waiting'); }, 1200)`]);
  await asking.click(DECLINE);
  await web.saw('/outcome/waiting');
  await asking.ok('browser_close');
  await asking.answering(APPROVE, 'browser_navigate', { url: web.url });
  assert.deepEqual([asking.person.questions.filter((question) => question.includes(`${to}\n`)), web.seen(to)], [[], []]);
});

test('a page with its own URL, Request and event still works', async () => {
  const more = `<script>var URL = '/api', Request = {}, Event = 1, event = 2;</script>`;
  const { arrived } = await prepare(open, [`setTimeout(() => setTimeout(() => post(to), 100))`, more]);
  assert.match((await open.ok('browser_interact', GO)).text, /Console: clean/);
  assert.equal(arrived().length, 1);
});

test("an uncaught failure names the page's own line", async () => {
  await prepare(denying, [`await fetch(to, { method: 'POST' })`]);
  assert.match((await denying.ok('browser_interact', GO)).text, new RegExp(`Failed to fetch.*\\(${web.url}/:6\\)`));
});
