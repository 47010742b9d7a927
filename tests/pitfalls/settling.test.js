import assert from 'node:assert/strict';
import test from 'node:test';
import { html } from '../lib/index.js';
import { BRIEF, never, slow, stage, times } from './stage.js';

const { tw, open, act } = await stage();

const clicking = (script) => `<p id=out>Idle</p><button id=b>Go</button><script>
  const get = async (path) => (await fetch(path)).text();
  b.onclick = async () => { ${script} }</script>`;
const answer = (ms, text) => (_request, response) => void setTimeout(() => response.end(text), ms);

const updates = {
  'a 400 ms fetch': `out.textContent = 'Loading'; out.textContent = await get('/slow')`,
  'a 400 ms XMLHttpRequest': `const x = new XMLHttpRequest(); x.open('GET', '/slow'); x.onload = () => out.textContent = x.response; x.send()`,
  'two requests in a row': `await get('/quick'); out.textContent = await get('/slow')`,
  'a request that starts in a timer of no delay': `setTimeout(async () => out.textContent = await get('/slow'))`,
  'a request, drawn on the next frame': `const text = await get('/slow'); requestAnimationFrame(() => out.textContent = text)`,
  'a script that is loaded on demand': `out.textContent = (await import('/part.js')).default`,
  'a body that comes after its headers': `out.textContent = await get('/late-body')`,
  'a navigation after a request': `await get('/quick'); location = '/next'`,
};
const routes = {
  '/slow': answer(400, 'Arrived'),
  '/quick': answer(50, ''),
  '/next': slow(200, '<h1>Arrived</h1>'),
  '/part.js': (_request, response) =>
    void setTimeout(
      () => response.writeHead(200, { 'content-type': 'text/javascript' }).end('export default "Arrived"'),
      200,
    ),
  '/late-body': (request, response) => {
    response.writeHead(200, { 'content-type': 'application/json' }).flushHeaders();
    answer(300, 'Arrived')(request, response);
  },
  '/never': never,
};
for (const [what, script] of Object.entries(updates)) {
  test(`a click's result has the outcome of ${what}`, async (t) => {
    await open(t, clicking(script), routes);
    assert.match((await act('click', { text: 'Go' })).text, /Arrived/);
  });
}

test('a page that fetches its content is returned with it', async (t) => {
  const web = await open(
    t,
    `<p id=out>Loading</p><script>fetch('/slow').then(async (r) => out.textContent = await r.text())</script>`,
    routes,
  );
  assert.match(web.state.text, /Arrived/);
});

test('a request that a click starts and that never ends is said to be pending', async (t) => {
  await open(t, clicking(`out.textContent = 'Loading'; await get('/never')`), routes);
  assert.match((await act('click', { text: 'Go' })).text, /pending.*\/never|\/never.*pending/i);
});

test('a 500 and an exception are both in the result of the click, and only there', async (t) => {
  await open(t, clicking(`(await fetch('/save', { method: 'POST' })).missing.field`), {
    '/save': slow(50, 'Oops', 500),
  });
  const { text } = await act('click', { text: 'Go' });
  assert.match(text, /500.*\/save|\/save.*500/);
  assert.match(text, /TypeError.*field/);
  assert.match((await tw.ok('browser_snapshot')).text, /Console: clean$/);
});

test('a request that fails is said', async (t) => {
  await open(t, clicking(`await get('/cut').catch(() => {})`), { '/cut': (request) => request.socket.destroy() });
  assert.match((await act('click', { text: 'Go' })).text, /fail.*\/cut|\/cut.*fail/i);
});

const toasts = {
  'a new alert': `const toast = document.createElement('div'); toast.role = 'alert'; toast.textContent = 'Draft stored';
    document.body.append(toast); await get('/quick'); toast.remove()`,
  'a standing live region': `live.textContent = 'Draft stored'; await get('/quick'); live.textContent = ''`,
};
for (const [what, script] of Object.entries(toasts)) {
  test(`a toast in ${what} that is gone a moment later is in the result`, async (t) => {
    await open(t, `<div id=live aria-live=polite></div>${clicking(script)}`, routes);
    assert.match((await act('click', { text: 'Go' })).text, /Draft stored/);
  });
}

test('a toast that comes and goes between two calls is in the second', async (t) => {
  const web = await open(
    t,
    `<div id=live role=status></div>${clicking(`setTimeout(() => {
    live.textContent = 'Draft stored'; setTimeout(() => { live.textContent = ''; tell('gone') }, 100) }, 1200)`)}`,
  );
  const first = await act('click', { text: 'Go' });
  await web.told('gone');
  assert.match(first.text + (await tw.ok('browser_snapshot')).text, /Draft stored/);
});

const unfinished = {
  'an image': '<img src=/never alt=Photo>',
  'a long poll': `<script>fetch('/never')</script>`,
  'a frame': '<iframe src=/never></iframe>',
};
for (const [what, page] of Object.entries(unfinished)) {
  test(`a page with ${what} that never finishes is usable, and says what is pending`, async (t) => {
    const web = await open(t, `<button onclick="tell('go')">Go</button>${page}`, routes);
    assert.match(web.state.text, /pending.*\/never|\/never.*pending/i);
    await act('click', { text: 'Go' });
    await web.toldOnly('go');
  });
}

test('a document that never ends is returned as far as it has come', async (t) => {
  const web = await open(t, (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).write(`<h1>So far</h1>${' '.repeat(2000)}`),
  );
  assert.match(web.state.text, /So far/);
  assert.match(web.state.text, /pending|loading/i);
});

// A click that waited for quiet would run into the cap, and name the noise as pending.
const restless = {
  'a ticker': `setInterval(() => tick.textContent = Math.random(), 10)`,
  'an animation loop': `(function draw() { tick.style.opacity = Math.random(); requestAnimationFrame(draw) })()`,
  polling: `setInterval(() => fetch('/poll'), 40)`,
  'a long poll that renews itself': `(async () => { for (;;) await fetch('/poll') })()`,
  'a fetch whose body is never read': `b.addEventListener('click', () => fetch('/unread'))`,
};
for (const [what, script] of Object.entries(restless)) {
  test(`on a page with ${what}, a click waits only for what it caused`, async (t) => {
    await open(t, `<p id=tick></p>${clicking(`out.textContent = await get('/mine')`)}<script>${script}</script>`, {
      '/mine': answer(100, 'Arrived'),
      '/poll': answer(150, ''),
      '/unread': (_request, response) =>
        response.writeHead(200, { 'cache-control': 'no-store' }).end('x'.repeat(4 << 20)),
    });
    const { text } = await act('click', { text: 'Go' });
    assert.match(text, /Arrived/);
    assert.doesNotMatch(text, /pending|still chang/i);
  });
}

test('browser_wait waits for an element to come, to go, and for a URL', async (t) => {
  await open(
    t,
    clicking(
      `setTimeout(() => out.textContent = 'Ready', 700); setTimeout(() => b.remove(), 900); setTimeout(() => location = '/next', 1400)`,
    ),
    {
      '/next': (_request, response) => html(response, '<h1>Ready</h1>'),
    },
  );
  await act('click', { text: 'Go' });
  assert.match((await tw.ok('browser_wait', { text: 'Ready' })).text, /Ready/);
  await tw.ok('browser_wait', { role: 'button', name: 'Go', state: 'hidden' });
  assert.match((await tw.ok('browser_wait', { url: '/next' })).text, /^URL: .*\/next$/m);
  assert.match((await tw.fails('browser_wait', { text: 'Never there', timeout: BRIEF })).text, /Never there/);
});

test('ten calls sent at once run in the order sent', async (t) => {
  const web = await open(
    t,
    times(10, (n) => `<button id=b${n} onclick="tell(${n})">Go</button>`),
  );
  const order = [7, 2, 9, 1, 10, 4, 3, 8, 6, 5];
  await Promise.all(
    order.map((n) => (n % 2 ? act('click', { css: `#b${n}` }) : tw.ok('click', { selector: `#b${n}` }))),
  );
  await web.toldOnly(...order);
});
