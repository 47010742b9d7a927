// Drives the server through the official MCP client.

import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { spawnCli } from './cli.js';
import { binary } from './paths.js';
import { atEnd, sandbox } from './sandbox.js';
import { freePort } from './site.js';
import { until } from './until.js';

/** A tool's result: `text` is all of its text blocks, and `json` the first one, if that parses. */
function readable(result) {
  const texts = result.content.filter((block) => block.type === 'text').map((block) => block.text);
  let json;
  try {
    json = JSON.parse(texts[0]);
  } catch {
    json = undefined;
  }
  return { ...result, isError: result.isError === true, text: texts.join('\n'), json };
}

/** Connects over any transport, and returns { client, call, ok, fails, close }. */
export async function attach(t, transport, { elicit, log = () => '' } = {}) {
  const client = new Client(
    { name: 'tabwarden-tests', version: '0' },
    { capabilities: elicit ? { elicitation: {} } : {} },
  );
  if (elicit) client.setRequestHandler(ElicitRequestSchema, elicit);
  atEnd(t, () => client.close());
  const withLog = (error) => {
    error.message += log() && `\nThe server's stderr:\n${log()}`;
    throw error;
  };
  await client.connect(transport).catch(withLog);

  /** `options` are the SDK's request options: `signal`, `onprogress`, `timeout`. */
  const call = (name, args = {}, options = {}) =>
    client.callTool({ name, arguments: args }, undefined, { timeout: 120_000, ...options }).then(readable, withLog);
  const expecting = (isError) => async (name, args, options) => {
    const result = await call(name, args, options);
    const verdict = isError ? 'should have failed' : 'failed';
    assert.ok(result.isError === isError, `${name} ${JSON.stringify(args)?.slice(0, 300)} ${verdict}:\n${result.text}`);
    return result;
  };
  return { client, call, ok: expecting(false), fails: expecting(true), close: () => client.close() };
}

/**
 * Starts `tabwarden serve` on stdio, with the options of `sandbox` and `elicit`. Returns what
 * `attach` does, with `pid`, `home`, `cwd`, `tmp` and `stderr()`.
 */
export async function start(t, { elicit, ...options } = {}) {
  const { args, env, home, cwd, tmp } = sandbox(t, options);
  const transport = new StdioClientTransport({ command: binary, args: ['serve', ...args], env, cwd, stderr: 'pipe' });
  let log = '';
  transport.stderr.on('data', (text) => (log += text));
  const stderr = () => log;
  return { ...(await attach(t, transport, { elicit, log: stderr })), pid: transport.pid, home, cwd, tmp, stderr };
}

/** Connects to a server's `/mcp` URL, with a bearer `key` if one is given. */
export function connect(t, url, { key, headers = {}, elicit } = {}) {
  const requestInit = { headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers } };
  return attach(t, new StreamableHTTPClientTransport(new URL(url), { requestInit }), { elicit });
}

/**
 * Starts `tabwarden serve --http` on loopback, with the options of `sandbox` and `port`. Returns
 * what `spawnCli` does, with `port`, `origin`, `url` (of `/mcp`) and `connect(options)`.
 */
export async function serveHttp(t, { port, ...options } = {}) {
  port ??= await freePort();
  const server = spawnCli(t, ['serve', '--http', `127.0.0.1:${port}`], options);
  const origin = `http://127.0.0.1:${port}`;
  const healthy = () => {
    assert.equal(server.child.exitCode, null, `The server ended:\n${server.stderr}`);
    return fetch(`${origin}/healthz`).then(
      (response) => response.ok,
      () => false,
    );
  };
  await until(healthy, () => `${origin}/healthz:\n${server.stderr}`);
  const url = `${origin}/mcp`;
  return Object.assign(server, { port, origin, url, connect: (client) => connect(t, url, client) });
}
