// One server and one site for a file of tests, each of which shows a few lines of HTML.

import { site, start } from '../lib/index.js';
import { nodesOf } from './nodes.js';

export const web = await site(null);
export const tw = await start(null);

/** Opens a page, and returns the nodes of its whole snapshot. */
export async function show(markup) {
  const path = `/${Object.keys(web.routes).length}`;
  web.routes[path] = markup;
  await tw.ok('browser_navigate', { url: web.url + path });
  return look();
}

export async function look(args = {}) {
  return nodesOf(await tw.ok('browser_snapshot', args));
}

/** Each node as its role, name and text. */
export const brief = (nodes) => nodes.map((node) => [node.role, node.name, node.text].filter(Boolean).join(' '));

/** The same, of those that have a ref. */
export const controls = (nodes) => brief(nodes.filter((node) => node.ref));
