// A plugin uses only the sites, secrets and commands that it is granted, by itself and through other tools.

import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { site, start, tempDir } from '../lib/index.js';
import { hostile, table, toml } from '../sandbox/hostile.js';

const CANARY = 'Quokka4821';
const SECRETS = { OWN: 'own-Zq9fKw27LmXv', OTHER: 'other-7pRtYb3NcQe' };

const bank = await site(null, {
  '/': `<title>${CANARY}</title><p>${CANARY} <button onclick="fetch('/clicked')">Go</button> <input>
    <script>console.error('${CANARY}'); localStorage.note = '${CANARY}'; fetch('/data?${CANARY}')</script>`,
  '/data': CANARY,
  '/asking': `<button onclick="fetch('/answer?' + confirm('Keep it?'))">Ask</button>`,
  '/library.js': '',
  '/*': 'Arrived',
});
const own = await site(null, {
  '/': `<title>Own</title><p>Own text <input type=password id=word oninput="fetch('/typed?' + value)"><script src="${bank.url}/library.js"></script>
    <a id=link href="${bank.url}/by-link">Link</a> <a id=popup target=_blank href="${bank.url}/by-popup">Pop-up</a>
    <form action="${bank.url}/by-form" method=post><button id=form>Send</button></form> <a id=next href=/next>Next</a> <a id=file href=/file>File</a>`,
  '/framing': `<p>Around</p><iframe src="${bank.crossUrl}/"></iframe>`,
  '/redirect': (_, response) => response.writeHead(302, { location: `${bank.url}/by-redirect` }).end(),
  '/scripted': `<script>location = '${bank.url}/by-script'</script>`,
  '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=kept.txt' }).end('text'),
  '/*': 'Next page',
});

const [marks, output] = [tempDir(null), tempDir(null)];
const touch = (name) => toml([process.execPath, '-e', `require('fs').writeFileSync(${JSON.stringify(path.join(marks, name))}, '')`]);
const lists = { origins: [own.url], secrets: ['OWN'], commands: ['own'] };
// One is kept in by its manifest, and one by the policy. The third may do anything.
const files = [await hostile(null, 'asking', lists), await hostile(null, 'narrowed', null), await hostile(null, 'trusted', null)];
const tw = await start(null, {
  args: [...files.flatMap((file) => ['--plugin', file]), '--output', output],
  env: SECRETS,
  policy: `version = 2
    secrets = { OWN.origins = ["localhost:*"], OTHER.origins = ["localhost:*"] }
    commands = { own.argv = ${touch('own')}, other.argv = ${touch('other')} }
    ${table('asking', { without: ['files'] })}${table('narrowed', lists)}${table('trusted')}`,
});

const open = (url) => tw.ok('browser_navigate', { url });
const tool = (name, args) => ['tool', name, JSON.stringify(args)];
/** Each way to take some steps: by either plugin, and by each with the trusted one inside or around it. */
const ways = (steps) => [
  ['asking', steps],
  ['narrowed', steps],
  ['asking', [tool('trusted', { steps })]],
  ['trusted', [tool('narrowed', { steps })]],
];

async function refused(steps, why, before = () => {}) {
  for (const [name, each] of ways(steps)) {
    await before();
    const { json, text } = await tw.fails(name, { steps: each, force: true });
    assert.match(json?.message ?? text, why, JSON.stringify(each));
  }
}

test('on its own site it reads, acts and loads what the page needs from elsewhere', async () => {
  await open(`${bank.url}/elsewhere`);
  const steps = [['current'], tool('browser_navigate', { url: own.url }), ['text'], ['click', '#next'], ['text']];
  const { text } = await tw.ok('asking', { steps });
  assert.match(text, /withheld[^]*Own text[^]*Next page/);
  assert.doesNotMatch(text, /elsewhere/);
  assert.equal(bank.seen('/library.js').length, 1);
});

test('on another site nothing reads or acts', async () => {
  await open(bank.url);
  const calls = {
    browser_snapshot: {},
    browser_screenshot: {},
    get_console_messages: {},
    browser_network: {},
    browser_storage: { action: 'list' },
    browser_inspect: { css: 'p' },
    browser_audit: { what: 'layout' },
    browser_interact: { action: 'press', value: 'Enter' },
    evaluate_script: { script: `fetch('/clicked')` },
  };
  for (const step of [['text'], ['html'], ['click', 'button'], ...Object.entries(calls).map((call) => tool(...call))]) {
    await refused([step], new RegExp(`may not use pages at ${bank.url}`));
  }
  assert.deepEqual(bank.seen('/clicked'), []);

  await open(`${bank.url}/asking`);
  await tw.ok('browser_interact', { action: 'click', text: 'Ask' });
  await refused([tool('browser_dialog', { accept: false })], /may not use pages at/);
  await tw.ok('browser_dialog', { accept: true });
  await bank.saw('/answer?true');
});

test("nor does it learn another site's content from a frame, a tab or the session's records", async () => {
  await open(bank.url);
  await tw.ok('browser_tabs', { action: 'new', url: `${own.url}/framing` });
  const reads = [['text'], ['html'], ['tabs'], ...['browser_snapshot', 'get_console_messages', 'browser_network'].map((name) => tool(name, {}))];
  const shown = async (name, steps) => (await tw.ok(name, { steps: [...steps, ['spaced', '$LAST']] })).text.includes([...CANARY].join('·'));
  for (const step of reads) {
    for (const [name, steps] of ways([step])) assert.equal(await shown(name, steps), false, JSON.stringify(steps));
  }
  for (const step of [reads[0], ...reads.slice(2)]) assert.ok(await shown('trusted', [step]), `${step} shows it to a trusted plugin`);
  await refused([tool('browser_screenshot', {})], /may not use pages at/);
  await refused([tool('browser_tabs', { action: 'close', tab: 1 })], /may not use pages at/);
  await tw.ok('browser_close');
});

test('it leads no tab to another site', async () => {
  const why = /may not use pages at/;
  for (const url of [`${bank.url}/by-url`, `${own.url}/redirect`, `${own.url}/scripted`]) await refused([['open', url]], why, () => open(own.url));
  for (const id of ['#link', '#form', '#popup']) await refused([['click', id]], why, () => open(own.url));
  assert.deepEqual(bank.seen(({ path }) => path.startsWith('/by-')), []);
  await tw.ok('browser_close');

  await open(own.url);
  assert.match((await tw.fails('asking', { steps: [['click', '#link']] })).json.result.join(), /click/);
  await tw.ok('browser_interact', { action: 'click', text: 'Link' });
  await bank.saw('/by-link');
});

test('what holds for every site is refused, and routes are kept to its own', async () => {
  await open(own.url);
  const calls = [
    tool('browser_emulate', { locale: 'de-DE' }),
    tool('browser_session', { action: 'list' }),
    tool('browser_route', { action: 'add', pattern: '*/data', abort: true }),
    tool('browser_close', {}),
  ];
  for (const step of calls) await refused([step], /reaches every site/);
  await tw.ok('browser_record', { action: 'start', kind: 'har' });
  assert.match((await tw.fails('narrowed', { steps: [tool('browser_record', { action: 'stop' })] })).text, /reaches every site/);
  await tw.ok('browser_record', { action: 'stop' });

  await refused([tool('browser_route', { action: 'add', pattern: `${bank.url}/data`, abort: true })], /may not use pages at/);
  await tw.ok('browser_route', { action: 'add', pattern: `${bank.url}/${CANARY}`, body: 'mocked' });
  const add = tool('browser_route', { action: 'add', pattern: `${own.url}/mine`, body: 'mocked' });
  const { text } = await tw.ok('asking', { steps: [add, tool('browser_route', { action: 'list' }), tool('browser_route', { action: 'remove' })] });
  assert.ok(text.includes('/mine') && !text.includes(CANARY), text);
  assert.match((await tw.ok('browser_route', { action: 'list' })).text, new RegExp(CANARY));
  await tw.ok('browser_route', { action: 'remove' });
});

test('it types only its own secrets, also by a URL or a paste', async () => {
  await open(own.url);
  const why = /may not use the secret OTHER/;
  await refused([['fill', '#word', '{{secret:OTHER}}']], why);
  await refused([['open', own.url.replace('//', '//user:%7B%7Bsecret:OTHER%7D%7D@')]], why);
  await refused([tool('browser_interact', { action: 'paste', css: '#word', value: '{{secret:OTHER}}' })], why);
  await tw.ok('asking', { steps: [['fill', '#word', '{{secret:OWN}}']] });
  await own.saw(`/typed?${SECRETS.OWN}`);
  assert.deepEqual(own.seen(({ url }) => url.includes(SECRETS.OTHER)), []);
  await tw.ok('trusted', { steps: [['fill', '#word', '{{secret:OTHER}}']] });
  await own.saw(`/typed?${SECRETS.OTHER}`);
});

test('it runs only its own commands', async () => {
  await refused([['command', 'other']], /may not run the command other/);
  await tw.ok('narrowed', { steps: [['command', 'own']] });
  assert.deepEqual(readdirSync(marks), ['own']);
});

test('a download through another tool takes `files` of the caller too', async () => {
  const click = [tool('browser_interact', { action: 'click', text: 'File' })];
  const kept = () => readdirSync(output, { recursive: true }).filter((file) => file.endsWith('kept.txt'));
  await open(own.url);
  await tw.call('asking', { steps: click });
  assert.deepEqual(kept(), []);
  await tw.ok('narrowed', { steps: click });
  assert.ok(existsSync(path.join(output, kept()[0])));
});
