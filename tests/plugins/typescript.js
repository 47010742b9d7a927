// Checks a JavaScript project as its author's editor would.

import assert from 'node:assert/strict';
import { command, nodeModule } from '../lib/index.js';

/** Runs tsc with the project's jsconfig.json, and returns the first line of each error. */
export async function typeErrors(t, cwd) {
  const { status, output } = await command(t, nodeModule('.bin/tsc'), ['-p', 'jsconfig.json', '--pretty', 'false'], { cwd });
  const errors = output.split('\n').filter((line) => /error TS\d+/.test(line));
  assert.equal(status === 0, errors.length === 0, output);
  return errors;
}
