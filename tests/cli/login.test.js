// `tabwarden login` in a window, judged by what the sites get from a session that starts from the login.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { cli, descendants, html, isAlive, noScreen, screen, site, spawnCli, tempDir, until } from '../lib/index.js';
import { NOTHING, kept, loginFile, page, readLogin, redirect, sites } from './login-site.js';

const EARLIER = '{"cookies": [{"name": "sid", "value": "earlier", "domain": "localhost"}]}';

function homeWith(t, name) {
  const home = tempDir(t);
  mkdirSync(path.dirname(loginFile(home, name)), { recursive: true });
  writeFileSync(loginFile(home, name), EARLIER);
  return home;
}

const ended = (processes) => until(() => !processes.some(({ pid }) => isAlive(pid)), 'its browser to end');

async function succeeds(login) {
  assert.equal((await login.exited).status, 0, login.stdout + login.stderr);
  return login.stdout;
}

describe('in a window', { skip: noScreen }, () => {
  test('single sign-on saves the site and no other, whatever the policy holds back', async (t) => {
    const [web, { env }] = [await sites(t), await screen(t)];
    const [app, sso, api] = ['app.corp', 'sso.corp', 'api.corp'].map(web.at);
    const neighbour = await site(t, { '/': page(['port=other'], `await keep('neighbour-token'); location = '${app}/callback'`) });
    const otherPort = `http://app.corp.localhost:${neighbour.port}`;
    Object.assign(web.routes, {
      '/': redirect(`${sso}/sso`),
      '/sso': page(['sso=sso-token', 'corp=1; Domain=corp.localhost'], `await keep('sso-token'); await tell('/password'); location = '${otherPort}'`),
      '/popup': page(['popup=popup-token'], `await keep('popup-token'); opener.postMessage('', '*'); close()`),
      '/api': (_, response) => response.writeHead(200, { 'set-cookie': 'api=1' }).end(),
      '/callback': page(
        ['sid=ada; HttpOnly', 'deep=1; Path=/account', 'part=1; Secure; Partitioned'],
        `await fetch('${api}/api', { mode: 'no-cors', credentials: 'include' });
         onmessage = () => keep('ada').then(() => tell('/signed-in', navigator.webdriver));
         open('${web.crossUrl}/popup', '', 'popup')`,
      ),
    });
    const policy = `version = 2\n[writes]\nmode = "deny"\n[origins]\nallow = ["${app}"]`;
    const login = spawnCli(t, ['login', app.replace('http://', ''), '--also', api], { env, policy });
    assert.equal((await web.saw('/signed-in')).body, 'false', 'a person works this browser');
    assert.equal(web.seen('/password').length, 1);
    const [processes, requests] = [descendants(login.pid), web.requests.length];
    login.child.stdin.write('\n');
    const said = await succeeds(login);

    const name = `app.corp.localhost-${web.port}`;
    assert.equal(web.requests.length, requests, 'reading the login sends nothing');
    assert.match(said, /: 6 cookies, 1 local storage item, 1 session storage item, 1 IndexedDB database\.$/m);
    const others = [web.crossUrl, otherPort, sso].map((origin) => new URL(origin).host).join(', ');
    assert.ok(said.includes(`Left out 3 other sites: ${others}.`), said);
    assert.match(said, /cookies are for all of corp\.localhost,/);
    assert.ok(said.includes(`cookies that ${new URL(otherPort).host} set`), said);
    assert.ok(said.includes(`tabwarden open ${app} --login ${name}\n`), said);
    assert.doesNotMatch(said, /replaced/);
    assert.equal(statSync(loginFile(login.home, name)).mode & 0o077, 0);
    assert.doesNotMatch(JSON.stringify(readLogin(login.home, name)), /sso-token|popup-token|neighbour-token/);
    assert.deepEqual(await web.found(login.home, name, app, api, sso, web.crossUrl), [
      { cookies: ['corp=1', 'deep=1', 'part=1', 'port=other', 'sid=ada'], ...kept('ada') },
      { ...NOTHING, cookies: ['api=1', 'corp=1'] },
      { ...NOTHING, cookies: ['corp=1'] },
      NOTHING,
    ]);
    await ended(processes);
    assert.deepEqual(readdirSync(login.tmp), []);
  });

  test("the window's prompts and size are the person's, and closing it saves, with no stdin", async (t) => {
    const [web, { env, xdotool, colours }] = [await sites(t), await screen(t)];
    const [home, app] = [homeWith(t, 'my work'), web.at('app.corp')];
    const inside = page(['sid=ada'], `await keep('ada'); await tell('/asking'); await tell('/answer', confirm('Stay signed in?'));
      onresize = () => tell('/width/' + innerWidth)`);
    Object.assign(web.routes, {
      '/': redirect(`${app}/private`),
      '/private': (request, response) =>
        request.headers.authorization === `Basic ${btoa('ada:secret')}`
          ? inside(request, response)
          : html(response.setHeader('www-authenticate', 'Basic realm=corp'), 'Who?', 401),
    });

    const login = spawnCli(t, ['login', web.at('corp'), '--name', 'my work'], { env, home });
    login.child.stdin.end();
    await web.saw('/private');
    await xdotool('mousemove', 640, 200);
    await until(() => colours(115, 100, 1200).size > 2, 'a prompt over the top of the blank page');
    await xdotool('type', 'ada\tsecret\n');
    await web.saw('/asking');
    // A dialog takes no key that comes as it opens.
    await until(async () => web.seen('/answer').length > 0 || (await xdotool('key', 'Return')), 'the answer');
    assert.equal((await web.saw('/answer')).body, 'true');
    await xdotool('search', '--onlyvisible', '--name', '^Site', 'windowsize', 900, 700);
    await web.saw(({ path }) => /^\/width\/(8\d\d|900)$/.test(path));
    await xdotool('mousemove', 400, 500, 'click', 1, 'key', 'ctrl+w');
    const said = await succeeds(login);

    assert.match(login.stderr, /saved as "my work" already/);
    assert.match(said, /It replaced the earlier login[^]*--login 'my work'/);
    assert.deepEqual(await web.found(home, 'my work', app), [{ cookies: ['sid=ada'], ...kept('ada') }]);
  });

  test('Ctrl-C, an empty login and a site that does not open leave the earlier login as it was', async (t) => {
    const [web, { env }, home] = [await sites(t), await screen(t), homeWith(t, 'work')];
    Object.assign(web.routes, { '/': page(['sid=new'], `tell('/signed-in')`), '/away': redirect(`${web.crossUrl}/`) });
    const assertKept = ({ status, stderr }, why) => {
      assert.equal(status, 1, stderr);
      assert.match(stderr, why);
      assert.match(stderr, /Nothing was saved, and the login "work" is as it was/);
      assert.equal(readFileSync(loginFile(home, 'work'), 'utf8'), EARLIER);
    };

    const login = spawnCli(t, ['login', web.url, '--name', 'work'], { env, home });
    await web.saw('/signed-in');
    const processes = descendants(login.pid);
    assertKept({ ...(await login.stop('SIGINT')), stderr: login.stderr }, /Interrupted/);
    await ended(processes);

    const empty = await cli(t, ['login', `${web.url}/away`, '--name', 'work'], { env, home, input: '\n' });
    assertKept(empty, /No cookie or storage was found for http:\/\/localhost/);
    assert.ok(empty.stderr.includes(`run: tabwarden login ${web.crossUrl}\n`), empty.stderr);

    assertKept(await cli(t, ['login', `https://localhost:${web.port}`, '--name', 'work'], { env, home }), /does not speak HTTPS/);
  });
});

test('what cannot work is refused before any window, with the fix', { skip: process.platform !== 'linux' }, async (t) => {
  const web = await site(t);
  for (const [args, fix] of [
    [[web.url], /no display .* Set DISPLAY, or .* --attach/],
    [[web.url, '--name', '../up'], /name is 1 to 60 letters/],
    [[web.url, '--name', ''], /name is 1 to 60 letters/],
    [['file:///index.html'], /http or https address/],
    [[web.url, '--also', 'about:blank'], /http or https address/],
    [[web.url, '--login', 'work'], /use --name/],
    [[web.url, '--profile', 'mine'], /Leave --profile out/],
  ]) {
    const { status, stderr, home } = await cli(t, ['login', ...args], { env: { DISPLAY: undefined, WAYLAND_DISPLAY: undefined } });
    assert.equal(status, 2, stderr);
    assert.match(stderr, fix);
    assert.ok(!existsSync(loginFile(home, '../up')));
  }
  assert.deepEqual(web.requests, []);
});
