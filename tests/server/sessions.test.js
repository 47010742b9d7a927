import assert from 'node:assert/strict';
import test from 'node:test';
import { html } from '../lib/index.js';
import { HELD, holdingSite, newSession, operator } from './team.js';

const ops = operator(null);
const keys = [await ops.addKey('first'), await ops.addKey('second')];
const server = await ops.serve();
const web = await holdingSite(null, {
  '/login': '<form method="post" action="/enter"><input aria-label="User" name="user"><button>Log in</button></form>',
  '/enter': (request, response) => response.writeHead(303, { 'set-cookie': request.body, location: '/account' }).end(),
  '/account': (request, response) => {
    const user = /user=(\w+)/.exec(request.headers.cookie)?.[1];
    html(response, `<h1>Account of ${user}</h1><p id="stored"></p>
      <script>localStorage['${user}'] = 1; stored.append(Object.keys(localStorage)); console.log('${user}')</script>`);
  },
  '/dialog': `<button onclick="confirm('Sure?')">Ask</button>`,
});

test("fifty sessions log in at once, and none sees another's data", async () => {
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
  const visitors = await Promise.all(Array.from({ length: 50 }, visit));
  const check = async ({ ok, user }) => {
    await ok('browser_navigate', { url: `${web.url}/account` });
    for (const tool of ['browser_snapshot', 'get_console_messages']) {
      assert.deepEqual([...new Set((await ok(tool)).text.match(/visitor\d+/g))], [user]);
    }
    await ok('browser_close');
  };
  await Promise.all(visitors.map(check));
  assert.equal(new Set(web.seen('/account').map(({ headers }) => headers.cookie)).size, 50);
  assert.ok(web.seen('/enter').every(({ headers }) => headers.cookie === undefined));
});

test('sessions that are stuck in a script or a dialog hold up no other', async () => {
  const client = await server.connect({ key: keys[0] });
  const [waiting, spinning, asking, free] = await Promise.all([1, 2, 3, 4].map(() => newSession(client)));
  await Promise.all([waiting, spinning, asking].map((session) => client.ok('browser_navigate', { url: `${web.url}/dialog`, ...session })));
  assert.match((await client.ok('click', { selector: 'text=Ask', ...asking })).text, /Sure\?/);

  const stop = new AbortController();
  const spin = `const request = new XMLHttpRequest(); request.open('GET', '/spinning', false); request.send(); for (;;);`;
  const stuck = [
    client.call('evaluate_script', { ...HELD, ...waiting }, { signal: stop.signal }),
    client.call('evaluate_script', { script: spin, force: true, ...spinning }, { signal: stop.signal }),
  ];
  await Promise.all([web.saw('/held'), web.saw('/spinning')]);
  assert.match((await client.ok('browser_navigate', { url: web.url, ...free })).text, /^Page: Home$/m);
  stop.abort();
  // Rejected, and so still running when the free session had its answer.
  assert.deepEqual((await Promise.allSettled(stuck)).map(({ status }) => status), ['rejected', 'rejected']);
  assert.equal((await client.ok('evaluate_script', { script: '1 + 1', force: true, ...spinning })).json.result, 2);
});
