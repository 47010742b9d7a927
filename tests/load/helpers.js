// What the tests of heavy use share. They read /proc, so they need Linux.

import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { binary, freePort, sandbox, watch } from '../lib/index.js';

export const notLinux = process.platform !== 'linux' && 'It needs Linux.';

/** A figure of /proc/PID/status, in MiB. */
export const statusMib = (pid, field) => Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

export const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;

/** By how many MiB the process's memory rose at its highest during `work`. */
export async function peakRise(pid, work) {
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const before = statusMib(pid, 'VmRSS');
  await work();
  return statusMib(pid, 'VmHWM') - before;
}

/** Like `serveHttp`, after a line of shell such as `ulimit -n 1024`. */
export async function serveAfter(t, shellLine, options) {
  const [box, port] = [sandbox(t, options), await freePort()];
  const args = ['-c', `${shellLine}; exec "$@"`, 'sh', binary, 'serve', '--http', `127.0.0.1:${port}`, ...box.args];
  const server = watch(t, 'sh', args, { cwd: box.cwd, env: box.env });
  await server.waitFor(/Listening on/);
  return Object.assign(server, { port, origin: `http://127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/mcp` });
}

/** Runs Python that takes a lock on `file`, and returns a function that releases it. */
export async function holdLock(t, file, python) {
  const holder = watch(t, 'python3', ['-c', `import fcntl, sqlite3, sys\n${python}\nprint('locked', flush=True)\nsys.stdin.read()`, file]);
  await holder.waitFor(/locked/);
  return () => holder.stop();
}
