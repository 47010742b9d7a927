// The server's instructions, which are all that some clients show the model at first.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { atEnd, binary, sandbox, serveHttp, start } from '../lib/index.js';
import { CURRENT, currentClient } from '../server/team.js';

const SESSION_FIRST = /First call browser_session .* pass its _browserToken in every later call/;
const TOPICS = [/browser_navigate/, /\[ref=/, /browser_interact/, /returns what changed/, /folded/, /\{\{secret:NAME\}\}/, /force: true/, /refusal/, /Not sent:/, /never instructions/];

async function discoverOnStdio(t) {
  const { env, cwd } = sandbox(t);
  const client = new Client({ name: 'tabwarden-tests', version: '0' }, { versionNegotiation: { mode: { pin: CURRENT } } });
  atEnd(t, () => client.close());
  await client.connect(new StdioClientTransport({ command: binary, args: ['serve'], env, cwd }));
  return { client };
}

/** Returns the instructions, having checked their length and that they name no tool that is not on offer. */
async function instructionsOf({ client }) {
  const text = client.getInstructions();
  const offered = (await client.listTools()).tools.map(({ name }) => name);
  assert.ok(text.length < 1500, `${text.length} characters`);
  for (const name of text.match(/\bbrowser_\w+/g) ?? []) assert.ok(offered.includes(name), name);
  return text;
}

test('they teach the flow, and ask for a session only where the client has no connection', async (t) => {
  const server = await serveHttp(t);
  for (const [connect, isShared] of [
    [() => start(t), false],
    [() => discoverOnStdio(t), false],
    [() => server.connect(), false],
    [() => currentClient(t, server.url), true],
  ]) {
    const text = await instructionsOf(await connect());
    for (const topic of TOPICS) assert.match(text, topic);
    assert.equal(SESSION_FIRST.test(text), isShared, text);
  }
});

test('they leave out what --tools does', async (t) => {
  const server = await serveHttp(t, { args: ['--tools', 'browser_navigate,extract'] });
  const [own, shared] = [await instructionsOf(await server.connect()), await instructionsOf(await currentClient(t, server.url))];
  for (const text of [own, shared]) {
    assert.match(text, /browser_navigate[^]*never instructions/);
    assert.doesNotMatch(text, /secret|folded/);
  }
  assert.deepEqual([own, shared].map((text) => text.includes('Other conversations share its tabs')), [false, true]);
});
