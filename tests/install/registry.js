// An npm registry on loopback, with the packages as a release would publish them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { stageLauncher, stagePlatformPackage } from '../../packaging/npm.js';
import { parseRepository, platforms } from '../../packaging/project.js';
import { binary, command, site, tempDir } from '../lib/index.js';

/** Runs npm in `cwd`, with none of this user's settings. */
export async function npm(t, cwd, args) {
  const env = { PATH: process.env.PATH, HOME: tempDir(t) };
  const result = await command(t, 'npm', [...args, '--no-audit', '--no-fund', '--no-update-notifier'], { cwd, env });
  assert.equal(result.status, 0, result.output);
  return result;
}

/** Returns what `site` does. Each platform's binary is a script that becomes the binary under test, which packs quickly. */
export async function registry(t) {
  const folder = tempDir(t, { script: `#!/bin/sh\nexec '${binary}' "$@"\n`, licences: 'Of other projects' });
  const at = (...parts) => path.join(folder, ...parts);
  const repository = parseRepository('example/tabwarden');
  stageLauncher(at('tabwarden'), repository);
  for (const platform of platforms) {
    const build = { platform, binary: at('script'), thirdParty: at('licences') };
    stagePlatformPackage(at(`tabwarden-${platform.name}`), build, repository);
  }
  const folders = ['tabwarden', ...platforms.map(({ name }) => `tabwarden-${name}`)].map((name) => at(name));
  const packed = JSON.parse((await npm(t, folder, ['pack', '--offline', '--json', ...folders])).stdout);

  const web = await site(t);
  for (const { name, version, filename, integrity } of Object.values(packed)) {
    const manifest = JSON.parse(readFileSync(at(name, 'package.json'), 'utf8'));
    const versions = { [version]: { ...manifest, dist: { integrity, tarball: `${web.crossUrl}/${filename}` } } };
    const index = JSON.stringify({ name, versions, 'dist-tags': { latest: version } });
    web.routes[`/${name}`] = (_request, response) => response.end(index);
    web.routes[`/${filename}`] = (_request, response) => response.end(readFileSync(at(filename)));
  }
  return web;
}
