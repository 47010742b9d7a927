// Keeps the page from noticing that the viewport is resized for a picture of more than the viewport.
import { ignoreNextScroll } from '#engine/document/changes.js';
import { onHint } from '#engine/document/hints.js';

/** How many pictures have been taken since the frame was last drawn for the page. */
let pictures = 0;
let sizeBefore = '';

const viewportSize = () => `${innerWidth}x${innerHeight}`;

/** Stops this process until the host lets it go on. */
export function standStill() {
  pictures++;
  sizeBefore = viewportSize();
  const [left, top] = [scrollX, scrollY];
  // eslint-disable-next-line no-debugger
  debugger;
  // A phone's page is laid out at the passing size, and loses its place.
  if (scrollX !== left || scrollY !== top) {
    ignoreNextScroll();
    scrollTo({ left, top, behavior: 'instant' });
  }
  requestAnimationFrame(() => requestAnimationFrame(() => pictures--));
}

export const hasSizeBack = () => viewportSize() === sizeBefore;

/** A media query that changed and changed back still fires its event, at the next frame. */
export function muteMediaChanges() {
  onHint('media-change', (_, event) => {
    if (pictures > 0 && hasSizeBack()) event.preventDefault();
  });
}
