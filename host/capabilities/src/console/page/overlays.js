// Finds the error overlays of dev servers.
import { post } from '#engine/document/post.js';
import { DOM } from '#engine/element/dom.js';
import { isVisible } from '#engine/element/visibility.js';
import { readProblem } from './overlay-text.js';

/**
 * @typedef {object} Kind
 * @property {string} server
 * @property {string} holder A selector for its element, which has a shadow root or is a frame.
 * @property {string} [parts] A selector for what to read in there, if not all of it.
 */

/** @type {Kind[]} */
const KINDS = [
  { server: 'Vite', holder: 'vite-error-overlay', parts: '.message, .file' },
  { server: 'Next.js', holder: 'nextjs-portal', parts: '[data-nextjs-dialog]' },
  { server: 'webpack', holder: 'iframe#webpack-dev-server-client-overlay, iframe#react-refresh-overlay' },
  { server: 'Rspack', holder: 'iframe#rspack-dev-server-client-overlay' },
];
const HOLDERS = KINDS.map((kind) => kind.holder).join();
/** Other dev servers name their element in the same way. */
const HOLDER_TAG = /-error-overlay$/;
/** Next.js puts its element inside this one. */
const WRAPPER = 'script[data-nextjs-dev-overlay]';

/** @param {Element} element */
const isHolder = (element) => HOLDER_TAG.test(DOM.tag(element)) || DOM.matches(element, `${HOLDERS}, ${WRAPPER}`);

/** Dev servers add theirs straight to the body, so nothing deeper is watched. */
function holders() {
  const parents = [DOM.top(document), DOM.body(document)];
  return parents.flatMap((parent) => (parent ? DOM.children(parent) : [])).filter(isHolder);
}

export function watchForOverlays() {
  const observer = new MutationObserver((records) => {
    if (records.some(({ target }) => target !== DOM.body(document))) return start();
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    if (added.some((node) => node instanceof Element && isHolder(node))) post('overlay');
  });
  function start() {
    for (const parent of [document, DOM.top(document), DOM.body(document)]) if (parent) observer.observe(parent, { childList: true });
    if (holders().length > 0) post('overlay');
  }
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start, true);
  else start();
  addEventListener('pageshow', ({ persisted }) => persisted && start(), true);
}

export function errorOverlays() {
  const found = holders();
  const elements = found.flatMap((holder) => (DOM.matches(holder, WRAPPER) ? DOM.children(holder) : [holder]));
  const showing = elements.flatMap((holder) => {
    const kind = KINDS.find((each) => DOM.matches(holder, each.holder));
    const problem = readProblem(shownText(holder, kind));
    return problem ? [{ server: kind?.server ?? '', ...problem }] : [];
  });
  return { hasHolder: found.length > 0, showing };
}

/**
 * @param {Element} holder
 * @param {Kind | undefined} kind
 */
function shownText(holder, kind) {
  if (holder instanceof HTMLIFrameElement) return isVisible(holder) ? (holder.contentDocument?.body?.innerText ?? '') : '';
  const root = DOM.openShadow(holder) ?? holder;
  let parts = kind?.parts ? [...DOM.all(root, kind.parts)] : [];
  // Frameworks put their own content into Vite's element. That of Next.js is there without an error too.
  if (parts.length === 0 && kind?.server !== 'Next.js') parts = root === holder ? [holder] : DOM.children(root);
  return parts.flatMap((part) => (part instanceof HTMLElement && isVisible(part) ? [DOM.innerText(part)] : [])).join('\n');
}
