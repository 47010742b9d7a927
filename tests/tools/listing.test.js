// What tools/list says, and what the bundled components ask for.

import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { cli, root, start } from '../lib/index.js';

const tw = await start(null);
const { tools } = await tw.client.listTools();

test('every tool of the interface is listed, in at most 16,000 characters', () => {
  const names = `browser_navigate browser_tabs browser_session browser_close browser_snapshot browser_interact click
    press_key type_text drag browser_dialog browser_wait browser_screenshot evaluate_script extract analyze_page
    get_console_messages browser_network browser_run_tests browser_storage browser_inspect browser_emulate
    browser_route browser_audit browser_record browser_pdf_save`;
  assert.deepEqual(tools.map((tool) => tool.name).sort(), names.split(/\s+/).sort());
  assert.ok(JSON.stringify({ tools }).length <= 16_000, `${JSON.stringify({ tools }).length} characters`);
});

test('every schema keeps to the plain subset', () => {
  const allowed = new Set(['type', 'description', 'properties', 'required', 'items', 'enum', 'minimum', 'maximum']);
  const check = (schema, place) => {
    for (const keyword of Object.keys(schema)) assert.ok(allowed.has(keyword), `${place} has ${keyword}`);
    assert.ok(!Array.isArray(schema.type), `${place} has several types`);
    if (schema.type === 'array') check(schema.items, `${place}[]`);
    for (const [name, property] of Object.entries(schema.properties ?? {})) check(property, `${place}.${name}`);
  };
  for (const tool of tools) check(tool.inputSchema, tool.name);
});

test('a component imports only what its tools use', async (t) => {
  const expected = {
    navigate: ['navigate', 'page-read', 'session', 'workspace-pages'],
    snapshot: ['page-read'],
    interact: ['files', 'input', 'page-read'],
    screenshot: ['capture', 'files', 'inspect', 'page-read'],
    evaluate: ['files', 'page-eval'],
    inspect: ['console', 'network-read', 'page-read'],
    storage: ['credentials', 'storage'],
    element: ['inspect', 'page-read', 'page-source'],
    emulate: ['emulate'],
    route: ['page-eval', 'route'],
    audit: ['inspect', 'pinned-script'],
    record: ['capture', 'files', 'network-read', 'record'],
  };
  for (const [name, capabilities] of Object.entries(expected)) {
    const file = path.join(root, 'host/runtime/components', `${name}.wasm`);
    const { stdout } = await cli(t, ['plugin', 'inspect', file, '--json']);
    const asked = JSON.parse(stdout).capabilities.map((capability) => capability.name);
    assert.deepEqual(asked.filter((capability) => capability !== 'risky-input').sort(), capabilities, name);
  }
});
