// What the JavaScript and the Python SDK must both do. Each language's test file builds one plugin
// from the sample of `plugin new`, the manual's `add_note`, and the tools in fixtures/.

import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start, until } from '../lib/index.js';
import { blocksUnder } from './manual.js';
import { build, inspect, pluginOk, scaffold, yellow } from './projects.js';

const NOTES = `<title>Notes</title><h1>My notes</h1><ul></ul>
  <form onsubmit="event.preventDefault(); fetch('/add?' + note.value + '&' + event.isTrusted).then(() =>
    document.querySelector('ul').innerHTML += '<li>' + note.value)"><label>Note <input id=note></label></form>`;

/**
 * `prepare` may change the project before it is built, and `alsoImports` names the capabilities that this adds.
 * Returns the project's `folder` and the built `file`.
 */
export async function scriptedPluginTests({ lang, heading, entry, prepare, alsoImports = [] }) {
  const folder = await scaffold(null, 'my-tool', lang);
  const fixture = readFileSync(path.join(root, 'tests/plugins/fixtures', `tools${path.extname(entry)}`), 'utf8');
  appendFileSync(path.join(folder, entry), `\n${blocksUnder(heading)[0].code}\n${fixture}`);
  prepare?.(folder);
  const file = await build(null, folder);
  const web = await site(null, { '/': NOTES, '/add': 'ok' });
  const unnamed = await start(null, { args: ['--plugin', file] });
  const policy = yellow('my-tool', 'settings = { team = "qa", size = 3 }');
  const granted = await start(null, { args: ['--plugin', file, '--log', 'info'], policy });
  for (const tw of [unnamed, granted]) await tw.ok('browser_navigate', { url: web.url });

  test('the sample tool reads a real page, with no argument and no policy', async () => {
    assert.match((await unnamed.ok('my_tool_outline')).text, /^Outline of Notes .*\n- My notes\n/);
  });

  test('the project has a README, and its test passes', async (t) => {
    assert.ok(existsSync(path.join(folder, 'README.md')));
    assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /^1 passed, 0 failed$/m);
  });

  test('the component imports only what its tools declare', async (t) => {
    const { capabilities } = await inspect(t, file);
    assert.deepEqual(capabilities.map(({ name }) => name).sort(), ['input', 'page-read', 'risky-input', ...alsoImports].sort());
  });

  test('the description and the schema come from the function', async (t) => {
    const echo = (await inspect(t, file)).tools.find(({ name }) => name === 'echo');
    assert.equal(echo.description, 'Gives back its arguments and the settings.');
    assert.deepEqual(echo.inputSchema, {
      type: 'object',
      properties: {
        words: { type: 'array', items: { type: 'string' }, description: 'What to say, in two lines.' },
        times: { type: 'integer', description: 'How often. Default: 1.' },
        tone: { type: 'string', enum: ['soft', 'loud'] },
      },
      required: ['words'],
    });
  });

  test('arguments and settings reach the tool, and what it logs reaches the log', async () => {
    const { json } = await granted.ok('echo', { words: ['né', '😀'], tone: 'loud' });
    assert.deepEqual(json, { words: ['né', '😀'], times: 1, tone: 'loud', settings: { team: 'qa', size: '3' } });
    await until(() => granted.stderr().includes('echoing né'));
  });

  test('acting is refused, with the lines to add, until the policy names the plugin', async () => {
    const refusal = await unnamed.fails('add_note', { text: 'Refused' });
    assert.match(refusal.json.howToRun, /\[plugins\.my-tool\]\nzones = \["green", "yellow"\]/);

    const { text } = await granted.ok('add_note', { text: 'Granted' });
    assert.match(text, /listitem: Granted/);
    assert.deepEqual(web.requests.filter(({ url }) => url.startsWith('/add')).map(({ url }) => url), ['/add?Granted&true']);
  });

  test('each kind of failure is a readable error, and the next call works', async () => {
    assert.match((await granted.fails('fail', { how: 'on purpose' })).text, /^Try again later\./);
    assert.match((await granted.fails('fail', { how: 'by a bug' })).text, /The tool (threw TypeError|raised IndexError)/);
    assert.match((await granted.fails('fail', { how: 'in the host' })).text, /e999/);
    assert.match((await granted.fails('fail', { how: 'in another tool' })).text, /Nowhere/);
    await granted.ok('my_tool_outline');
  });

  return { folder, file };
}
