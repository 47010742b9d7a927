// A Grid that is slow to give a browser. The hub is a mock, and the browsers are real.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start, until, usersBrowser } from '../lib/index.js';

const answer = (response, value) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ value }));

/** A hub of two free nodes. Each request for a browser waits until `give(index)`. */
async function slowHub(t) {
  const node = { availability: 'UP', maxSessions: 1, slots: [{ stereotype: { browserName: 'chrome' } }] };
  const asked = [];
  const hub = await site(t, {
    '/status': (request, response) => answer(response, { nodes: [node, node] }),
    '/session': (request, response) => void asked.push(response),
    '/session/*': (request, response) => answer(response, null),
  });
  const waitsFor = (index) => until(() => asked[index], `request ${index} for a browser`);
  const give = async (index) => {
    const browser = await usersBrowser(t, 'about:blank');
    answer(await waitsFor(index), { sessionId: `lease-${index}`, capabilities: { 'se:cdp': browser.ws } });
    return browser;
  };
  return { url: hub.url, waitsFor, give };
}

test('a slow lease holds up only the session that asked for it', async (t) => {
  const [hub, web] = [await slowHub(t), await site(t, { '/*': '<title>Home</title>' })];
  const tw = await start(t, { args: ['--grid', hub.url] });
  const visit = async (name) => {
    const { json: session } = await tw.ok('browser_session', { action: 'new' });
    return tw.ok('browser_navigate', { url: `${web.url}/${name}`, ...session });
  };
  const pagesOf = async (browser) => (await browser.tabs()).filter((url) => url.startsWith(web.url)).sort();

  const [first] = await Promise.all([hub.give(0), visit('first')]);
  const waiting = visit('slow');
  await hub.waitsFor(1);
  await visit('later');
  assert.deepEqual(await pagesOf(first), [`${web.url}/first`, `${web.url}/later`]);
  assert.deepEqual(web.seen('/slow'), []);

  const [second] = await Promise.all([hub.give(1), waiting]);
  assert.deepEqual(await pagesOf(second), [`${web.url}/slow`]);
});
