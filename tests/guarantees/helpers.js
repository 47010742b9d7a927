// A server whose results, audit log and files can be searched for what must not be there.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { atEnd, start, tempDir } from '../lib/index.js';

export { reportingSite } from '../pitfalls/stage.js';

/** Every file below a folder, if there is such a folder. */
export function filesUnder(folder) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

/** Each file's path and content, as one text to search. */
export const textOfFiles = (files) => files.map((file) => `${file}\n${readFileSync(file, 'utf8')}`).join('\n');

/**
 * Starts a server, with the options of `start`. `begin(t)` gives a test its own view of it, and
 * closes the tabs when that test ends. A view has `call`, `ok`, `fails`, `act`, `open`, and:
 * `said()`, all its results as one text; `records()`, its part of the audit log; `files()`, the
 * new files in the output folder.
 */
export async function observedServer(t, { args = [], ...options } = {}) {
  const [audit, output] = [path.join(tempDir(t), 'audit.jsonl'), tempDir(t)];
  const tw = await start(t, { ...options, args: ['--audit', audit, '--output', output, ...args] });
  // What follows the last line break may be a record that is still being written.
  const allRecords = () => (existsSync(audit) ? readFileSync(audit, 'utf8').split('\n').slice(0, -1).map((line) => JSON.parse(line)) : []);

  function begin(test) {
    atEnd(test, () => tw.call('browser_close'));
    const [firstRecord, oldFiles, texts] = [allRecords().length, new Set(filesUnder(output)), []];
    const keeping = (method) => async (...args) => {
      const result = await tw[method](...args);
      texts.push(result.text, JSON.stringify(result.structuredContent ?? ''));
      return result;
    };
    const view = { call: keeping('call'), ok: keeping('ok'), fails: keeping('fails') };
    return {
      ...view,
      open: (url) => view.ok('browser_navigate', { url }),
      act: (action, more) => view.ok('browser_interact', { action, ...more }),
      attempt: (action, more) => view.call('browser_interact', { action, ...more }),
      said: () => texts.join('\n'),
      records: () => allRecords().slice(firstRecord),
      files: () => filesUnder(output).filter((file) => !oldFiles.has(file)),
    };
  }
  return { ...tw, audit, output, begin };
}

/** The numbers of the open tabs. */
export async function tabNumbers(tw) {
  const { text } = await tw.call('browser_tabs', { action: 'list' });
  return [...text.matchAll(/^\W*(\d+)\b/gm)].map((match) => Number(match[1]));
}

/** Calls each tool that reads the page, its console, its requests or its tabs. */
export async function readEverything(tw) {
  await tw.call('browser_snapshot');
  for (const what of ['text', 'links', 'headings', 'forms', 'images', 'tables']) await tw.call('extract', { what });
  await tw.call('analyze_page');
  await tw.call('get_console_messages');
  await tw.call('browser_tabs', { action: 'list' });
  await tw.call('browser_network', { failed: true });
  const { text } = await tw.call('browser_network');
  const listed = [...text.matchAll(/"id": ?(\d+)/g)].map((match) => Number(match[1]));
  // A request that the list leaves out must not open by its id either.
  const first = listed.length > 0 ? Math.min(...listed) : 1;
  for (let id = first; id <= Math.max(first + 8, ...listed); id++) await tw.call('browser_network', { id });
}

/** Asserts a refusal by the policy, as opposed to any other error, and returns its JSON. */
export function assertRefused(result) {
  assert.ok(result.isError && result.json?.success === false && result.json.zone, `expected a refusal:\n${result.text}`);
  return result.json;
}

/** Asserts that a pattern is nowhere in a text, and shows only the lines that have it. */
export function assertAbsent(text, pattern, where = 'the results') {
  const lines = new Set(text.split('\n').filter((line) => line.search(pattern) >= 0));
  const excerpts = [...lines].map((line) => line.slice(Math.max(0, line.search(pattern) - 100)).slice(0, 240));
  assert.ok(lines.size === 0, `${pattern} is in ${where}:\n${excerpts.slice(0, 20).join('\n')}`);
}

/** A pattern for any `length` characters in a row of an alphanumeric secret. */
export function partsOf(secret, length = 5) {
  return new RegExp(Array.from({ length: secret.length - length + 1 }, (_, at) => secret.slice(at, at + length)).join('|'), 'i');
}

/** Asserts all that a `reportingSite` has told, once the page has answered one more call. */
export async function assertTold(tw, web, expected) {
  await tw.call('browser_snapshot');
  assert.deepEqual(web.reports(), expected);
}

/** A route that answers only on `release()`. `waiting()` counts the requests that are still open. */
export function heldRoute() {
  const open = new Set();
  const route = (_request, response) => open.add(response.on('close', () => open.delete(response)));
  const release = (body = '') => open.forEach((response) => response.writeHead(200, { 'content-type': 'text/html' }).end(body));
  return { route, release, waiting: () => open.size };
}
