// Starts an unpacked MCP bundle as a desktop client does: by the command that the official
// library makes from its manifest and the user's settings.
//
// Usage: node tests/install/bundle.js FOLDER PREFIX...    PREFIX runs a command as another user.

import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { site, tempDir } from '../lib/index.js';
import { tools } from '../lib/paths.js';
import { enterNote, noteFlow, startBy } from './note-flow.js';

const { getMcpConfigForManifest } = await import(path.join(tools, 'mcpb/node_modules/@anthropic-ai/mcpb/dist/index.js'));
const [extensionPath, ...prefix] = process.argv.slice(2);
const manifest = JSON.parse(readFileSync(path.join(extensionPath, 'manifest.json'), 'utf8'));

async function startBundle(t, userConfig) {
  const options = { manifest, extensionPath, userConfig, systemDirs: {}, pathSeparator: path.sep };
  const { command, args, env } = await getMcpConfigForManifest(options);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return startBy(t, [...prefix, 'env', ...variables, command, ...args]);
}

function readableFolder(t, files) {
  const folder = tempDir(t, files);
  chmodSync(folder, 0o755);
  return folder;
}

test('with no settings, the note flow runs', async (t) => noteFlow(t, await startBundle(t, {})));

test('the policy and the secret that the user sets apply', async (t) => {
  const rules = 'version = 2\n[secrets.SITE_PASSWORD]\norigins = ["localhost:*"]\nany_field = true\n';
  const policy = path.join(readableFolder(t, { 'policy.toml': rules }), 'policy.toml');
  const server = await startBundle(t, { policy, secret: 'correct horse' });
  const { web, text } = await enterNote(t, server, '{{secret:SITE_PASSWORD}}');
  await web.noted('correct horse');
  assert.doesNotMatch(text, /correct.horse/);
});

test('a file in the workspace that the user sets can be uploaded', async (t) => {
  const form = '<form method="post" action="/sent" enctype="multipart/form-data">';
  const web = await site(t, { '/': `${form}<input type="file" name="f" aria-label="File" onchange="form.submit()">` });
  const server = await startBundle(t, { workspace: readableFolder(t, { 'list.txt': 'Buy more RAM' }) });
  await server.ok('browser_navigate', { url: web.url });
  await server.ok('browser_interact', { action: 'upload', label: 'File', value: 'list.txt' });
  assert.match((await web.saw('/sent')).body, /Buy more RAM/);
});
