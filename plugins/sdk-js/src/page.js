// The page, through the bundled tools: the same targeting, waiting and page state.
//
// Reading needs `page-read`. Acting needs `input` as well, and `navigate` needs the `navigate` capability.

import { callTool } from './host.js';

/**
 * One way to find an element, narrowed by `within` or `nth`.
 * @typedef {object} Target
 * @property {string} [ref]
 * @property {string} [role]
 * @property {string} [name] The accessible name, with `role`.
 * @property {string} [label]
 * @property {string} [text]
 * @property {string} [placeholder]
 * @property {string} [testId]
 * @property {string} [css]
 * @property {string} [within]
 * @property {number} [nth]
 * @property {boolean} [exact]
 * @property {number} [timeout] In milliseconds.
 */

/**
 * Opens a URL and waits until the document is usable.
 * @param {string} url
 * @returns {string} What was done.
 */
export function navigate(url) {
  return callTool('browser_navigate', { url, snapshot: 'none' }).text;
}

/**
 * The page state, as the agent reads it.
 * @param {{ css?: string, ref?: string, find?: string, page?: number }} [scope]
 * @returns {string}
 */
export function snapshot(scope) {
  return callTool('browser_snapshot', scope).text;
}

/**
 * Waits for an element or a URL.
 * @param {Target & { url?: string, state?: 'visible' | 'hidden' }} condition
 * @returns {string} The page state.
 */
export function wait(condition) {
  return callTool('browser_wait', condition).text;
}

/**
 * Any action of `browser_interact`. It waits until the element can take it.
 * @param {string} action
 * @param {Target & { value?: string, values?: string[], to?: string, snapshot?: 'auto' | 'full' | 'none' }} [options]
 * @returns {string} What was done.
 */
export function act(action, options) {
  // The host takes a page state as seen by the agent, so none is made unless it is asked for.
  return callTool('browser_interact', { snapshot: 'none', ...options, action }).text;
}

/**
 * @param {Target} target
 * @returns {string} What was done.
 */
export function click(target) {
  return act('click', target);
}

/**
 * @param {Target} target
 * @param {string} value It may hold `{{secret:NAME}}`.
 * @returns {string} What was done.
 */
export function fill(target, value) {
  return act('fill', { ...target, value });
}

/**
 * @param {Target} target
 * @param {string} option Its label or its value.
 * @returns {string} What was done.
 */
export function select(target, option) {
  return act('select', { ...target, value: option });
}

/**
 * @param {string} key A key or a chord, such as `Enter` or `Control+K`.
 * @param {Target} [target] What has the focus, by default.
 * @returns {string} What was done.
 */
export function press(key, target) {
  return act('press', { ...target, value: key });
}
