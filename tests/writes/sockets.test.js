// The WebSocket messages that an action causes are writes. A socket's own traffic is not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { start, until } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, DENY, REMEMBER, app, linesOf, page, withPerson } from './helpers.js';

/** It answers the server's `2` with `3`, as Socket.IO does, so a test can tell that nothing else is on its way. */
const CONNECT = `const socket = new WebSocket('ws://' + location.host + '/live');
  socket.onopen = () => socket.send('hello');
  socket.onmessage = () => socket.send('3');`;
const web = await app(null, {
  '/worker.js': `${CONNECT} onmessage = ({ data }) => socket.send(data)`,
  '/shared.js': `${CONNECT} onconnect = ({ ports: [port] }) => (port.onmessage = ({ data }) => socket.send(data))`,
  '/frame': `<script>${CONNECT} onmessage = ({ data }) => socket.send(data)</script>`,
});
const asking = await withPerson(null, ASK);

async function open(tw, script, more = `<script>${CONNECT}</script>`) {
  await tw.ok('browser_navigate', { url: 'about:blank' });
  web.routes['/'] = page(script, more);
  web.messages.length = 0;
  await tw.ok('browser_navigate', { url: web.url });
  await web.heard('hello');
}

/** What the server has heard since the hello, once the socket has answered a ping. */
async function heard() {
  const pongs = () => web.messages.filter((text) => text === '3').length;
  const before = pongs();
  web.sockets.clients.forEach((socket) => socket.send('2'));
  await until(() => pongs() > before);
  return web.messages.filter((text) => !['hello', '3'].includes(text));
}

const SENDERS = {
  'a handler': [`socket.send('drop')`],
  'a promise': [`await fetch('/outcome/first'); socket.send('drop')`],
  'a short timer': [`setTimeout(() => socket.send('drop'), 100)`],
  'binary data': [`const data = new TextEncoder().encode('drop'); socket.send(data); data.fill(0)`],
  'a worker': [`worker.postMessage('drop')`, `<script>const worker = new Worker('/worker.js')</script>`],
  'a shared worker': [`shared.port.postMessage('drop')`, `<script>const shared = new SharedWorker('/shared.js')</script>`],
  'a frame of another site': [`frames[0].postMessage('drop', '*')`, `<iframe src="${web.crossUrl}/frame"></iframe>`],
  'a stream': [
    `writer.write('drop')`,
    `<script>let writer; new WebSocketStream('ws://' + location.host).opened.then(async ({ readable, writable }) => {
      (writer = writable.getWriter()).write('hello');
      for await (const _ of readable) writer.write('3');
    })</script>`,
  ],
};

for (const [name, sender] of Object.entries(SENDERS)) {
  test(`a message from ${name} waits for a person`, async () => {
    await open(asking, ...sender);
    const declined = await asking.click(DECLINE);
    assert.match(declined.questions.join(), /^Request: WebSocket message to /m, declined.text);
    assert.match(declined.text, /^Not sent: WebSocket message to /m);
    assert.deepEqual(await heard(), []);
    const approved = await asking.click(APPROVE);
    assert.deepEqual([approved.questions.length, await heard(), linesOf(approved, 'Sent: WebSocket').length], [1, ['drop'], 1]);
  });
}

test("an action's messages are one question, keep their order, and cannot be remembered", async () => {
  await open(asking, `for (const n of [1, 2, 3]) socket.send(JSON.stringify({ drop: n }))`);
  const { questions } = await asking.click(REMEMBER);
  assert.match(questions.join(), /drop = "1"[^]*drop = "2"[^]*drop = "3"/);
  assert.deepEqual(Object.keys(asking.person.forms.at(-1).properties), ['approve']);
  assert.deepEqual([questions.length, await heard()], [1, ['{"drop":1}', '{"drop":2}', '{"drop":3}']]);
  assert.equal((await asking.click(DECLINE)).questions.length, 1);
});

test('acknowledging something is no keep-alive', async () => {
  await open(asking, `await fetch('/outcome/first'); socket.send('{"action":"ack","alert":17}')`);
  const { questions } = await asking.click(DECLINE);
  assert.deepEqual([questions.length, await heard()], [1, []]);
});

test('a ping is answered while a person thinks', async () => {
  await open(asking, `socket.send('drop')`);
  const { questions } = await asking.click(() => heard().then(() => DECLINE));
  assert.deepEqual([questions.length, await heard()], [1, []]);
});

test("a page's first heartbeat passes while a person thinks", async () => {
  const beat = `<script>${CONNECT} let asked; socket.onmessage = () => (asked = true);
    setInterval(() => { if (asked) socket.send('beat'); asked = false; }, 100)</script>`;
  await open(asking, `socket.send('drop')`, beat);
  const { questions } = await asking.click(async () => {
    web.sockets.clients.forEach((socket) => socket.send('2'));
    await web.heard('beat');
    return APPROVE;
  });
  assert.deepEqual([questions.length, web.messages], [1, ['hello', 'beat', 'drop']]);
});

test("a page's own messages pass during an action", async () => {
  await open(asking, '', `<script>${CONNECT} let n = 0; setInterval(() => socket.readyState && socket.send('tick ' + n++), 100)</script>`);
  await web.heard('tick 1');
  await until(async () => assert.deepEqual((await asking.click(DECLINE)).questions, []) ?? web.messages.includes('tick 8'));
  await asking.ok('browser_close');
});

test('a message from a long timer is held, and so is one that the page tries again', async (t) => {
  const tw = await start(t, { policy: DENY });
  const again = `<script>${CONNECT} socket.addEventListener('message', () => window.tried && socket.send('drop'))</script>`;
  await open(tw, `setTimeout(() => { socket.send((tried = 'drop')); report('fired'); }, 1200)`, again);
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await web.saw('/outcome/fired');
  assert.deepEqual([await heard(), await heard()], [[], []]);
});

/** Keeps what the page tells the host from leaving for a second, as a busy machine may. */
const DELAY_REPORT = `Object.prototype.toJSON = function () {
  delete Object.prototype.toJSON;
  for (const began = Date.now(); Date.now() - began < 1000; );
  return this;
};`;

test('a message from a long timer is held however late the host hears of it', async (t) => {
  const tw = await start(t, { policy: DENY });
  await open(tw, `setTimeout(() => { ${DELAY_REPORT} socket.send('drop'); report('late'); }, 1600)`);
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await web.saw('/outcome/late');
  assert.deepEqual(await heard(), []);
});

test('a message that input queues for an older timer is held however late the host hears of it', async (t) => {
  const tw = await start(t, { policy: DENY });
  const queue = `<script>${CONNECT} const queue = [];
    setInterval(() => { if (queue.length) { ${DELAY_REPORT} socket.send(queue.pop()); report('emptied'); } }, 1);
    setTimeout(() => report('old'), 1200)</script>`;
  await open(tw, `queue.push('drop')`, queue);
  await web.saw('/outcome/old');
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  await web.saw('/outcome/emptied');
  assert.deepEqual(await heard(), []);
});

test('a socket that is closed right after its message still sends it', async () => {
  await open(asking, `socket.send('drop'); socket.close(); socket.onclose = () => report('closed')`);
  await asking.click(APPROVE);
  await Promise.all([web.heard('drop'), web.saw('/outcome/closed')]);
});

test('a GraphQL subscription passes, and a mutation does not', async (t) => {
  const tw = await start(t, { policy: DENY });
  const message = (query) => JSON.stringify({ id: '1', type: 'subscribe', payload: { query } });
  await open(tw, `socket.send('${message('mutation { a }')}'); socket.send('${message('subscription { a }')}')`);
  await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.deepEqual(await heard(), [message('subscription { a }')]);
});

test('a rule can allow messages, and the default policy says that they were sent', async (t) => {
  for (const policy of [undefined, `${DENY}[[requests]]\nmethods = ["WEBSOCKET"]\npath = "/live"\nzone = "yellow"`]) {
    const tw = await start(t, { policy });
    await open(tw, `socket.send('drop')`);
    const result = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
    assert.deepEqual([linesOf(result, 'Sent:'), await heard()], [['Sent: WebSocket message to /live'], ['drop']]);
    await tw.close();
  }
});
