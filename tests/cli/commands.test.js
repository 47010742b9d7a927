import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { cli, command, freePort, root, site, tempDir } from '../lib/index.js';

const web = await site(null, { '/': `<title>Home</title><h1>Hello</h1><script>console.error('broken')</script>`, '/unseen': '' });

test('open prints the page state, and leaves nothing behind', async (t) => {
  const { status, stdout, tmp } = await cli(t, ['open', `localhost:${web.port}`]);
  assert.match(stdout, /^Page: Home\n[^]*heading "Hello"[^]*broken/m);
  assert.deepEqual([status, readdirSync(tmp)], [0, []]);
});

test('the exit status tells a failure from wrong usage and from a refusal', async (t) => {
  const status = async (args, options) => (await cli(t, args, options)).status;
  assert.equal(await status(['open', `localhost:${await freePort()}`]), 1);
  assert.equal(await status(['evaluate', 'throw new Error("no")', '--force']), 1);
  assert.equal(await status(['open', 'javascript:alert(1)']), 3);
  assert.equal(await status(['open', web.url], { policy: 'version = 1\n[zones.yellow]\nmode = "deny"\n' }), 3);
  for (const flags of [['--viewport', 'wide'], ['--policy', 'absent.toml'], ['--tools', 'clik'], ['--workspace', 'absent'], ['--plugin', 'absent.wasm']]) {
    assert.equal(await status(['open', web.url, ...flags]), 2, flags[0]);
  }
});

test('evaluate prints one JSON document, and takes flags from variables too', async (t) => {
  const args = ['evaluate', '(n) => [document.title, innerWidth, n]', '--url', web.url, '--args', '[2]', '--force'];
  const { status, stdout } = await cli(t, args, { env: { TABWARDEN_VIEWPORT: '800x600', TABWARDEN_HEADED: '0', TABWARDEN_POLICY: '' } });
  assert.deepEqual([status, JSON.parse(stdout)], [0, { result: ['Home', 800, 2], zone: 'red' }]);
  assert.equal(JSON.parse((await cli(t, ['evaluate', '-', '--force'], { input: 'return 6 * 7;\n' })).stdout).result, 42);
});

test('without --force, evaluate is refused before any browser is needed', async (t) => {
  const { status, stdout } = await cli(t, ['evaluate', 'document.title', '--url', `${web.url}/unseen`, '--chrome', 'absent']);
  const { message, ...rest } = JSON.parse(stdout);
  const howToRun = 'Re-run with force: true (the MCP tool parameter; --force is the CLI flag).';
  assert.deepEqual([status, rest], [3, { success: false, tool: 'evaluate_script', zone: 'red', result: null, howToRun }]);
  assert.ok(message.endsWith(howToRun));
  assert.deepEqual(web.seen('/unseen'), []);
});

test('the policy comes from the config folder, and never from the working folder', async (t) => {
  const deny = 'version = 1\n[zones.red]\nmode = "deny"\n';
  const evaluate = async (options) => (await cli(t, ['evaluate', '1', '--force'], options)).status;
  assert.equal(await evaluate({ files: { 'policy.toml': deny, 'tabwarden.toml': deny } }), 0);
  assert.equal(await evaluate({ env: { XDG_CONFIG_HOME: tempDir(t, { 'tabwarden/policy.toml': deny }) } }), 3);
});

test('doctor names the browser that it started', async (t) => {
  const { status, stdout } = await cli(t, ['doctor']);
  assert.match(stdout, /^ok +Browser: .*\d+\.\d+.* at \S+$[^]*^Ready\.$/m);
  assert.equal(status, 0);
});

test('doctor names every fix in one go', async (t) => {
  const { status, stdout } = await cli(t, ['doctor', '--chrome', 'absent', '--output', 'file/out'], { policy: '[zonez]', files: { file: '' } });
  assert.deepEqual(stdout.match(/^FIX +\w+/gm), ['FIX  Policy', 'FIX  Browser', 'FIX  Output']);
  assert.equal(status, 2);
});

test('the home folder is no workspace', async (t) => {
  const home = tempDir(t);
  assert.match((await cli(t, ['doctor', '--chrome', 'absent'], { home, cwd: home })).stdout, /Workspace: none/);
});

test('completions and man pages cover the commands', async (t) => {
  const { stdout } = await cli(t, ['completions', 'bash']);
  const complete = `${stdout}\nCOMP_WORDS=(tabwarden doc); COMP_CWORD=1; _tabwarden tabwarden doc tabwarden; echo $COMPREPLY`;
  assert.equal((await command(t, 'bash', [], { input: complete })).stdout, 'doctor\n');
  assert.match((await cli(t, ['man'])).stdout, /^\.TH tabwarden 1/m);
  const { cwd } = await cli(t, ['man', 'pages']);
  assert.match(readFileSync(path.join(cwd, 'pages/tabwarden-keys-add.1'), 'utf8'), /credits/);
});

test('docs/tools.md is what `tabwarden tools` prints', async (t) => {
  const { stdout } = await cli(t, ['tools']);
  assert.equal(readFileSync(path.join(root, 'docs/tools.md'), 'utf8'), stdout, 'Run: tabwarden tools > docs/tools.md');
});

test('the docs name every flag of serve', async (t) => {
  const docs = ['cli', 'deployment'].map((name) => readFileSync(path.join(root, `docs/${name}.md`), 'utf8')).join();
  const flags = (await cli(t, ['serve', '--help'])).stdout.match(/(?<=^ +)--[a-z-]+/gm);
  assert.deepEqual(flags.filter((flag) => !docs.includes(`\`${flag}`)), []);
});
