// A site whose page tells its server what each of its requests was answered with.

import { site, until } from '../lib/index.js';

/** `tell(name, promise)` reports a text or a failure, and `text(url, init)` fetches one. */
const HELPERS = `const tell = async (name, value) =>
    fetch('/told/' + name + '?' + new URLSearchParams({ value: await Promise.resolve(value).catch(() => 'failed') }));
  const text = (url, init) => fetch(url, init).then((response) => response.text());`;

export const script = (source) => `${HELPERS}\n${source}`;
export const page = (source, more = '') => `<button id=go>Go</button>${more}<script>${script(source)}</script>`;

/** Everything under `/api` answers `real`. `told(name)` waits for the next report of that name. */
export async function app(t, routes = {}) {
  const real = (request, response) => response.writeHead(200, { 'content-type': 'text/plain' }).end('real');
  const web = await site(t, { '/api/*': real, '/told/*': 'ok', ...routes });
  const read = new Set();
  async function told(name) {
    const next = () => web.seen(`/told/${name}`).find((report) => !read.has(report));
    const report = await until(next, `the report ${name}`, 30_000);
    read.add(report);
    return report.query.value;
  }
  /** Serves a page at a new path, and returns its URL. */
  function serve(source, more) {
    const path = `/page${Object.keys(web.routes).length}`;
    web.routes[path] = page(source, more);
    return web.url + path;
  }
  return { ...web, told, serve };
}

/** Short calls on a client, or on one session of it. */
export function driver(tw, common = {}) {
  const ok = (name, args) => tw.ok(name, { ...common, ...args });
  return {
    add: (pattern, more) => ok('browser_route', { action: 'add', pattern, ...more }),
    refuses: (pattern, more) => tw.fails('browser_route', { ...common, action: 'add', pattern, ...more }),
    list: async () => (await ok('browser_route', { action: 'list' })).text,
    remove: (pattern) => ok('browser_route', { action: 'remove', pattern }),
    open: (url) => ok('browser_navigate', { url }),
    click: (text = 'Go') => ok('browser_interact', { action: 'click', text }),
    requests: async (filter) => (await ok('browser_network', { filter })).json.requests,
  };
}
