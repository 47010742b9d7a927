// Approval on the current revision: an `input_required` result, then a retry.

import assert from 'node:assert/strict';
import test from 'node:test';
import { site } from '../lib/index.js';
import { currentClient, LOOPBACK, operator, stateless } from './team.js';

const ops = operator(null);
const [key, otherKey] = [await ops.addKey('asker'), await ops.addKey('other')];
const server = await ops.serve({ policy: `${LOOPBACK}[zones.red]\nmode = "confirm"\n` });

const ADD = { action: 'click', text: 'Add row' };
const DELETE = { action: 'click', text: 'Delete account' };
const call = async (name, args, options) => (await stateless(server.url, name, args, { key, ...options })).result;
const answering = ({ requestState }, action = 'accept') => ({ params: { requestState, inputResponses: { approval: { action, content: {} } } } });

async function opened(t) {
  const page = `<button onclick="fetch('/added')">Add row</button><button onclick="fetch('/deleted')">Delete account</button>`;
  const web = await site(t, { '/': page, '/added': 'ok', '/deleted': 'ok' });
  await call('browser_navigate', { url: web.url });
  return { web, clicks: () => [web.seen('/added').length, web.seen('/deleted').length] };
}

test('the official client is asked once, no step runs twice, and one credit is spent', async (t) => {
  const { web, clicks } = await opened(t);
  const before = await ops.usage('asker');
  const questions = [];
  const elicit = ({ params }) => {
    questions.push([params.message, clicks()]);
    return { action: 'accept', content: {} };
  };
  const client = await currentClient(t, server.url, { key, elicit });
  const result = await client.call('browser_interact', { steps: [ADD, DELETE], force: true });
  assert.ok(!result.isError, result.text);
  assert.equal(questions.length, 1);
  for (const part of ['browser_interact', web.url, 'Delete account']) assert.ok(questions[0][0].includes(part), questions[0][0]);
  assert.deepEqual([questions[0][1], clicks()], [[1, 0], [1, 1]]);
  assert.equal((await ops.usage('asker')).calls, before.calls + 1);
});

test('a state works once, for its own call and its own key', async (t) => {
  const { clicks } = await opened(t);
  const args = { ...DELETE, force: true };
  const asked = await call('browser_interact', args);
  assert.equal(asked.resultType, 'input_required');
  const rejected = async (args, options) =>
    assert.match((await stateless(server.url, 'browser_interact', args, { key, ...options })).message.error.message, /approves nothing/);

  await rejected(args, answering({ requestState: `${asked.requestState}0` }));
  await rejected({ ...args, nth: 0 }, answering(asked));
  await rejected(args, { ...answering(asked), key: otherKey });
  assert.deepEqual(clicks(), [0, 0]);
  assert.ok(!(await call('browser_interact', args, answering(asked))).isError);
  await rejected(args, answering(asked));
  assert.deepEqual(clicks(), [0, 1]);
});

test('an answer with no state approves nothing, and a decline is a refunded refusal', async (t) => {
  const { clicks } = await opened(t);
  const before = await ops.usage('asker');
  const args = { ...DELETE, force: true };
  const asked = await call('browser_interact', args, answering({}));
  assert.match((await call('browser_interact', args, answering(asked, 'decline'))).text, /declined/);
  assert.deepEqual(clicks(), [0, 0]);
  assert.equal((await ops.usage('asker')).refunds, before.refunds + 1);
});

test('a client that cannot ask gets a refusal that says so', async (t) => {
  await opened(t);
  const client = await currentClient(t, server.url, { key });
  assert.match((await client.call('evaluate_script', { script: '1', force: true })).text, /cannot ask|elicitation/);
});

test('an unanswered question holds up no later call, and its answer still counts if nothing had run', async (t) => {
  const { clicks } = await opened(t);
  const args = { ...DELETE, force: true };
  const asked = await call('browser_interact', args);
  assert.ok(!(await call('browser_snapshot', {})).isError);
  assert.ok(!(await call('browser_interact', args, answering(asked))).isError);
  assert.deepEqual(clicks(), [0, 1]);
});

test('a call that gave way after some of its steps is never run again', async (t) => {
  const { clicks } = await opened(t);
  const args = { steps: [ADD, DELETE], force: true };
  const asked = await call('browser_interact', args);
  await call('browser_snapshot', {});
  assert.match((await call('browser_interact', args, answering(asked))).text, /"success": ?false/);
  assert.deepEqual(clicks(), [1, 0]);
});
