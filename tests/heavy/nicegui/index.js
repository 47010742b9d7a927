// The NiceGUI application of admin.py on loopback.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { freePort, root, tempDir, watch } from '../../lib/index.js';
import { installed, serving } from '../app.js';

/** Returns `origin`, and `state()`, which reads the file that the application keeps. */
export async function nicegui(t) {
  const folder = tempDir(t);
  const file = path.join(folder, 'state.json');
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = [path.join(root, 'tests/heavy/nicegui/admin.py'), file, String(port)];
  await serving(watch(t, installed('nicegui', 'python'), args, { cwd: folder }), origin);
  return { origin, state: () => JSON.parse(readFileSync(file, 'utf8')) };
}
