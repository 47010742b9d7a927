// Lays out the npm packages: the launcher, and one package for each platform's binary.

import { cpSync } from 'node:fs';
import path from 'node:path';
import { copyBinary, copyLicences } from './files.js';
import { description, license, platforms, root, version, writeJson } from './project.js';

/** @import { Build } from './files.js' */
/** @import { Platform, Repository } from './project.js' */

/** @param {Platform} platform */
const packageName = (platform) => `tabwarden-${platform.name}`;

/**
 * npm refuses to publish a private package, so one that names no source cannot go out by mistake.
 *
 * @param {Repository} [repository]
 */
const origin = (repository) =>
  repository ? { repository: { type: 'git', url: `git+${repository.url}.git` } } : { private: true };

/** @param {string} folder @param {Repository} [repository] */
export function stageLauncher(folder, repository) {
  cpSync(path.join(root, 'packaging/launcher'), folder, { recursive: true });
  cpSync(path.join(root, 'README.md'), path.join(folder, 'README.md'));
  copyLicences(folder);
  writeJson(path.join(folder, 'package.json'), {
    name: 'tabwarden',
    version,
    description,
    license,
    keywords: ['mcp', 'browser', 'chromium', 'agent', 'policy'],
    ...origin(repository),
    mcpName: repository?.mcpName,
    bin: { tabwarden: 'main.cjs' },
    engines: { node: '>=20' },
    optionalDependencies: Object.fromEntries(platforms.map((platform) => [packageName(platform), version])),
  });
}

/** @param {string} folder @param {Build} build @param {Repository} [repository] */
export function stagePlatformPackage(folder, build, repository) {
  const { platform } = build;
  copyBinary(build, folder);
  writeJson(path.join(folder, 'package.json'), {
    name: packageName(platform),
    version,
    description: `Tabwarden's binary for ${platform.name}. The package tabwarden runs it.`,
    license,
    ...origin(repository),
    os: [platform.os],
    cpu: [platform.cpu],
    libc: platform.os === 'linux' ? ['glibc'] : undefined,
    // Yarn would otherwise keep the binary inside a zip file.
    preferUnplugged: true,
  });
}
