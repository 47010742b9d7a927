// What the tests of the shared server have in common.

import assert from 'node:assert/strict';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { atEnd, cli, serveHttp, site, tempDir } from '../lib/index.js';

export const CURRENT = '2026-07-28';

/** With keys, loopback is out of the browser's reach until the policy names it. */
export const LOOPBACK = 'version = 1\n[origins]\nallow = ["localhost:*"]\n';

/** A user's home folder, with the commands that an operator runs in it. */
export function operator(t) {
  const home = tempDir(t);
  const run = async (...args) => {
    const result = await cli(t, args, { home });
    assert.equal(result.status, 0, result.output);
    return result.stdout;
  };
  return {
    home,
    run,
    addKey: async (...args) => (await run('keys', 'add', ...args)).trim().split('\n').at(-1),
    usage: async (name) => {
      const [{ calls, refunds, balance }] = JSON.parse(await run('usage', name, '--json'));
      return { calls, refunds, balance };
    },
    serve: (options) => serveHttp(t, { home, policy: LOOPBACK, ...options }),
  };
}

/** A site whose `/held` answers only on `release()`, which keeps a call running for as long as a test needs. */
export async function holdingSite(t, routes = {}) {
  const held = [];
  const web = await site(t, { '/': '<title>Home</title>', '/held': (_, response) => held.push(response), ...routes });
  return Object.assign(web, { release: () => held.splice(0).forEach((response) => response.end('released')) });
}

export const HELD = { script: `fetch('/held').then((response) => response.text())`, force: true };

/** The official client, on the current revision. */
export async function currentClient(t, url, { key, elicit, listChanged } = {}) {
  const options = { listChanged, versionNegotiation: { mode: { pin: CURRENT } }, capabilities: elicit ? { elicitation: { form: {} } } : {} };
  const client = new Client({ name: 'tabwarden-tests', version: '0' }, options);
  if (elicit) client.setRequestHandler('elicitation/create', elicit);
  atEnd(t, () => client.close());
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return { client, call: async (name, args = {}, more) => readable(await client.callTool({ name, arguments: args }, more)) };
}

const readable = (result) => ({ ...result, text: (result.content ?? []).map((block) => block.text ?? '').join('\n') });

/** One POST on a connection of its own. Returns { status, headers, body, message }, the last being the final JSON-RPC one. */
export function post(url, body, { key, headers = {}, signal } = {}) {
  const all = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers };
  if (key) all.authorization = `Bearer ${key}`;
  return new Promise((resolve, reject) => {
    const read = async (response) => {
      const body = await text(response);
      const last = [...body.matchAll(/^(?:data: ?)?(\{.*)$/gm)].at(-1);
      return { status: response.statusCode, headers: response.headers, body, message: last && JSON.parse(last[1]) };
    };
    const request = http.request(url, { method: 'POST', headers: all, agent: false, signal }, (response) => resolve(read(response)));
    request.on('error', reject).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
}

export const initialize = (protocolVersion = '2025-11-25') => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion, capabilities: {}, clientInfo: { name: 'tabwarden-tests', version: '0' } },
});

/** One stateless tool call with no client library. Returns what `post` does, and the `result`. */
export async function stateless(url, name, args, { params, ...options } = {}) {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': CURRENT,
    'io.modelcontextprotocol/clientInfo': { name: 'tabwarden-tests', version: '0' },
    'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } },
  };
  const headers = { 'mcp-protocol-version': CURRENT, 'mcp-method': 'tools/call', 'mcp-name': name };
  const message = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args, _meta, ...params } };
  const response = await post(url, message, { headers, ...options });
  return { ...response, result: response.message?.result && readable(response.message.result) };
}

export async function metric(server, sample) {
  const lines = (await (await fetch(`${server.origin}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`tabwarden_${sample} `))?.split(' ').at(-1) ?? 0);
}

export const newSession = async (client) => JSON.parse((await client.call('browser_session', { action: 'new' })).content[0].text);
