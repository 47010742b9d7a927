// A server under measurement: its client, its tally and its memory.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { atEnd, attach, descendants, isAlive, until } from '../lib/index.js';

/** Runs `work` with what the test helpers take as `t`, and then cleans up after it. */
export async function scoped(work) {
  let cleanUp = () => {};
  try {
    return await work({ after: (run) => (cleanUp = run) });
  } finally {
    await cleanUp();
  }
}

/** The milliseconds that `work` takes, and what it returns. */
export async function timed(work) {
  const began = performance.now();
  const value = await work();
  return [performance.now() - began, value];
}

/** A figure of /proc/PID/FILE in MiB, or 0 once the process has gone. */
export function mebibytes(pid, file, field) {
  try {
    return Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))[1]) / 1024;
  } catch {
    return 0;
  }
}

function memoryOf(roots) {
  const below = roots.flatMap(descendants);
  const browser = new Set();
  for (const { pid, parent, args } of below)
    if (browser.has(parent) || args.includes('--remote-debugging-')) browser.add(pid);
  const total = (pids, field) => [...new Set(pids)].reduce((sum, pid) => sum + mebibytes(pid, 'smaps_rollup', field), 0);
  const own = [...roots, ...below.map(({ pid }) => pid).filter((pid) => !browser.has(pid))];
  return { own: total(own, 'Pss'), anonymous: total(own, 'Pss_Anon'), browser: total(browser, 'Pss') };
}

/** Starts a server in `home`. Returns its driver, with `call`, `client`, `log` and `memory()`. */
export async function launch(scope, server, { chrome, home, policy, flags = [], ...job }) {
  const { command, args, env } = server.launch({ chrome, home, policy });
  const transport = new StdioClientTransport({
    command,
    args: [...args, ...flags],
    cwd: home,
    env: { HOME: home, TMPDIR: home, ...env },
    stderr: 'ignore',
    maxBufferSize: 256 << 20,
  });
  const roots = () => [transport.pid, ...(server.daemons?.(home) ?? [])];

  // Nothing of one server may still be running while the next is timed.
  let processes = [];
  atEnd(scope, async () => {
    for (const pid of server.daemons?.(home) ?? []) if (processes.includes(pid) && isAlive(pid)) process.kill(pid);
    await until(() => !processes.some(isAlive), `the processes of ${server.title} to end`);
  });
  const connection = await attach(scope, transport);
  atEnd(scope, async () => {
    processes = roots().flatMap((pid) => [pid, ...descendants(pid).map((row) => row.pid)]);
    if (server.farewell) await connection.call(server.farewell);
  });

  const log = [];
  const call = async (tool, args = {}) => {
    const result = await connection.call(tool, args);
    const images = result.content.filter(({ type }) => type === 'image').length;
    log.push({ tool, args, text: result.text, images });
    if (result.isError) throw Object.assign(new Error(`${server.title}: ${tool} failed: ${result.text}`), { result });
    return result.text;
  };
  return {
    ...server.drive(call, job),
    call,
    client: connection.client,
    pid: transport.pid,
    log,
    memory: () => memoryOf(roots()),
  };
}

/** The characters that the calls of a `log` returned. */
export const characters = (calls) => calls.reduce((sum, { text }) => sum + text.length, 0);

/** Writes the calls of a `log` to NAME.txt in `folder`, if there is one. */
export function saveTranscript(folder, name, calls) {
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  const entries = calls.map(
    ({ tool, args, text }) => `>>> ${tool} ${JSON.stringify(args)} (${text.length} characters)\n${text}\n`,
  );
  writeFileSync(path.join(folder, `${name}.txt`), entries.join('\n'));
}
