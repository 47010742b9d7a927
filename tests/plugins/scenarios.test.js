// `plugin test`, on a project whose component is the hostile plugin, so that nothing is compiled for it.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { site, start, tempDir } from '../lib/index.js';
import { hostile, table, toml } from '../sandbox/hostile.js';
import { plugin, pluginOk } from './projects.js';

const [APP, API] = ['https://app.example.test', 'https://api.example.test'];
const real = await site(null, { '/': 'real' });
const origin = new URL(real.url).origin;
const manifest = { origins: [APP, 'http://localhost:*'], hosts: [API, origin], secrets: ['TOKEN'] };
const component = await hostile(null, 'probe', manifest, ['load', 'action', 'write']);
const PROJECT = { 'package.json': '{ "name": "probe" }', 'src/plugin.js': '', 'dist/probe.wasm': readFileSync(component) };

const policy = (more = '') => `policy = '''\n${table('probe')}${more}\n'''\n`;
const tables = (name, ...all) =>
  all.map((keys) => `[[${name}]]\n${Object.entries(keys).map(([key, value]) => `${key} = ${toml(value)}\n`).join('')}`).join('');
const mocks = (...all) => tables('mocks', ...all);
const calls = (...all) => tables('calls', ...all);
const probe = (steps, keys) => ({ tool: 'probe', arguments: { steps }, ...keys });
const click = (css, keys) => ({ tool: 'browser_interact', arguments: { action: 'click', css }, ...keys });
const ASK = '[writes]\nmode = "ask"';

/** Runs these files of tests/. `of(name)` is what was printed about one. */
async function run(t, files, { args = [], ...options } = {}) {
  const inTests = Object.entries(files).map(([name, text]) => [`tests/${name.includes('.') ? name : `${name}.test.toml`}`, text]);
  const all = { ...PROJECT, ...Object.fromEntries(inTests) };
  const result = await plugin(t, ['test', '--no-build', ...args], { files: all, ...options });
  const reports = result.stdout.split(/^(?=ok |FAILED |\d+ passed)/m);
  return { ...result, of: (name) => reports.find((it) => it.split('\n')[0].includes(` ${name}.test.toml`)) ?? result.output };
}

async function passes(t, files, options) {
  const result = await run(t, files, options);
  assert.equal(result.status, 0, result.output);
  return result;
}

/** Each case is a test file that must fail, and what its report must match. */
async function fail(t, cases, options) {
  const result = await run(t, Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text])), options);
  for (const [name, [, ...patterns]] of Object.entries(cases)) {
    for (const pattern of [/^FAILED/, ...patterns]) assert.match(result.of(name), pattern);
  }
  assert.equal(result.status, 1);
  return result;
}

test('mocks answer a plugin, and a call checks what the server saw', async (t) => {
  const headers = JSON.stringify({ headers: [['Authorization', 'token {{secret:TOKEN}}']] });
  await passes(t, {
    'rows.json': Buffer.from('\ufeff["é"]', 'utf16le'),
    http:
      `secrets = { TOKEN = "test-token" }\n${policy()}` +
      mocks(
        { method: 'post', url: `${API}/issues`, status: 201, json: { number: 7 }, times: 1 },
        { url: `${API}/issues`, status: 429, body: 'Later, test-token' },
        { url: `${API}/old`, status: 302, headers: { Location: '/rows' } },
        { url: `${API}/away`, status: 302, headers: { location: `${APP}/rows` } },
        { url: '/rows', file: 'rows.json' },
      ) +
      calls(
        probe([['http', 'POST', `${API}/issues`, '{"title":"a","n":2}', headers]], {
          contains: ['201 {"number":7}', 'Sent: POST'],
          sent: [{ method: 'POST', url: '/issues', headers: { AUTHORIZATION: 'token test-token' }, json: { title: 'a' }, times: 1 }],
          not_sent: [{ method: 'GET', url: '/issues' }, { url: '/issues', json: { title: 'b' } }],
        }),
        probe([['http', 'POST', `${API}/issues`, 'a=1+2&b=']], {
          contains: ['429 Later'],
          lacks: ['test-token'],
          sent: [{ url: '/issues', form: { a: '1 2' }, body: 'a=1+2&b=', times: 1 }],
        }),
        probe([['http', 'GET', `${API}/old`]], { contains: ['200 ["é"]'], sent: [{ url: `${API}/rows` }] }),
        // A mock answers for this host, which the manifest does not ask for.
        probe([['http', 'GET', `${API}/away`]], { refused: APP, sent: [{ url: '/away' }], not_sent: [{ url: '/rows' }] }),
      ),
  });
});

test('a request that no mock answers fails the test and is not sent, unless the test uses the network', async (t) => {
  const fetches = (name) => policy() + calls(probe([['http', 'GET', `${origin}/?${name}`]], { sent: [{ url: origin }] }));
  const { of } = await run(t, { closed: fetches('closed'), open: `network = true\n${fetches('open')}` });
  assert.match(of('closed'), /^FAILED.*\n {2}No mock answers GET http:\S+\?closed\. .*network = true/);
  assert.match(of('open'), /^ok/);
  assert.deepEqual(real.requests.map(({ url }) => url).filter((url) => url.includes('?')), ['/?open']);
});

test('each unmet expectation fails, and says what happened', async (t) => {
  const posts = (keys, more) => policy(more) + mocks({ url: `${API}/**` }) + calls(probe([['http', 'POST', `${API}/a`, '{"n":1}']], keys));
  await fail(t, {
    absent: [posts({ sent: [{ url: '/b' }] }), /\/b was not sent/, /POST https:\S+\/a \{"n":1\}/],
    header: [posts({ sent: [{ url: '/a', headers: { 'x-key': 'k' } }] }), /no header x-key/],
    body: [
      posts({ sent: [{ url: '/a', json: { n: 2 } }, { url: '/a', contains: ['m'] }, { url: '/a', lacks: ['n'] }, { url: '/a', form: { n: '1' } }, { url: '/a', body: '' }] }),
      /json\.n is not 2.*lacks "m".*contains "n".*no field n.*is not ""/,
    ],
    times: [posts({ sent: [{ url: '/a', times: 2 }] }), /is 1, not 2/],
    sent: [posts({ not_sent: [{ url: '/a' }, { url: '/b', reason: '' }] }), /\/a was sent\. The result has no `Not sent:` line/],
    ran: [posts({ refused: true }), /expected to be refused, and ran/],
    silent: [posts({ questions: [{ answer: 'approve' }] }), /Question 1 never came/],
    asked: [posts({ refused: true }, ASK), /Question 1 was not expected/, /It asked:\n +Send this request\?/],
    other: [posts({ questions: [{ answer: 'approve', contains: ['DELETE'] }], sent: [{ url: '/a' }] }, ASK), /Question 1 lacks "DELETE".*\/a was not sent/],
    crash: [policy() + calls(probe([['crash']], { refused: true })), /failed, and was not refused/],
    zone: [mocks({ url: API }) + calls(probe([['http', 'GET', API]], { refused: 'moon' })), /The refusal lacks "moon"/, /\[plugins\.probe\]/],
    json: [calls(probe([['say', '{"a":[1,2]}']], { json: { a: [1, 3] } })), /json\.a\[1\] is not 3/],
  });
});

test('a secret from the environment is masked in a report', async (t) => {
  const secret = `[secrets.TOKEN]\norigins = ["${API}"]`;
  const sends = ['http', 'GET', API, '', JSON.stringify({ headers: [['x-key', '{{secret:TOKEN}}']] })];
  const file = policy(secret) + mocks({ url: API }) + calls(probe([sends], { sent: [{ url: API, headers: { 'x-key': 'other' } }] }));
  const { output } = await fail(t, { real: [file, /its header x-key is/] }, { env: { TOKEN: 'a-real-token' } });
  assert.ok(!output.includes('a-real-token'), output);
});

test('a test answers each question', async (t) => {
  const post = (keys) => probe([['http', 'POST', `${API}/a`, 'n=1']], keys);
  const [sent, question] = [[{ url: '/a', times: 1 }], (answer) => [{ answer, contains: [`POST ${API}/a`] }]];
  await passes(t, {
    asks:
      policy(ASK) +
      mocks({ url: `${API}/a` }) +
      calls(
        post({ fails: true, not_sent: [{ url: '/a' }] }),
        post({ questions: question('approve'), sent }),
        post({ questions: question('decline'), refused: true, not_sent: [{ url: '/a' }] }),
        post({ questions: question('remember'), sent }),
        post({ sent }),
      ),
  });
});

const SHOP = `<title>Shop</title><h1>Our shop</h1><img src="https://cdn.example.test/logo.png">
  <form method=post action=/order><input name=amount value=5><button id=form>Go on</button></form>
  <script>const send = (amount) => fetch('${API}/pay', { method: 'PUT', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ amount }) })
    .then((it) => it.json()).then(({ id }) => out.append('Receipt ' + id), () => out.append('No receipt'))</script>
  <button id=small onclick=send(5)>Small</button><button id=large onclick=send(900)>Large</button><p id=out>`;

test('mocks answer the browser at their own origin, after the hooks and the policy', async (t) => {
  const settings = { write: { when: '900', answer: 'refuse', steps: [['say', 'over the limit']] } };
  const shop = mocks(
    { method: 'GET', url: APP, file: 'shop.html', headers: { 'set-cookie': 'sid=1; Secure' } },
    { method: 'PUT', url: `${API}/pay`, json: { id: 12 } },
    { method: 'POST', url: `${APP}/order`, status: 303, headers: { location: '/thanks' } },
    { url: `${APP}/thanks`, body: '<h1>Thank you</h1>' },
    { url: 'https://other.example.test', body: '<h1>Other</h1>' },
  );
  const order = { method: 'POST', url: '/order', form: { amount: '5' }, headers: { cookie: 'sid=1' } };
  const { of } = await run(t, {
    'shop.html': SHOP,
    guarded:
      `page = "${APP}"\nsettings = ${toml(settings)}\n${policy(`${ASK}\n[origins]\nblock = ["https://other.example.test"]`)}${shop}` +
      calls(
        probe([['text']], { contains: ['Our shop'] }),
        click('#large', { contains: ['No receipt'], not_sent: [{ url: '/pay', reason: 'over the limit' }] }),
        click('#small', { questions: [{ answer: 'decline' }], not_sent: [{ url: '/pay', reason: 'PUT' }] }),
        click('#small', { questions: [{ answer: 'approve' }], contains: ['Receipt 12', '/pay (200)'], lacks: ['mocked'], sent: [{ url: '/pay', json: { amount: 5 }, times: 1 }] }),
        click('#form', { questions: [{ answer: 'approve' }], contains: ['Thank you', 'Sent: POST /order (303)'], sent: [order] }),
        { tool: 'browser_navigate', arguments: { url: 'https://other.example.test' }, refused: true, not_sent: [{ url: '**' }] },
        { tool: 'evaluate_script', arguments: { script: 'location.origin' }, refused: 'force' },
        { tool: 'evaluate_script', arguments: { script: 'location.origin' }, force: true, contains: [APP] },
      ),
    lacking: `page = "${APP}"\n${policy()}${shop}${calls(click('#small', { contains: ['Receipt 13'] }))}`,
  });
  assert.match(of('guarded'), /^ok/);
  assert.match(of('lacking'), /^FAILED[^]*Sent: PUT \S+\/pay \(200\)[^]*404 for want of a mock:\n +GET https:\/\/cdn\.example\.test\/logo\.png/);
});

test('a test stands alone: its own store, policy and hooks', async (t) => {
  const home = tempDir(t);
  const guard = await hostile(t, 'guard', {}, ['action']);
  for (const file of [guard, component]) await pluginOk(t, ['add', file, '--yes'], { home });
  const users = `version = 2\n${table('probe')}${table('guard', { settings: { action: { answer: 'refuse' } } })}`;
  const tw = await start(t, { home, policy: users });
  await tw.ok('probe', { steps: [['set', 'key', 'mine']] });

  const stores = calls(probe([['get', 'key'], ['set', 'key', 'test']], { contains: ['(none)'] }), probe([['get', 'key']], { contains: ['test'] }));
  const settings = `settings = ${toml({ load: { answer: 'note', steps: [['say', 'Loaded from {{site}}']] } })}\n`;
  const opens = { tool: 'browser_navigate', arguments: { url: '{{site}}/page.html' }, contains: ['Loaded from http://localhost:'] };
  await passes(
    t,
    {
      'page.html': '<form method=post action=page.html><button>Go on</button></form>',
      'base.toml': `version = 2\n${table('probe', { without: ['store'] })}`,
      first: stores,
      second: stores,
      hooks: settings + calls(opens, click('button', { sent: [{ method: 'POST', url: '/page.html' }] })),
      file: `policy_file = "base.toml"\n${calls(probe([['get', 'key']], { refused: true }))}`,
      merged: `policy_file = "base.toml"\npolicy = "plugins.probe.without = []"\n${stores}`,
    },
    { home, policy: users },
  );
  const args = ['--url', real.url, '--call', `probe steps='[["get","key"],["set","key","tried"]]'`];
  assert.match((await passes(t, {}, { home, policy: users, args })).stdout, /^\(none\)$/m);
  assert.match((await tw.ok('probe', { steps: [['get', 'key']] })).text, /^mine/);
});

test('a file reads the same however it was saved', async (t) => {
  const text = `# Café\n${policy()}[[calls]]\ntool = "probe"\narguments.steps = [["say", '''\n["é",\n2]''']]\njson = ["é", 2]\ncontains = [",\\n2"]\n`;
  const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const files = { plain: text, windows, utf16: Buffer.from(windows, 'utf16le'), '._plain.test.toml': Buffer.from([0, 5, 22, 7]) };
  assert.match((await passes(t, files)).stdout, /^3 passed/m);
});

const CALL = '[[calls]]\ntool = "probe"\n';
for (const [mistake, text, message] of [
  ['a misspelt key', `${CALL}contain = ["a"]`, /line 3: .*Did you mean `contains`\?/],
  ['a key of the test in a table', `${CALL}network = true`, /line 3: .*above the first table/],
  ['single brackets', '[calls]\ntool = "probe"', /line 1: .*double brackets/],
  ['no call', 'network = true', /Add at least one \[\[calls\]\]/],
  ['a missing file', `${CALL}[[mocks]]\nurl = "/a"\nfile = "lost.json"`, /line 5: There is no file "lost\.json"/],
  ['two bodies', `${CALL}[[mocks]]\nurl = "/a"\nbody = ""\njson = 1`, /line 3: .*Keep one/],
  ['a bad pattern', `${CALL}[[calls.sent]]\nurl = "/a/{id"`, /line 4: Each \{/],
  ['a bad answer', `${CALL}[[calls.questions]]\nanswer = "yes"`, /line 4: .*`approve`/],
  ['a page with no mock', `page = "${APP}"\n${CALL}[[mocks]]\nurl = "/a"`, /line 1: No mock answers this page/],
  ['a mistake in the policy', `\npolicy = '''\n[plugins.probe]\nzone = ["green"]\n'''\n${CALL}`, /line 4: .*Did you mean `zones`\?/],
  ['a file as the policy', `policy = "policy.toml"\n${CALL}`, /line 1: .*`policy_file`/],
  ['a pasted no-break space', `${CALL}fails\u00a0= true`, /Line 3 .*no-break/],
  ['another code page', Buffer.from(`${CALL}contains = ["é"]`, 'latin1'), /Line 3 .*Save the file as UTF-8/],
]) {
  test(`${mistake} is an error with its place and its fix, before any build`, async (t) => {
    const files = { 'package.json': PROJECT['package.json'], 'src/plugin.js': '', 'tests/a.test.toml': text };
    const { status, stderr, cwd } = await plugin(t, ['test'], { files });
    assert.equal(status, 2, stderr);
    assert.match(stderr, /a\.test\.toml/);
    assert.match(stderr, message);
    assert.deepEqual(readdirSync(cwd).sort(), ['package.json', 'src', 'tests']);
  });
}
