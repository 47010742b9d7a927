// What the applications' start-up modules share.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { command, until } from '../lib/index.js';
import { tools } from '../lib/paths.js';

/** A program in the environment that scripts/test-apps installs for an application. */
export function installed(app, program) {
  const file = path.join(tools, 'apps', app, 'bin', program);
  assert.ok(existsSync(file), `${app} is not installed. Run scripts/test-apps ${app}.`);
  return file;
}

/** Runs a program to a successful end, and returns its output. */
export async function run(t, program, args, options) {
  const { status, stdout, output } = await command(t, program, args, options);
  assert.equal(status, 0, output);
  return stdout;
}

/** Waits until `server`, a result of `watch`, answers at `url`. */
export function serving(server, url) {
  const log = () => server.stdout + server.stderr;
  const answers = () => {
    assert.equal(server.child.exitCode, null, `The application ended:\n${log()}`);
    return fetch(url).then(
      (response) => response.arrayBuffer().then(() => response.ok),
      () => false,
    );
  };
  return until(answers, () => `${url}:\n${log()}`, 180_000);
}
