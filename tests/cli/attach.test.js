// How --attach finds the user's browser and gets in.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { atEnd, cli, html, site, start, tempDir, until, usersBrowser } from '../lib/index.js';

const web = await site(null, {
  '/mine': (request, response) => html(response.setHeader('set-cookie', 'user=ada'), '<img src=/logged-in>'),
  '/who': (request, response) => html(response, `<h1>${request.headers.cookie ?? 'nobody'}</h1>`),
});
const theirs = await usersBrowser(null, `${web.url}/mine`);
await web.saw('/logged-in');
const [realPort, browserPath] = readFileSync(path.join(theirs.folder, 'DevToolsActivePort'), 'utf8').split('\n');
const who = { url: `${web.url}/who` };
const linuxOnly = { skip: process.platform !== 'linux' && 'uses the folders of Linux' };

/** Stands in front of the browser as its prompt does. `prompts` has one entry for each handshake. */
async function consentGate(t, folder = tempDir(t)) {
  const prompts = [];
  const server = net.createServer((client) => {
    atEnd(t, () => client.destroy());
    client.on('error', () => {}).once('data', (handshake) => {
      const allow = () => {
        const browser = net.connect(realPort, '127.0.0.1').on('error', () => {});
        browser.write(handshake);
        client.on('close', () => browser.destroy()).pipe(browser).pipe(client);
      };
      prompts.push({ allow, answer: (status) => client.end(`HTTP/1.1 ${status}\r\nContent-Length: 0\r\n\r\n`) });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close());
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, 'DevToolsActivePort'), `${server.address().port}\n${browserPath}`);
  return { folder, prompts, args: ['--attach', '--profile', folder], prompt: (index) => until(() => prompts[index]) };
}

test('it finds the browser in its usual folder, and no page reaches its port', async (t) => {
  const tw = await start(t, { args: ['--attach'], home: theirs.home });
  assert.match((await tw.ok('browser_navigate', who)).text, /heading "user=ada"/);
  for (const host of ['127.0.0.1', 'localhost'])
    assert.match((await tw.fails('browser_navigate', { url: `http://${host}:${realPort}/json/list` })).text, /debugging endpoint/);

  web.routes['/socket'] = `<script>
    const socket = new WebSocket('ws://127.0.0.1:${realPort}${browserPath}');
    socket.onopen = socket.onerror = ({ type }) => fetch('/socket-ended?' + type);
  </script>`;
  await tw.ok('browser_navigate', { url: `${web.url}/socket` });
  assert.equal((await web.saw('/socket-ended')).url, '/socket-ended?error');
});

test('a person is told to click Allow, once for all sessions, and again after a no', async (t) => {
  const gate = await consentGate(t);
  const tw = await start(t, { args: gate.args });
  const denied = tw.fails('browser_navigate', who);
  (await gate.prompt(0)).answer('403 Forbidden');
  assert.match((await denied).text, /was not allowed .* click Allow/);
  assert.equal(gate.prompts.length, 1);

  const progress = [];
  const allowed = tw.ok('browser_navigate', who, { onprogress: ({ message }) => progress.push(message) });
  await until(() => progress.some((message) => message.startsWith('Click Allow')));
  gate.prompts[1].allow();
  assert.match((await allowed).text, /user=ada/);
  const { json } = await tw.ok('browser_session', { action: 'new' });
  assert.match((await tw.ok('browser_navigate', { ...who, ...json })).text, /nobody/);
  await tw.ok('browser_close');
  await tw.ok('browser_navigate', who);
  assert.equal(gate.prompts.length, 2);
});

test('no answer, and an answer from another program, each name the fix', async (t) => {
  const gate = await consentGate(t);
  const tw = await start(t, { args: gate.args, policy: 'version = 2\n[limits]\napproval_seconds = 1' });
  assert.match((await tw.fails('browser_navigate', who)).text, /Nobody allowed .* click Allow/);
  const failing = tw.fails('browser_navigate', who);
  (await gate.prompt(1)).answer('404 Not Found');
  assert.match((await failing).text, /may be old.* chrome:\/\/inspect/);
});

test('of several browsers it says which it took, and --chrome chooses', linuxOnly, async (t) => {
  const home = tempDir(t);
  const chrome = await consentGate(t, path.join(home, 'moved/google-chrome'));
  const edge = await consentGate(t, path.join(home, '.var/app/com.microsoft.Edge/config/microsoft-edge'));
  const env = { XDG_CONFIG_HOME: path.join(home, 'moved'), TABWARDEN_CHROME: undefined };
  const opening = cli(t, ['open', who.url, '--attach'], { home, env });
  (await chrome.prompt(0)).allow();
  assert.match((await opening).stdout, /--attach chose Chrome \(.*To use Edge \(.*--profile/);
  assert.equal(edge.prompts.length, 0);

  const checking = cli(t, ['doctor', '--attach', '--chrome', 'microsoft-edge'], { home, env });
  (await edge.prompt(0)).allow();
  assert.match((await checking).stdout, /ok +Browser.*Edge \(/);
  assert.equal(chrome.prompts.length, 1);
});

test('a missing, junk or old file names the fix, and the port of an old one is left alone', async (t) => {
  const closed = await consentGate(t, tempDir(t, { 'Last Version': '144.0.0.0' }));
  for (const [args, cause] of [
    [['--attach'], /name that with --profile DIR/],
    [['--attach', '--profile', tempDir(t)], /has no DevToolsActivePort file/],
    [['--attach', '--profile', tempDir(t, { DevToolsActivePort: 'junk' })], /does not hold a port/],
    [closed.args, /a browser that has been closed/],
  ]) {
    const { status, output } = await cli(t, ['open', who.url, ...args]);
    assert.notEqual(status, 0);
    assert.match(output, cause);
    assert.match(output, /chrome:\/\/inspect\/#remote-debugging/);
  }
  assert.equal(closed.prompts.length, 0);
});

test('flags that clash with it stop startup', async (t) => {
  for (const flag of ['--cdp-endpoint', '--grid', '--proxy', '--storage-state']) {
    const { status, stderr } = await cli(t, ['serve', '--attach', flag, web.url]);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`--attach and ${flag} cannot be used together`));
    assert.doesNotMatch(stderr, /--login/);
  }
});
