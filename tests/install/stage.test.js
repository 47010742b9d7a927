// What the packages say about the project, and the release workflow's list of platforms.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { platforms } from '../../packaging/project.js';
import { cli, command, root, tempDir } from '../lib/index.js';

async function stage(t, target, ...repository) {
  const cwd = tempDir(t, { binary: '', licences: '' });
  const args = [path.join(root, 'packaging/stage.js'), '.', target, 'binary', 'licences', ...repository];
  const result = await command(t, process.execPath, args, { cwd });
  const has = (file) => existsSync(path.join(cwd, file));
  return { ...result, has, json: (file) => JSON.parse(readFileSync(path.join(cwd, file), 'utf8')) };
}

test("every package has the binary's version, and the registry's entry names the launcher", async (t) => {
  const { json, has } = await stage(t, 'x86_64-pc-windows-msvc', 'example/browser');
  const [launcher, bundle, entry] = ['launcher/package.json', 'bundle/manifest.json', 'server.json'].map(json);
  const versions = [launcher, json('platform/package.json'), bundle, entry, ...entry.packages].map((each) => each.version);
  const version = (await cli(t, ['--version'])).stdout.trim().split(' ')[1];
  assert.deepEqual(new Set([...versions, ...Object.values(launcher.optionalDependencies)]), new Set([version]));

  assert.deepEqual([entry.name, launcher.mcpName], ['io.github.example/tabwarden', 'io.github.example/tabwarden']);
  assert.equal(entry.packages[0].identifier, launcher.name);
  assert.ok(entry.description.length <= 100, "The registry takes 100 characters of host/cli/Cargo.toml's description.");
  assert.equal(bundle.server.mcp_config.command, '${__dirname}/bin/tabwarden.exe');
  assert.ok(has('bundle/bin/tabwarden.exe'));
});

test('without a repository, nothing can be published', async (t) => {
  const { json, has } = await stage(t, 'aarch64-apple-darwin');
  assert.deepEqual([json('launcher/package.json').private, json('platform/package.json').private], [true, true]);
  assert.equal(has('server.json'), false);
});

test('an unknown target or a malformed repository is an error that names the fix', async (t) => {
  const musl = await stage(t, 'x86_64-unknown-linux-musl');
  const url = await stage(t, 'aarch64-apple-darwin', 'https://example.com/a/b');
  assert.deepEqual([musl.status, url.status], [1, 1]);
  assert.match(musl.stderr, /not for x86_64-unknown-linux-musl\. Run: scripts\/package archive/);
  assert.match(url.stderr, /Write it as OWNER\/NAME/);
});

test('the release workflow builds each platform that the launcher knows', () => {
  const workflow = readFileSync(path.join(root, '.github/workflows/release.yml'), 'utf8');
  const built = [...workflow.matchAll(/- target: (\S+)/g)].map((match) => match[1]);
  assert.deepEqual(built.sort(), platforms.map((platform) => platform.target).sort());
});
