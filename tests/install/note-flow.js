// The note flow through the official MCP client, for scripts/check-install.

import assert from 'node:assert/strict';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { attach, notesSite } from '../lib/index.js';

/** Starts a server by this command line, and returns what `attach` does. */
export const startBy = (t, [command, ...args]) => attach(t, new StdioClientTransport({ command, args }));

/** Enters a note on a new notes site. Returns the site, and the text of the last result. */
export async function enterNote(t, server, note) {
  const web = await notesSite(t);
  await server.ok('browser_navigate', { url: web.url });
  await server.ok('browser_interact', { action: 'fill', label: 'Note', value: note });
  const { text } = await server.ok('browser_interact', { action: 'press', label: 'Note', value: 'Enter' });
  return { web, text };
}

export async function noteFlow(t, server) {
  const { web, text } = await enterNote(t, server, 'Buy more RAM');
  await web.noted('Buy more RAM');
  assert.match(text, /listitem: Buy more RAM/);
}
