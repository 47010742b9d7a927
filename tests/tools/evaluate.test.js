import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { html, ref, site, start, tempDir } from '../lib/index.js';

const web = await site(null, { '/': '<title>Notes</title><a href="/a">A</a><a href="/b">B</a><script>const taken = 1</script>' });
const tw = await start(null);
await tw.ok('browser_navigate', { url: web.url });

const evaluate = async (script, args) => (await tw.ok('evaluate_script', { script, args, force: true })).json.result;
const failure = async (script, more) => (await tw.fails('evaluate_script', { script, force: true, ...more })).text;

test('each form of the interface gives its result', async () => {
  const { json, content } = await tw.ok('evaluate_script', { script: 'document.title', force: true });
  assert.deepEqual(json, { result: 'Notes', zone: 'red' });
  assert.equal(content[1].text, 'Console: clean');
  assert.equal(await evaluate('function t() { return document.title }; t()'), 'Notes');
  assert.equal(await evaluate('return document.links.length;'), 2);
  assert.equal(await evaluate('(t) => document.title === t', ['Notes']), true);
});

test('scripts that resemble another form are read as meant', async () => {
  const cases = [
    ['{ a: 1, b: [2] }', { a: 1, b: [2] }],
    ['{ let a = 4; a }', 4],
    ['"return 1"', 'return 1'],
    ['[1, 2].map(function (n) { return n * 2 })', [2, 4]],
    ['(() => 5)()', 5],
    ['function () { return 6 }', 6],
    ['function () { return 6 }()', 6],
    ['async function named() { return 7 };', 7],
    ['// why\nasync () => { await 0; return 8 } // so', 8],
    ['if (document.title) return 9\nreturn 0', 9],
    ['let unused = 1', null],
  ];
  for (const [script, result] of cases) assert.deepEqual(await evaluate(script), result, script);
});

test('args are in scope, and await works, in every form', async () => {
  for (const script of ['await args[0] + 1', 'const n = await args[0]; n + 1', 'return await args[0] + 1', 'async (n) => await n + 1']) {
    assert.equal(await evaluate(script, [41]), 42, script);
  }
  assert.deepEqual(await evaluate('args'), []);
  assert.equal(await evaluate('Promise.resolve(3)'), 3);
  assert.deepEqual(await evaluate('Object.keys(args[0])', [JSON.parse('{"__proto__": 1}')]), ['__proto__']);
});

test("a declaration clashes with neither the page's nor the last call's", async () => {
  for (const n of [2, 3]) assert.equal(await evaluate(`const taken = ${n}; const args = 1; taken`), n);
  assert.equal(await evaluate('taken'), 1);
});

test('a script runs exactly once, also when it throws a SyntaxError', async () => {
  await evaluate('window.runs = 0');
  for (const script of ['runs++', 'runs++; 1', 'return runs++', '() => runs++']) await evaluate(script);
  assert.match(await failure('runs++; JSON.parse("{")'), /SyntaxError/);
  assert.match(await failure('runs++; }'), /nothing ran/);
  assert.equal(await evaluate('runs'), 5);
});

test('a function that a script yields is not called', async () => {
  await evaluate('window.calls = 0; window.count = () => calls++; count');
  await evaluate('(() => count)()');
  assert.equal(await evaluate('calls'), 0);
});

test("an error has its message and the caller's line in every form", async () => {
  for (const script of ['1;\n2;\nnull.x', '1;\n2;\nreturn null.x', '() => {\n2;\nnull.x\n}']) {
    assert.match(await failure(script, { args: ['a\u2028b\n'] }), /TypeError.*\(line 3\)\n.*null\.x/, script);
  }
  assert.match(await failure('if (1) return 1;\nlet = = 2;'), /does not parse.*\(line 2\)/);
});

test('values that JSON lacks are readable', async () => {
  const scripts = { NaN: /NaN/, '10n': /10/, 'new Map([["k", 7]])': /k.*7/, 'new Date(0)': /1970/, 'document.links[0]': /href/ };
  for (const [script, readable] of Object.entries(scripts)) assert.match(JSON.stringify(await evaluate(script)), readable);
  assert.equal(await evaluate('undefined'), null);
});

test('a result over the budget is saved whole', async () => {
  const { json, text } = await tw.ok('evaluate_script', { script: '"é\\"".repeat(50000)', force: true });
  assert.ok(text.length < 20_000 && json.truncated && json.result.startsWith('é"é"'));
  assert.equal(JSON.parse(await readFile(json.path, 'utf8')), 'é"'.repeat(50_000));
});

test('a script that never ends is stopped, and the tab goes on', async () => {
  await failure('for (;;) {}', { timeout: 300 });
  assert.equal(await evaluate('document.title'), 'Notes');
});

test('without force the refusal is the same with no browser at all', async (t) => {
  const howToRun = 'Re-run with force: true (the MCP tool parameter; --force is the CLI flag).';
  const without = await start(t, { args: ['--chrome', '/no/such/browser'] });
  const [here, there] = await Promise.all([tw, without].map((server) => server.fails('evaluate_script', { script: 'window.ran = 1' })));
  const { message, ...rest } = here.json;
  assert.deepEqual(rest, { success: false, tool: 'evaluate_script', zone: 'red', result: null, howToRun });
  assert.ok(message.endsWith(` ${howToRun}`));
  assert.deepEqual(there.json, here.json);
  assert.equal(await evaluate('window.ran'), null);
});

/** Opens a page with a button in itself, in a frame and in a cross-site frame, and returns their refs. */
async function buttons(server) {
  web.routes['/frame'] = (request, response) => html(response, `<meta http-equiv=content-security-policy content="script-src 'unsafe-inline'">
    <button>${request.query.name}</button><script>const place = '${request.query.name}'</script>`);
  web.routes['/frames'] = `<button>Top</button><script>const place = 'Top'</script><iframe src="/frame?name=Same"></iframe><iframe src="${web.crossUrl}/frame?name=Cross"></iframe>`;
  const state = await server.ok('browser_navigate', { url: `${web.url}/frames` });
  return Object.fromEntries(['Top', 'Same', 'Cross'].map((name) => [name, ref(state, `button "${name}"`)]));
}

test("with a ref, each form gets the element and runs in the page's own world of its frame", async () => {
  const refs = await buttons(tw);
  for (const [name, ref] of Object.entries(refs)) {
    for (const script of ['(it, n) => it.textContent + place + n', 'await 0; element.textContent + place + args[0]', 'return element.textContent + place + args[0]']) {
      assert.equal((await tw.ok('evaluate_script', { script, ref, args: [1], force: true })).json.result, `${name}${name}1`, script);
    }
  }
  assert.deepEqual(await evaluate('Object.getOwnPropertyNames(window).filter((name) => /^tabwarden|^element$/.test(name))'), []);
  assert.match(await failure('0\nelement.missing()', { ref: refs.Cross }), /not a function \(line 2\)/);
  assert.match(await failure('for (;;);', { ref: refs.Cross, timeout: 200 }), /it was stopped/);
  await tw.ok('evaluate_script', { script: 'element.remove()', ref: refs.Cross, force: true });
  assert.match(await failure('1', { ref: refs.Cross }), /no longer in the page/);
});

test("with a ref, the policy, the question and the log are those of the element's frame", async (t) => {
  const [questions, audit] = [[], path.join(tempDir(t), 'audit.jsonl')];
  const strict = await start(t, {
    args: ['--audit', audit],
    policy: `version = 2\n[[sites]]\norigin = "${web.url}"\nred = "deny"\n[[sites]]\norigin = "${web.crossUrl}"\nred = "confirm"`,
    elicit: ({ params }) => (questions.push(params.message), { action: 'accept', content: { approve: true } }),
  });
  const refs = await buttons(strict);
  await strict.fails('evaluate_script', { script: 'place', ref: refs.Same, force: true });
  assert.equal((await strict.ok('evaluate_script', { script: 'place', ref: refs.Cross, force: true })).json.result, 'Cross');
  assert.equal(questions.length, 1);
  assert.ok(questions[0].includes(web.crossUrl) && questions[0].includes('button "Cross"'), questions[0]);
  const records = (await readFile(audit, 'utf8')).trim().split('\n').map((line) => JSON.parse(line));
  const { element } = records.find(({ action }) => action?.do === 'script');
  assert.deepEqual(element, { role: 'button', name: 'Cross', frame: `${web.crossUrl}/frame?name=Cross` });
});

test("with a ref, a script for another site's frame needs a person once a private site was shown", async (t) => {
  const strict = await start(t, { policy: `version = 2\n[[sites]]\norigin = "${web.url}"\nprivate = true` });
  const refs = await buttons(strict);
  await strict.ok('evaluate_script', { script: 'place', ref: refs.Same, force: true });
  assert.match((await strict.fails('evaluate_script', { script: 'place', ref: refs.Cross, force: true })).text, /private/);
});
