// What was sent is in the result and in the audit log, from which rules are learned.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, freePort, html, start, tempDir } from '../lib/index.js';
import { ASK, DECLINE, DENY, app, linesOf, page, withPerson } from './helpers.js';

const web = await app(null, {
  '/api/refused': (request, response) => html(response, 'No', 422),
  '/api/form': (request, response) => response.writeHead(303, { location: '/outcome/saved' }).end(),
  '/api/slow': () => {},
});
const audit = path.join(tempDir(null), 'audit.jsonl');
const tw = await start(null, {
  policy: 'secrets.KEY = { origins = ["localhost:*"] }',
  env: { KEY: 'hunter22' },
  args: ['--audit', audit],
});

async function sentBy(script, more, server = tw) {
  web.routes['/'] = page(script, more);
  await server.ok('browser_navigate', { url: web.url });
  return server.ok('browser_interact', { action: 'click', text: 'Go' });
}

const CASES = {
  'its status': [`post('/api/orders/17/refund?token=a')`, ['Sent: POST /api/orders/17/refund (200)']],
  'a status that is an error': [`post('/api/refused')`, ['Sent: POST /api/refused (422)']],
  'the redirect that answers a form': ['f.submit()', ['Sent: POST /api/form (303)'], '<form id=f method=post action=/api/form></form>'],
  'no status yet': [`post('/api/slow')`, ['Sent: POST /api/slow (no answer yet)']],
  'another origin': [`post('${web.crossUrl}/api/a')`, [`Sent: POST ${web.crossUrl}/api/a (200)`]],
  'its override': [`post('/api/a', { _method: 'delete' })`, ['Sent: POST /api/a (200) as DELETE']],
  'its mutation': [`post('/api/graphql', { query: 'mutation { drop }' })`, ['Sent: POST /api/graphql (200) mutation drop']],
  'how often': [`await post('/api/a'); await post('/api/a')`, ['Sent: POST /api/a (200) (2 times)']],
  'no secret': [`post('/api/hunter22')`, ['Sent: POST /api/[secret:KEY] (200)']],
  'no read': [`fetch('/api/a')`, []],
};
for (const [name, [script, expected, more]] of Object.entries(CASES)) {
  test(`the line for a write has ${name}`, async () => assert.deepEqual(linesOf(await sentBy(script, more), 'Sent:'), expected));
}

const STAYING = {
  'reaches no server': [`fetch('http://127.0.0.1:${await freePort()}/a', { method: 'POST' }).catch(() => {})`],
  'fails its preflight': [`post('${web.crossUrl}/outcome/closed')`],
  "the page's own policy forbids": [`post('/api/a')`, `<script>document.head.append(Object.assign(document.createElement('meta'),
    { httpEquiv: 'Content-Security-Policy', content: "connect-src 'none'" }))</script>`],
};
for (const [name, [script, more]] of Object.entries(STAYING)) {
  test(`a write that ${name} is not called sent`, async (t) => {
    const judging = await start(t, { policy: 'version = 2\n[[requests]]\npath = "/never"\nzone = "black"' });
    for (const server of [tw, judging]) assert.deepEqual(linesOf(await sentBy(script, more, server), 'Sent:'), []);
  });
}

test('a write that [origins] blocks is not called sent', async (t) => {
  const confined = await start(t, { policy: `origins.allow = ["${web.url}"]` });
  const result = await sentBy(`post('/api/a'); await fetch('${web.crossUrl}/api/b', { method: 'POST' }).catch(() => {})`, '', confined);
  assert.deepEqual(linesOf(result, 'Sent:'), ['Sent: POST /api/a (200)']);
});

test("a service worker's write is called sent, and one that it answers itself is not", async (t) => {
  const site = await app(t, {
    '/': page(`await post('/api/kept'); await post('/api/passed')`, `<script>navigator.serviceWorker.register('/service.js');
      navigator.serviceWorker.oncontrollerchange = () => report('served')</script>`),
    '/service.js': `onactivate = () => clients.claim();
      onfetch = (event) => event.respondWith(event.request.url.endsWith('kept') ? new Response('') : fetch(event.request))`,
  });
  await tw.ok('browser_navigate', { url: site.url });
  await site.saw('/outcome/served');
  const result = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.deepEqual([linesOf(result, 'Sent:'), site.writes().length], [['Sent: POST /api/passed (200)'], 1]);
});

test("a shared worker's write is called sent, and its script is not left pending", async () => {
  web.routes['/shared.js'] = `onconnect = ({ ports: [port] }) => (port.onmessage = () => fetch('/api/a', { method: 'POST' }))`;
  const script = `shared.port.postMessage(0); await new Promise((done) => setTimeout(done, 300))`;
  web.routes['/'] = page(script, `<script>const shared = new SharedWorker('/shared.js')</script>`);
  assert.doesNotMatch((await tw.ok('browser_navigate', { url: web.url })).text, /Still pending/);
  assert.deepEqual(linesOf(await tw.ok('browser_interact', { action: 'click', text: 'Go' }), 'Sent:'), ['Sent: POST /api/a (200)']);
});

test('the lines are bounded, and the audit log has every write', async () => {
  const result = await sentBy(`for (let n = 0; n < 30; n++) fetch('/api/many/' + n, { method: 'PUT', body: 'password=hunter22' })`);
  assert.equal(linesOf(result, 'Sent:').length, 10);
  assert.match(result.text, /^And 20 more writes were sent\.$/m);
  const log = readFileSync(audit, 'utf8');
  const records = log.trim().split('\n').map((line) => JSON.parse(line));
  const sent = records.filter(({ event, action }) => event === 'sent' && action.url.includes('/api/many/'));
  assert.deepEqual(new Set(sent.map(({ tool, status, action }) => `${tool} ${action.method} ${status}`)), new Set(['browser_interact PUT 200']));
  assert.equal(sent.length, 30);
  assert.doesNotMatch(log, /hunter22/);
  assert.match((await cli(null, ['audit', 'show', audit])).stdout, /sent +browser_interact +request PUT \S+\/api\/many\/0 \(200\)/);
});

test('a job that was done once works under browse with what was learned, and nothing else does', async (t) => {
  const site = await app(t, {
    '/issues/*': (request, response) =>
      html(response, page(`post('/api/graphql', { query: 'mutation { ' + box.value + ' }' })`, `
        <form method=post action="/api${request.path}/comments"><input id=box name=text aria-label=Text>
        <button>Comment</button><button name=status value=done>Finish</button></form>`)),
  });
  const act = async (server, issue, value, text) => {
    const before = site.writes().length;
    await server.ok('browser_navigate', { url: `${site.url}/issues/${issue}` });
    const steps = [{ action: 'fill', label: 'Text', value }, { action: 'click', text }];
    const result = await server.ok('browser_interact', { steps });
    return { ...result, arrived: site.writes().length - before };
  };
  const first = await start(t);
  await act(first, 1, 'Hello', 'Comment');
  await act(first, 1, 'star', 'Go');
  await first.close();

  const learned = await cli(t, ['policy', 'learn'], { home: first.home });
  const browse = await cli(t, ['policy', 'init', '--preset', 'browse', '-']);
  const second = await withPerson(t, browse.stdout + learned.stdout);
  const outcomes = [];
  for (const job of [[2, 'Other words', 'Comment'], [2, 'star', 'Go'], [2, 'Bye', 'Finish'], [2, 'archive', 'Go']]) outcomes.push(await act(second, ...job));
  assert.deepEqual([outcomes.map(({ arrived }) => arrived), second.person.questions], [[1, 1, 0, 0], []]);

  assert.match(outcomes[2].text, /^Not sent: .*requests\[\d\] allows this path, but not with these fields/m);
  const advice = /An operator can allow it with \[\[requests\]\] (.*)/.exec(outcomes[3].text)[1];
  assert.equal((await act(await start(t, { policy: `requests = [{ ${advice} }]\n${DENY}` }), 2, 'archive', 'Go')).arrived, 1);
});

test('what was declined is not learned', async (t) => {
  web.routes['/'] = page(`post('/api/declined')`);
  const asking = await withPerson(t, ASK);
  await asking.ok('browser_navigate', { url: web.url });
  await asking.click(DECLINE);
  const { status, stdout, stderr } = await cli(t, ['policy', 'learn'], { home: asking.home });
  assert.deepEqual([status, stdout], [0, '']);
  assert.match(stderr, /no write/);
});

test('browse runs no script or command, and uploads nothing', async (t) => {
  const policy = (await cli(t, ['policy', 'init', '--preset', 'browse', '-'])).stdout;
  const browsing = await start(t, { policy, files: { 'a.txt': 'a' } });
  web.routes['/'] = `<input type=file aria-label=File onchange="fetch('/api/picked')">`;
  await browsing.ok('browser_navigate', { url: web.url });
  await browsing.fails('evaluate_script', { script: `fetch('/api/picked')`, force: true });
  await browsing.fails('browser_interact', { action: 'upload', label: 'File', values: ['a.txt'], force: true });
  assert.match((await browsing.fails('browser_run_tests')).text, /black/);
  assert.deepEqual(web.seen('/api/picked'), []);
});

test('policy explain gives one verdict for a request, and its rule', async (t) => {
  const policy = `${ASK}[[requests]]\npath = "/issues/{n}/comments"\nfields = { status = "" }\nzone = "yellow"
    [[requests]]\ngraphql = "mutation delete*"\nzone = "black"`;
  for (const [method, where, body, verdict] of [
    ['post', '/issues/1/comments', 'text=a', 'is a write: allowed (requests[1]).'],
    ['POST', '/issues/1/comments', '{"status": "close"}', 'is a write: asks a person (writes.mode).'],
    ['POST', '/graphql', '{"query": "mutation { deleteRepo }"}', 'is a write: denied (requests[2]).'],
    ['POST', '/graphql', '{"query": "{ repo }"}', 'is a read: allowed (no rule holds it back).'],
  ]) {
    const { stdout } = await cli(t, ['policy', 'explain', '--method', method, '--url', `https://git.example.com${where}`, '--body', body], { policy });
    assert.deepEqual(stdout.split('\n').filter((line) => /\bPOST\b/.test(line)), [`POST https://git.example.com${where} ${verdict}`]);
  }
});
