import assert from 'node:assert/strict';
import test from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { atEnd, binary, cli, freePort, sandbox, site, spawnCli, start, until } from '../lib/index.js';

const HELLO = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'tabwarden-tests', version: '0' } };
const CONFIRM = 'version = 1\n[zones.red]\nmode = "confirm"\n';
const request = (id, method, params) => JSON.stringify({ method, params, jsonrpc: '2.0', id });
const toolCall = (id, name, args = {}) => request(id, 'tools/call', { name, arguments: args });

const web = await site(null, { '/': '<title>Home</title><input aria-label="Note">' });
const tw = await start(null);

/** Speaks to a server line by line. Every line of its stdout has to be JSON. */
async function raw(t) {
  const server = spawnCli(t, ['serve']);
  const messages = () => server.stdout.split('\n').slice(0, -1).map((line) => JSON.parse(line));
  const send = (line) => {
    const before = messages().length;
    server.child.stdin.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')]));
    return until(() => messages()[before], () => `an answer:\n${server.stderr}`);
  };
  return { server, messages, send };
}

test('a malformed line gets an error that names the fix, and the session is intact', async (t) => {
  const { send } = await raw(t);
  assert.equal((await send('hello')).error.code, -32700);
  await send(`\uFEFF${request(1, 'initialize', HELLO)}\r`);
  await send(toolCall(2, 'browser_navigate', { url: web.url }));
  for (const [line, id, fix] of [
    ['{"jsonrpc":"2.0",', null, /on one line/],
    [Buffer.from([0xff, 0xfe]), null, /not valid JSON/],
    ['{"id":3}', 3, /"method"/],
    [`[${request(4, 'ping')}]`, null, /by itself/],
    [toolCall(5, 'type_text', { text: 'x'.repeat(9 << 20) }), 5, /4 MiB/],
    [`{"params":${'['.repeat(9999)}${']'.repeat(9999)},"id":6}`, 6, /64 levels/],
  ]) {
    const answer = await send(line);
    assert.equal(answer.id, id);
    assert.match(answer.error.message, fix);
  }
  assert.match((await send(`\n${toolCall(7, 'browser_snapshot')}`)).result.content[0].text, /^Page: Home$/m);
});

test('bad arguments get errors that name the fix, and the session is intact', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { action: 'fill', label: 'Note', value: 'kept' });
  assert.match((await tw.fails('browser_navigate', { ulr: web.url })).text, /ulr.*url/s);
  assert.match((await tw.fails('browser_navigate', { url: 'http://' })).text, /URL/);
  assert.match((await tw.fails('browser_snapshot', { css: 'a[' })).text, /a\[.*CSS|CSS.*a\[/s);
  await assert.rejects(tw.call('browser_snapsot'), /browser_snapshot/);
  assert.match((await tw.ok('browser_snapshot')).text, /kept/);
  assert.match((await tw.fails('browser_navigate', { url: `localhost:${await freePort()}` })).text, /refused/i);
  await tw.ok('browser_navigate', { url: web.url });
});

test('calls that are sent at once run in the order sent', async () => {
  await tw.ok('browser_navigate', { url: web.url });
  const numbers = [...Array(60).keys()];
  const results = await Promise.all(numbers.map((n) => tw.ok('evaluate_script', { script: `(window.order ??= []).push(${n}); order`, force: true })));
  assert.deepEqual(results.at(-1).json.result, numbers);
});

test('the browser prompt has the agent open the URL', async () => {
  const { prompts } = await tw.client.listPrompts();
  assert.deepEqual(prompts.map(({ name, arguments: [url] }) => [name, url.name, url.required]), [['browser', 'url', true]]);
  const { messages } = await tw.client.getPrompt({ name: 'browser', arguments: { url: 'localhost:3000' } });
  assert.match(messages[0].content.text, /localhost:3000 with browser_navigate.*console/);
  await assert.rejects(tw.client.getPrompt({ name: 'browser' }), /`url` is missing/);
});

test('requests that came before the end of the input are answered, and then the server ends', async (t) => {
  const input = [request(1, 'initialize', HELLO), request(2, 'tools/list'), toolCall(3, 'evaluate_script', { script: '1' })].join('\n');
  const { status, stdout, stderr } = await cli(t, ['serve', '--tools', 'evaluate_script, click'], { input });
  const answers = Object.fromEntries(stdout.trim().split('\n').map((line) => JSON.parse(line)).map(({ id, result }) => [id, result]));
  assert.deepEqual(answers[2].tools.map(({ name }) => name).sort(), ['click', 'evaluate_script']);
  assert.deepEqual([answers[3].isError, status, stderr], [true, 0, '']);
  assert.equal((await cli(t, ['serve'])).status, 0);
});

test('a broken policy stops the start, with its line and the nearest key', async (t) => {
  const { status, stdout, stderr } = await cli(t, ['serve'], { policy: 'version = 1\n[zones.red]\nmdoe = "deny"\n' });
  assert.deepEqual([status, stdout], [2, '']);
  assert.match(stderr, /mode[^]*policy\.toml:3/);
});

test('a question that nobody answers in time is taken back', async (t) => {
  let withdrawn = false;
  const elicit = (_, { signal }) => new Promise(() => signal.addEventListener('abort', () => (withdrawn = true)));
  const slow = await start(t, { policy: `${CONFIRM}[limits]\napproval_seconds = 1\n`, elicit });
  // The client ignores the cancellation of a request whose id is 0, so the second question is the one to watch.
  for (let round = 0; round < 2; round++) assert.match((await slow.fails('evaluate_script', { script: '1', force: true })).text, /time/);
  await until(() => withdrawn);
});

test('the current revision works on stdio, approval included', async (t) => {
  const { args, env, cwd } = sandbox(t, { policy: CONFIRM });
  const options = { versionNegotiation: { mode: { pin: '2026-07-28' } }, capabilities: { elicitation: { form: {} } } };
  const client = new Client({ name: 'tabwarden-tests', version: '0' }, options);
  const questions = [];
  client.setRequestHandler('elicitation/create', ({ params }) => (questions.push(params.message), { action: 'accept', content: {} }));
  atEnd(t, () => client.close());
  await client.connect(new StdioClientTransport({ command: binary, args: ['serve', ...args], env, cwd }));
  const { content } = await client.callTool({ name: 'evaluate_script', arguments: { script: '6 * 7', force: true } });
  assert.equal(JSON.parse(content[0].text).result, 42);
  assert.match(questions.join(), /6 \* 7/);
});
