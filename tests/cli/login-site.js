// Sites to sign in to. They are one server, under several names.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { cli, html, site } from '../lib/index.js';

export const loginFile = (home, name) => path.join(home, '.local/share/tabwarden/logins/local', `${name}.json`);
export const readLogin = (home, name) => JSON.parse(readFileSync(loginFile(home, name), 'utf8'));

const HELPERS = `const result = (request) => new Promise((done, fail) => Object.assign(request, { onsuccess: () => done(request.result), onerror: fail }));
  const store = async (mode) => {
    const opening = Object.assign(indexedDB.open('auth'), { onupgradeneeded: ({ target }) => target.result.createObjectStore('keys') });
    return (await result(opening)).transaction('keys', mode).objectStore('keys');
  };
  const keep = async (token) => {
    localStorage.token = token;
    sessionStorage.token = token + '\\ud83d';
    const keys = await store('readwrite');
    keys.put(token, 'token');
    await new Promise((done) => (keys.transaction.oncomplete = done));
  };
  const tell = (where, what = null) => fetch(where, { method: 'POST', body: JSON.stringify(what) });`;

/** A page that sets cookies and runs a script, which may `keep(token)` in all storage and `tell(path, value)`. */
export const page = (cookies, script = '') => (_, response) =>
  html(response.setHeader('set-cookie', cookies), `<title>Site</title><body><script type=module>${HELPERS} ${script}</script>`);

export const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

/** What a page finds after `keep(token)`. */
export const kept = (token) => ({ local: token, session: `${token}\ud83d`, database: token });
export const NOTHING = { cookies: [], local: null, session: null, database: null };

/** Returns what `site` does, with `at(name)` for the origin of NAME.localhost, and `found(home, login, origin)`. */
export async function sites(t) {
  const web = await site(t, {
    '/account/who': page([], `await tell('/account/found', {
      local: localStorage.getItem('token'),
      session: sessionStorage.getItem('token'),
      database: (await result((await store('readonly')).get('token'))) ?? null,
    });
    document.body.append('Told')`),
    '/account/found': 'ok',
  });

  /** What the server and a page get at each origin, in a headless session that starts from a login. */
  async function found(home, login, ...origins) {
    const before = web.seen('/account/found').length;
    const input = origins.map((origin) => `browser_navigate ${origin}/account/who\nbrowser_wait text=Told\n`).join('');
    const { status, output } = await cli(t, ['run', '--login', login], { home, input });
    if (status !== 0) throw new Error(output);
    const reports = web.seen('/account/found').slice(before);
    return reports.map(({ headers, body }) => ({ cookies: headers.cookie?.split('; ').sort() ?? [], ...JSON.parse(body) }));
  }
  return Object.assign(web, { at: (name) => `http://${name}.localhost:${web.port}`, found });
}
