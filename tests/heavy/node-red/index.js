// Node-RED on loopback, with one flow: a request to /hello goes through the function node Greet.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { freePort, tempDir, watch } from '../../lib/index.js';
import { tools } from '../../lib/paths.js';
import { serving } from '../app.js';

const program = path.join(tools, 'apps/node-red/node_modules/node-red/red.js');

const FLOWS = [
  { id: 'tab', type: 'tab', label: 'Main' },
  { id: 'in', z: 'tab', type: 'http in', url: '/hello', method: 'get', x: 120, y: 80, wires: [['greet']] },
  { id: 'greet', z: 'tab', type: 'function', name: 'Greet', func: 'msg.payload = "old";\nreturn msg;', outputs: 1, x: 300, y: 80, wires: [['out']] },
  { id: 'out', z: 'tab', type: 'http response', x: 470, y: 80, wires: [] },
];

/** Returns `origin`, and `source()`, the function's code as it is deployed. */
export async function nodeRed(t) {
  assert.ok(existsSync(program), 'Node-RED is not installed. Run scripts/test-apps node-red.');
  const uiPort = await freePort();
  const settings = {
    uiHost: '127.0.0.1',
    uiPort,
    flowFile: 'flows.json',
    credentialSecret: false,
    telemetry: { enabled: false },
    externalModules: { palette: { allowInstall: false } },
    editorTheme: { tours: false, palette: { catalogues: [] } },
  };
  const folder = tempDir(t, { 'flows.json': JSON.stringify(FLOWS), 'settings.js': `module.exports = ${JSON.stringify(settings)};` });
  const origin = `http://127.0.0.1:${uiPort}`;
  await serving(watch(t, process.execPath, [program, '--no-telemetry', '--userDir', folder], { cwd: folder }), `${origin}/hello`);
  const source = async () => (await (await fetch(`${origin}/flows`)).json()).find(({ id }) => id === 'greet').func;
  return { origin, source };
}
