// The Streamlit application of quote.py on loopback.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { freePort, root, tempDir, watch } from '../../lib/index.js';
import { installed, serving } from '../app.js';

/** Returns `origin`, and `lastRun()`, which reads what the application's script was last given. */
export async function streamlit(t) {
  const folder = tempDir(t, { 'runs.jsonl': '' });
  const file = path.join(folder, 'runs.jsonl');
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = [
    ...['run', path.join(root, 'tests/heavy/streamlit/quote.py')],
    ...['--server.address=127.0.0.1', `--server.port=${port}`, '--server.headless=true'],
    ...['--browser.gatherUsageStats=false', '--server.fileWatcherType=none', '--', file],
  ];
  const env = { ...process.env, HOME: folder };
  await serving(watch(t, installed('streamlit', 'streamlit'), args, { cwd: folder, env }), origin);
  return { origin, lastRun: () => JSON.parse(readFileSync(file, 'utf8').trim().split('\n').at(-1)) };
}
