import assert from 'node:assert/strict';
import test from 'node:test';
import { HELD, holdingSite, newSession, operator } from './team.js';
import { logInTogether } from './visitors.js';

const ops = operator(null);
const key = await ops.addKey('first');
const server = await ops.serve();
const web = await holdingSite(null, { '/dialog': `<button onclick="confirm('Sure?')">Ask</button>` });

test("four sessions log in at once, and none sees another's data", (t) => logInTogether(t, 4));

test('sessions that are stuck in a script or a dialog hold up no other', async () => {
  const client = await server.connect({ key });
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
