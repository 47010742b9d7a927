// Many sessions of two keys at one site.

import assert from 'node:assert/strict';
import { html, site } from '../lib/index.js';
import { newSession, operator } from './team.js';

/** Has `count` sessions log in at once, and asserts that each sees only its own data. */
export async function logInTogether(t, count) {
  const ops = operator(t);
  const keys = [await ops.addKey('first'), await ops.addKey('second')];
  const server = await ops.serve();
  const web = await site(t, {
    '/login': '<form method="post" action="/enter"><input aria-label="User" name="user"><button>Log in</button></form>',
    '/enter': (request, response) => response.writeHead(303, { 'set-cookie': request.body, location: '/account' }).end(),
    '/account': (request, response) => {
      const user = /user=(\w+)/.exec(request.headers.cookie)?.[1];
      html(response, `<h1>Account of ${user}</h1><p id="stored"></p>
        <script>localStorage['${user}'] = 1; stored.append(Object.keys(localStorage)); console.log('${user}')</script>`);
    },
  });

  const clients = await Promise.all(keys.map((key) => server.connect({ key })));
  const visit = async (_, index) => {
    const [client, user] = [clients[index % 2], `visitor${index}`];
    const session = await newSession(client);
    const ok = (name, args) => client.ok(name, { ...args, ...session }, { timeout: 300_000 });
    await ok('browser_navigate', { url: `${web.url}/login` });
    await ok('browser_interact', { action: 'fill', label: 'User', value: user });
    await ok('browser_interact', { action: 'click', role: 'button', name: 'Log in' });
    return { ok, user };
  };
  const visitors = await Promise.all(Array.from({ length: count }, visit));
  const check = async ({ ok, user }) => {
    await ok('browser_navigate', { url: `${web.url}/account` });
    for (const tool of ['browser_snapshot', 'get_console_messages']) {
      assert.deepEqual([...new Set((await ok(tool)).text.match(/visitor\d+/g))], [user]);
    }
    await ok('browser_close');
  };
  await Promise.all(visitors.map(check));
  assert.equal(new Set(web.seen('/account').map(({ headers }) => headers.cookie)).size, count);
  assert.ok(web.seen('/enter').every(({ headers }) => headers.cookie === undefined));
}
