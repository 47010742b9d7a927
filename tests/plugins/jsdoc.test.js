// How the JavaScript SDK reads tools from doc comments. These need no build.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { readTools } from '../../plugins/sdk-js/src/jsdoc/tools.js';
import { root } from '../lib/paths.js';

/**
 * @param {...string} tags What follows each `@param`.
 * @returns {ReturnType<typeof readTools>}
 */
const withParameters = (...tags) =>
  readTools(`/** Does.\n${tags.map((tag) => ` * @param ${tag}\n`).join('')} */\nexport function f() {}`);

test('a documented function is a tool', () => {
  const source = `/** Not a tool. */\nfunction helper() {}\n\n/**\n * Saves a\r\n * table.\n * @needs page-read, files
 * @mayUse input\n * @param {object} args\n * @param {string} args.path - Where\n *   to.\n * @returns {string}\n */\n
export function exportCSVFile({ path }) {}`;
  assert.deepEqual(readTools(source).tools, [
    {
      function: 'exportCSVFile',
      description: 'Saves a table.',
      schema: { type: 'object', properties: { path: { type: 'string', description: 'Where to.' } }, required: ['path'] },
      needs: ['page-read', 'files'],
      mayUse: ['input'],
    },
  ]);
});

test('a comment may take one line, or have extra stars', () => {
  for (const comment of ['/** Mails a@b. @needs console */', '/***\n ** Mails a@b.\n ** @needs console\n **/']) {
    const [{ description, needs }] = readTools(`${comment}\nexport function f() {}`).tools;
    assert.deepEqual([description, needs], ['Mails a@b.', ['console']]);
  }
});

test('each mistake gets its line and its fix', () => {
  for (const [line, fix] of [
    ['export function* f() {}', /export function name/],
    ['export const f = () => 1;', /export function name/],
    ['export function f(args) {}', /@param \{object\} args/],
  ]) {
    const { error } = readTools(`/** Does. */\n${line}`);
    assert.equal(error.line, 2);
    assert.match(error.problem, fix);
  }
  for (const above of ['/** Far. */\nlet a;', '/** Far. */\n/* Near. */', '']) {
    assert.match(readTools(`${above}\nexport function f() {}`).error.problem, /doc comment/);
  }
  assert.match(readTools('/** Does.\n * @mayuse input */\nexport function f() {}').error.problem, /not @mayuse/);
  assert.match(readTools('').error.problem, /no tool/);
});

test('a hook has an event, and may be async and alone', () => {
  const source = '/** Guards. @hook before-write @needs store\n * @param {Write} write */\nexport async function guard(write) {}';
  const hook = { function: 'guard', description: 'Guards.', event: 'before-write', needs: ['store'] };
  assert.deepEqual(readTools(source), { tools: [], hooks: [hook] });
  for (const [tags, fix] of [
    ['@hook', /exactly one of after-load, before-action, before-write/],
    ['@hook afterLoad', /exactly one of/],
    ['@hook after-load\n * @hook before-write', /exactly one of/],
    ['@before-write', /Write @hook/],
    ['@hook after-load\n * @mayUse store', /@needs, not @mayUse/],
  ]) {
    assert.match(readTools(`/** Does.\n * ${tags}\n */\nexport function f() {}`).error.problem, fix);
  }
});

test('any mix of tags is read or is a mistake, and a hook never becomes a tool', () => {
  const pieces = ['@hook', 'after-load', '@needs', 'store,', '@param', '{object}', 'args', '[args.a', '\n *', '\r\n', '{', '@'];
  let seed = 15;
  const next = () => pieces[(seed = (seed * 48271) % 2147483647) % pieces.length];
  for (let round = 0; round < 500; round++) {
    const tags = Array.from({ length: round % 7 }, next).join(' ');
    const { error, tools, hooks } = readTools(`/** Does.\n * @hook before-write\n * ${tags} */\nexport function f() {}`);
    assert.ok(error?.problem || (tools.length === 0 && hooks[0].event === 'before-write'), tags);
  }
});

test('choices, lists, defaults and nested objects are read', () => {
  const { tools } = withParameters(
    '{Integer} [args.limit=5] How many.',
    `{('a' | "b")[]} [args.kinds=['a']]`,
    '{string} [args.css=a[rel=next]] The link.',
    '{string} [args.blank=]',
    '{number=} args.ratio',
    '{Array<object>} args.rows',
    '{boolean} args.rows[].done',
  );
  assert.deepEqual(tools[0].schema, {
    type: 'object',
    properties: {
      limit: { type: 'integer', description: 'How many. Default: 5.' },
      kinds: { type: 'array', items: { type: 'string', enum: ['a', 'b'] }, description: "Default: ['a']." },
      css: { type: 'string', description: 'The link. Default: a[rel=next].' },
      blank: { type: 'string' },
      ratio: { type: 'number' },
      rows: { type: 'array', items: { type: 'object', properties: { done: { type: 'boolean' } }, required: ['done'] } },
    },
    required: ['rows'],
  });
});

test('what a schema cannot say is an error', () => {
  for (const [tag, fix] of [
    ['{Date} args.day', /In `@param \{Date\} args\.day` of f: Date has no schema/],
    ["{'a' | 'b'[]} args.kind", /has no schema/],
    ['{string} css', /args\.css/],
    ['args.css', /type in braces/],
    ['{string} [args.css', /unpaired brackets/],
    ['{string} args.a.b', /describe a first/],
  ]) {
    assert.match(withParameters(tag).error.problem, fix);
  }
});

test('the vendored code matches its packages', () => {
  execFileSync(path.join(root, 'scripts/vendor-js'), ['--check']);
});
