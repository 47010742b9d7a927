import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { html, site, start, tempDir } from '../lib/index.js';

const SESSION = '9f8e7d6c5b4a39281706f5e4d3c2b1a0';
const TOKEN = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxNyJ9.c2lnbmF0dXJl';

const FILL = `<h1>Filling</h1><script>
  localStorage.theme = 'dark';
  localStorage.setItem('length', 'long');
  localStorage.profile = JSON.stringify({ name: 'Ada', blob: '${TOKEN}' });
  sessionStorage.step = 'two';
  const opening = indexedDB.open('mail');
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('drafts').put({ subject: 'Hello' }, 1);
    opening.result.createObjectStore('auth').put('${TOKEN}', 'bearer');
  };
  opening.onsuccess = () => {
    if (!location.search) opening.result.close();
    document.body.append('Filled');
  };
</script>`;

/** Tells its server what the page's own scripts find. */
const REPORT = `<script>
  indexedDB.databases().then((databases) => fetch('/state', { method: 'POST', body: JSON.stringify({
    local: { ...localStorage }, session: { ...sessionStorage }, cookie: document.cookie, databases: databases.map(({ name }) => name),
  }) }));
</script>`;

async function filled(t, { query = '', ...options } = {}) {
  const web = await site(t, {
    '/': (request, response) => {
      response.setHeader('set-cookie', [`id=${SESSION}; HttpOnly; SameSite=Strict; Expires=Fri, 01 Jan 2100 00:00:00 GMT`, 'lang=en-GB', 'lang=fr-FR; Path=/fr']);
      html(response, FILL);
    },
    '/report': REPORT,
    '/state': '',
  });
  const tw = await start(t, options);
  await tw.ok('browser_navigate', { url: `${web.url}/${query}` });
  await tw.ok('browser_wait', { text: 'Filled' });
  const storage = (args, outcome = tw.ok) => outcome('browser_storage', args).then(({ text }) => text);
  async function held(url = web.url) {
    web.requests.length = 0;
    await tw.ok('browser_navigate', { url: `${url}/report` });
    const { body, headers } = await web.saw('/state');
    return { ...JSON.parse(body), sent: headers.cookie ?? '' };
  }
  return { web, tw, storage, held };
}

test('a list shows names, flags, sizes and expiry, and masks what may be a credential', async (t) => {
  const { storage } = await filled(t);
  const list = await storage({ action: 'list' });
  assert.match(list, /"id" \(domain=localhost, path=\/, expires=\d{4}-\d\d-\d\dT[\d:]+Z, http-only, same-site=Strict, 32 bytes\): \[masked\]/);
  assert.match(list, /"lang" \(.*path=\/fr, expires=session, 5 bytes\): "fr-FR"/);
  for (const line of [/"theme" \(4 bytes\): "dark"/, /"length" .*"long"/, /"profile" .*\[masked\]/, /"step" .*"two"/, /"mail\/drafts" \(records=1\)/]) {
    assert.match(list, line);
  }
  const results = [list];
  for (const name of ['id', 'profile', 'mail/auth', 'mail']) results.push(await storage({ action: 'get', name }));
  for (const text of results) assert.ok(!text.includes(SESSION) && !text.includes(TOKEN) && /credentials/.test(text), text);
  assert.match(await storage({ action: 'get', name: 'mail/drafts' }), /subject.*Hello/);
});

test('force reads a credential, and the log has the read and not the value', async (t) => {
  const audit = path.join(tempDir(t), 'audit.jsonl');
  const { storage } = await filled(t, { args: ['--audit', audit] });
  assert.ok((await storage({ action: 'get', kind: 'cookies', name: 'id', force: true })).includes(SESSION));
  assert.ok((await storage({ action: 'get', name: 'mail/auth', force: true })).includes(TOKEN));
  assert.ok((await storage({ action: 'list', force: true })).includes(SESSION));
  await storage({ action: 'set', kind: 'local', name: 'token', value: TOKEN });
  const log = readFileSync(audit, 'utf8');
  assert.match(log, /"event":"allowed","capability":"credentials","zone":"red".*read the cookie/);
  assert.ok(!log.includes(SESSION) && !log.includes(TOKEN));
});

test('a person who declines keeps a credential from the model', async (t) => {
  const questions = [];
  const elicit = async ({ params }) => (questions.push(params.message), { action: 'decline' });
  const { tw, storage } = await filled(t, { policy: 'version = 2\n[zones.red]\nmode = "confirm"', elicit });
  assert.ok(!(await storage({ action: 'get', name: 'id', force: true }, tw.fails)).includes(SESSION));
  assert.match(questions.join(), /credentials.*cookie "id"/);
});

test('a policy that withholds credentials masks them with force too', async (t) => {
  const { storage } = await filled(t, { policy: 'version = 2\n[zones.black]\ncapabilities = ["credentials"]' });
  assert.match(await storage({ action: 'get', name: 'id', force: true }), /\[masked\]/);
});

test('what is set reaches the page and its server as text, and a cookie keeps its flags', async (t) => {
  const { storage, held } = await filled(t);
  const odd = `"');</script>\n\u{1F600}`;
  await storage({ action: 'set', kind: 'local', name: odd, value: odd });
  await storage({ action: 'set', kind: 'session', name: 'step', value: '' });
  await storage({ action: 'set', kind: 'cookies', name: 'id', value: 'other' });
  await storage({ action: 'set', kind: 'cookies', name: 'new', value: 'a=b' });
  const { local, session, cookie, sent } = await held();
  assert.deepEqual([local[odd], session.step], [odd, '']);
  assert.deepEqual(sent.split('; ').sort(), ['id=other', 'lang=en-GB', 'new=a=b']);
  assert.ok(!cookie.includes('id='), 'it is still hidden from scripts');
});

test('a value that cannot be stored changes nothing, and the error names the fix', async (t) => {
  const { tw, storage, held } = await filled(t);
  const before = await held();
  for (const [args, fix] of [
    [{ kind: 'cookies', name: 'lang', value: 'a; Domain=example.com' }, /Percent-encode/],
    [{ kind: 'cookies', name: 'a=b', value: 'c' }, /no =/],
    [{ kind: 'cookies', name: 'lang', value: 'x'.repeat(5000) }, /4,096/],
    [{ kind: 'local', name: 'theme', value: '{{secret:PW}}' }, /typed into a field/],
    [{ kind: 'indexeddb', name: 'mail', value: '1' }, /through the page/],
  ]) {
    assert.match(await storage({ action: 'set', ...args }, tw.fails), fix);
  }
  assert.deepEqual(await held(), before);
});

test("delete and clear remove this site's entries and no other's", async (t) => {
  const { web, tw, storage, held } = await filled(t);
  await tw.ok('browser_navigate', { url: web.crossUrl });
  await tw.ok('browser_wait', { text: 'Filled' });
  assert.match(await storage({ action: 'delete', kind: 'cookies', name: 'lang' }), /2 removed/);
  await storage({ action: 'delete', kind: 'local', name: 'theme' });
  await storage({ action: 'delete', kind: 'indexeddb', name: 'mail/drafts' });
  assert.match(await storage({ action: 'list', kind: 'indexeddb' }), /"mail\/auth" \(records=1\)\n.*"mail\/drafts" \(records=0\)/);
  assert.match(await storage({ action: 'delete', kind: 'local', name: 'them' }, tw.fails), /Nothing was deleted/);
  const some = await held(web.crossUrl);
  assert.deepEqual([Object.keys(some.local).sort(), some.sent], [['profile'], `id=${SESSION}`]);
  await storage({ action: 'clear' });
  assert.deepEqual(await held(web.crossUrl), { local: {}, session: {}, cookie: '', databases: [], sent: '' });
  const other = await held();
  assert.deepEqual([other.local.theme, other.cookie, other.databases], ['dark', 'lang=en-GB', ['mail']]);
});

test('a database that the page holds open is not called deleted, and clear removes it', async (t) => {
  const { tw, storage, held } = await filled(t, { query: '?open' });
  assert.match(await storage({ action: 'delete', kind: 'indexeddb', name: 'mail' }, tw.fails), /records were deleted.*has that database open/);
  assert.doesNotMatch(await storage({ action: 'list' }), /records=1/);
  await storage({ action: 'clear', kind: 'indexeddb' });
  assert.deepEqual((await held()).databases, []);
});

test('a blank tab has no storage', async (t) => {
  assert.match((await (await start(t)).fails('browser_storage', { action: 'list' })).text, /Open a page/);
});

test('under a version 1 policy, storage is off until the file lists it', async (t) => {
  for (const policy of ['version = 1', '[zones.red]\nmode = "force"']) {
    const { tw, held } = await filled(t, { policy });
    const { json } = await tw.fails('browser_storage', { action: 'clear', force: true });
    assert.match(json.howToRun, /capabilities = \["storage"\][^]*version = 2|version = 2[^]*capabilities = \["storage"\]/);
    assert.equal((await held()).local.theme, 'dark');
  }
  const { storage } = await filled(t, { policy: 'version = 1\n[zones.yellow]\ncapabilities = ["storage"]' });
  assert.match(await storage({ action: 'get', name: 'id', force: true }), /\[masked\]/);
});

test("a site's modes hold for its storage", async (t) => {
  for (const mode of ['yellow = "deny"', 'green = "deny"']) {
    const web = await site(t, { '/': '<script>localStorage.theme = "dark"</script>' });
    const tw = await start(t, { policy: `version = 2\n[[sites]]\norigin = "${web.url}"\n${mode}` });
    await tw.call('browser_navigate', { url: web.url });
    const { json, text } = await tw.fails('browser_storage', { action: 'list', force: true });
    assert.ok(json.success === false && !text.includes('dark'), text);
  }
});

test('a client is not told that the tool is harmless', async (t) => {
  const { tools } = await (await start(t)).client.listTools();
  const { annotations } = tools.find(({ name }) => name === 'browser_storage');
  assert.ok(annotations?.destructiveHint !== false && !annotations?.readOnlyHint);
});
