// A plugin's own script runs only if its digest is accepted, and then under every rule of the policy.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cli, ref, root, site, start, tempDir } from '../lib/index.js';
import { buildProbe } from '../sandbox/probe.js';

const SECRET = 'Zq9fKw27LmXv7pRt';
// The probe cannot take a double quote, a backslash, a bar or a line break.
const SCRIPTS = {
  echo: '(given) => given',
  world: 'globalThis.loads = (globalThis.loads ?? 0) + 1; document.body.dataset.runs = loads; () => [typeof ofPage, typeof tabwardenPost, typeof WebSocket, loads]',
  sibling: '(_, [element]) => ({ next: element.nextElementSibling, detached: document.createElement(`p`) })',
  secret: `() => { const { value } = document.querySelector('input'); return { [value]: [value], sealed: value } }`,
  throws: `() => { throw new Error(document.querySelector('input').value) }`,
  huge: `() => 'é'.repeat(600000)`,
  crowd: `() => Array.from({ length: 501 }, () => document.body.appendChild(document.createElement('i')))`,
  notFunction: '42',
  frames: `() => document.querySelectorAll('iframe')`,
  title: '() => document.title',
  spin: `() => { navigator.sendBeacon('/spinning'); for (;;); }`,
  poll: `async () => { for (;;) { document.body.dataset.polls = Math.random(); await new Promise((done) => setTimeout(done)); } }`,
  isStill: `async () => { const { polls } = document.body.dataset; await fetch('/read'); await fetch('/read'); return polls === document.body.dataset.polls }`,
  send: `async ([method, url]) => (await fetch(url, { method, mode: 'no-cors' }).catch(() => null)) !== null`,
};
const digest = (source) => `sha256:${createHash('sha256').update(source.replaceAll('`', '"')).digest('hex')}`;

const pages = { '/': '<title>Inner</title>', '/read': '', '/write': '', '/spinning': '' };
const [other, denied, blocked, mail] = await Promise.all([1, 2, 3, 4].map(() => site(null, { ...pages })));
const web = await site(null, {
  ...pages,
  '/': (_, response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': "script-src 'nonce-a'" }).end(
      `<script nonce=a>var ofPage = 1</script><input type=password aria-label=Word><button>First</button><a href=/read>Second</a>
      <iframe title=Other src="${other.crossUrl}/"></iframe><iframe title=Denied src="${denied.url}/"></iframe>`,
    ),
});
mail.routes['/'] = `<iframe title=Other src="${other.crossUrl}/"></iframe>`;

const accepted = Object.values(SCRIPTS).map(digest);
const UNACCEPTED = `fetch('/read?unaccepted'); () => 1`;
const manifest = `version = "1.0.0"\ndescription = "Runs scripts."\norigins = ["*"]\nscripts = ${JSON.stringify([...accepted, digest(UNACCEPTED)])}`;
const log = path.join(tempDir(null), 'audit.jsonl');
const bundledCopy = path.join(tempDir(null), 'audit.wasm');
copyFileSync(path.join(root, 'host/runtime/components/audit.wasm'), bundledCopy);
const tw = await start(null, {
  args: ['--plugin', await buildProbe(null, 'tests/develop/pinned-probe', manifest), '--plugin', bundledCopy, '--audit', log],
  env: { SECRET },
  policy: `version = 2
    origins.block = ["${blocked.url}"]
    plugins.probe = { zones = ["green", "yellow"], scripts = ${JSON.stringify(accepted)} }
    plugins.audit = { zones = ["green", "yellow"], overrides = ["browser_audit"] }
    secrets.SECRET.origins = ["${web.url}"]
    sites = [
      { origin = "${denied.url}", green = "deny" },
      { origin = "${other.crossUrl}", writes = "deny" },
      { origin = "${mail.url}", private = true },
    ]`,
});

function run(script, { given = null, element = '', frame = '', mark = '', signal } = {}) {
  const parts = ['', script, JSON.stringify(given).replaceAll('"', '`'), element, frame, mark, ''].join('|');
  return tw.call('run_script', { parts }, { signal });
}
const valueOf = async (...args) => {
  const { text } = await run(...args);
  return JSON.parse(/^[[{"tfn\d]/.test(text) ? text.split('\n')[0] : assert.fail(text));
};
const open = (url = web.url) => tw.ok('browser_navigate', { url });
const openFrames = (url) => open(url).then(() => valueOf(SCRIPTS.frames));

test('a script that is not accepted does not run, and the refusal has the line to add', async () => {
  await open();
  const { isError, json } = await run(UNACCEPTED);
  assert.ok(isError && json.howToRun.includes('[plugins.probe]'), json?.message);
  assert.deepEqual(JSON.parse(json.howToRun.split('scripts = ')[1]), [...accepted, digest(UNACCEPTED)]);
  assert.match((await run(`${UNACCEPTED};`)).json.message, /its manifest asks for other scripts/);
  await valueOf(SCRIPTS.send, { given: ['GET', '/read'] });
  assert.deepEqual(web.seen('/read?unaccepted'), []);
});

test("a plugin with a bundled one's name and scripts gets nothing", async () => {
  const { json } = await tw.fails('browser_audit', { what: 'layout' });
  assert.match(json.message, /plugin audit may not run the script sha256:\w{64}: it asks for that, and nobody has accepted it/);
});

test('it runs in a world of its own, once for each document, and its arguments stay data', async () => {
  await open();
  for (let round = 0; round < 2; round++) assert.deepEqual(await valueOf(SCRIPTS.world), ['undefined', 'undefined', 'undefined', 1]);
  await open();
  assert.equal((await valueOf(SCRIPTS.world))[3], 1);
  const given = { text: "'); fetch('/read?injected'); ('</script>", list: [1.5, null, '😀'] };
  assert.deepEqual(await valueOf(SCRIPTS.echo, { given }), given);
  assert.match((await run(SCRIPTS.notFunction)).text, /last statement must be a function/);
});

test('elements go in and come out as refs', async () => {
  const state = await open();
  assert.deepEqual(await valueOf(SCRIPTS.sibling, { element: ref(state, 'button "First"') }), { next: ref(state, 'link "Second"'), detached: null });
  await open();
  assert.match((await run(SCRIPTS.sibling, { element: ref(state, 'button "First"') })).text, /no longer in the page/);
});

test('its value is masked and bounded', async () => {
  await open();
  await tw.ok('browser_interact', { action: 'fill', label: 'Word', value: '{{secret:SECRET}}' });
  assert.deepEqual(await valueOf(SCRIPTS.secret), { '[secret:SECRET]': ['[secret:SECRET]'], sealed: '[secret:SECRET]' });
  assert.match((await run(SCRIPTS.throws)).text, /^Error: \[secret:SECRET\]/);
  assert.match((await run(SCRIPTS.huge)).text, /over the limit of 1 MiB/);
  assert.match((await run(SCRIPTS.crowd)).text, /over the limit of 500 elements/);
});

test('it runs in a cross-site frame, and not in a withheld one', async () => {
  const [frame, withheld] = await openFrames();
  assert.equal(await valueOf(SCRIPTS.title, { frame }), 'Inner');
  const refused = await run(SCRIPTS.title, { frame: withheld });
  assert.ok(refused.isError && /withholds/.test(refused.text), refused.text);
});

test('a deadline or a cancellation stops it', async () => {
  const [frame] = await openFrames();
  assert.match((await run(SCRIPTS.spin, { frame, mark: '..' })).text, /timed out .*: it was stopped/);
  assert.equal(await valueOf(SCRIPTS.title, { frame }), 'Inner');
  assert.match((await run(SCRIPTS.poll, { mark: '..' })).text, /timed out .*: it was stopped/);
  assert.equal(await valueOf(SCRIPTS.isStill), true);

  const cancel = new AbortController();
  const spinning = run(SCRIPTS.spin, { signal: cancel.signal });
  await web.saw('/spinning');
  cancel.abort();
  await assert.rejects(spinning);
  assert.equal(await valueOf(SCRIPTS.echo, { given: 1 }), 1);
});

test('its requests obey the rules on the wire', async () => {
  const [frame] = await openFrames();
  assert.match((await run(SCRIPTS.send, { given: ['POST', '/write'], mark: '.' })).text, /Sent: POST \/write \(200\)/);
  await run(SCRIPTS.send, { given: ['GET', `${blocked.url}/read`] });
  for (const mark of ['', '.']) await run(SCRIPTS.send, { given: ['POST', '/write'], frame, mark });
  assert.deepEqual([...blocked.requests, ...other.seen('/write')], []);
});

test('the audit log has the digest and not the source', () => {
  const text = readFileSync(log, 'utf8');
  assert.ok(text.includes(digest(SCRIPTS.title)) && !text.includes('document.title'));
});

test('after a private site, arguments reach no other origin', async () => {
  const [frame] = await openFrames(mail.url);
  other.requests.length = 0;
  assert.equal(await valueOf(SCRIPTS.title, { frame }), 'Inner');
  assert.ok((await run(SCRIPTS.send, { given: ['GET', '/read?code'], frame })).isError);
  await run(SCRIPTS.send, { given: ['GET', `${other.crossUrl}/read?code`] });
  assert.equal(await valueOf(SCRIPTS.send, { given: ['GET', '/read'] }), true);
  assert.deepEqual(other.requests, []);
});

test('the policy takes only digests, from version 2', async (t) => {
  const check = (policy) => cli(t, ['policy', 'check', 'policy.toml'], { files: { 'policy.toml': policy } });
  assert.match((await check('version = 2\nplugins.a.scripts = ["sha256:12"]')).output, /64 lower-case digits/);
  assert.match((await check(`plugins.a.scripts = ["${accepted[0]}"]`)).output, /`scripts` needs a version 2 policy/);
});
