// A web site on loopback that remembers what it was asked.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { atEnd } from './sandbox.js';
import { until } from './until.js';

const TYPES = {
  '.css': 'text/css',
  '.gif': 'image/gif',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
};

/** Answers with a page, in standards mode. */
export function html(response, body, status = 200) {
  response.writeHead(status, { 'content-type': TYPES['.html'], 'cache-control': 'no-store' });
  response.end(/^\s*<!doctype/i.test(body) ? body : `<!doctype html>${body}`);
}

/** A handler for a route that ends in `*`: serves the rest of the path from `folder`. */
export function staticFiles(folder) {
  return async (request, response) => {
    const name = path.posix.normalize(`/${decodeURIComponent(request.rest)}`).replace(/\/$/, '/index.html');
    const content = await readFile(path.join(folder, name)).catch(() => null);
    if (content === null) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[path.extname(name)] ?? 'application/octet-stream' }).end(content);
  };
}

function routeFor(routes, pathname) {
  if (Object.hasOwn(routes, pathname)) return { route: routes[pathname], rest: '' };
  const [prefix] = Object.keys(routes)
    .filter((key) => key.endsWith('*') && pathname.startsWith(key.slice(0, -1)))
    .sort((a, b) => b.length - a.length);
  return prefix ? { route: routes[prefix], rest: pathname.slice(prefix.length - 1) } : {};
}

/**
 * Serves `routes`: { '/path' or '/prefix/*': text or (request, response) => … }. Text is HTML unless
 * the path's extension says otherwise. A handler finds the body, already read, in `request.body`.
 *
 * Returns `url` (at localhost, no trailing slash), `crossUrl` (the same server as another site),
 * `port`, `server`, `routes` (which may be changed), `requests`, `seen(path)` (those so far) and
 * `saw(path or predicate)`, which waits for one. A request is { method, url, path, query, headers,
 * body, bytes }.
 */
export async function site(t, routes = {}) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => Buffer.alloc(0));
    const { pathname, searchParams } = new URL(request.url.replace(/^\/+/, '/'), 'http://localhost');
    const { route, rest } = routeFor(routes, pathname);
    if (route === undefined && pathname === '/favicon.ico') return void response.writeHead(204).end();

    const { method, url, headers } = request;
    const parsed = { path: pathname, query: Object.fromEntries(searchParams), body: bytes.toString(), bytes };
    requests.push({ method, url, headers, ...parsed });
    const type = TYPES[path.extname(pathname)];
    if (route === undefined) html(response, '<title>Not found</title>Not found', 404);
    else if (typeof route === 'function') await route(Object.assign(request, parsed, { rest }), response);
    else if (type && type !== TYPES['.html']) response.writeHead(200, { 'content-type': type }).end(route);
    else html(response, route);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections());

  const { port } = server.address();
  const seen = (wanted) =>
    requests.filter(typeof wanted === 'function' ? wanted : (r) => r.path === wanted || r.url === wanted);
  const recent = () =>
    requests
      .slice(-20)
      .map((request) => request.url)
      .join(' ');
  const saw = (wanted) =>
    until(
      () => seen(wanted)[0],
      () => `a request for ${wanted}. The last ones: ${recent()}`,
      30_000,
    );
  return {
    url: `http://localhost:${port}`,
    crossUrl: `http://127.0.0.1:${port}`,
    port,
    server,
    routes,
    requests,
    seen,
    saw,
  };
}

/** A loopback port on which nothing listens now. */
export async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
