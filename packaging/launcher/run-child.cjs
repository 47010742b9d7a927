// Runs the binary as a child that stands in for this process, where Node.js has no `execve`.
'use strict';

const { spawn } = require('node:child_process');

/**
 * Stops the child if this process is killed outright, and so can pass nothing on: a shell waits
 * for the end of a pipe that only this process holds. On Windows, Node.js's job object does that.
 *
 * @param {import('node:child_process').ChildProcess} child
 * @param {(error: Error) => void} fail
 */
function stopIfOrphaned(child, fail) {
  const watcher = spawn('/bin/sh', ['-c', 'read -r _; kill "$0"', String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    // Out of reach of the terminal's Ctrl-C, which the child may outlive.
    detached: true,
  });
  watcher.on('error', (error) => {
    child.kill();
    fail(new Error(`/bin/sh could not be started (${error.message}). Node.js 22.15 or later does not need it.`));
  });
  child.on('exit', () => watcher.kill('SIGKILL'));
}

/**
 * Gives the child this process's stdio and signals, and ends as the child ends.
 *
 * @param {string} binary
 * @param {string[]} args
 * @param {(error: Error) => void} fail
 */
function runChild(binary, args, fail) {
  const windows = process.platform === 'win32';
  /** @type {NodeJS.Signals[]} */
  const signals = windows ? ['SIGINT', 'SIGBREAK'] : ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) {
    process.on(signal, () => {
      // A terminal sends its keys' signals to the child too, and a second one means "stop at once".
      const fromKey = signal === 'SIGINT' || signal === 'SIGQUIT';
      if (!windows && !(fromKey && require('node:tty').isatty(0))) child.kill(signal);
    });
  }

  const child = spawn(binary, args, { stdio: 'inherit' });
  child.on('error', (error) => fail(new Error(`${binary} could not be started (${error.message}). Install it again.`)));
  if (!windows && child.pid) stopIfOrphaned(child, fail);
  child.on('exit', (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
    // Node.js ignores a few signals, such as SIGPIPE.
    process.exit(128 + require('node:os').constants.signals[signal]);
  });
}

module.exports = { runChild };
