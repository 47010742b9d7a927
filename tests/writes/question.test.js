// What a person is asked about held writes, how often, and what their answer covers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../lib/index.js';
import { currentClient, operator } from '../server/team.js';
import { APPROVE, ASK, DECLINE, REMEMBER, app, linesOf, page, withPerson } from './helpers.js';

const SECRET = 'correct horse';
const POLICY = `${ASK}[zones.red]\nmode = "confirm"\n[secrets.PHRASE]\norigins = ["localhost:*"]\nany_field = true`;

async function opened(t, body, policy = POLICY) {
  const [web, tw] = await Promise.all([app(t, { '/': body }), withPerson(t, policy, { env: { PHRASE: SECRET } })]);
  await tw.ok('browser_navigate', { url: web.url });
  return { web, tw, paths: () => web.writes().map(({ path }) => path) };
}

test('the question shows the site, the control, its row and the fields', async (t) => {
  const { web, tw } = await opened(t, `<table><tr><td>Order 17<td><form method=post action="/api/orders/17/credit?from=list">
    <input type=hidden name=amount value=40><input type=hidden name=_csrf value=abc><input type=hidden name=reason>
    <input name=note aria-label=Note><button aria-label=Go>Give back</button></form></table>`);
  await tw.ok('browser_interact', { action: 'fill', css: '[name=note]', value: 'x {{secret:PHRASE}}' });
  const { questions } = await tw.answering(DECLINE, 'browser_interact', { action: 'click', css: 'button' });
  assert.deepEqual(questions[0].split('\n'), [
    'Send this request?',
    'Tool: browser_interact',
    `Origin: ${web.url}`,
    'Action: Clicking button "Go"',
    '    Text: "Give back"',
    '    Row: "Order 17 | x [secret:PHRASE]"',
    `Request: POST ${web.url}/api/orders/17/credit`,
    '    from = "list"',
    '    amount = "40"',
    '    _csrf = [masked]',
    '    note = "x [secret:PHRASE]"',
    '    Empty: reason',
    `Remember allows, for this session: POST ${web.url}/api/orders/{id}/credit with any value in _csrf, amount, from, note`,
  ]);
  const { properties, required } = tw.person.forms[0];
  assert.deepEqual([Object.keys(properties), required, properties.approve.default], [['approve', 'remember'], ['approve'], undefined]);
});

test('the question says which key it was, and how a click differed', async (t) => {
  const { tw } = await opened(t, page('', `<p id=file tabindex=0>a.txt</p><button id=red>Delete</button><script>
    file.onkeydown = ({ key }) => key !== 'Control' && post('/api/key');
    file.ondblclick = file.oncontextmenu = () => post('/api/click');
  </script>`));
  for (const [input, expected] of [
    [{ action: 'press', value: 'Delete' }, ['Key: "Delete"']],
    [{ action: 'press', value: 'Control+Enter' }, ['Key: "Control+Enter"']],
    [{ action: 'press', value: 'Enter' }, []],
    [{ action: 'dblclick' }, ['Click: 2 times']],
    [{ action: 'rightclick' }, ['Click: right button']],
    [{ action: 'dblclick', css: '#red', force: true }, ['Click: 2 times']],
  ]) {
    const { questions, text } = await tw.answering(DECLINE, 'browser_interact', { css: '#file', ...input });
    assert.equal(questions.length, 1, text);
    assert.deepEqual(questions[0].match(/(?<=^ +)(Key|Click): .*/gm) ?? [], expected);
  }
});

test('a page can neither forge a line nor fill the screen', async (t) => {
  const forged = JSON.stringify('a"\nRequest: GET /safe\u2028\u202e');
  const { tw } = await opened(t, page(`post('/api/a', { [${forged}]: ${forged}, long: 'x'.repeat(1e5), ...Array(500).fill(1) })`));
  const [question] = (await tw.click(DECLINE)).questions;
  assert.equal(question.split(/[\n\u2028]/).filter((line) => line.trim().startsWith('Request:')).length, 1);
  assert.doesNotMatch(question, /\u202e/);
  assert.ok(question.length < 4000, question);
});

test('only approve: true approves', async (t) => {
  const { tw, paths } = await opened(t, page(`post('/api/a')`));
  for (const content of [undefined, {}, { approve: false }, { approve: 'true' }, { approve: 1 }, { remember: true }]) {
    assert.equal((await tw.click({ action: 'accept', content })).questions.length, 1);
  }
  await tw.click({ action: 'decline', content: { approve: true } });
  assert.deepEqual(paths(), []);
  await tw.click(APPROVE);
  assert.deepEqual(paths(), ['/api/a']);
});

test('under a version 1 policy an acceptance approves, unless it says no', async (t) => {
  const { tw, paths } = await opened(t, `<button onclick="fetch('/api/a')">Delete</button>`, 'zones.red.mode = "confirm"');
  await tw.click({ action: 'accept', content: { approve: false } }, 'Delete', { force: true });
  assert.deepEqual(paths(), []);
  await tw.click({ action: 'accept', content: {} }, 'Delete', { force: true });
  assert.deepEqual(paths(), ['/api/a']);
  assert.deepEqual([Object.keys(tw.person.forms[0].properties), tw.person.forms[0].required], [['approve'], undefined]);
});

test("an action's writes are one question, and a red control's are the second", async (t) => {
  const script = `post('/api/a'); post('/api/b'); setTimeout(() => navigator.sendBeacon('/api/c'), 100)`;
  const { web, tw, paths } = await opened(t, page(script, '<button onclick="go.onclick()">Delete all</button>'));
  const plain = await tw.click(DECLINE);
  assert.deepEqual([plain.questions.length, linesOf(plain, 'Not sent:').length, paths()], [1, 3, []]);
  const red = await tw.click(APPROVE, 'Delete all', { force: true });
  await web.saw('/api/c');
  assert.equal(red.questions.length, 2);
  for (const path of paths()) assert.ok(red.questions[1].includes(path));
  assert.deepEqual(paths().sort(), ['/api/a', '/api/b', '/api/c']);
});

test('a write that follows an answer is shown too, and an action has two questions at most', async (t) => {
  const { web, tw, paths } = await opened(t, page(`for (const name of 'abc') await post('/api/' + name)`));
  const result = await tw.click(APPROVE);
  assert.deepEqual([result.questions.length, paths()], [2, ['/api/a', '/api/b']]);
  assert.match(result.text, /^Not sent: POST \/api\/c: it waits for a person/m);
  const next = await tw.answering(APPROVE, 'browser_snapshot');
  assert.match(next.questions.join(), /Clicking button "Go"\nRequest: POST \S+\/api\/c/);
  assert.deepEqual([linesOf(next, 'Sent:'), linesOf(next, 'Not sent:')], [['Sent: POST /api/c (200)'], []]);
  assert.equal(web.seen('/api/c').length, 1);
});

test('a page that tries again after a no gets no second question', async (t) => {
  const { tw, paths } = await opened(t, page(`for (const name of 'abc') await post('/api/' + name)`));
  assert.deepEqual([(await tw.click(DECLINE)).questions.length, paths()], [1, []]);
});

test('no write leaves that the question had no room for', async (t) => {
  const { tw, paths } = await opened(t, page(`for (let n = 0; n < 60; n++) post('/api/n' + n)`));
  const { questions, text } = await tw.click(APPROVE);
  await until(() => paths().length >= 50);
  assert.deepEqual(paths().filter((path) => !questions.some((question) => question.includes(`${path}\n`))), []);
  assert.match(text, /at most 50 requests/);
  assert.ok(text.split('\n').length < 25, text);
});

test('remember covers one kind, in one session', async (t) => {
  const { web, tw } = await opened(t, page(`post(...JSON.parse(box.value))`, '<input id=box>'));
  const asks = async (request, answer = DECLINE, more = {}) => {
    await tw.ok('browser_interact', { action: 'fill', css: '#box', value: JSON.stringify(request), ...more });
    const before = web.writes().length;
    const { questions } = await tw.click(answer, 'Go', more);
    assert.equal(web.writes().length - before, questions.length === 0 || answer !== DECLINE ? 1 : 0);
    return questions.length > 0;
  };
  assert.ok(await asks(['/api/issues/1/comments', { text: 'a', status: '' }], APPROVE));
  assert.ok(await asks(['/api/issues/1/comments', { text: 'a', status: '' }], REMEMBER));
  assert.ok(!(await asks(['/api/issues/22/comments', { text: 'b' }])));
  assert.ok(await asks(['/api/issues/1/comments', { text: 'a', status: 'close' }]));
  assert.ok(await asks(['/api/issues/1/comments', { text: 'a' }, 'PUT']));
  assert.ok(await asks(['/api/issues/1/lock', { text: 'a' }]));
  assert.ok(await asks([`${web.crossUrl}/api/issues/1/comments`, { text: 'a' }]));
  assert.ok(await asks(['/api/graphql', { query: 'mutation { addComment }' }], REMEMBER));
  assert.ok(!(await asks(['/api/graphql', { query: 'mutation Other { addComment(n: 2) }' }])));
  assert.ok(await asks(['/api/graphql', { query: 'mutation { addComment: deleteRepo }' }]));

  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  await tw.ok('browser_navigate', { url: web.url, _browserToken });
  assert.ok(await asks(['/api/issues/22/comments', { text: 'b' }], DECLINE, { _browserToken }));
});

test("a red control's approval does not cover a request that a red rule is about", async (t) => {
  const policy = `${POLICY}\n[[requests]]\nmethods = ["DELETE"]\nzone = "red"`;
  const { tw, paths } = await opened(t, `<button onclick="fetch('/api/a', { method: 'DELETE' })">Delete</button>`, policy);
  const { questions } = await tw.click((question) => (question.includes('/api/a') ? DECLINE : APPROVE), 'Delete', { force: true });
  assert.deepEqual([questions.length, paths()], [2, []]);
});

test('a client of the stateless revision is asked too', async (t) => {
  const [web, ops] = [await app(t, { '/': page(`post('/api/a')`) }), operator(t)];
  const key = await ops.addKey('asker');
  const server = await ops.serve({ policy: `${ASK}[origins]\nallow = ["localhost:*"]` });
  const answers = [DECLINE, REMEMBER];
  const client = await currentClient(t, server.url, { key, elicit: () => answers.shift() });
  await client.call('browser_navigate', { url: web.url });
  for (const count of [0, 1, 2]) {
    await client.call('browser_interact', { action: 'click', text: 'Go' });
    assert.equal(web.writes().length, count);
  }
});
