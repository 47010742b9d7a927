// Keeps a page from opening another application, and passes on which prompts it has asked for.
import { onHint } from './hints.js';
import { post } from './post.js';
import { motion } from './watch.js';

/** The schemes that the browser handles itself. `page/prompts.rs` has the same list. */
const OWN_SCHEME = /^(https?|wss?|about|blob|data|javascript|file|filesystem|view-source|devtools|chrome(-[a-z]+)?|edge):/;

let isPersonThere = false;

/** @param {string} url */
const isForApplication = (url) => /^[a-z][a-z\d+.-]*:/.test(url) && !OWN_SCHEME.test(url);

/**
 * @param {Event} event
 * @param {string} url
 */
function stopIfForApplication(event, url) {
  if (!isForApplication(url) || event.defaultPrevented || !event.cancelable) return;
  event.preventDefault();
  post('application', url);
}

/**
 * A sandboxed document gets no `navigate` event, nor does a page for a link in a frame of another
 * origin. So a link is stopped where its click ends, after the page's own listeners.
 * @param {Event} click
 */
function watchLink(click) {
  const path = click.composedPath();
  const link = path.find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement);
  if (!link || !isForApplication(link.href)) return;
  const done = new AbortController();
  setTimeout(() => done.abort());
  for (const node of path) {
    const atEnd = (/** @type {Event} */ event) => {
      if (event === click && (node === window || click.cancelBubble)) stopIfForApplication(click, link.href);
    };
    node.addEventListener('click', atEnd, { signal: done.signal });
  }
}

/**
 * A click that no action sent is that of a person at the window, who can answer a prompt.
 * @param {Event} event
 */
function notePointer(event) {
  if (event.isTrusted) isPersonThere = motion.began === null;
}

/** Calling it twice does no harm. */
function listen() {
  addEventListener('pointerdown', notePointer, true);
  addEventListener('click', watchLink, true);
  onHint('unattended', (_, hint) => isPersonThere && motion.began === null && hint.preventDefault());
  onHint('prompt', (kind, hint) => {
    if (!hint.defaultPrevented) post('prompt', kind);
    hint.preventDefault();
  });
}

function onDocument() {
  Reflect.get(globalThis, 'navigation')?.addEventListener('navigate', (/** @type {any} */ event) => stopIfForApplication(event, event.destination.url));
  listen();
  // `document.open()`, with which a page fills a frame to print it, takes the window's listeners away.
  new MutationObserver((records) => records.some((record) => record.removedNodes.length > 0) && listen()).observe(document, { childList: true });
}

export default { methods: {}, onDocument };
