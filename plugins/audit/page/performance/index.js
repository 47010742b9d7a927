// Reads what the browser has kept of this document's load and use.
import { address, descendants, mention } from '../dom.js';
import { buffered, resources } from './entries.js';
import { layoutShifts } from './shifts.js';
import { mainThread } from './tasks.js';

const MAX_BLOCKING = 20;
/** A frame that is not drawn never gets an animation frame. */
const PAINT_TIMEOUT_MS = 150;

export default async function audit() {
  // An entry is made only once its frame is on the screen.
  await new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(done)));
    setTimeout(done, PAINT_TIMEOUT_MS);
  });
  const blocking = resources().filter((entry) => entry.renderBlockingStatus === 'blocking');
  return {
    origin: location.origin,
    lcp: largestPaint(),
    ...layoutShifts(),
    ...mainThread(),
    blockingCount: blocking.length,
    blocking: blocking.sort((a, b) => b.duration - a.duration).slice(0, MAX_BLOCKING).map(blockingRequest),
  };
}

function largestPaint() {
  const entry = buffered('largest-contentful-paint').at(-1);
  if (!entry) return null;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  const request = resources().find(({ name }) => name === entry.url);
  // An entry does not name an element in a shadow root.
  const showsIt = (/** @type {Element} */ element) => element instanceof HTMLImageElement && element.currentSrc === entry.url;
  const element = entry.element ?? (entry.url ? descendants(document.documentElement).find(showsIt) : null);
  return {
    ms: entry.startTime,
    at: element ? mention(element) : null,
    firstByte: navigation?.responseStart ?? 0,
    image: request ? { url: address(request.name), start: request.startTime, end: request.responseEnd } : null,
    isLazy: element instanceof HTMLImageElement && element.loading === 'lazy',
  };
}

/** @param {import('./entries.js').Resource} entry */
function blockingRequest({ name, duration }) {
  const tags = [...document.querySelectorAll('link[rel~=stylesheet], script[src]')];
  const element = tags.find((tag) => Reflect.get(tag, tag.localName === 'link' ? 'href' : 'src') === name);
  return { url: address(name), ms: duration, at: element ? mention(element) : null };
}
