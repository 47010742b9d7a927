// browser_record, judged by the files that it writes and by programs that read them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium as playwright } from 'playwright-core';
import { assertAbsent, assertRefused, filesUnder, observedServer } from '../guarantees/helpers.js';
import { atEnd, browserProcess, chromium, chromiumFlags, site, until, usersBrowser } from '../lib/index.js';
import { redirect } from '../wire/fixtures.js';
import { play, runs, savedPath, savedText } from './record-fixtures.js';

const SECRET = 'Zq9fKw27LmXv7pRt';
const PIXEL = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64');
const colour = (name, more = '') => `<body style="margin:0;background:${name}">${more}`;
const busy = (name) => `<script>function ${name}() { for (const end = performance.now() + 30; performance.now() < end; ); }
  ${name}(); performance.mark('${name}Mark')</script>`;

const denied = await site(null, {
  '/payroll': colour('#f00', `<title>Payroll</title>${busy('payrollSum')}<script>fetch('/payroll-data')</script>`),
  '/payroll-data': 'Payroll data',
});
const mail = await site(null, { '/': 'Inbox' });
const web = await site(null, {
  '/green': colour('#0f0', `<a href=/blue target=_blank>Blue</a>${busy('greenWork')}`),
  '/blue': colour('#00f', busy('blueWork')),
  '/bounce': redirect(`${denied.url}/payroll`),
  '/framing': colour('#0f0', `<button onclick="document.body.insertAdjacentHTML('beforeend',
    '<iframe src=/bounce style=position:fixed;left:0;top:40px;width:300px;height:300px></iframe>')">Add</button>
    <button onclick="document.querySelector('iframe').remove()">Hide</button>`),
  '/old': redirect('/shop?page=2'),
  '/shop': `<img src=/pixel.gif><p id=out></p><script>
    fetch('/cart', { method: 'POST', body: '{"sku":17}' }).then((it) => it.json()).then((it) => (out.textContent = it.total));
    fetch('/broken').catch(() => {}); fetch('/unread')</script>`,
  '/unread': 'Never read',
  '/pixel.gif': (_, response) => response.writeHead(200, { 'content-type': 'image/gif' }).end(PIXEL),
  '/cart': (_, response) => response.writeHead(201, { 'content-type': 'application/json' }).end('{"total":"42 EUR"}'),
  '/broken': (request) => request.socket.destroy(),
  '/login': `<p>Hint: late-Pass-word9</p><input id=word type=password><input id=code type=password><button onclick="
    performance.mark(word.value + code.value);
    fetch('/session?api_key=key7Query99&v=' + code.value, { method: 'POST', headers: { authorization: 'Bearer bearer7Value99' },
      body: new URLSearchParams({ user: 'ada', word: word.value }) }).then((it) => it.text()).then(() => fetch('/me'))">Go</button>`,
  '/session': (_, response) => response
    .writeHead(200, { 'set-cookie': 'u=cookie7Value99; HttpOnly', 'content-type': 'application/json' })
    .end('{"access_token":"token7Value99","name":"Ada"}'),
  '/me': (request, response) => response.end(`You are ${request.headers.cookie.slice(2)} with token7Value99`),
  '/users': '<script>setInterval(function usersWork() { performance.mark("usersMark"); fetch("/users-poll") }, 50)</script>',
  '/mail': `<iframe src=${mail.url}></iframe>`,
});

const server = await observedServer(null, {
  env: { SECRET },
  args: ['--viewport', '400x400'],
  policy: `version = 2
    [secrets.SECRET]
    origins = ["${web.url}"]
    [[sites]]
    origin = "${denied.url}"
    green = "deny"`,
});
const player = await playwright.launch({ executablePath: chromium(), args: chromiumFlags });
atEnd(null, () => player.close());

const start = (tw, kind, more) => tw.ok('browser_record', { action: 'start', kind, ...more });
const stop = (tw, more) => tw.ok('browser_record', { action: 'stop', ...more });
const entriesOf = (result) => JSON.parse(savedText(result, 'har')).log.entries;

test('all three kinds run at once, from before the first page and into a new tab', async (t) => {
  const tw = server.begin(t);
  await start(tw, 'video', { path: 'films/tour' });
  await start(tw, 'har');
  await start(tw, 'trace');
  assert.match((await tw.open(`${web.url}/green`)).text, /^Recording: video, HAR, trace$/m);
  const [, tab] = (await tw.act('click', { text: 'Blue' })).text.match(/opened: tab (\d+)/);
  await tw.ok('browser_tabs', { action: 'select', tab: Number(tab) });
  const stopped = await stop(tw);
  assert.doesNotMatch(stopped.text, /Recording:|Left out: .*withheld/);

  assert.equal(savedPath(stopped, 'webm'), path.join(server.output, 'films/tour.webm'));
  const { colours, width } = await play(await player.newPage(), savedPath(stopped, 'webm'), [200, 200]);
  assert.equal(width, 400);
  assert.deepEqual(runs(colours.filter((each) => each !== 'rgb')), ['g', 'b']);
  assert.equal(entriesOf(stopped)[0].request.url, `${web.url}/green`);

  const { traceEvents } = JSON.parse(savedText(stopped, 'json'));
  const named = (name) => traceEvents.filter((event) => event.name === name);
  assert.equal(named('TracingStartedInBrowser')[0].args.data.frames.length, 1);
  assert.equal(named('greenWorkMark').length + named('blueWorkMark').length, 2);
  assert.match(JSON.stringify(named('ProfileChunk')), /greenWork/);
});

test('Playwright replays a HAR with no server', async (t) => {
  const tw = server.begin(t);
  await start(tw, 'har');
  await tw.open(`${web.url}/old`);
  const stopped = await stop(tw, { path: 'shop' });
  const entry = (name) => entriesOf(stopped).find(({ request }) => new URL(request.url).pathname === name);
  assert.equal(entry('/old').response.redirectURL, '/shop?page=2');
  assert.deepEqual(entry('/shop').request.queryString, [{ name: 'page', value: '2' }]);
  assert.equal(entry('/cart').request.postData.text, '{"sku":17}');
  assert.match(entry('/unread').response.content.text, /Never read/);
  assert.match(entry('/broken').response._error, /^net::ERR_/);
  assert.ok(entry('/shop').time > 0 && entry('/shop').timings.wait >= 0 && Date.parse(entry('/shop').startedDateTime) > 0);

  const [page, before] = [await player.newPage(), web.requests.length];
  await page.routeFromHAR(savedPath(stopped, 'har'));
  await page.goto(`${web.url}/shop?page=2`);
  await page.getByText('42 EUR').waitFor();
  assert.equal(await page.locator('img').evaluate((image) => image.naturalWidth), 1);
  assert.equal(web.requests.length, before);
});

test('a HAR marks what a route answered', async (t) => {
  const tw = server.begin(t);
  await tw.ok('browser_route', { action: 'add', pattern: '**/cart', body: '{"total":"mock"}' });
  await start(tw, 'har');
  await tw.open(`${web.url}/shop`);
  const marked = entriesOf(await stop(tw)).filter((entry) => entry._wasFulfilled);
  assert.deepEqual(marked.map(({ response, comment }) => [response.content.text, comment]), [['{"total":"mock"}', 'A route mocked this request.']]);
});

test('secrets and credentials are masked, also in what came before they were known', async (t) => {
  const tw = server.begin(t);
  await start(tw, 'har');
  await start(tw, 'trace');
  await tw.open(`${web.url}/login`);
  await tw.act('fill', { css: '#word', value: 'late-Pass-word9' });
  await tw.act('fill', { css: '#code', value: '{{secret:SECRET}}' });
  await tw.act('click', { text: 'Go' });
  await web.saw('/me');
  const stopped = await stop(tw);
  const [har, trace] = [savedText(stopped, 'har'), savedText(stopped, 'json')];
  assertAbsent(har + trace, new RegExp(`${SECRET}|Pass-word9|7Value99|7Query99`), 'the files');
  assert.match(har, /Hint: \[password\][^]*user=ada[^]*Ada[^]*You are \[masked\] with \[masked\]/);
  assert.match(trace, /"\[password\]\[secret:SECRET\]"/);
});

test('a denied site in the same process is in no file, as a frame or as the page', async (t) => {
  const tw = server.begin(t);
  await tw.open(`${web.url}/framing`);
  for (const kind of ['video', 'har', 'trace']) await start(tw, kind);
  await tw.act('click', { text: 'Add' });
  await denied.saw('/payroll-data');
  await tw.act('click', { text: 'Hide' });
  await tw.call('browser_navigate', { url: `${web.url}/bounce` });
  await until(() => denied.seen('/payroll-data').length === 2, 'the second visit');
  await tw.open(`${web.url}/blue?next=${encodeURIComponent(`${denied.url}/payroll`)}`);
  const stopped = await stop(tw);
  assert.equal(stopped.text.match(/^Left out: .*withheld site/gm).length, 3, stopped.text);

  const [har, trace] = [savedText(stopped, 'har'), savedText(stopped, 'json')];
  assertAbsent(har + trace, new RegExp(`payroll|localhost:${denied.port}`, 'i'), 'the files');
  for (const text of [har, trace]) assert.ok(text.includes(`${web.url}/blue`));
  const { colours } = await play(await player.newPage(), savedPath(stopped, 'webm'), [200, 200]);
  assert.ok(!colours.includes('r') && colours.includes('') && colours.at(-1) === 'b', runs(colours).join());
});

test('a trace holds nothing of another session', async (t) => {
  const tw = server.begin(t);
  const [_browserToken] = (await tw.ok('browser_session', { action: 'new' })).text.match(/\b[\w-]{24,}\b/);
  await start(tw, 'trace');
  const second = await tw.fails('browser_record', { action: 'start', kind: 'trace', _browserToken });
  assert.match(second.text, /one trace at a time/);
  await tw.ok('browser_navigate', { url: `${web.url}/blue`, _browserToken });
  await tw.open(`${web.url}/green`);
  const trace = savedText(await stop(tw), 'json');
  assert.match(trace, /greenWorkMark/);
  assertAbsent(trace, /blueWork|\/blue"/, 'the trace');
  await tw.ok('browser_close', { _browserToken });
});

test('a bad path, a second start and closing the browser lose nothing', async (t) => {
  const tw = server.begin(t);
  assert.match((await tw.fails('browser_record', { action: 'stop' })).text, /Nothing is being recorded/);
  assert.match((await tw.fails('browser_record', { action: 'start', path: 'a.mp4' })).text, /\.webm/);
  assertRefused(await tw.call('browser_record', { action: 'start', path: '../out.har' }));
  await start(tw, 'har', { path: 'kept' });
  await tw.open(`${web.url}/green`);
  assert.match((await tw.fails('browser_record', { action: 'start', kind: 'har' })).text, /already/);
  const refused = await tw.fails('browser_record', { action: 'stop', path: '../out.har' });
  assert.match(refused.text, /The HAR has stopped and is not saved/);
  const first = await stop(tw);
  assert.equal(entriesOf(first)[0].request.url, `${web.url}/green`);

  await start(tw, 'har', { path: 'kept' });
  await tw.open(`${web.url}/blue`);
  const closed = await tw.ok('browser_close');
  assert.deepEqual([first, closed].map((result) => path.basename(savedPath(result, 'har'))), ['kept.har', 'kept-1.har']);
  assert.equal(entriesOf(closed)[0].request.url, `${web.url}/blue`);
  assert.match((await tw.fails('browser_record', { action: 'stop', kind: 'har' })).text, /kept-1\.har/);
});

test('a recording needs the right to read the same things, and to write its file', async (t) => {
  const black = (name) => observedServer(t, { policy: `version = 2\n[zones.black]\ncapabilities = ["${name}"]` });
  for (const [name, kinds] of [['network-read', ['har', 'trace']], ['capture', ['video']], ['files', ['har']]]) {
    const tw = await black(name);
    for (const kind of kinds) {
      const result = await tw.call('browser_record', { action: 'start', kind });
      assertRefused(result);
      assert.ok(result.text.includes(name), result.text);
    }
  }
});

test('recording a private site labels the client, and the end of the server saves the file', async (t) => {
  const tw = await observedServer(t, { policy: `version = 2\n[[sites]]\norigin = "${mail.url}"\nprivate = true` });
  await start(tw, 'har');
  await tw.ok('browser_navigate', { url: `${web.url}/mail`, snapshot: 'none' });
  assertRefused(await tw.call('browser_navigate', { url: `${web.url}/green?Inbox` }));
  await tw.close();
  await until(() => filesUnder(tw.output).some((file) => readFileSync(file, 'utf8').includes('Inbox')), 'the HAR');
});

test('a video and a HAR outlast a crash, and the loss of a trace is reported', async (t) => {
  const tw = server.begin(t);
  await tw.open(`${web.url}/green`);
  for (const kind of ['video', 'har', 'trace']) await start(tw, kind);
  await tw.open(`${web.url}/green`);
  process.kill(browserProcess(server.pid).pid, 'SIGKILL');
  await until(async () => (await tw.call('browser_navigate', { url: `${web.url}/blue` })).text.includes('The trace has ended'), 'the loss');
  await tw.open(`${web.url}/blue`);
  const stopped = await tw.fails('browser_record', { action: 'stop' });
  assert.match(stopped.text, /The trace was lost/);
  assert.deepEqual(runs(entriesOf(stopped).map(({ request }) => request.url).filter((url) => !url.endsWith('.ico'))), [`${web.url}/green`, `${web.url}/blue`]);
  assert.equal((await play(await player.newPage(), savedPath(stopped, 'webm'), [200, 200])).colours.at(-1), 'b');
});

test("in an attached browser, no file holds anything of the user's tabs", async (t) => {
  const browser = await usersBrowser(t, `${web.url}/users`);
  await web.saw('/users-poll');
  const tw = (await observedServer(t, { args: ['--attach'], home: browser.home })).begin(t);
  for (const kind of ['video', 'har', 'trace']) await start(tw, kind);
  await tw.open(`${web.url}/green`);
  await tw.ok('browser_pdf_save');
  const stopped = await stop(tw);
  for (const text of [savedText(stopped, 'har'), savedText(stopped, 'json')]) {
    assert.ok(text.includes(`${web.url}/green`));
    assertAbsent(text, /users(Work|Mark)|\/users/, 'a file');
  }
  assert.equal((await play(await player.newPage(), savedPath(stopped, 'webm'), [200, 200])).colours.at(-1), 'g');
});
