// The page, with the targeting, waiting and page state of the bundled tools.
//
// Reading needs `page-read`. Acting needs `input` as well, and `navigate` needs the `navigate` capability.

import * as capture from 'tabwarden:plugin/capture';
import * as pageRead from 'tabwarden:plugin/page-read';
import * as pageSource from 'tabwarden:plugin/page-source';

import { callTool, fromHost } from './host.js';
import { ToolError } from './reply.js';
import { Tree } from './tree.js';

export { run } from './scripts.js';

/** The most that the host returns. */
const MAX_HTML_CHARS = 4_000_000;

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

/** @typedef {Target & { url?: string, state?: 'visible' | 'hidden' }} Condition */

/**
 * One element as it was when it was found. It can be given as a target.
 * @typedef {object} Element
 * @property {string} ref
 * @property {string} role The ARIA role, or `generic`.
 * @property {string} name The accessible name.
 * @property {string} text The start of its visible text.
 * @property {string} tag In lower case.
 * @property {boolean} visible
 * @property {string | null} value What a field holds. Never a password.
 * @property {Record<string, string | undefined>} attributes The names are listed in types.wit.
 */

/** @typedef {{ title: string, url: string }} Page */

/**
 * The title and the URL of the current tab.
 * @returns {Page}
 */
export function current() {
  const { title, url } = fromHost(pageRead.current);
  return { title, url };
}

/**
 * The element that an action would choose now, or null. It does not wait, and throws if several fit equally well.
 * @param {Omit<Target, 'timeout'>} target
 * @returns {Element | null}
 */
export function find(target) {
  return matches({ ...byRef(target), one: true }).elements[0] ?? null;
}

/**
 * Every element that matches now, hidden ones too, in document order. It does not wait.
 * @param {Omit<Target, 'timeout'> & { limit?: number }} target It throws if it cannot list all that `limit` allows.
 * @returns {Element[]}
 */
export function findAll(target) {
  const { elements, total } = matches(byRef(target));
  if (Math.min(total, target.limit ?? total) <= elements.length) return elements;
  throw new ToolError(
    `${total} elements match, and at most ${elements.length} can be listed. Narrow the target, give a smaller \`limit\`, or use page.read.`,
    'invalid',
  );
}

/**
 * Waits for an element or a URL, and throws if the time runs out.
 * @param {Condition} condition
 * @returns {{ element: Element | null, page: Page }} There is no element after a wait for a URL or for `hidden`.
 */
export function waitFor(condition) {
  return /** @type {ReturnType<typeof waitFor>} */ (callTool('_wait', byRef(condition)).json);
}

/**
 * Reads the page, or a target, as a tree. A detailed one keeps more attributes, inline markup, and every form and image.
 * @param {Target & { detailed?: boolean }} [options]
 * @returns {Tree}
 */
export function read({ detailed = false, ...target } = {}) {
  const scope = resolve(target);
  return new Tree(fromHost(() => pageRead.read(scope, Boolean(detailed))));
}

/**
 * The live DOM of the page or of a target, less passwords, secrets and hidden fields' values. It needs `page-source`.
 * @param {Target} [target]
 * @returns {string}
 */
export function html(target = {}) {
  const scope = resolve(target);
  const markup = fromHost(() => pageSource.html(scope, MAX_HTML_CHARS));
  if (markup.truncated) throw new ToolError(`The HTML has over ${MAX_HTML_CHARS} characters. Give a smaller target.`);
  return markup.html;
}

/**
 * A PNG of the viewport, the full page or a target. It needs `capture`.
 * @param {Target & { fullPage?: boolean }} [options]
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function screenshot({ fullPage = false, ...target } = {}) {
  const scope = resolve(target);
  if (scope && fullPage) throw new ToolError('Give a target or `fullPage`, not both.', 'invalid');
  return fromHost(() => {
    const region = scope ? capture.bounds(scope) : capture.measure()[fullPage ? 'page' : 'viewport'];
    return /** @type {Uint8Array<ArrayBuffer>} */ (capture.shoot(region, 1, { tag: 'png' }).data);
  });
}

/** @param {Target & { one?: boolean, limit?: number }} target */
function matches(target) {
  return /** @type {{ elements: Element[], total: number }} */ (callTool('_find', target).json);
}

/**
 * An element that is given as a target stands for its ref, and its other facts are no arguments.
 * @template {Target | undefined} T
 * @param {T} target
 * @returns {T | Target}
 */
function byRef(target) {
  return target && 'attributes' in target ? { ref: target.ref } : target;
}

/**
 * The ref of a target, once it is visible. An empty target is the page.
 * @param {Target} target
 * @returns {string | undefined}
 */
function resolve(target) {
  if (target.ref === null) throw new ToolError('The ref is null. Only controls have one, so use `node.pin()`.', 'invalid');
  const given = Object.entries(byRef(target)).filter(([, value]) => value !== undefined);
  if (given.length === 0) return undefined;
  if (given.length === 1 && typeof target.ref === 'string') return target.ref;
  return waitFor(target).element?.ref;
}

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
 * @param {Condition} condition
 * @returns {string} The page state.
 */
export function wait(condition) {
  return callTool('browser_wait', byRef(condition)).text;
}

/**
 * Any action of `browser_interact`. It waits until the element can take it.
 * @param {string} action
 * @param {Target & { value?: string, values?: string[], to?: string, snapshot?: 'auto' | 'full' | 'none' }} [options]
 * @returns {string} What was done.
 */
export function act(action, options) {
  // The host takes a page state as seen by the agent, so none is made unless it is asked for.
  return callTool('browser_interact', { snapshot: 'none', ...byRef(options), action }).text;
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
  return act('fill', { ...byRef(target), value });
}

/**
 * @param {Target} target
 * @param {string} option Its label or its value.
 * @returns {string} What was done.
 */
export function select(target, option) {
  return act('select', { ...byRef(target), value: option });
}

/**
 * @param {string} key A key or a chord, such as `Enter` or `Control+K`.
 * @param {Target} [target] What has the focus, by default.
 * @returns {string} What was done.
 */
export function press(key, target) {
  return act('press', { ...byRef(target), value: key });
}
