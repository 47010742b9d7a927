// JupyterLab on loopback, in a folder with one notebook.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { freePort, tempDir, watch } from '../../lib/index.js';
import { installed, serving } from '../app.js';

const cell = (source, id) => ({ cell_type: 'code', id: `c${id}`, source, metadata: {}, outputs: [], execution_count: null });
const NOTEBOOK = {
  nbformat: 4,
  nbformat_minor: 5,
  metadata: { kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' } },
  cells: ['total = 0\nprint("not yet")', 'total * 2'].map(cell),
};
const NOTIFICATION_SETTINGS = '.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings';

/** Returns `origin`, and `read(name)`, which is the text of a file in its folder, or null. */
export async function jupyterlab(t) {
  const folder = tempDir(t, {
    'work/sums.ipynb': JSON.stringify(NOTEBOOK),
    'work/notes.txt': 'Notes',
    // Otherwise it asks about news, at a moment that varies.
    [NOTIFICATION_SETTINGS]: JSON.stringify({ fetchNews: 'false' }),
  });
  const work = path.join(folder, 'work');
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = [
    ...['--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`, '--ServerApp.port_retries=0'],
    ...['--IdentityProvider.token=', '--LabApp.news_url=None', '--LabApp.extension_manager=readonly'],
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  ];
  const program = installed('jupyterlab', 'jupyter-lab');
  const env = { ...process.env, HOME: folder, SHELL: '/bin/sh', PATH: path.dirname(program) + path.delimiter + process.env.PATH };
  await serving(watch(t, program, args, { cwd: work, env }), `${origin}/api`);
  const read = (name) => (existsSync(path.join(work, name)) ? readFileSync(path.join(work, name), 'utf8') : null);
  return { origin, read };
}
