// A plugin that misbehaves ends its own call, and nothing else.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { TRUSTED, unruly } from './unruly.js';

const args = ['--plugin', await unruly(null)];
const web = await site(null, { '/': '<title>Still here</title><button>Go</button>' });
const tw = await start(null, { args, policy: `${TRUSTED}[limits]\nmemory_mib = 64` });
await tw.ok('browser_navigate', { url: web.url });

for (const [how, message] of Object.entries({
  trap: /it crashed \(.*unreachable/,
  memory: /memory limit of 64 MiB.*memory_mib/,
  recursion: /overflowed its stack/,
  'huge output': /far over the limit of 20000 characters/,
  imports: /called the host more than 50000 times/,
  logs: /logged more than 2000 lines/,
})) {
  test(`${how} ends the call with its cause, and the session goes on`, async () => {
    const { text } = await tw.fails('misbehave', { how });
    assert.match(text, /^The plugin unruly was stopped: /);
    assert.match(text, message);
    assert.match((await tw.ok('browser_snapshot')).text, /Still here/);
  });
}

test('more loops than cores hold up no other session, and a cancelled one frees its own', async () => {
  const loops = [];
  for (let count = 0; count < 4; count++) {
    const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
    const stop = new AbortController();
    const { promise: started, resolve: onprogress } = withResolvers();
    const ended = tw.call('misbehave', { how: 'loop', _browserToken }, { signal: stop.signal, onprogress });
    await started;
    loops.push({ _browserToken, stop, ended });
  }
  assert.match((await tw.ok('browser_snapshot')).text, /Still here/);

  for (const { _browserToken, stop, ended } of loops) {
    stop.abort();
    await assert.rejects(ended);
    await tw.ok('misbehave', { _browserToken });
  }
});

test('the deadline ends a loop and a stuck import, and says what ran before', async (t) => {
  const quick = await start(t, { args, policy: `${TRUSTED}[limits]\nseconds = 1` });
  const looped = await quick.fails('attempt', { steps: [['write', 'a.txt', 'a'], ['spin']] });
  assert.match(looped.text, /time limit of 1 s.*`seconds` under \[limits\]/);
  assert.match(looped.text, /Before that, this ran: write the file "a.txt"/);
  assert.match((await quick.fails('attempt', { steps: [['wait']] })).text, /time limit of 1 s/);
  assert.match((await quick.call('misbehave', { how: 'trap', timeout: 5000 })).text, /`timeout` was capped at 750 ms.*at most 1000 ms/);
  await quick.ok('misbehave');
});

test('each call gets a fresh instance', async () => {
  for (let call = 0; call < 2; call++) assert.equal((await tw.ok('misbehave', { how: 'counts' })).text, 'call 1');
});

test('output a little over the limit is cut, and says so', async () => {
  const { text } = await tw.ok('misbehave', { how: 'long output' });
  assert.ok(text.length <= 20_000);
  assert.match(text, /x\n\[Cut: .*--max-chars/);
});

test('a plugin cannot send a terminal escape', async () => {
  assert.equal((await tw.ok('misbehave', { how: 'escapes' })).text, '\ufffd[2Jcleared');
});

test('tools that call each other stop at a depth', async () => {
  assert.match((await tw.ok('misbehave', { how: 'calls itself' })).text, /only 4 deep/);
});

test('a plugin gets typed arguments, and neither force nor the token', async () => {
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  const { json } = await tw.ok('misbehave', { timeout: '5', steps: '[["a"]]', force: true, _browserToken });
  assert.deepEqual(json, { timeout: 5, steps: [['a']] });
  assert.match((await tw.fails('misbehave', { hwo: 'trap' })).text, /Unknown argument `hwo`. Did you mean `how`\?/);
});

function withResolvers() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
