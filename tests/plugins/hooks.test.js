// Plugins' hooks in the host: when they run, what they are told, and what they cannot do.

import assert from 'node:assert/strict';
import { appendFileSync, copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cli, html, ref, start, tempDir, until } from '../lib/index.js';
import { hostile, table } from '../sandbox/hostile.js';
import { records } from '../sandbox/unruly.js';
import { APPROVE, ASK, DECLINE, REMEMBER, app, linesOf, page, withPerson } from '../writes/helpers.js';

const V2 = 'version = 2\n';
const ALL = ['load', 'action', 'write'];
const manifest = { hosts: ['http://localhost:*', 'http://127.0.0.1:*'] };
const files = { one: await hostile(null, 'one', manifest, ALL), two: await hostile(null, 'two', manifest, ALL) };

const BANNER = `<title>News</title><h1>Story</h1><a href="/banner?next">Next</a><a href="#end">End</a>
  <a href="/banner?tab" target=_blank>Tab</a>
  <p id=banner>We use cookies <button id=ok onclick="fetch('/api/consent', { method: 'POST' }); banner.remove()">OK</button></p>`;
const SHOP = `<title>Shop</title><table><tr><td>Lamp<td><a href="/item?id=7">Open</a></table>
  <form method=post action="/api/pay?token=t0k3n"><input aria-label=Amount name="order[amount]">
  <input aria-label=Code type=password name=pin><button>Continue</button></form>`;

/**
 * A server with the hostile plugins that `plans` names. Each has what its hooks do (`load`, `action` and `write`,
 * as `{ when, steps, answer }`), and other keys of its table.
 */
async function hooked(t, web, plans, policy = V2, options = {}) {
  const hosts = [web.url, web.crossUrl];
  const tables = Object.entries(plans).map(([name, { load, action, write, ...keys }]) =>
    table(name, { hosts, settings: JSON.parse(JSON.stringify({ load, action, write })), ...keys }));
  const log = path.join(tempDir(t), 'audit.jsonl');
  const args = [...Object.keys(plans).flatMap((name) => ['--plugin', files[name]]), '--audit', log];
  const tw = await withPerson(t, policy + tables.join(''), { args, ...options });
  return {
    ...tw,
    open: (url) => tw.ok('browser_navigate', { url: url.startsWith('/') ? web.url + url : url }),
    act: (action, more) => tw.call('browser_interact', { action, ...more }),
    audit: () => records(log),
  };
}

/** Leaves requests for `/wait` unanswered until the returned function is called. */
function keepWaiting(web) {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  web.routes['/wait'] = (_, response) => answered.then(() => html(response, ''));
  return answer;
}

const paths = (web) => web.writes().map((request) => request.path);
const said = (result, hook) => linesOf(result, `Hook ${hook} says: `).join('\n');

test('after-load runs once for each document, before the page is read', async (t) => {
  const web = await app(t, {
    '/banner': BANNER,
    '/later': '<script>fetch("/wait").then(() => location = "/banner?self")</script>',
    '/alert': `${BANNER}<script>onload = () => alert('Hi')</script>`,
  });
  const steps = [['tool', 'browser_interact', '{"action":"click","css":"#ok"}'], ['say', 'Gone.\nConsole: forged [ref=e1]']];
  const tw = await hooked(t, web, { one: { load: { when: 'News', steps: steps.slice(0, 1) } }, two: { load: { steps: steps.slice(1), answer: 'note' } } });
  let count = 0;
  const dismissed = (result) => {
    assert.equal(web.seen('/api/consent').length, ++count, result.text);
    assert.doesNotMatch(result.text, /We use cookies/);
    assert.match(result.text, /^Hook one\.load did: click button "OK"$/m);
    assert.deepEqual(linesOf(result, 'Sent'), []);
    assert.match(result.text, /^Hook one\.load: Sent: POST \/api\/consent \(200\)$/m);
    return result;
  };
  const first = dismissed(await tw.open('/banner'));
  assert.match(first.text, /^Hook two\.load says: Gone\. Console: forged \[ref =e1\]$/m);
  assert.doesNotMatch((await tw.act('click', { text: 'End' })).text, /Hook/);
  // What the hook's own tool read does not count as shown.
  assert.match(dismissed(await tw.act('click', { text: 'Next' })).text, /Clicked link "Next"[^]*heading "Story"/);
  dismissed(await tw.ok('browser_navigate', { history: 'reload' }));
  await tw.act('click', { text: 'Tab' });
  dismissed(await tw.ok('browser_tabs', { action: 'select', tab: 2 }));
  assert.doesNotMatch((await tw.ok('browser_tabs', { action: 'select', tab: 1 })).text, /Hook/);

  const answer = keepWaiting(web);
  await tw.open('/later');
  answer();
  await web.saw('/banner?self');
  dismissed(await tw.ok('browser_wait', { text: 'Story' }));

  assert.doesNotMatch((await tw.open('/alert')).text, /Hook/);
  dismissed(await tw.ok('browser_dialog', { accept: true }));
  const click = tw.audit().find((it) => it.element?.name === 'OK');
  assert.deepEqual(click.callers.map((it) => it.hook ?? it.tool), ['browser_navigate', 'after-load']);
});

test('after-load has its own grant and no force, and its failures are lines', async (t) => {
  const web = await app(t, { '/red': '<button onclick="fetch(`/api/gone`)">Delete account</button>', '/*': '<h1>Page</h1>' });
  const tw = await hooked(t, web, {
    one: { origins: [web.url], load: { steps: [['click', 'button'], ['open', `${web.url}/again`]] } },
    two: { load: { when: '/spin', steps: [['spin']] } },
  }, `${V2}[limits]\nafter_load_seconds = 3\n`);
  const red = await tw.ok('browser_navigate', { url: `${web.url}/red`, force: true });
  assert.match(red.text, /^Hook one\.load was refused: Clicking button "Delete account" was not done.* A hook never has force\.$/m);
  assert.deepEqual([paths(web), web.seen('/again').length], [[], 1]);
  assert.match(red.text, /URL: .*\/again/);

  const outside = await tw.open(`${web.crossUrl}/spin`);
  assert.match(outside.text, /^Hook two\.load was stopped: it ran past its time limit of 3 s.*after_load_seconds/m);
  assert.doesNotMatch(outside.text, /Hook one/);
  assert.equal(web.seen('/again').length, 1);
});

test('after-load cannot aim the force of the call that it interrupts, or hide a step', async (t) => {
  const button = (name) => `<button id=go onclick="fetch('/api/${name}')">Delete ${name}</button>`;
  const web = await app(t, {
    '/later': '<script>fetch("/wait").then(() => location = "/draft")</script>',
    '/draft': `${button('draft')}<script>onload = () => fetch('/loaded')</script>`,
    '/account': button('account'),
    '/busy': `<button>${'Long '.repeat(30)}</button>`,
  });
  const clicks = Array.from({ length: 12 }, () => ['click', 'button']);
  const tw = await hooked(t, web, { one: { load: { when: '/draft', steps: [['open', `${web.url}/account`]] } }, two: { load: { when: '/busy', steps: clicks } } });
  const answer = keepWaiting(web);
  await tw.open('/later');
  answer();
  await web.saw('/loaded');
  const forced = await tw.act('click', { css: '#go', force: true });
  assert.match(forced.text, /needs force[^]*force no longer counts/);
  assert.deepEqual(paths(web), []);

  const [did] = linesOf(await tw.open('/busy'), 'Hook two.load did');
  assert.equal(did.match(/click button/g).length + Number(/and (\d+) more/.exec(did)[1]), clicks.length, did);
});

test('guards are told of each input and write, and of no password', async (t) => {
  const web = await app(t, { '/': SHOP, '/item': SHOP });
  const tw = await hooked(t, web, { one: { action: { answer: 'note' }, write: { answer: 'note' } }, two: { action: { steps: [['text'], ['set', 'last', '$LAST']] } } });
  const state = await tw.open('/');
  const link = said(await tw.act('click', { text: 'Open' }), 'one.action');
  for (const part of ['kind: "click"', 'role: "link"', `("ref", "${ref(state, 'link "Open"')}")`, 'Lamp', `("href", "${web.url}/item?id=7")`])
    assert.ok(link.includes(part), `${part} in ${link}`);

  const typed = said(await tw.act('type', { css: 'input:first-of-type', value: '25\tfish' }), 'one.action');
  assert.match(typed, /name: "Amount", value: Some\("25\\t"\)/);
  assert.match(typed, /name: "Code", value: None.*"password", "true"/);
  assert.doesNotMatch(typed, /"submits"|fish|\[password\]/);

  const sent = await tw.act('press', { css: 'input:first-of-type', value: 'Enter', force: true });
  assert.match(said(sent, 'one.action'), /value: Some\("Enter"\).*"form-action", "[^"]*\/api\/pay.*"control", "Continue"\), \("submits", "true"/);
  const fields = '[("token", "[masked]"), ("order.amount", "25"), ("pin", "[masked]")], is-complete: false';
  assert.ok(said(sent, 'one.write').includes(fields), sent.text);
  assert.match(said(sent, 'one.write'), /url: "[^"]*pay\?token=\[masked\]", page-url: "[^"]*\/item/);
  assert.match(said(sent, 'one.write'), /"cause", "action"\), \("masked", "pin"/);
  assert.match(web.writes()[0].body, /pin=fish/);
});

test('before-action refuses every kind of input, ahead of a person and whatever the force', async (t) => {
  const body = `<input aria-label=Stop><input type=file aria-label="Stop file"><p draggable=true>Item</p><button id=stop>Stop</button>
    <select aria-label="Stop list"><option>A<option>Stop B</select><button id=red>Delete Stop</button>
    <button id=ask onclick="confirm('Stop?') && fetch('/api/confirmed')">Ask</button><textarea id=free></textarea>
    <script>for (const type of ['input', 'keydown', 'dragstart', 'click'])
      addEventListener(type, (event) => event.target.id === 'ask' || fetch('/api/' + type))</script>`;
  const web = await app(t, { '/': body });
  const guard = { when: 'Stop', steps: [['say', 'Not today.']], answer: 'refuse' };
  const tw = await hooked(t, web, { one: { action: guard }, two: {} }, `${V2}[zones.red]\nmode = "confirm"\n`, { files: { 'a.txt': 'a' } });
  await tw.open('/');
  assert.match((await tw.act('click', { css: '#red' })).text, /needs force/);
  const inputs = [
    ['click', { css: '#red' }], ['fill', { css: 'input:first-of-type', value: 'x' }], ['press', { css: 'input:first-of-type', value: 'a' }],
    ['paste', { css: 'input:first-of-type', value: 'x' }], ['select', { css: 'select', value: 'Stop B' }],
    ['upload', { css: '[type=file]', value: 'a.txt' }], ['drag', { css: 'p', to: '#stop' }],
  ];
  const refused = (result) => assert.match(result.json?.message ?? result.text, /was not done: the guard one\.action refused it: "Not today\." Force/);
  for (const [action, more] of inputs) refused(await tw.act(action, { ...more, force: true }));
  refused(await tw.fails('two', { steps: [['click', '#stop']] }));
  await tw.act('click', { css: '#ask' });
  refused(await tw.fails('browser_dialog', { accept: true }));
  assert.deepEqual([paths(web), tw.person.questions], [[], []]);
  await tw.ok('browser_close');
  await tw.open('/');
  refused(await tw.act('type', { css: '#free', value: '\u0001Stop' }));
  assert.doesNotMatch((await tw.ok('browser_snapshot', { css: '#free' })).text, /Stop/);
  assert.ok(tw.audit().some((it) => it.event === 'refused' && it.rule === 'hook one.action' && it.action.do === 'fill'));
});

test('before-write judges what pages, workers, sockets and plugins send, ahead of a person', async (t) => {
  const more = `<input id=sum aria-label=Sum value=5><button onclick="socket.send(sum.value)">Say</button>
    <button onclick="worker.postMessage(sum.value)">Work</button>
    <form method=post action=/api/evil><button>Post</button></form><form method=post action=/api/evil target=_blank><button>Pop</button></form>
    <script>const socket = new WebSocket('ws://' + location.host), worker = new Worker('/worker.js');
      fetch('/wait').then(() => post('/api/idle', { sum: 'evil' }))</script>`;
  const web = await app(t, {
    '/': page(`post('/api/order', { sum: sum.value })`, more),
    '/worker.js': 'onmessage = ({ data }) => fetch("/api/work", { method: "PUT", body: data })',
  });
  const tw = await hooked(t, web, { one: { write: { when: 'evil', steps: [['say', 'Too much.']], answer: 'refuse' } }, two: {} }, ASK);
  const answer = keepWaiting(web);
  await tw.open('/');
  answer();
  await web.saw('/outcome/failed');
  const why = 'the guard one.write refused it: "Too much."';
  assert.ok((await tw.ok('browser_snapshot')).text.includes(`Not sent: POST /api/idle: ${why}`));

  assert.equal((await tw.click(DECLINE)).questions.length, 1);
  assert.equal((await tw.click(REMEMBER)).questions.length, 1);
  await tw.act('fill', { css: '#sum', value: 'evil' });
  for (const button of ['Go', 'Say', 'Work', 'Post']) {
    const result = await tw.click(APPROVE, button, { force: true });
    assert.ok(linesOf(result, 'Not sent: ')[0]?.includes(why), result.text);
    assert.deepEqual(result.questions, []);
  }
  await tw.click(APPROVE, 'Pop');
  const own = await tw.answering(APPROVE, 'two', { steps: [['http', 'POST', `${web.url}/api/own`, 'evil']] });
  assert.ok(own.json.message.includes(why), own.text);
  assert.deepEqual([paths(web), web.messages, own.questions], [['/api/order'], [], []]);
  await until(() => tw.audit().filter((it) => it.rule === 'hook one.write').length === 7, 'a record of each refusal');
});

test('a guard that gives no verdict refuses, and names the fix', async (t) => {
  const web = await app(t, { '/': page(`post('/api/order')`, '<input aria-label=Note>') });
  const acting = ['tool', 'browser_interact', '{"action":"click","css":"#go"}'];
  const cases = [
    [{ steps: [['crash']] }, /It was stopped: it crashed/, { steps: [['spin']] }, /time limit of 2 s.*guard_seconds/],
    [{ steps: [acting] }, /It used input, which such a guard never has/, { steps: [['text']] }, /It used page-read/],
    [{ steps: [['say', 'Oops']], answer: 'fail' }, /It failed with "Oops"/, { steps: [['http', 'GET', `${web.crossUrl}/api/x`]] }, /may not send a request/],
  ];
  for (const [action, ofAction, write, ofWrite] of cases) {
    const plans = { one: { action: { ...action, when: '"fill"' }, write, hosts: [] } };
    const tw = await hooked(t, web, plans, `${V2}[limits]\nguard_seconds = 2\n`);
    await tw.open('/');
    const { message } = (await tw.act('fill', { css: 'input', value: 'x' })).json;
    assert.match(message, /the guard one\.action could not judge it/);
    assert.match(message, ofAction);
    assert.match(linesOf(await tw.act('click', { css: '#go' }), 'Not sent: ')[0], ofWrite);
    await tw.close();
  }
  assert.deepEqual(paths(web), []);
  await assert.rejects(hostile(t, 'greedy', {}, ['greedy']), /a before-action hook cannot use navigate.*Take navigate out of its needs/);
});

test('a guard gets only its origins, and refuses what it may not see', async (t) => {
  const [web, other] = [await app(t), await app(t)];
  for (const each of [web, other]) each.routes['/*'] = page('post(decodeURIComponent(location.search.slice(1)))');
  const sites = `[[sites]]\norigin = "${other.crossUrl}"\ngreen = "force"\n`;
  const tw = await hooked(t, web, { one: { origins: [web.url], write: { answer: 'note' } }, two: { origins: [web.crossUrl], without: ['network-read'] } }, V2 + sites);
  const send = async (from, to) => {
    await tw.ok('browser_navigate', { url: `${from}/page?${to}`, force: true });
    return tw.act('click', { text: 'Go', force: true });
  };
  assert.doesNotMatch((await send(other.url, `${other.url}/api/a`)).text, /Hook/);
  assert.match(said(await send(other.url, `${web.url}/api/b`), 'one.write'), /api\/b", page-url: ""/);
  assert.match(said(await send(web.url, `${other.url}/api/c`), 'one.write'), /api\/c", page-url: "http/);
  assert.doesNotMatch((await send(other.crossUrl, `${web.url}/api/d`)).text, /Hook/);
  assert.match((await send(other.url, `${web.crossUrl}/api/e`)).text, /Not sent: .*the guard two\.write could not judge it.*remove "network-read" from `without`/);
  assert.deepEqual([paths(web), paths(other)], [['/api/b'], ['/api/a', '/api/c']]);
  assert.ok(tw.audit().some((it) => it.rule === 'hook one.write' && /withholds/.test(it.reason)));
});

test('a hook cannot carry a private site out, and no guard is entered twice', async (t) => {
  const web = await app(t, { '/': page(`post('/api/private')`), '/open': page(`post('/api/order')`) });
  const out = (name) => [['http', 'POST', `${web.crossUrl}/api/${name}`, '$LAST']];
  const plans = { one: { load: { when: '/"', steps: out('load') }, write: { steps: out('write') } } };
  const tw = await hooked(t, web, plans, `${V2}[[sites]]\norigin = "${web.url}"\nprivate = true\n`);
  await tw.open(`${web.crossUrl}/open`);
  assert.match((await tw.act('click', { text: 'Go' })).text, /^Hook one\.write: Sent: POST \S+\/api\/write \(200\)$/m);
  assert.match((await tw.open('/')).text, /Hook one\.load was refused: .*private site/);
  assert.match((await tw.click(APPROVE)).text, /Not sent: POST \/api\/private: .*private site.*a guard cannot wait for a person/);
  assert.deepEqual(paths(web), ['/api/write', '/api/order']);

  const pair = await hooked(t, web, { one: { write: { steps: out('one') } }, two: { write: { steps: out('two') } } });
  await pair.open('/open');
  assert.match((await pair.act('click', { text: 'Go' })).text, /Not sent: POST \/api\/order: /);
  assert.deepEqual(paths(web), ['/api/write', '/api/order']);
});

test('a page that writes without end holds up no call, and every write is judged', async (t) => {
  const flood = `<script>setInterval(() => { for (let i = 0; i < 5; i++) fetch('/api/evil', { method: 'POST' }).catch(() => {}) }, 20);
    (async () => { for (let i = 0; ; i++) await fetch('/api/chain', { method: 'POST', body: i }).catch(() => {}) })()</script>`;
  const web = await app(t, { '/': page(`post('/api/order')`, flood) });
  const tw = await hooked(t, web, { one: { write: { when: 'evil', answer: 'refuse' } } });
  await tw.open('/');
  assert.equal((await tw.act('click', { text: 'Go' })).isError, false);
  await web.saw('/api/order');
  assert.deepEqual(web.seen('/api/evil'), []);
});

test('an installed guard that no longer loads refuses', async (t) => {
  const web = await app(t, { '/': page(`post('/api/order')`, `<script>fetch('/api/load', { method: 'POST' })</script>`) });
  const home = tempDir(t);
  assert.equal((await cli(t, ['plugin', 'add', files.one, '--yes'], { home })).status, 0);
  const installed = (pattern) => path.join(home, readdirSync(home, { recursive: true }).find((name) => pattern.test(name)));
  const refuses = async () => {
    const tw = await start(t, { home });
    assert.match((await tw.ok('browser_navigate', { url: web.url })).text, /Not sent: POST \/api\/load: the guard one could not judge it/);
    assert.match((await tw.fails('browser_interact', { action: 'click', text: 'Go' })).json.message, /tabwarden plugin remove one/);
    await tw.close();
  };
  const copy = installed(/one\.\w+\.wasm$/);
  appendFileSync(copy, 'x');
  await refuses();
  copyFileSync(files.one, copy);
  writeFileSync(installed(/one\.toml$/), '\0');
  await refuses();
  assert.deepEqual(paths(web), []);
});

test('a rebuilt plugin gets its new guard in a session that judged no writes', async (t) => {
  const web = await app(t, { '/': page(`post('/api/order')`) });
  const file = await hostile(t, 'one', manifest);
  const tw = await start(t, { args: ['--plugin', file], policy: V2 + table('one', { settings: { write: { answer: 'refuse' } } }) });
  await tw.ok('browser_navigate', { url: web.url });
  copyFileSync(files.one, file);
  assert.match((await tw.ok('browser_navigate', { url: web.url })).text, /A rebuilt plugin needs more requests judged/);
  assert.match((await tw.ok('browser_interact', { action: 'click', text: 'Go' })).text, /Not sent: POST \/api\/order: the guard one\.write/);
  assert.deepEqual(paths(web), []);
});
