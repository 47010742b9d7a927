import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { descendants, isAlive, onPath, start, tempDir, until, watch } from '../lib/index.js';
import { reportingSite } from './stage.js';

const PAGES = {
  '/': `<title>Home</title><button onclick="tell('go')">Go</button><button onclick="tell('spin'); for (;;);">Spin</button>`,
  '/login': `<script>document.cookie = 'user=ada; max-age=9999'; localStorage.user = 'ada'</script>`,
  '/who': '<script>tell([document.cookie, localStorage.user ?? null])</script>',
};

async function opened(t, options) {
  const web = await reportingSite(t, PAGES);
  const tw = await start(t, options);
  await tw.ok('browser_navigate', { url: web.url });
  return { web, tw };
}

async function assertWorks(tw, web) {
  assert.match((await tw.ok('browser_navigate', { url: web.url })).text, /^Page: Home$/m);
  await tw.ok('click', { selector: 'text=Go' });
  await web.told('go');
}

const browserOf = (tw) =>
  descendants(tw.pid).filter(({ args }) => /--user-data-dir=/.test(args) && !/--type=/.test(args));
const profileOf = (tw) => /--user-data-dir=(\S+)/.exec(browserOf(tw)[0].args)[1];
const ended = (processes) => until(() => !processes.some(({ pid }) => isAlive(pid)), 'the browser to end');

// Both wait out a timeout, so they do it side by side.
test('a tab in an endless loop', { concurrency: true }, async (t) => {
  const escapes = { browser_navigate: () => {}, browser_close: (tw) => tw.ok('browser_close') };
  const run = ([tool, escape]) =>
    t.test(`times out, and ${tool} still works`, async (t) => {
      const { web, tw } = await opened(t);
      const { text } = await tw.call('browser_interact', { action: 'click', text: 'Spin', timeout: 2000 });
      await web.told('spin');
      assert.match(text, /respond|answer|busy|timed out/i);
      await escape(tw);
      await assertWorks(tw, web);
    });
  await Promise.all(Object.entries(escapes).map(run));
});

const victims = {
  renderer: (tw) => descendants(tw.pid).filter(({ args }) => args.includes('--type=renderer')),
  browser: (tw) => browserOf(tw).slice(-1),
};
for (const [what, find] of Object.entries(victims)) {
  test(`the loss of the ${what} is said once, and the next call works`, async (t) => {
    const { web, tw } = await opened(t);
    const processes = find(tw);
    assert.ok(processes.length > 0);
    for (const { pid } of processes) process.kill(pid, 'SIGKILL');
    await ended(processes);
    assert.match((await tw.call('browser_snapshot')).text, /crash|lost|died|exited/i);
    assert.doesNotMatch((await tw.ok('browser_navigate', { url: web.url })).text, /crash|lost|died|exited/i);
    await assertWorks(tw, web);
  });

  test(`a call in flight when the ${what} dies gets an answer`, async (t) => {
    const { web, tw } = await opened(t);
    const call = tw.fails('evaluate_script', { script: `tell('started'); new Promise(() => {})`, force: true });
    await web.told('started');
    for (const { pid } of find(tw)) process.kill(pid, 'SIGKILL');
    assert.match((await call).text, /crash|lost|died|exited/i);
    await assertWorks(tw, web);
  });
}

for (const [how, stop] of [
  ['the client leaves', (tw) => tw.close()],
  ['the server gets SIGTERM', (tw) => process.kill(tw.pid, 'SIGTERM')],
]) {
  test(`when ${how}, no browser and no profile is left`, async (t) => {
    const { tw } = await opened(t);
    const [processes, profile] = [descendants(tw.pid), profileOf(tw)];
    await stop(tw);
    await ended([...processes, tw]);
    assert.ok(!existsSync(profile), profile);
    assert.deepEqual(readdirSync(tw.tmp), []);
  });
}

test('when the server is killed its browser ends, and the next one clears its profile away', async (t) => {
  const shared = { home: tempDir(t), env: { TMPDIR: tempDir(t) } };
  const { tw } = await opened(t, shared);
  const [processes, profile] = [descendants(tw.pid), profileOf(tw)];
  process.kill(tw.pid, 'SIGKILL');
  await ended(processes);
  await opened(t, shared);
  await until(() => !existsSync(profile), `${profile} to go`);
});

test('two servers of one user share nothing and do not clash', async (t) => {
  const shared = { home: tempDir(t), env: { TMPDIR: tempDir(t) } };
  const [{ web, tw: first }, { tw: second }] = await Promise.all([opened(t, shared), opened(t, shared)]);
  await first.ok('browser_navigate', { url: `${web.url}/login` });
  await second.ok('browser_navigate', { url: `${web.url}/who` });
  await web.told(['', null]);
  await second.close();
  await assertWorks(first, web);
});

test('with --profile a login outlasts a restart, and a second server is told that it is in use', async (t) => {
  const args = ['--profile', path.join(tempDir(t), 'profile')];
  const { web, tw } = await opened(t, { args });
  await tw.ok('browser_navigate', { url: `${web.url}/login` });

  const next = await start(t, { args });
  assert.match((await next.fails('browser_navigate', { url: web.url })).text, /profile.*in use|using.*profile/is);

  const processes = descendants(tw.pid);
  await tw.close();
  await ended(processes);
  await next.ok('browser_navigate', { url: `${web.url}/who` });
  await web.told(['user=ada', 'ada']);
});

test('a browser that is missing or cannot start is explained in its own words', async (t) => {
  const web = await reportingSite(t, PAGES);
  const folder = tempDir(t, {
    broken: '#!/bin/sh\necho "error while loading shared libraries: libnss3.so" >&2\nexit 127\n',
  });
  chmodSync(path.join(folder, 'broken'), 0o755);
  for (const [name, cause] of [
    ['absent', /absent/],
    ['broken', /libnss3\.so/],
  ]) {
    const tw = await start(t, { args: ['--chrome', path.join(folder, name)] });
    const { text } = await tw.fails('browser_navigate', { url: web.url });
    assert.match(text, cause);
    assert.match(text, /--chrome|install|doctor/i);
  }
});

test('--headed drives a real window', { skip: !onPath('Xvfb') && 'needs Xvfb' }, async (t) => {
  const screen = watch(t, 'Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24']);
  const [, display] = await screen.waitFor(/^(\d+)\n/m);
  const { web, tw } = await opened(t, { args: ['--headed'], env: { DISPLAY: `:${display}` } });
  assert.doesNotMatch((await web.saw('/')).headers['user-agent'], /Headless/);
  await assertWorks(tw, web);
});

test('--headed with no display names the fix', { skip: process.platform !== 'linux' }, async (t) => {
  const web = await reportingSite(t, PAGES);
  const tw = await start(t, { args: ['--headed'], env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } });
  assert.match((await tw.fails('browser_navigate', { url: web.url })).text, /display/i);
});
