// The `console` that a plugin's modules see. It writes to the server's log.

import { log } from './host.js';
import { Reply } from './reply.js';

/**
 * @param {Parameters<typeof log>[1]} level
 * @returns {(...values: unknown[]) => void}
 */
function at(level) {
  return (...values) => log(values.map(show).join(' '), level);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  try {
    return value instanceof Error || value === undefined ? String(value) : Reply.of(value).text;
  } catch {
    // Logging a cycle must not end the call.
    return String(value);
  }
}

const [debug, info] = [at('debug'), at('info')];

export default { debug, trace: debug, log: info, info, dir: info, table: info, warn: at('warning'), error: at('error') };
