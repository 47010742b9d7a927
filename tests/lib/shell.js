// A shell in one working folder, for `tabwarden call` and its background server.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { command, watch } from './cli.js';
import { binary } from './paths.js';
import { backgroundServers } from './processes.js';
import { atEnd, sandbox } from './sandbox.js';

/**
 * Takes the options of `sandbox`, and returns its folders and `env` with these. The server is
 * stopped when the test ends.
 *
 * `run(args, options)` runs the binary with only those arguments. `call(...words)` adds the
 * sandbox's flags, and `ok(...words)` also expects status 0 and returns stdout. `spawn(...words)`
 * leaves a call running, and `onTerminal(args)` leaves a command running on a terminal.
 */
export function shell(t, options) {
  const box = sandbox(t, options);
  const place = { cwd: box.cwd, env: box.env };
  const run = (args, { program = binary, env, ...more } = {}) =>
    command(t, program, args, { ...place, env: { ...box.env, ...env }, ...more });
  const call = (...words) => run(['call', ...box.args, ...words]);
  atEnd(t, () => promisify(execFile)(binary, ['stop'], place));
  return {
    ...box,
    run,
    call,
    async ok(...words) {
      const result = await call(...words);
      assert.equal(result.status, 0, result.output);
      return result.stdout;
    },
    stop: () => run(['stop']),
    spawn: (...words) => watch(t, binary, ['call', ...box.args, ...words], place),
    onTerminal: (args) => watch(t, 'script', ['-qec', [binary, ...args].map((word) => `'${word}'`).join(' '), '/dev/null'], place),
    servers: () => backgroundServers(box.cwd),
  };
}
