// Usage: node tests/install/over-mcp.js COMMAND...    COMMAND starts a server on stdio.

import test from 'node:test';
import { noteFlow, startBy } from './note-flow.js';

test('the note flow runs over MCP', async (t) => noteFlow(t, await startBy(t, process.argv.slice(2))));
