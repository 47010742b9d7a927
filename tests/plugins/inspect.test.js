import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root } from '../lib/index.js';
import { inspect, pluginOk } from './projects.js';
import { guard, hello, sections, sha256, user, variant } from './variants.js';

const shown = async (t, component, policy) =>
  (await pluginOk(t, ['inspect', 'p.wasm'], { files: { 'p.wasm': component }, policy })).stdout;
const json = (t, component, policy) => inspect(t, 'p.wasm', { files: { 'p.wasm': component }, policy });
const everyImport = readFileSync(path.join(root, 'tests/fixtures/compat/v2/every-import.wasm'));
const needing = (needs, manifest = {}) =>
  variant(everyImport, manifest, (all) => Object.assign(all, { tools: [{ ...all.tools[0], needs, mayUse: [] }], hooks: [] }));

test('the manifest shows in plain words, with what the policy takes away', async (t) => {
  const script = `sha256:${sha256('1')}`;
  const component = variant(hello, {
    version: '2.1.0',
    origins: ['*'],
    hosts: ['https://api.example', 'https://*'],
    secrets: ['TOKEN'],
    scripts: [script],
  });
  const policy = 'version = 2\n[plugins.p]\norigins = ["https://a.example"]\nhosts = ["http://b.example"]\nscripts = []';
  const text = await shown(t, component, policy);
  for (const fact of [
    /^Version: 2\.1\.0\nDescription: Says hello\.$/m,
    /origins +every site\n +The policy narrows this to https:\/\/a\.example\./,
    /hosts +https:\/\/api\.example, every host that fits https:\/\/\*\n +.*only what is also in.*http:\/\/b\.example/,
    /secrets +TOKEN\n +The policy has no \[secrets\.TOKEN\]/,
    /commands +none/,
    new RegExp(`scripts +${script}\n +The policy narrows this to none\\.\n.*trusting it with the pages`),
  ])
    assert.match(text, fact);

  const { version, description, scope, warnings } = await json(t, component, policy);
  assert.deepEqual([version, description], ['2.1.0', 'Says hello.']);
  assert.deepEqual(scope.origins, { asked: ['*'], policy: ['https://a.example'] });
  assert.deepEqual(scope.secrets, { asked: ['TOKEN'], policy: null });
  assert.match(warnings[0], /trusting/);
});

test('having no manifest reads as what it means', async (t) => {
  assert.match(
    await shown(t, hello),
    /no manifest.*type secrets:\n +origins +every site\n +hosts +none\n +secrets +every secret.*\n +commands +every command.*\n +scripts +none/,
  );
  assert.equal((await json(t, hello)).version, null);
});

test('every word of a schema shows, at any depth, and none can hide or forge a line', async (t) => {
  const leaf = (n) => ({
    type: 'string',
    title: `title${n}`,
    description: `description${n}`,
    enum: [`enum${n}`, { [`key${n}`]: `value${n}` }],
    default: `default${n}`,
    examples: [`example${n}`],
    pattern: `pattern${n}`,
  });
  const inputSchema = {
    ...leaf(0),
    type: 'object',
    required: ['rows'],
    properties: {
      rows: { type: 'array', items: { ...leaf(1), type: 'object', properties: { cell2: leaf(2) } } },
      grid: { type: 'array', items: { type: 'array', items: leaf(3) } },
      'a\u200bb': { description: 'x\u{e0041}\u202e\x1b[2J\nCapabilities: none', items: leaf(4) },
    },
  };
  const component = variant(hello, {}, ({ tools }) => Object.assign(tools[0], { inputSchema, positional: [] }));
  const text = await shown(t, component);
  for (const [word] of JSON.stringify(inputSchema).matchAll(/\b[a-z]{3,}\d\b/g)) assert.ok(text.includes(word), word);
  assert.match(text, /^ {8}- rows\[\]\.cell2 \(string, optional\) description2/m);
  assert.ok(text.includes(String.raw`- a\u200bb (any, optional) x\udb40\udc41\u202e\u001b[2J Capabilities: none`));
  assert.match(text, /hello_outline has invisible characters/);
  assert.doesNotMatch(await shown(t, hello), /invisible/);

  const { stdout } = await pluginOk(t, ['inspect', 'p.wasm', '--json'], { files: { 'p.wasm': component } });
  assert.deepEqual(JSON.parse(stdout).tools[0].inputSchema, inputSchema);
  for (const output of [text, stdout]) assert.doesNotMatch(output, /[^\n -~]/);
});

test('a guard that lacks its zone is said to refuse every write, until the lines are saved', async (t) => {
  const { where } = user(t, { 'p.wasm': guard });
  const { stdout } = await pluginOk(t, ['inspect', 'p.wasm'], where);
  assert.match(stdout, /Tools: none\n\nHooks:\n[^]*check_amount \(before-write: .*\n +Refuses a write/);
  assert.match(stdout, /network-read +yellow +not granted/);
  assert.match(stdout, /guard check_amount lacks network-read, so it will refuse every write/);

  const [, file, lines] = /save this as (.*):\n\n([^]*)/.exec(stdout);
  assert.match(lines, /^version = 2\n/);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, lines);
  const after = await inspect(t, 'p.wasm', where);
  assert.deepEqual([after.warnings, after.policyEdits, after.hooks.flatMap((hook) => hook.lacks)], [[], [], []]);

  const forced = `${lines}\n[zones.yellow]\nmode = "force"`;
  assert.match(await shown(t, guard, forced), /refuse every write.*with no force/);
});

test('the lines to add work as pasted, in a policy of either version', async (t) => {
  const component = needing(['http', 'store', 'input']);
  const granted = async (policy) =>
    (await json(t, component, policy)).capabilities.filter((each) => each.granted).map((each) => each.name);
  for (const policy of ['', 'version = 1\n[zones.red]\nmode = "deny"\n', '\ufeffversion = 2\r\n']) {
    const [, lines] = /add this at the end of .*:\n([^]*)/.exec(await shown(t, component, policy));
    assert.deepEqual(await granted(policy + lines), ['input', 'store', 'http'], policy + lines);
  }

  // A table cannot be pasted twice, so its key is given with all that it has now.
  const policy = 'version = 1\n[zones.yellow]\ncapabilities = ["route"]';
  const [added, changed] = (await shown(t, component, policy)).split('at the end of')[1].split('already has:');
  assert.match(added, /\[plugins\.p\]\nzones = \["green", "yellow"\]/);
  assert.equal(changed.trim(), '[zones.yellow]\ncapabilities = ["route", "http"]');
});

test('a manifest that cannot work is a warning that names the fix', async (t) => {
  const files = { 'p.wasm': hello, 'plugin.toml': 'version = "1.0.0"\ndescription = "Says hello."' };
  const args = ['build', 'p.wasm', '--out', 'out.wasm', '--manifest', 'plugin.toml'];
  const { stderr, cwd } = await pluginOk(t, args, { files });
  assert.match(stderr, /warning: It declares page-read, and lists no `origins`.*origins = \[/);
  // Were the manifest last, a download that lost it would still be a plugin.
  assert.equal(sections(readFileSync(path.join(cwd, 'out.wasm'))).at(-1).name, 'tabwarden:tools');
});
