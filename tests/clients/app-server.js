// Runs one turn of Codex through its app server, the JSON-RPC interface that its own front ends use.

import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';

/** `answer` stands in for the person: it gets each elicitation's parameters, and returns the response. */
export async function interactiveTurn(user, answer) {
  const server = user.start('codex', ['app-server']);
  const send = (message) => server.child.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 'initialize', method: 'initialize', params: { clientInfo: { name: 'tabwarden-tests', version: '0' } } });
  for await (const line of createInterface({ input: server.child.stdout })) {
    const { id, method, params, result, error } = JSON.parse(line);
    assert.equal(error, undefined);
    if (method === 'turn/completed') return;
    if (method === 'mcpServer/elicitation/request') send({ id, result: answer(params) });
    if (id === 'initialize') {
      send({ method: 'initialized' });
      send({ id: 'thread', method: 'thread/start', params: { cwd: user.cwd } });
    }
    if (id === 'thread') {
      const input = [{ type: 'text', text: 'Do the job.' }];
      send({ id: 'turn', method: 'turn/start', params: { threadId: result.thread.id, input } });
    }
  }
  assert.fail(`Codex ended before its turn did:\n${server.stderr}`);
}
