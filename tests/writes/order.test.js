// A page's own reports and its paused requests take different ways through the browser, so on a
// busy machine either can come first. A relay here makes the reports come last every time.

import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { atEnd, start, until, usersBrowser } from '../lib/index.js';
import { APPROVE, ASK, DECLINE, app, linesOf, page, withPerson } from './helpers.js';

const browser = await usersBrowser(null, 'about:blank');

/**
 * A way to the browser on which a page's hint about a request, and all that follows it, comes after
 * the request. Returns the `args` for it, and the URLs that were `paused` for the whole browser.
 */
async function overtaking(t) {
  const relay = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const upstream = new WebSocket(browser.ws);
  atEnd(t, () => (upstream.terminate(), relay.close()));
  await Promise.all([once(relay, 'listening'), once(upstream, 'open')]);
  const [paused, passed, pauses] = [[], new Set(), new EventEmitter()];
  relay.on('connection', (server) => {
    // Once the server has answered a few pings, it has had time to judge the request.
    const overtaken = async (url) => {
      if (!passed.has(url)) await once(pauses, url);
      for (let n = 0; n < 3; n++) await (server.ping(), once(server, 'pong'));
    };
    let late = Promise.resolve();
    server.on('message', (data) => upstream.send(String(data)));
    upstream.on('message', (data) => {
      const { method, params, sessionId } = JSON.parse(data);
      const send = () => server.send(String(data));
      if (method === 'Fetch.requestPaused') {
        send();
        const { url } = params.request;
        if (!sessionId) paused.push(url);
        if (!sessionId || params.resourceType === 'Ping') pauses.emit(url, passed.add(url));
      } else if (sessionId) {
        const url = method === 'Runtime.bindingCalled' && /"url":"([^"]*\/api\/beat\/\d+)"/.exec(params.payload)?.[1];
        late = late.then(() => url && overtaken(url)).then(send);
      } else send();
    });
  });
  return { args: ['--cdp-endpoint', `ws://127.0.0.1:${relay.address().port}`], paused };
}

// Go waits for three beats, so they come during the click.
const beating = (send) =>
  page(`await fetch('/three-beats'); post('/api/save')`, `<script>
    let n = 0;
    setInterval(() => { const url = '/api/beat/' + n++; ${send}; fetch('/tick') }, 150)</script>`);

async function beatingApp(t, send) {
  const threeBeats = async (request, response) => {
    const target = web.seen('/tick').length + 3;
    await until(() => web.seen('/tick').length >= target);
    response.end();
  };
  const web = await app(t, { '/': beating(send), '/tick': 'ok', '/three-beats': threeBeats });
  return web;
}

test("a heartbeat that overtakes its page's report is not in a click's question", async (t) => {
  const web = await beatingApp(t, `fetch(url, { method: 'POST' }).catch(() => report('refused'))`);
  const tw = await withPerson(t, ASK, { args: (await overtaking(t)).args });
  await tw.ok('browser_navigate', { url: web.url });
  await until(async () => (await tw.answering(DECLINE, 'browser_snapshot')) && tw.person.questions.length > 0);
  const { questions } = await tw.click(APPROVE);
  assert.deepEqual(questions.join('\n').match(/^Request: .*/gm), [`Request: POST ${web.url}/api/save`]);
  assert.deepEqual(web.writes().map(({ path }) => path), ['/api/save']);
});

test("a beacon that overtakes its page's report is not what a click sent", async (t) => {
  const web = await beatingApp(t, 'navigator.sendBeacon(url)');
  const tw = await start(t, { args: (await overtaking(t)).args });
  await tw.ok('browser_navigate', { url: web.url });
  const clicked = await tw.ok('browser_interact', { action: 'click', text: 'Go' });
  assert.deepEqual(linesOf(clicked, 'Sent:'), ['Sent: POST /api/save (200)']);
});

test("writes that wait for their page's report keep the order in which they were paused", async (t) => {
  // The page reports these requests when its handler ends, which is after they were all paused.
  const script = `for (let n = 0; n < 20; n++) fetch('/api/step/' + n + (n % 3 ? '' : '?_method=PUT'), { method: n % 3 ? 'POST' : 'GET' });
    for (const end = performance.now() + 100; performance.now() < end; );`;
  const [web, { args, paused }] = await Promise.all([app(t, { '/': page(script) }), overtaking(t)]);
  const tw = await withPerson(t, ASK, { args });
  await tw.ok('browser_navigate', { url: web.url });
  const { questions } = await tw.click(DECLINE);
  const steps = (lines) => lines.join('\n').match(/step\/\d+/g);
  assert.deepEqual([steps(questions).length, steps(questions)], [20, steps(paused)]);
});
