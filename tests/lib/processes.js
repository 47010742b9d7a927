// Finds the processes that a server under test has started.

import { execFileSync } from 'node:child_process';
import { existsSync, readlinkSync } from 'node:fs';

function table() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8', maxBuffer: 64 << 20 })
    .split('\n')
    .map((row) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(row))
    .filter((match) => match && !match[3].startsWith('Z'))
    .map(([, pid, parent, , args]) => ({ pid: Number(pid), parent: Number(parent), args }));
}

/** Every live process below `pid`, parents first, as { pid, parent, args }. */
export function descendants(pid) {
  const all = table();
  const below = (parent) => all.filter((row) => row.parent === parent).flatMap((row) => [row, ...below(row.pid)]);
  return below(pid);
}

/** The browser's main process below `pid`. It is the last match, since a launcher script may come before it. */
export const browserProcess = (pid) =>
  descendants(pid).findLast(({ args }) => args.includes('--user-data-dir') && !args.includes('--type='));

/** The process ids of the background servers of a working folder. It needs Linux. */
export function backgroundServers(folder) {
  const isThere = ({ pid }) => existsSync(`/proc/${pid}/cwd`) && readlinkSync(`/proc/${pid}/cwd`) === folder;
  return table()
    .filter(({ args }) => / background --log /.test(args))
    .filter(isThere)
    .map(({ pid }) => pid);
}

/** False once the process has ended, even if nothing has reaped it. */
export const isAlive = (pid) => table().some((row) => row.pid === pid);
