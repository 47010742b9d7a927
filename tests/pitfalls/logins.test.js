// Saved logins and `storageState` files, judged by what a page of a new session holds.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium as playwright } from 'playwright-core';
import { atEnd, chromium, chromiumFlags, html, root, start, tempDir } from '../lib/index.js';
import { reportingSite } from './stage.js';

const tw = await start(null);

const DATABASE = `const result = (request) => new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: fail }));
  const database = (upgrade) => result(Object.assign(indexedDB.open('auth', 3), { onupgradeneeded: ({ target }) => upgrade?.(target.result) }));`;
/** A page that runs a script, and tells what that returns. */
const running = (script) => `<script>${DATABASE} (async () => { ${script} })().then((got) => tell(got ?? 'done'), (error) => tell(String(error)))</script>`;
const storing = (...values) =>
  running(`const values = [${values}];
    await database((db) => { const store = db.createObjectStore('items', { autoIncrement: true }); for (const value of values) store.add(value) })`);
const reading = (describe) =>
  running(`const db = await database(); return Promise.all((await result(db.transaction('items').objectStore('items').getAll())).map(${describe}))`);

/** A new session of a server. `visit` returns what the page tells. */
async function session(t, web, server = tw) {
  const token = (await server.ok('browser_session', { action: 'new' })).json;
  atEnd(t, () => server.call('browser_close', token));
  const ok = (tool, args) => server.ok(tool, { ...args, ...token });
  const visit = async (url) => {
    const before = web.seen('/tell').length;
    await ok('browser_navigate', { url: new URL(url, web.url).href });
    await web.saw(() => web.seen('/tell').length > before);
    return web.reports().at(-1);
  };
  return { ok, visit, save: (name = 'it') => ok('browser_session', { action: 'save', name }), load: (name = 'it') => ok('browser_session', { action: 'load', name }) };
}

/** Signs in at `/`, saves that, and loads it into a new session. */
async function moved(t, routes) {
  const web = await reportingSite(t, routes);
  const [first, second] = [await session(t, web), await session(t, web)];
  assert.equal(await first.visit('/'), 'done');
  const saved = (await first.save()).text;
  return { web, first, saved, loaded: (await second.load()).text, ...second };
}

const SESSION = {
  '/': running(`sessionStorage.token = 'ada\\ud83d'; sessionStorage.setItem('length', 'long')`),
  '/who': running(`return [sessionStorage.token ?? null, sessionStorage.getItem('length')]`),
  '/out': running('sessionStorage.clear()'),
};
const [SIGNED_IN, SIGNED_OUT] = [['ada\ud83d', 'long'], [null, null]];

test("session storage is there for the page's first script, and a sign-out lasts", async (t) => {
  const { saved, loaded, visit } = await moved(t, SESSION);
  for (const text of [saved, loaded]) assert.match(text, /0 cookies, and local storage for 0 origins\.[^]*session storage for 1 origin/);
  assert.deepEqual(await visit('/who'), SIGNED_IN);
  await visit('/out');
  assert.deepEqual(await visit('/who'), SIGNED_OUT);
});

test('session storage reaches a tab that is at the site already, and a new tab', async (t) => {
  const { web, visit, load, ok } = await moved(t, SESSION);
  await visit('/out');
  await load();
  assert.deepEqual(await visit('/who'), SIGNED_IN);
  await ok('browser_tabs', { action: 'new' });
  assert.deepEqual(await visit('/who'), SIGNED_IN);
  assert.deepEqual(await (await session(t, web)).visit('/who'), SIGNED_OUT);
});

test('the session storage of a site that the tab has left is kept, with no request to it', async (t) => {
  const web = await reportingSite(t, SESSION);
  const [first, second] = [await session(t, web), await session(t, web)];
  await first.visit('/');
  await first.visit(`${web.crossUrl}/who`);
  const requests = web.requests.length;
  assert.doesNotMatch((await first.save()).text, /Not kept|new tab/);
  await second.load();
  assert.equal(web.requests.length, requests);
  assert.deepEqual([await second.visit(`${web.crossUrl}/who`), await second.visit('/who')], [SIGNED_OUT, SIGNED_IN]);
  assert.equal((await first.ok('browser_tabs', { action: 'list' })).text.match(/^. \d+:/gm).length, 1);
});

test('a database keeps its version, key paths, indexes and every record', async (t) => {
  const { saved, visit } = await moved(t, {
    '/': running(`await database((db) => {
      const users = db.createObjectStore('users', { keyPath: ['org', 'id'] });
      users.createIndex('byTag', 'tags', { multiEntry: true });
      for (let id = 0; id < 450; id++) users.add({ org: 'a', id, tags: ['all', 'n' + id] });
      db.createObjectStore('loose').add('dated', new Date(5));
    })`),
    '/who': running(`const db = await database(), from = db.transaction(['users', 'loose']), byTag = from.objectStore('users').index('byTag');
      return Promise.all([byTag.count('all'), byTag.getKey('n449'), from.objectStore('loose').get(new Date(5))].map(result))`),
  });
  assert.match(saved, /1 IndexedDB database\./);
  assert.deepEqual(await visit('/who'), [450, ['a', 449], 'dated']);
});

test('values that JSON cannot hold come back as they were', async (t) => {
  const key = `await crypto.subtle.importKey('raw', new Uint8Array([7, 8]), { name: 'HMAC', hash: 'SHA-256' }, true, ['sign'])`;
  const cases = [
    ['new Date(5)', 'it.getTime()', 5],
    ['new Uint16Array([1, 2, 300]).subarray(1)', '[it.constructor.name, ...it]', ['Uint16Array', 2, 300]],
    [`new Map([[1n, new Set([undefined, -0, NaN])]])`, '[...it.get(1n)].map(String)', ['undefined', '0', 'NaN']],
    [`new File(['text'], 'é.txt', { type: 'text/plain' })`, '[it.name, it.type, await it.text()]', ['é.txt', 'text/plain', 'text']],
    ['((loop) => (loop.self = loop))({})', 'it.self === it', true],
    [`{ v: 'null', half: '\\udc00', none: null }`, 'it', { v: 'null', half: '\udc00', none: null }],
    [key, `[...new Uint8Array(await crypto.subtle.exportKey('raw', it))]`, [7, 8]],
  ];
  const { saved, visit } = await moved(t, {
    '/': storing(...cases.map(([value]) => value)),
    '/who': reading(`(it, at) => [${cases.map(([, describe]) => `async () => ${describe}`)}][at]()`),
  });
  assert.doesNotMatch(saved, /Not kept/);
  assert.deepEqual(await visit('/who'), cases.map(([, , expected]) => expected));
});

test('what cannot be kept is named, and the rest is kept', async (t) => {
  const sealed = `await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt'])`;
  const { web, saved, visit } = await moved(t, { '/': storing(`'token'`, sealed), '/who': reading('String') });
  assert.ok(saved.includes(`Not kept from ${web.url}: 1 record of the IndexedDB store "auth/items", with a CryptoKey that is not extractable.`), saved);
  assert.deepEqual(await visit('/who'), ['token']);
});

test("a store over the limit, and a cross-site frame's storage, are named as not kept", async (t) => {
  const { web, saved } = await moved(t, {
    '/': `<iframe src="CROSS/frame"></iframe>${storing('new Blob([new Uint8Array(33 << 20)])')}`,
    '/frame': `<script>localStorage.widget = 1</script>`,
  });
  assert.match(saved, /Not kept from \S+ the records of the IndexedDB store "auth\/items", which would pass a login's limit of 32 MiB/);
  assert.ok(saved.includes(`Not kept from ${web.crossUrl}: the local storage and IndexedDB that it has as a frame of another site`), saved);
});

const cookiePage = (request, response) => html(response, `<script>fetch('/tell', { method: 'POST', body: '"${request.headers.cookie ?? ''}"' })</script>`);
const PARTITIONED = {
  '/widget/in': (request, response) => cookiePage(request, response.setHeader('set-cookie', 'chat=ada; Path=/; Secure; SameSite=None; Partitioned')),
  '/widget': cookiePage,
  '/embed/in': '<iframe src="CROSS/widget/in"></iframe>',
  '/embed': '<iframe src="CROSS/widget"></iframe>',
};

test('a partitioned cookie stays in its partition', async (t) => {
  const web = await reportingSite(t, PARTITIONED);
  const [first, second] = [await session(t, web), await session(t, web)];
  await first.visit('/embed/in');
  await first.save();
  assert.doesNotMatch((await second.load()).text, /Not set/);
  assert.deepEqual([await second.visit('/embed'), await second.visit(`${web.crossUrl}/widget`)], ['chat=ada', '']);
});

test("Playwright's own file loads, with its databases and partitioned cookies", async (t) => {
  const web = await reportingSite(t, {
    ...PARTITIONED,
    '/': storing(`{ name: 'ada' }`, `{ at: new Date(5), bytes: new Uint8Array([1, 2]), list: [undefined, 2n] }`),
    '/who': reading('(it) => it.name ?? [it.at.getTime(), ...it.bytes, ...it.list.map(String)]'),
  });
  const file = path.join(tempDir(t), 'state.json');
  const browser = await playwright.launch({ executablePath: chromium(), args: chromiumFlags });
  atEnd(t, () => browser.close());
  const page = await browser.newPage();
  await page.goto(`${web.url}/embed/in`);
  await page.goto(web.url);
  await web.told('done');
  await page.context().storageState({ path: file, indexedDB: true });

  const { visit } = await session(t, web, await start(t, { args: ['--storage-state', file] }));
  assert.deepEqual(await visit('/who'), ['ada', [5, 1, 2, 'undefined', '2']]);
  assert.deepEqual([await visit('/embed'), await visit(`${web.crossUrl}/widget`)], ['chat=ada', '']);
});

test('a login of format 2 loads, and a cookie that has expired since is counted', async (t) => {
  const web = await reportingSite(t, { ...PARTITIONED, '/who': SESSION['/who'], '/items': reading('(it) => it.token ?? it.at.getTime()') });
  const login = readFileSync(path.join(root, 'tests/fixtures/compat/v2/login.json'), 'utf8').replaceAll(':8000', `:${web.port}`);
  const home = tempDir(t, { '.local/share/tabwarden/logins/local/it.json': login });
  const { load, visit } = await session(t, web, await start(t, { home }));
  assert.match((await load()).text, /Not set: 1 of the login's cookies/);
  assert.deepEqual([await visit('/who'), await visit('/items'), await visit('/embed')], [SIGNED_IN, ['grace', 5], 'chat=grace']);
});

test('a UTF-16 file loads, less a cookie that is not valid', async (t) => {
  const web = await reportingSite(t, { '/': cookiePage });
  const cookies = ['a\tb', 'ada'].map((value, at) => ({ name: `c${at}`, value, domain: 'localhost' }));
  const files = { 'state.json': Buffer.from(`\ufeff${JSON.stringify({ cookies })}`, 'utf16le') };
  const server = await start(t, { files, args: ['--storage-state', 'state.json'] });
  assert.match((await server.ok('browser_navigate', { url: web.url })).text, /Not set: 1 of the login's cookies.*in its list: 1\)/);
  await web.told('c1=ada');
});
