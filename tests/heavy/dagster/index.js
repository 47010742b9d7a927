// Dagster's web server on loopback, with the definitions of pipelines.py.

import assert from 'node:assert/strict';
import path from 'node:path';
import { freePort, root, tempDir, watch } from '../../lib/index.js';
import { installed, serving } from '../app.js';

// No daemon runs, so a launched run stays in the queue and no schedule ticks.
const SETTINGS = `
telemetry: { enabled: false }
nux: { enabled: false }
run_coordinator: { module: dagster.core.run_coordinator, class: QueuedRunCoordinator }
`;

/** Returns `origin`, `location` (the code location's name), and `graphql(query)`, which returns the `data`. */
export async function dagster(t) {
  const location = 'shop';
  const pipelines = { relative_path: path.join(root, 'tests/heavy/dagster/pipelines.py'), location_name: location };
  const folder = tempDir(t, {
    'dagster.yaml': SETTINGS,
    'workspace.yaml': JSON.stringify({ load_from: [{ python_file: pipelines }] }),
  });
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = ['--host', '127.0.0.1', '--port', String(port), '--workspace', 'workspace.yaml'];
  const env = { ...process.env, DAGSTER_HOME: folder };
  const server = watch(t, installed('dagster', 'dagster-webserver'), args, { cwd: folder, env });
  await serving(server, `${origin}/server_info`);

  const graphql = async (query) => {
    const headers = { 'Content-Type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify({ query }) };
    const { data, errors } = await (await fetch(`${origin}/graphql`, request)).json();
    assert.equal(errors, undefined, JSON.stringify(errors));
    return data;
  };
  return { origin, location, graphql };
}
