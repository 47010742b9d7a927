// What every plugin may use, whatever its rights.

import * as host from 'tabwarden:plugin/host';

import { Reply, ToolError } from './reply.js';

// A module's top level runs during the build, where there is no host to log to.
let calling = false;

export function beginCall() {
  calling = true;
}

/**
 * Runs another plugin's tool. It gets only the rights that both tools have.
 * @param {string} name
 * @param {object} [args]
 * @returns {Reply}
 */
export function callTool(name, args = {}) {
  try {
    return new Reply(host.callTool(name, JSON.stringify(args)));
  } catch (thrown) {
    throw ToolError.from(thrown) ?? thrown;
  }
}

/**
 * Writes a line to the server's log.
 * @param {string} message
 * @param {host.Level} [level]
 */
export function log(message, level = 'info') {
  if (calling) host.log(level, String(message));
}

/**
 * Tells a client that asked for progress how far the call is.
 * @param {string} message
 */
export function progress(message) {
  host.progress(message);
}

/**
 * The plugin's `settings` table in the policy, with each value as text.
 * @returns {Record<string, string | undefined>}
 */
export function settings() {
  return Object.fromEntries(host.settings());
}
