// One server for a file's tests, and pages that report what happened to them.

import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { atEnd, html, site, start, until } from '../lib/index.js';

// The request is synchronous, so the server has every report, in order, before the page goes on.
const TELL = `<script>function tell(value) {
  const request = new XMLHttpRequest();
  request.open('POST', '/tell', false);
  request.send(JSON.stringify(value));
}</script>`;

/** The `timeout` of an action that is meant to fail. */
export const BRIEF = 600;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');

/**
 * Serves pages whose scripts can call `tell(value)`. In them, `CROSS` stands for the same server
 * as another site, and `HOME` for it as the first site.
 */
export async function reportingSite(t, routes) {
  const web = await site(t, { '/tell': (_request, response) => response.end() });
  for (const [path, route] of Object.entries(routes)) {
    const isPage = typeof route === 'string' && !/\.\w+$/.test(path);
    const expand = () => TELL + route.replaceAll('CROSS', web.crossUrl).replaceAll('HOME', web.url);
    web.routes[path] = isPage ? (_request, response) => html(response, expand()) : route;
  }
  const reports = () => web.seen('/tell').map((request) => JSON.parse(request.body));
  const told = (value) =>
    until(
      () => reports().some((report) => isDeepStrictEqual(report, value)),
      () => `the page to tell ${JSON.stringify(value)}. It told ${JSON.stringify(reports())}`,
      10_000,
    );
  return { ...web, reports, told };
}

/** Starts the server for a file. Each `open` gets a new site, and the tabs close with the test. */
export async function stage(options) {
  const tw = await start(null, options);
  const serve = async (t, page, routes = {}) => {
    const web = await reportingSite(t, { '/': page, ...routes });
    atEnd(t, () => tw.call('browser_close'));
    /** Checks all that the page has told, once it has answered one more call. */
    const toldOnly = async (...expected) => {
      await tw.call('browser_snapshot');
      assert.deepEqual(web.reports(), expected);
    };
    return { ...web, toldOnly };
  };
  const open = async (t, page, routes) => {
    const web = await serve(t, page, routes);
    return { ...web, state: await tw.ok('browser_navigate', { url: web.url }) };
  };
  const act = (action, args) => tw.ok('browser_interact', { action, ...args });
  const cannot = (action, args) => tw.fails('browser_interact', { action, timeout: BRIEF, ...args });
  return { tw, serve, open, act, cannot };
}

/** A handler that answers after `ms`, as a slow server does. */
export const slow = (ms, body, status) => (_request, response) =>
  void setTimeout(() => html(response, body, status), ms);

/** A handler that never answers. */
export const never = () => {};
