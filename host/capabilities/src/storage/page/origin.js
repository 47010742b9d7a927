import { PageError } from '#engine/element/errors.js';

/** The browser keeps storage from a sandboxed page, and from its own error page. */
export function requireOrigin() {
  if (origin === 'null') throw new PageError('invalid', 'This page has no storage, since it has no origin of its own. Open a page of the site.');
}
