// The syntax check of page-eval only compiles, and evaluate_script still tells every form of script apart.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { html, site, start } from '../lib/index.js';
import { buildProbe } from '../sandbox/probe.js';

const PAGE = '<title>Untouched</title><script src=/page.js></script>';
const web = await site(null, {
  '/': PAGE,
  '/strict': (_request, response) => {
    response.setHeader('content-security-policy', `default-src 'none'; script-src 'self'; require-trusted-types-for 'script'`);
    html(response, PAGE);
  },
  '/page.js': `
    const taken = 1;
    var effects = [];
    function existing() { return 'original'; }
    function touch() { effects.push('touch'); }
    for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) addEventListener(type, () => effects.push(type));`,
});
const policy = 'version = 1\n[plugins.probe]\nzones = ["green", "yellow", "red"]';
const tw = await start(null, { args: ['--plugin', await buildProbe(null, 'tests/guarantees/syntax-probe')], policy });

const check = async (s) => (await tw.ok('syntax_probe', { s, force: true })).text.split('\n')[0];
const run = (script, more) => tw.call('evaluate_script', { script, force: true, ...more });
async function evaluate(script, args) {
  const result = await run(script, { args });
  assert.ok(!result.isError, `${script}\n${result.text}`);
  return result.json.result;
}

async function assertUntouched() {
  // A `let` that was declared and never reached makes even `typeof` throw.
  const state = await evaluate(`[document.title, effects, existing(), typeof leaked, 'leaked' in window]`);
  assert.deepEqual(state, ['Untouched', [], 'original', 'undefined', false]);
}

const VALID = [
  'touch()',
  `document.title = 'Ran'`,
  'var leaked = 1',
  'let leaked = 1',
  'class leaked { static { touch() } }',
  'function leaked() {}',
  `function existing() { return 'replaced' }`,
  '{ function leaked() {} }',
  'await touch()',
  'var leaked = await touch(); function existing() {}',
  'for await (const each of [1]) touch()',
  'for (;;) {}',
];
// Each would close a wrapper that a check might put around it.
const INVALID = [
  '}); touch(); (function () {',
  '}); touch(); (async () => {',
  '}; touch(); {',
  '} touch(); function leaked() {',
  '}, touch(), function () {',
  '*/ touch() /*',
  'touch(); return 1',
  'function leaked() {} touch(); let = = 1',
];

for (const [where, route] of [['an ordinary page', '/'], ['a page with a strict CSP', '/strict']]) {
  describe(`on ${where}`, () => {
    const open = () => tw.ok('browser_navigate', { url: web.url + route });

    for (const [verdict, sources] of Object.entries({ valid: VALID, invalid: INVALID })) {
      test(`checking ${verdict} source has no effect on the page`, async () => {
        await open();
        for (const s of sources) {
          assert.equal(await check(s), verdict, s);
          await assertUntouched();
        }
      });
    }

    // Evaluating declares a script's names before it runs anything, and that fails on a clash with the page's.
    test("the check's answer does not depend on the page's variables", async () => {
      await open();
      for (const s of ['let taken = 2', 'var taken', 'function taken() {}', 'let existing']) {
        assert.equal(await check(s), 'valid', s);
      }
    });

    test('a script that does not parse has no effect, and its error has the right line', async () => {
      await open();
      for (const [script, line] of [
        ['touch();\nfunction leaked() {}\nlet = = 2;', 3],
        ['let = = 2;\ntouch()', 1],
        ['await touch();\n\n\nconst = 1;\n5', 4],
        ['if (touch()) return 1;\nlet = = 2;', 2],
        ['async () => {\nawait touch();\n1 +* 2\n}', 3],
        ['for await (const each of [1]) touch();\nlet twice;\nlet twice;', 3],
      ]) {
        const { isError, text } = await run(script);
        assert.ok(isError && new RegExp(`line ${line}\\b`).test(text), `${script}\n${text}`);
      }
      await assertUntouched();
    });

    test('each form of script runs, exactly once', async () => {
      await open();
      const forms = [
        '(touch(), 6 * 7)',
        '(n) => (touch(), n + 1)',
        'function (n) { touch(); return n + 1 }',
        'async function (n) { touch(); return await n + 1 }',
        'touch(); await Promise.resolve(42)',
        'touch(); const n = await args[0]; return n + 1',
        'touch(); return 42',
        'touch(); let sum = 0; for await (const n of [40, Promise.resolve(2)]) sum += n; sum',
        'touch(); let sum = 0; for await (const n of [40, 2]) sum += n; return sum',
        'touch(); let again = 42; again',
        'touch(); let again = 42; again',
        'touch(); let taken = 42; taken',
      ];
      for (const script of forms) assert.equal(await evaluate(script, [41]), 42, script);
      assert.deepEqual(await evaluate('{ runs: effects.length, taken }'), { runs: forms.length, taken: 1 });
    });
  });
}
