// The official conformance suite. docs/deployment.md explains the scenarios that do not apply.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { command, nodeModule, root, serveHttp, tempDir } from '../lib/index.js';

const APPLICABLE = ['server-initialize', 'ping', 'tools-list', 'prompts-list', 'server-sse-multiple-streams', 'dns-rebinding-protection'];

test('every scenario passes, or is explained in the docs', async (t) => {
  const server = await serveHttp(t);
  const results = tempDir(t);
  const { output } = await command(t, process.execPath, [
    ...['--import', pathToFileURL(path.join(import.meta.dirname, 'glob-sync.js')).href],
    nodeModule('@modelcontextprotocol/conformance/dist/index.js'),
    ...['server', '--url', server.url, '--suite', 'all', '--output-dir', results],
  ]);
  const scenarios = new Map(
    readdirSync(results).map((folder) => [
      /^server-(.*)-\d{4}-\d\d-\d\dT/.exec(folder)[1],
      JSON.parse(readFileSync(path.join(results, folder, 'checks.json'), 'utf8')),
    ]),
  );
  for (const name of APPLICABLE) {
    const checks = scenarios.get(name)?.filter(({ status }) => status !== 'INFO');
    assert.ok(checks?.length > 0, `${name} did not run:\n${output}`);
    assert.deepEqual(checks.filter(({ status }) => status !== 'SUCCESS'), [], name);
  }
  const docs = readFileSync(path.join(root, 'docs/deployment.md'), 'utf8');
  assert.deepEqual([...scenarios.keys()].filter((name) => !docs.includes(`\`${name}\``)), []);
});
