// A component that was built against WIT 1.0.0, under tool names that a test chooses.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../lib/index.js';

/** Its bytes, with one tool of this name that is described as "Mine." */
export function releasedPluginWith(name) {
  const released = readFileSync(path.join(root, 'tests/fixtures/compat/v1/every-import.wasm'));
  const tool = { name, description: 'Mine.', inputSchema: { type: 'object' }, positional: [], needs: [], mayUse: [] };
  const content = Buffer.from(`\x0ftabwarden:tools${JSON.stringify({ version: 1, tools: [tool] })}`);
  // A custom section, with its size in two bytes of LEB128. The last list of tools is the one that counts.
  return Buffer.concat([released, Buffer.from([0, (content.length & 127) | 128, content.length >> 7]), content]);
}
