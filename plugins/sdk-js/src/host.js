// What every plugin may use, whatever its rights.

import * as host from 'tabwarden:plugin/host';

import { Reply, ToolError, wellFormed } from './reply.js';
import { isCalling } from './web/phase.js';

/**
 * Calls the host, and throws its error as a `ToolError`.
 * @template T
 * @param {() => T} call
 * @returns {T}
 */
export function fromHost(call) {
  if (!isCalling()) {
    throw new Error('The top level of a module runs during the build, where there is no host. Use the SDK inside a tool or a hook.');
  }
  try {
    return call();
  } catch (thrown) {
    throw ToolError.from(thrown) ?? thrown;
  }
}

/**
 * Runs another plugin's tool. It gets only the rights that both tools have.
 * @param {string} name
 * @param {object} [args]
 * @returns {Reply}
 */
export function callTool(name, args = {}) {
  return new Reply(fromHost(() => host.callTool(name, JSON.stringify(args))));
}

/**
 * Writes a line to the server's log.
 * @param {string} message
 * @param {host.Level} [level]
 */
export function log(message, level = 'info') {
  if (isCalling()) host.log(level, wellFormed(message));
}

/**
 * Tells a client that asked for progress how far the call is.
 * @param {string} message
 */
export function progress(message) {
  host.progress(wellFormed(message));
}

/**
 * The plugin's `settings` table in the policy, with each value as text.
 * @returns {Record<string, string | undefined>}
 */
export function settings() {
  return Object.fromEntries(fromHost(host.settings));
}
