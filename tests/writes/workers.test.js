// What an action hands to a worker or to another frame is still that action's doing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, DENY, app, linesOf, page, withPerson } from './helpers.js';

/** Computes for many frames, so that the page itself has long been at rest. */
const compute = (ms = 200) => `for (const end = Date.now() + ${ms}; Date.now() < end; );`;
const CONNECT = `const socket = new WebSocket(location.origin.replace('http', 'ws') + '/live'); socket.onopen = () => socket.send('hello');`;
/** Each takes a path, and writes to it or about it. */
const WRITE = {
  request: ['', `(to) => fetch(location.origin + to, { method: 'POST' })`],
  message: [CONNECT, '(to) => socket.send(to)'],
};

const web = await app(null);
const asking = await withPerson(null, ASK);
const denying = await start(null, { policy: DENY });
const open = await start(null);

const WORKER = `const worker = new Worker('/other.js')`;
/** Each makes the click's script, the page's own, and the other side's, from a set-up and a function that writes. */
const RECEIVERS = {
  'a worker': (setUp, write) => ['worker.postMessage(to)', WORKER, `${setUp} onmessage = ({ data }) => { ${compute()} (${write})(data) }`],
  'a shared worker': (setUp, write) => [
    'shared.port.postMessage(to)',
    `const shared = new SharedWorker('/other.js', to)`,
    `${setUp} onconnect = ({ ports: [port] }) => (port.onmessage = ({ data }) => { ${compute()} (${write})(data) })`,
  ],
  'a worker behind a channel': (setUp, write) => [
    'port1.postMessage(to)',
    `${WORKER}, { port1, port2 } = new MessageChannel(); worker.postMessage(0, [port2])`,
    `${setUp} onmessage = ({ ports: [port] }) => (port.onmessage = ({ data }) => { ${compute()} (${write})(data) })`,
  ],
  'a page that its worker answers': (setUp, write) => [
    'worker.postMessage(to)',
    `${setUp} ${WORKER}; worker.onmessage = ({ data }) => (${write})(data)`,
    `onmessage = ({ data }) => { ${compute()} postMessage(data) }`,
  ],
  'a worker that is asked twice': (setUp, write) => [
    `worker.postMessage('')`,
    `${WORKER}; worker.onmessage = () => worker.postMessage(to)`,
    `${setUp} onmessage = ({ data }) => { ${compute()} data ? (${write})(data) : postMessage('more') }`,
  ],
  'a service worker': (setUp, write) => [
    '(await service).postMessage(to)',
    `const service = navigator.serviceWorker.register('/other.js', { scope: to }).then((it) => it.installing ?? it.waiting ?? it.active)`,
    `${setUp} onmessage = ({ data }) => { ${compute()} (${write})(data) }`,
  ],
  'a frame of another site': (setUp, write) => [
    `frames[0].postMessage(to, '*')`,
    `document.write('<iframe src="${web.crossUrl}/frame"></iframe>')`,
    `${setUp} onmessage = ({ data }) => { ${compute()} (${write})(data) }`,
  ],
};

let count = 0;
/** Opens a page that writes to a path of its own. */
async function prepare(tw, [click, own, other]) {
  const to = `/api/w${++count}`;
  Object.assign(web.routes, {
    '/': page(click, `<script>const to = '${to}'; ${own}</script>`),
    '/other.js': other,
    '/frame': '<script src=/other.js></script>',
  });
  web.messages.length = 0;
  await tw.ok('browser_navigate', { url: web.url });
  if ((own + other).includes(CONNECT)) await web.heard('hello');
  return to;
}
const GO = { action: 'click', text: 'Go' };

for (const [name, receiver] of Object.entries(RECEIVERS)) {
  test(`the request of ${name} is in the click's own result`, async () => {
    const to = await prepare(open, receiver(...WRITE.request));
    assert.match(linesOf(await open.ok('browser_interact', GO), 'Sent:').join(), new RegExp(`^Sent: POST \\S*${to} \\(200\\)$`));
    assert.equal(web.seen(to).length, 1);
  });

  test(`the WebSocket message of ${name} is held`, async () => {
    await prepare(denying, receiver(...WRITE.message));
    assert.match((await denying.ok('browser_interact', GO)).text, /^Not sent: WebSocket message/m);
    assert.deepEqual(web.messages, ['hello']);
  });
}

test("a service worker's first statement already gets the `send` that holds", async () => {
  const keeping = (setUp, write) => RECEIVERS['a service worker'](`const { send } = WebSocket.prototype; ${setUp}`, write);
  await prepare(denying, keeping(CONNECT, '(to) => send.call(socket, to)'));
  assert.match((await denying.ok('browser_interact', GO)).text, /^Not sent: WebSocket message/m);
  assert.deepEqual(web.messages, ['hello']);
});

const SAVE = `onmessage = ({ data }) => { ${compute()} (${WRITE.request[1]})(data) }`;
const STARTED = {
  'from a file': [`new Worker('/other.js').postMessage(to)`, '', compute() + SAVE],
  'as a module': [`new Worker('/other.js', { type: 'module' }).postMessage(to)`, '', compute() + SAVE],
  'from a Blob': [`new Worker(URL.createObjectURL(new Blob([source]))).postMessage(to)`, `const source = ${JSON.stringify(compute() + SAVE)}`, ''],
  'and tells nothing': [`new Worker('/other.js', { name: to })`, '', `${compute()} fetch(name, { method: 'POST' })`],
};

for (const [name, scripts] of Object.entries(STARTED)) {
  test(`a click is asked about the write of a worker that it starts ${name}`, async () => {
    const to = await prepare(asking, scripts);
    const { text, questions } = await asking.click(APPROVE);
    assert.match(questions.join(), new RegExp(`^Action: Clicking button "Go"[^]*${to}`, 'm'), text);
    assert.match(text, new RegExp(`^Sent: POST ${to} \\(200\\)`, 'm'));
    assert.equal(web.seen(to).length, 1);
  });
}

test('a click in a frame is followed through its parent to a worker', async () => {
  const relay = `${WORKER}; onmessage = () => worker.postMessage(to); document.write('<iframe src="${web.crossUrl}/button"></iframe>')`;
  web.routes['/button'] = `<button onclick="parent.postMessage('go', '*')">Inner</button>`;
  const to = await prepare(open, ['', relay, SAVE]);
  assert.match((await open.ok('browser_interact', { action: 'click', text: 'Inner' })).text, new RegExp(`^Sent: POST ${to} \\(200\\)`, 'm'));
});

test("what a worker answers is in the click's result", async () => {
  await prepare(open, ['worker.postMessage(6)', `${WORKER}; worker.onmessage = ({ data }) => go.after('Total ' + data)`, `onmessage = ({ data }) => { ${compute()} postMessage(data * 7) }`]);
  assert.match((await open.ok('browser_interact', GO)).text, /Total 42/);
});

test('a page that never stops talking to its worker is not called busy', async () => {
  await prepare(open, [`go.after('Done')`, `${WORKER}; (function draw() { worker.postMessage(1); requestAnimationFrame(draw) })()`, 'onmessage = () => postMessage(1)']);
  const { text } = await open.ok('browser_interact', GO);
  assert.match(text, /Done/);
  assert.doesNotMatch(text, /Still pending/);
});

/** Keeps a worker busy until the server answers `/gate`. */
const BLOCK = `const gate = new XMLHttpRequest(); gate.open('GET', '/gate', false); gate.send();`;
function gate() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  web.routes['/gate'] = (request, response) => released.then(() => response.end());
  return release;
}

test('a worker that outlasts the wait is named, and its message is still held', async () => {
  const release = gate();
  const to = await prepare(asking, ['worker.postMessage(to)', WORKER, `${CONNECT} onmessage = ({ data }) => { ${BLOCK} socket.send(data); fetch('/outcome/late') }`]);
  assert.match((await asking.click(DECLINE)).text, /^Still pending: a worker of the page is busy\.$/m);
  release();
  await web.saw('/outcome/late');
  assert.match((await asking.answering(DECLINE, 'browser_snapshot')).text, /^Not sent: WebSocket message .*declined/m);
  assert.ok(!web.messages.includes(to));
});

test('a worker that never yields is waited for once, and only by an action that posts to it', async () => {
  const click = `go.after('Done'); go.dataset.used ? worker.postMessage(1) : new MessageChannel().port1.postMessage(null); go.dataset.used = 1`;
  await prepare(open, [click, `${WORKER}; worker.postMessage(1)`, 'onmessage = () => { for (;;); }']);
  const isPending = async () => /Still pending/.test((await open.ok('browser_interact', GO)).text);
  assert.deepEqual([await isPending(), await isPending(), await isPending()], [false, true, false]);
  await open.ok('browser_close');
});
