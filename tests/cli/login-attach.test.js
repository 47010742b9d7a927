// `tabwarden login` from a browser that the user is signed in to already.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cli, isAlive, usersBrowser } from '../lib/index.js';
import { kept, page, readLogin, sites } from './login-site.js';

const web = await sites(null);
const [app, sso] = ['app.corp', 'sso.corp'].map(web.at);
Object.assign(web.routes, {
  '/worker.js': `oninstall = () => skipWaiting(); onfetch = ({ request }) => { if (request.mode === 'navigate') fetch('/worker-woke') }`,
  '/bank': page(['bank=bank-token'], `await keep('bank-token'); location = '${sso}/sso'`),
  '/sso': page(['sso=sso-token'], `await keep('sso-token'); location = '${app}/app'`),
  '/app': page(['sid=ada; HttpOnly'], `await keep('ada'); navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready;
    for (const type of ['visibilitychange', 'pagehide', 'blur', 'storage']) addEventListener(type, () => tell('/disturbed', type), true);
    tell('/signed-in')`),
});

const browser = await usersBrowser(null, `${web.at('bank')}/bank`);
const { folder: profile, url: endpoint } = browser;
await web.saw('/signed-in');

async function tabs() {
  const targets = await (await fetch(`${endpoint}/json/list`)).json();
  return targets.filter(({ type }) => ['page', 'other'].includes(type)).map(({ url }) => url);
}

for (const args of [['--cdp-endpoint', endpoint], ['--attach', '--profile', profile]])
  test(`${args[0]} takes one site's login, and leaves the user's tabs alone`, async (t) => {
    const requests = web.requests.length;
    const { status, stdout, output, home } = await cli(t, ['login', app, '--name', 'app', ...args]);
    assert.equal(status, 0, output);
    assert.match(stdout, /Left out 2 other sites: sso\.corp\.localhost and 1 more/);
    assert.doesNotMatch(output + JSON.stringify(readLogin(home, 'app')), /bank|sso-token/);
    assert.deepEqual(web.requests.slice(requests).map(({ url, body }) => url + body), []);
    assert.deepEqual(await tabs(), [`${app}/app`]);
    assert.ok(isAlive(browser.pid));
    assert.deepEqual(await web.found(home, 'app', app), [{ cookies: ['sid=ada'], ...kept('ada') }]);
  });

test('a site that the user is not signed in to saves nothing, and its relatives are named', async (t) => {
  const { status, stderr } = await cli(t, ['login', web.at('corp'), '--cdp-endpoint', endpoint]);
  assert.equal(status, 1, stderr);
  assert.match(stderr, /No cookie or storage was found[^]*app\.corp\.localhost:\d+, sso\.corp\.localhost[^]*Nothing was saved/);
});
