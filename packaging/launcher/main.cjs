#!/usr/bin/env node
// The `tabwarden` command of the npm package. It is CommonJS because that starts sooner.
'use strict';

const { findBinary } = require('./find-binary.cjs');

/** @param {Error} error */
function fail(error) {
  console.error(`error: ${error.message}`);
  process.exit(2);
}

try {
  const binary = findBinary();
  const args = process.argv.slice(2);
  // From Node.js 22.15 the binary can take this process over, which leaves nothing to pass on.
  if (process.execve && process.platform !== 'win32') process.execve(binary, [binary, ...args], process.env);
  else require('./run-child.cjs').runChild(binary, args, fail);
} catch (error) {
  fail(/** @type {Error} */ (error));
}
