// Answers that come over a WebSocket or a stream, and apps that take a while to start.

import assert from 'node:assert/strict';
import test from 'node:test';
import { WebSocketServer } from 'ws';
import { atEnd } from '../lib/index.js';
import { never, stage } from './stage.js';

const { tw, serve, open, act } = await stage();

const go = async () => (await act('click', { text: 'Go' })).text;
const later = (ms, work) => void setTimeout(work, ms);

/** Opens a page whose `socket` is open. `answer(send, message)` gets each message, and `greet(send)` each connection. */
async function openWithSocket(t, page, { answer = () => {}, greet = () => {}, routes } = {}) {
  const web = await serve(t, page, routes);
  const server = new WebSocketServer({ server: web.server });
  server.on('connection', (socket) => {
    const send = (data) => socket.send(data);
    socket.on('error', () => {}).on('message', (data) => answer(send, String(data)));
    greet(send);
  });
  atEnd(t, () => server.clients.forEach((socket) => socket.terminate()));
  return { ...web, state: await tw.ok('browser_navigate', { url: web.url }) };
}

const CONNECT = `const socket = new WebSocket(location.origin.replace('http', 'ws') + '/live');`;
const SHOW = `async ({ data }) => { const text = data.text ? await data.text() : data; if (text !== 'ack') out.textContent = text }`;
const asking = (more = '') => `<p id=out>Idle</p><p id=tick></p><button id=b>Go</button><script>${CONNECT}
  socket.onmessage = ${SHOW};
  socket.onopen = () => tell('open');
  b.onclick = () => socket.send('ask'); ${more}</script>`;

const answers = {
  'one message': (send) => later(400, () => send('Arrived')),
  'binary data': (send) => later(400, () => send(Buffer.from('Arrived'))),
  'a receipt, and then the answer': (send) => {
    send('ack');
    later(300, () => send('Arrived'));
  },
  'a word that it is working, and then the answer': (send) => {
    send('Working…');
    later(900, () => send('Arrived'));
  },
  'a ping, and then the answer': (send) => {
    send('ping');
    later(400, () => send('Arrived'));
  },
};
for (const [what, answer] of Object.entries(answers)) {
  test(`a click's result has a socket's answer: ${what}`, async (t) => {
    await (await openWithSocket(t, asking(), { answer })).told('open');
    const text = await go();
    assert.match(text, /Arrived/);
    assert.doesNotMatch(text, /pending/);
  });
}

test('each result has the answer to its own click', async (t) => {
  let count = 0;
  const answer = (send) => later(200, () => send(`Answer ${++count}`));
  await (await openWithSocket(t, asking(), { answer })).told('open');
  for (const expected of [/Answer 1/, /Answer 2/, /Answer 3/]) assert.match(await go(), expected);
});

test('an answer is waited for though the last one changed nothing', async (t) => {
  const replies = ['ack', 'Arrived'];
  const answer = (send) => later(400, () => send(replies.shift()));
  await (await openWithSocket(t, asking(), { answer })).told('open');
  assert.match(await go(), /Idle/);
  assert.match(await go(), /Arrived/);
});

const marks = {
  'a class': `b.classList.toggle('is-loading', data === 'started')`,
  'a data attribute': `document.body.dataset.state = data === 'started' ? 'running' : 'notRunning'`,
  'aria-busy': `out.ariaBusy = data === 'started'`,
};
for (const [what, mark] of Object.entries(marks)) {
  test(`a click waits while ${what} says that the answer is not over`, async (t) => {
    const answer = (send) => {
      send('started');
      later(900, () => send('Arrived'));
    };
    const web = await openWithSocket(t, asking(`socket.addEventListener('message', ({ data }) => { ${mark} })`), { answer });
    await web.told('open');
    const text = await go();
    assert.match(text, /Arrived/);
    assert.doesNotMatch(text, /pending/);
  });
}

test('a row that turns "running" is no reason to wait', async (t) => {
  const page = asking(`socket.addEventListener('message', () => { out.className = 'is-running' })`);
  await (await openWithSocket(t, page, { answer: (send) => send('Started') })).told('open');
  const text = await go();
  assert.match(text, /Started/);
  assert.doesNotMatch(text, /pending/);
});

test('the answer to a message that a worker sends is waited for', async (t) => {
  const page = `<p id=out>Idle</p><button id=b>Go</button><script>const worker = new Worker('/w.js');
    worker.onmessage = ({ data }) => data === 'open' ? tell(data) : out.textContent = data;
    b.onclick = () => worker.postMessage('ask')</script>`;
  const worker = `${CONNECT} socket.onopen = () => postMessage('open');
    socket.onmessage = ({ data }) => postMessage(data); onmessage = ({ data }) => socket.send(data)`;
  await (await openWithSocket(t, page, { answer: answers['one message'], routes: { '/w.js': worker } })).told('open');
  assert.match(await go(), /Arrived/);
});

test('a click that opens a socket and asks over it has the answer', async (t) => {
  const page = `<p id=out>Idle</p><button id=b>Go</button><script>
    b.onclick = () => { ${CONNECT} socket.onopen = () => socket.send('ask'); socket.onmessage = ${SHOW} }</script>`;
  await openWithSocket(t, page, { answer: answers['one message'] });
  assert.match(await go(), /Arrived/);
});

test("a feed's own messages do not pass for the answer", async (t) => {
  const greet = (send) => {
    const timer = setInterval(() => send(`Price ${Date.now()}`), 40);
    atEnd(t, () => clearInterval(timer));
  };
  const page = asking(`let count = 0; socket.onmessage = ({ data }) => {
    (data.startsWith('Price') ? tick : out).textContent = data; if (++count === 10) tell('flowing') }`);
  await (await openWithSocket(t, page, { answer: answers['one message'], greet })).told('flowing');
  assert.match(await go(), /Arrived/);
});

test('a message with no answer is said to be awaited, and the page is not called unchanged', async (t) => {
  await (await openWithSocket(t, asking() + '<p>A paragraph of the page.</p>'.repeat(99))).told('open');
  for (const text of [await go(), await go()]) {
    assert.match(text, /Still pending: the WebSocket ws:\S+\/live has not answered yet/);
    assert.doesNotMatch(text, /Nothing changed/);
  }
});

test('a click that sends nothing says nothing of an open socket', async (t) => {
  await (await openWithSocket(t, asking(`b.onclick = () => out.textContent = 'Local'`))).told('open');
  assert.doesNotMatch(await go(), /pending/);
});

const streaming = (script) => `<p id=out></p><button id=b>Go</button><script>b.onclick = async () => { ${script} }</script>`;
const readers = {
  'an EventSource': `const source = new EventSource('/stream'); source.onmessage = ({ data }) => out.append(data); source.onerror = () => source.close()`,
  'a streamed fetch': `for await (const part of (await fetch('/stream?plain')).body.pipeThrough(new TextDecoderStream())) out.append(part)`,
};
for (const [what, script] of Object.entries(readers)) {
  const start = (request, response) => {
    const type = request.url.includes('plain') ? 'application/octet-stream' : 'text/event-stream';
    response.writeHead(200, { 'content-type': type }).write('data: First\n\n');
  };

  test(`${what} that is still open is named, until it ends`, async (t) => {
    let stream;
    await open(t, streaming(script), { '/stream': (request, response) => start(request, (stream = response)) });
    assert.match(await go(), /First[^]*\/stream\S* is a stream that is still open/);
    assert.match((await tw.ok('browser_snapshot')).text, /still open/);
    stream.end('data: Last\n\n');
    await tw.ok('browser_wait', { text: 'Last' });
    assert.doesNotMatch((await act('hover', { css: '#out' })).text, /still open/);
  });

  test(`${what} that ends soon is in the result whole`, async (t) => {
    const stream = (request, response) => {
      start(request, response);
      later(200, () => response.end('data: Last\n\n'));
    };
    await open(t, streaming(script), { '/stream': stream });
    const text = await go();
    assert.match(text, /Last/);
    assert.doesNotMatch(text, /pending/);
  });
}

const idle = {
  'a shared worker': `new SharedWorker('/w.js')`,
  'an EventSource that says nothing': `new EventSource('/never')`,
};
for (const [what, script] of Object.entries(idle)) {
  test(`a page with ${what} loads with nothing pending`, async (t) => {
    const web = await open(t, `<h1>Ready</h1><script>${script}</script>`, { '/w.js': 'onconnect = () => {}', '/never': never });
    assert.doesNotMatch(web.state.text, /pending/);
  });
}

test('a page that a socket fills is returned with its content', async (t) => {
  const page = `<div id=out></div><script>${CONNECT} socket.onmessage = ${SHOW}</script>`;
  const web = await openWithSocket(t, page, { greet: (send) => later(900, () => send('Arrived')) });
  assert.match(web.state.text, /Arrived/);
});

test('a page that draws itself after a long timer is returned with its content', async (t) => {
  const web = await open(t, `<div id=out>Loading…</div><script>setTimeout(() => out.textContent = 'Arrived', 900)</script>`);
  assert.match(web.state.text, /Arrived/);
});

const blanks = {
  'waits for its data': [`<div></div><script>fetch('/never')</script>`, /still loading/, /crashed/],
  'has thrown': [`<div></div><script>null.render()</script>`, /crashed/, /still loading/],
  'has thrown behind its spinner': [`<div>Loading...</div><script type=module>await Promise.reject(Error('No'))</script>`, /crashed/, /still loading/],
  'lacks its script': [`<div></div><script src=/missing.js></script>`, /crashed/, /still loading/],
  'is empty': [`<div></div>`, /Nothing is shown/, /crashed|still loading/],
};
for (const [what, [page, right, wrong]] of Object.entries(blanks)) {
  test(`a blank app that ${what} is told apart, also in a later snapshot`, async (t) => {
    const web = await open(t, page, { '/never': never });
    for (const { text } of [web.state, await tw.ok('browser_snapshot')]) {
      assert.match(text, right);
      assert.doesNotMatch(text, wrong);
    }
  });
}
