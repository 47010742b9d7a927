// Runs the binary, or any other program, as a child process.

import { spawn } from 'node:child_process';
import { binary } from './paths.js';
import { atEnd, sandbox } from './sandbox.js';
import { until } from './until.js';

/**
 * Starts a program and collects its output. Returns { child, pid, stdout, stderr, exited, waitFor,
 * stop }: `exited` gives { status, signal }, and `waitFor(regex)` the first match in either stream.
 */
export function watch(t, program, args, options = {}) {
  const child = spawn(program, args, options);
  const running = { child, pid: child.pid, stdout: '', stderr: '' };
  let ended = false;
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (running[name] += text));
  // A program may rightly exit before it has read its input.
  child.stdin?.on('error', () => {});
  running.exited = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status, signal) => resolve({ status, signal }));
  }).finally(() => (ended = true));

  const output = () => running.stdout + running.stderr;
  running.waitFor = (pattern) =>
    until(
      () => {
        const match = pattern.exec(output());
        if (!match && ended) throw new Error(`${program} ended without printing ${pattern}:\n${output()}`);
        return match;
      },
      () => `${pattern} in:\n${output()}`,
    );
  running.stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    const lastResort = setTimeout(() => {
      child.kill('SIGKILL');
      // A grandchild may hold the pipes open.
      for (const stream of child.stdio) stream?.destroy();
    }, 10_000);
    return running.exited.finally(() => clearTimeout(lastResort));
  };
  atEnd(t, () => running.stop());
  return running;
}

/** Runs a program to its end. Options: those of `spawn`, `input`, and `timeout` (two minutes). */
export async function command(t, program, args, { input = '', timeout = 120_000, ...options } = {}) {
  const running = watch(t, program, args, { ...options, timeout, killSignal: 'SIGKILL' });
  running.child.stdin.end(input);
  const { status, signal } = await running.exited;
  const { stdout, stderr } = running;
  return { status, signal, stdout, stderr, output: stdout + stderr };
}

/** Runs `tabwarden ARGS` to its end, with the options of `sandbox`, `input` and `timeout`. */
export async function cli(t, args, { input, timeout, ...options } = {}) {
  const box = sandbox(t, options);
  const result = await command(t, binary, withFlags(args, box), { cwd: box.cwd, env: box.env, input, timeout });
  return { ...result, home: box.home, cwd: box.cwd, tmp: box.tmp };
}

/** Starts `tabwarden ARGS` and leaves it running, with the options of `sandbox`. See `watch`. */
export function spawnCli(t, args, options = {}) {
  const box = sandbox(t, options);
  const running = watch(t, binary, withFlags(args, box), { cwd: box.cwd, env: box.env });
  return Object.assign(running, { home: box.home, cwd: box.cwd, tmp: box.tmp });
}

const withFlags = (args, box) => [...args, ...box.args];
