// What the host can call in a frame's isolated world. Arguments arrive as values, never as source.
import { aimPointer, boundsOf, layoutOf, throughFrame } from './act/aim.js';
import { watchClipboard } from './act/clipboard.js';
import { aimFill, aimSelect, aimUpload, beginFill, choicesOf, fieldState, fileInput, finishSelect, holdChooser } from './act/fields.js';
import { disarm, unwatchInput, watchInput } from './act/guard.js';
import { Halt, required } from './act/halt.js';
import { openChannel } from './act/hints.js';
import { aimKey, focusOn } from './act/keyboard.js';
import { reviewMessages } from './act/messages.js';
import { awaitSize, changed, nextFrame, settle } from './act/settle.js';
import { adoptClosedRoot, possibleHosts } from './act/survey.js';
import { beginAction, watchDocument } from './act/watch.js';
import { aimWheel, awaitScroll, bringIntoView, wheelOutcome } from './act/wheel.js';
import { inspectFor } from './act/receiver.js';
import { describe } from './see/describe.js';
import { findElements } from './see/find.js';
import { elementOf, flatContains, idOf, markListener } from './see/registry.js';
import { readTree } from './see/tree.js';
import { isVisible } from './see/visibility.js';

/** @returns {{ title: string, url: string }} */
function pageFacts() {
  const title = Object.getOwnPropertyDescriptor(Document.prototype, 'title')?.get?.call(document);
  return { title: String(title).toWellFormed(), url: location.href };
}

/** @param {Parameters<typeof readTree>[0]} options */
function readPage(options) {
  if (options.scope !== null) required(options.scope);
  reviewMessages(true);
  return { ...pageFacts(), ...readTree(options) };
}

/**
 * @param {number[]} ids
 * @param {number | null} within
 * @returns {number[]} Those that are visible and lie in that scope.
 */
function shownWithin(ids, within) {
  const scope = within === null ? null : required(within);
  return ids.filter((id) => {
    const element = elementOf(id);
    return element && isVisible(element) && (!scope || flatContains(scope, element));
  });
}

/** @type {Document | null} */
let watchedDocument = null;

/** A pop-up's first, empty document hands its window and this script on to the next one, but no listener. */
function watchThisDocument() {
  if (watchedDocument === document) return;
  watchedDocument = document;
  unwatchInput();
  watchInput();
  watchClipboard();
  watchDocument();
}

/** @param {string} channel The event type on which the hooks in the page's world listen. */
export function install(channel) {
  if (Object.hasOwn(globalThis, 'tabwarden')) return;
  openChannel(channel);
  watchThisDocument();

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const methods = {
    aimFill, aimKey, aimPointer, aimSelect, aimUpload, aimWheel, awaitScroll, awaitSize, beginAction, beginFill, boundsOf, bringIntoView, changed,
    choicesOf, disarm, fieldState, findElements, finishSelect, focusOn, inspectFor, layoutOf, nextFrame, pageFacts, readPage,
    settle, shownWithin, throughFrame, wheelOutcome,
    inspect: (id) => describe(required(id)),
    storedItems: () => Object.entries(localStorage).map(([name, value]) => ({ name, value })),
    storeItems: (/** @type {{ name: string, value: string }[]} */ items) => {
      for (const { name, value } of items) localStorage.setItem(name, value);
    },
  };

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
      if (error instanceof Halt) return JSON.stringify({ [error.kind]: error.message });
      throw error;
    }
  }

  // These take or give nodes, which have no JSON form.
  const nodes = {
    adoptClosedRoot, fileInput, holdChooser, idOf, possibleHosts,
    root: () => document,
    markListeners: (/** @type {unknown[]} */ ...found) => found.filter((node) => node instanceof Element).forEach(markListener),
  };
  const api = { call, ...nodes };
  Object.defineProperty(globalThis, 'tabwarden', {
    get() {
      watchThisDocument();
      return api;
    },
  });
}
