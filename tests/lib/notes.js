import path from 'node:path';
import { root } from './paths.js';
import { site, staticFiles } from './site.js';

/** The demo's notes page. `web.noted(text)` waits until its server has been told of that note. */
export async function notesSite(t) {
  const web = await site(t, {
    '/*': staticFiles(path.join(root, 'scripts/notes')),
    '/notes': (_request, response) => response.writeHead(204).end(),
  });
  return { ...web, noted: (text) => web.saw((request) => request.path === '/notes' && request.query.text === text) };
}
