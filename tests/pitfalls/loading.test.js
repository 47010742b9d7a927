// Pages that load for ever, and files that were edited since the last load.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { atEnd, html, tempDir, until, venv } from '../lib/index.js';
import { stage } from './stage.js';

const { tw, open, serve, act } = await stage();

const loops = {
  'location.replace': { '/': `<script>location.replace('/login')</script>`, '/login': `<script>location.replace('/')</script>` },
  'a meta refresh': { '/': '<meta http-equiv=refresh content=0>Wait' },
  'a reload after a request': { '/': `<script>fetch('/me').then(() => location.reload())</script>`, '/me': 'Nobody' },
  'a new URL each time': { '/': `<script>location.search = Number(location.search.slice(1)) + 1</script>` },
};
for (const [what, routes] of Object.entries(loops)) {
  test(`a loop by ${what} is named and stopped`, async (t) => {
    const web = await serve(t, '', { ...routes, '/calm': '<a href=/end>On</a>', '/end': 'End' });
    const { text } = await tw.call('browser_navigate', { url: web.url });
    assert.match(text, new RegExp(`The page was in a (redirect|reload) loop, which was stopped after \\d+ loads: ${web.url}`));
    const loads = web.requests.length;
    await tw.ok('browser_snapshot');
    assert.equal(web.requests.length, loads);

    await tw.ok('browser_navigate', { url: `${web.url}/calm` });
    await act('click', { text: 'On' });
    await web.saw('/end');
  });
}

test('a loop that a click starts is named in its result', async (t) => {
  await open(t, '<a href=/loop>Go</a>', { '/loop': '<script>location.reload()</script>' });
  assert.match((await act('click', { text: 'Go' })).text, /reload loop.*\/loop/);
});

test('a frame that its page loads again and again is named, and not stopped', async (t) => {
  const web = await open(t, `<iframe id=f></iframe><script>let left = 24; (f.onload = () => (left-- ? (f.src = '/preview') : tell('all')))()</script>`, {
    '/preview': 'Preview',
  });
  await web.told('all');
  assert.match(web.state.text + (await tw.ok('browser_snapshot')).text, /A frame has loaded \d+ times in a row.*\/preview/);
});

test("a server's redirect loop is named", async (t) => {
  const web = await serve(t, (_request, response) => response.writeHead(302, { location: '/' }).end());
  assert.match((await tw.fails('browser_navigate', { url: web.url })).text, /redirects in a loop/);
});

test('a long chain of redirects, and many clicks on one link, are no loop', async (t) => {
  const hop = ({ query }, response) =>
    html(response, query.n < 10 ? `<script>location.replace('/hop?n=${Number(query.n) + 1}')</script>` : '<a href="/hop?n=10&again">Again</a>');
  const web = await serve(t, '', { '/hop': hop });
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/hop?n=0` })).text, /link "Again"/);
  for (let click = 0; click < 23; click++) await act('click', { text: 'Again', snapshot: 'none' });
  assert.equal(web.seen('/hop?n=10&again').length, 23);
});

test('an edited file is loaded anew from `python -m http.server`', async (t) => {
  const folder = tempDir(t);
  // A browser keeps a file for a tenth of its age.
  let age = 100;
  const write = (name, text) => {
    const then = new Date(Date.now() - age-- * 86_400_000);
    writeFileSync(path.join(folder, name), text);
    utimesSync(path.join(folder, name), then, then);
  };
  const edit = (version) => {
    write('index.html', `<p>page ${version}</p><p id=a></p><p id=b></p><p id=c></p><button onclick="import('./late.js')">More</button><script type=module src=main.js></script>`);
    write('main.js', `import './part.js'; a.textContent = 'main ${version}'`);
    write('part.js', `b.textContent = 'part ${version}'`);
    write('late.js', `c.textContent = 'late ${version}'`);
  };
  const server = spawn(venv('python'), ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1'], { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  atEnd(t, () => server.kill());
  atEnd(t, () => tw.call('browser_close'));
  let printed = '';
  server.stdout.on('data', (text) => (printed += text));
  const url = await until(() => /\((http:\S+)\)/.exec(printed)?.[1], () => 'the port');

  for (const [version, args] of [{ url }, { history: 'reload' }, { url }, { url: `${url}?other` }].entries()) {
    edit(version);
    await tw.ok('browser_navigate', args);
    await act('click', { text: 'More' });
    const { text } = await tw.ok('browser_snapshot');
    assert.deepEqual(text.match(/(page|main|part|late) \d/g), ['page', 'main', 'part', 'late'].map((name) => `${name} ${version}`));
  }
});

test('a file whose server says how long it is good stays in the cache', async (t) => {
  const lasting = (_request, response) =>
    response.writeHead(200, { 'cache-control': 'max-age=600', 'last-modified': new Date(0).toUTCString() }).end('');
  const web = await open(t, '<script src=/lib.js></script>', { '/lib.js': lasting });
  await tw.ok('browser_navigate', { url: `${web.url}/?again` });
  assert.equal(web.seen('/lib.js').length, 1);
});

test("a shared worker's script is pending on no load", async (t) => {
  const web = await open(t, `<script>new SharedWorker('/w.js').port.onmessage = ({ data }) => tell(data)</script>`, {
    '/w.js': `onconnect = ({ ports }) => ports[0].postMessage('connected')`,
  });
  await web.told('connected');
  const results = [web.state, await tw.ok('browser_navigate', { history: 'reload' }), await tw.ok('browser_tabs', { action: 'new', url: web.url })];
  for (const { text } of results) assert.doesNotMatch(text, /pending/i);
});
