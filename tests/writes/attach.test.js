// Held writes, rules and private sites in the user's own browser, beside the user's own tabs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cli, html, isAlive, onPath, start, until, usersBrowser, watch } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, DENY, app, linesOf, page, withPerson } from './helpers.js';

// The user's tab installs a service worker that passes requests on, and runs the scripts that `/orders` gives.
let waitingTab;
const web = await app(null, {
  '/mine': (request, response) =>
    html(
      response.setHeader('set-cookie', 'user=ada'),
      `<script type=module>
        await navigator.serviceWorker.register('/service.js');
        await navigator.serviceWorker.ready;
        for (;;) await eval(await (await fetch('/orders')).text());
      </script>`,
    ),
  '/orders': (request, response) => void (waitingTab = response),
  '/service.js': `onactivate = () => clients.claim();
    onfetch = (event) => event.respondWith(fetch(event.request));
    onmessage = ({ data }) => (data === 'claim' ? clients.claim() : fetch(data, { method: 'POST' }));`,
  '/theirs/*': 'ok',
  '/worker.js': `fetch('/api/worker', { method: 'POST' }).catch(() => {}).then(() => fetch('/outcome/worker'))`,
  '/shared.js': `fetch('/api/shared', { method: 'POST' }).catch(() => {}).then(() => fetch('/outcome/shared'))`,
  '/posts': `<script>fetch('/api/' + location.search.slice(1), { method: 'POST' }).catch(() => {}).then(() => fetch('/outcome/' + location.search.slice(1)))</script>`,
  '/closes': `<script>onpagehide = () => navigator.sendBeacon('/api/pagehide'); navigator.sendBeacon('/api/closing'); close()</script>`,
  '/forward': (request, response) => response.writeHead(307, { location: '/api/redirected' }).end(),
});
const elsewhere = await app(null, { '/posts': web.routes['/posts'] });

const screen = onPath('Xvfb') && watch(null, 'Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24']);
const display = screen ? `:${(await screen.waitFor(/^(\d+)\n/))[1]}` : undefined;
const theirs = await usersBrowser(null, `${web.url}/mine`, { display });
const attached = { args: ['--attach'], home: theirs.home };

async function inUsersTab(script) {
  const response = await until(() => waitingTab, "the user's tab");
  waitingTab = undefined;
  response.end(script);
}

/** The user's tab writes, from a new frame too. Anything of ours that was let go has arrived by then. */
async function userWrites(name) {
  await inUsersTab(`document.body.innerHTML = '<iframe srcdoc="<script>fetch(\\'/theirs/${name}\\', { method: \\'POST\\' })</scr' + 'ipt>"></iframe>'`);
  assert.equal((await web.saw(`/theirs/${name}`)).method, 'POST');
}

const onlyTheirTab = () => until(async () => (await theirs.tabs()).join() === `${web.url}/mine`, 'our tabs to close');
const written = () => [web, elsewhere].flatMap((site) => site.writes().map(({ path }) => path));

async function closeOtherTabs() {
  for (const { type, url, id } of await (await fetch(`${theirs.url}/json/list`)).json())
    if (type === 'page' && url !== `${web.url}/mine`) await fetch(`${theirs.url}/json/close/${id}`);
  await onlyTheirTab();
}

async function open(tw, body, more = {}) {
  for (const site of [web, elsewhere]) site.requests.length = 0;
  web.routes['/'] = body;
  return tw.ok('browser_navigate', { url: web.url, ...more });
}

await userWrites('first');

const EVERY_WAY = page(
  `post('/api/fetch');
  post('/forward');
  navigator.sendBeacon('/api/beacon');
  socket.send('write');
  new Worker('/worker.js');
  if (window.SharedWorker) new SharedWorker('/shared.js'); else report('shared');
  for (const src of ['/posts?frame', '${elsewhere.crossUrl}/posts?cross']) document.body.append(Object.assign(document.createElement('iframe'), { src }));
  open('/posts?popup', '_blank', 'noopener');
  form.submit();`,
  `<form id=form method=post action=/api/form target=_blank></form>
  <script>const socket = new WebSocket('ws://' + location.host); socket.onopen = () => fetch('/outcome/open')</script>`,
);
const FORWARD = `[[requests]]\norigin = "${web.url}"\nmethods = ["POST"]\npath = "/forward"\nzone = "yellow"\n`;

test('no write leaves our tabs by any way, in any session, but what a rule allows', async (t) => {
  const tw = await start(t, { ...attached, policy: DENY + FORWARD });
  for (const session of [{}, (await tw.ok('browser_session', { action: 'new' })).json]) {
    await open(tw, EVERY_WAY, session);
    await web.saw('/outcome/open');
    const result = await tw.ok('browser_interact', { action: 'click', text: 'Go', ...session });
    for (const name of ['worker', 'shared', 'frame', 'popup']) await web.saw(`/outcome/${name}`);
    await elsewhere.saw('/outcome/cross');
    await until(() => web.seen('/outcome/failed').length === 2);
    assert.notEqual(linesOf(result, 'Not sent:').length, 0);
    assert.equal(web.seen('/forward').length, 1);
    assert.deepEqual([written(), web.messages], [[], []]);
  }
  await tw.close();
  await onlyTheirTab();
  assert.deepEqual(written(), []);
});

test("a write waits for the person while the user's tabs go on, and is sent once with the user's login", async (t) => {
  const tw = await withPerson(t, ASK, { args: ['--cdp-endpoint', theirs.url] });
  await open(tw, page(`post('/api/refund')`));
  const answer = async () => {
    await userWrites('meanwhile');
    await inUsersTab(`document.body.innerHTML = '<iframe src="${elsewhere.crossUrl}/posts?users-tab"></iframe>'`);
    await elsewhere.saw('/outcome/users-tab');
    assert.deepEqual(written(), ['/api/users-tab']);
    const opened = await (await fetch(`${theirs.url}/json/new?${elsewhere.url}/posts?users-new-tab`, { method: 'PUT' })).json();
    await elsewhere.saw('/api/users-new-tab');
    await fetch(`${theirs.url}/json/close/${opened.id}`);
    return APPROVE;
  };
  const result = await tw.click(answer);
  assert.equal(result.questions.length, 1);
  assert.doesNotMatch(result.questions[0] + result.text, /theirs|users-/);
  assert.deepEqual(linesOf(result, 'Sent:'), ['Sent: POST /api/refund (200)']);
  assert.deepEqual(web.writes().map(({ headers }) => headers.cookie), ['user=ada']);
  assert.doesNotMatch((await tw.ok('browser_tabs', { action: 'list' })).text, /mine/);

  await open(tw, page(`new Worker('/worker.js')`));
  assert.match((await tw.click(APPROVE)).questions.join(), /POST .*\/api\/worker/);
  await web.saw('/api/worker');
});

test("our tabs cannot hand a write to the user's service worker", async (t) => {
  const tw = await start(t, { ...attached, policy: DENY });
  await open(tw, page(`
    const { active, sync, backgroundFetch } = await navigator.serviceWorker.register('/service.js');
    const ways = [
      () => active.postMessage('/api/message'),
      () => navigator.serviceWorker.register('/shared.js', { scope: '/new/' }),
      () => sync.register('outbox'),
      () => backgroundFetch.fetch('upload', new Request('/api/background', { method: 'POST' })),
    ];
    for (const { reason } of await Promise.allSettled(ways.map(async (way) => way()))) await report(reason?.name);
    post('/api/fetch');`,
  `<script>
    navigator.serviceWorker.oncontrollerchange = () => fetch('/outcome/claimed');
    onpagehide = () => navigator.sendBeacon('/api/leaving');
    window.fetchLater?.('/api/later', { method: 'POST' });
  </script>`));
  await inUsersTab(`navigator.serviceWorker.ready.then(({ active }) => active.postMessage('claim'))`);
  await web.saw('/outcome/claimed');
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await web.saw('/outcome/failed');
  await tw.ok('browser_tabs', { action: 'close' });
  await onlyTheirTab();
  await userWrites('after-worker');
  assert.equal(web.seen('/outcome/SecurityError').length, 4);
  assert.deepEqual([written(), web.seen('/shared.js')], [[], []]);
});

test('a tab that is opened with a modifier key is ours', async (t) => {
  const tw = await start(t, { ...attached, policy: DENY });
  const hidden = `const link = Object.assign(document.createElement('a'), { href: '${elsewhere.url}/posts?detached' });
    link.dispatchEvent(new MouseEvent('click', { ctrlKey: true, metaKey: true }))`;
  await open(tw, page(hidden, '<a href=/posts?link>Link</a><form method=post action=/api/form><button>Send</button></form>'));
  await tw.ok('browser_interact', { action: 'click', text: 'Send', value: 'Shift' });
  await tw.ok('browser_interact', { action: 'click', text: 'Link', value: 'Shift' });
  await web.saw('/outcome/link');
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await elsewhere.saw('/outcome/detached');
  assert.match((await tw.ok('browser_tabs', { action: 'list' })).text, /posts\?link[^]*posts\?detached/);
  await tw.close();
  await onlyTheirTab();
  assert.deepEqual(written(), []);
});

test("a form that gets round that, into a tab that the user's service worker answers, is not sent", async (t) => {
  const tw = await start(t, { ...attached, policy: DENY });
  await open(tw, page(`const root = document.body.appendChild(document.createElement('p')).attachShadow({ mode: 'closed' });
    root.innerHTML = '<form method=post action=/api/hidden><button></button></form>';
    root.querySelector('button').dispatchEvent(new MouseEvent('click', { ctrlKey: true, metaKey: true }))`));
  let { text } = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await until(async () => written().length > 0 || /Blocked by the policy .* POST .*\/api\/hidden/.test((text += (await tw.ok('browser_snapshot')).text)), 'a line about it');
  assert.deepEqual(written(), []);
  await tw.close();
  await closeOtherTabs();
});

test('what is held, or is sent by a tab as it closes, stays unsent when the server stops', async (t) => {
  const tw = await withPerson(t, ASK, attached);
  const leaving = `<script>
    onpagehide = () => navigator.sendBeacon('/api/leaving');
    window.fetchLater?.('/api/later', { method: 'POST' });
  </script>`;
  await open(tw, page(`open('/closes')`, leaving));
  await tw.click(DECLINE);
  await web.saw('/closes');
  await tw.ok('browser_tabs', { action: 'new', url: web.url });
  await tw.ok('browser_tabs', { action: 'close' });
  web.routes['/'] = page(`post('/api/held'); fetch('/api/kept', { method: 'POST', keepalive: true })`, leaving);
  await tw.ok('browser_navigate', { url: web.url });
  tw.click(() => new Promise(() => {})).catch(() => {});
  await until(() => tw.person.questions.some((question) => question.includes('/api/held')));
  process.kill(tw.pid, 'SIGTERM');
  await until(() => !isAlive(tw.pid));
  await onlyTheirTab();
  await userWrites('after-stop');
  assert.deepEqual(written(), []);
});

test("after kill -9 the browser sends what was held, and the user's tab goes on", async (t) => {
  const tw = await withPerson(t, ASK, attached);
  await open(tw, page(`post('/api/held')`));
  tw.click(() => new Promise(() => {})).catch(() => {});
  await until(() => tw.person.questions.length > 0);
  process.kill(tw.pid, 'SIGKILL');
  await web.saw('/api/held');
  await userWrites('after-kill');
  assert.ok((await theirs.tabs()).includes(`${web.url}/`));
  await closeOtherTabs();
});

test('a private site holds a URL for another site, and a script on itself', async (t) => {
  const tw = await withPerson(t, `version = 2\n[[sites]]\norigin = "${web.url}"\nprivate = true`, attached);
  await open(tw, '<h1>Code 4711</h1>');
  const leak = await tw.answering(DECLINE, 'browser_navigate', { url: `${elsewhere.url}/outcome/4711` });
  const script = { script: `fetch('/outcome/ran'); fetch('${elsewhere.url}/outcome/4711').catch(() => fetch('/outcome/held'))`, force: true };
  const declined = await tw.answering(DECLINE, 'evaluate_script', script);
  for (const { isError, questions } of [leak, declined]) assert.deepEqual([isError, questions.length], [true, 1]);
  assert.deepEqual(web.seen('/outcome/ran'), []);

  const onlyScript = (question) => (question.startsWith('Send') ? DECLINE : APPROVE);
  await tw.answering(onlyScript, 'evaluate_script', script);
  await web.saw('/outcome/held');
  assert.deepEqual(elsewhere.requests, []);
});

test('with no rule, a write is reported and can be learned', async (t) => {
  const tw = await start(t, attached);
  web.requests.length = 0;
  elsewhere.routes['/'] = '<form method=post action=/api/note><button>Go</button></form>';
  await tw.ok('browser_navigate', { url: elsewhere.url });
  const result = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.deepEqual([linesOf(result, 'Sent:'), written()], [['Sent: POST /api/note (200)'], ['/api/note']]);
  assert.match((await cli(t, ['policy', 'learn'], { home: theirs.home })).stdout, /path = "\/api\/note"/);
});
