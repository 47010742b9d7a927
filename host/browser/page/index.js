// What the host can call in a frame's isolated world. Arguments arrive as values, never as source.
import { adoptClosedRoot, possibleHosts } from './document/closed-roots.js';
import { openChannel } from './document/hints.js';
import { resolveNames } from './document/names.js';
import { throughFrame } from './document/position.js';
import prompts from './document/prompts.js';
import { markTrace, untilPainted } from './document/recording.js';
import waiting from './document/waiting.js';
import { watchDocument } from './document/watch.js';
import { openInternals } from './element/aria.js';
import { PageError } from './element/errors.js';
import { goneAmong, idOf, markListener } from './element/registry.js';
import login from './login/index.js';

/**
 * The default export of a capability's `page/index.js`.
 * @typedef {object} PageModule
 * @property {Record<string, (...args: any[]) => unknown>} methods They take and return JSON.
 * @property {Record<string, (...args: any[]) => unknown>} [nodeFunctions] They take or return nodes.
 * @property {() => void} [onDocument] Runs before any script of each document.
 */

export function pageTitle() {
  return String(Object.getOwnPropertyDescriptor(Document.prototype, 'title')?.get?.call(document)).toWellFormed();
}

/** @type {PageModule} */
const engine = {
  methods: { ...waiting, goneAmong, pageTitle, resolveNames, throughFrame, markTrace, untilPainted },
  nodeFunctions: {
    adoptClosedRoot, idOf, possibleHosts,
    root: () => document,
    markListeners: (/** @type {unknown[]} */ ...found) => found.filter((node) => node instanceof Element).forEach(markListener),
  },
  onDocument: watchDocument,
};

/**
 * @param {string} channel The event type on which the hooks in the page's world listen.
 * @param {PageModule[]} capabilities
 */
export function install(channel, capabilities) {
  if (Object.hasOwn(globalThis, 'tabwarden')) return;
  openChannel(channel);
  openInternals(channel);
  /** @type {PageModule[]} */
  const modules = [...capabilities, login, prompts, engine];
  /** @type {PageModule['methods']} */
  const methods = Object.assign({}, ...modules.map((module) => module.methods));

  /** @type {Document | null} */
  let watched = null;
  // A pop-up's first, empty document hands its window and this script on to the next one, but no listener.
  function watchThisDocument() {
    if (watched === document) return;
    watched = document;
    for (const module of modules) module.onDocument?.();
  }
  watchThisDocument();

  /**
   * One string crosses to the host far faster than an object does.
   * @param {string} method
   * @param {unknown[]} args
   * @returns {Promise<string>}
   */
  async function call(method, args) {
    try {
      return JSON.stringify({ ok: (await methods[method](...args)) ?? null });
    } catch (error) {
      if (error instanceof PageError) return JSON.stringify({ [error.kind]: error.message });
      throw error;
    }
  }

  const api = Object.assign({ call }, ...modules.map((module) => module.nodeFunctions));
  Object.defineProperty(globalThis, 'tabwarden', {
    get() {
      watchThisDocument();
      return api;
    },
  });
}
