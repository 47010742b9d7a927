// Lays out the MCP bundle for one platform.

import path from 'node:path';
import { copyBinary } from './files.js';
import { description, license, readJson, version, writeJson } from './project.js';

/**
 * @param {string} folder
 * @param {import('./files.js').Build} build
 * @param {import('./project.js').Repository} [repository]
 */
export function stageBundle(folder, build, repository) {
  const manifest = readJson('packaging/mcpb/manifest.json');
  const entry = `bin/${build.platform.binary}`;
  manifest.server.entry_point = entry;
  manifest.server.mcp_config.command = `\${__dirname}/${entry}`;
  copyBinary(build, folder);
  writeJson(path.join(folder, 'manifest.json'), {
    ...manifest,
    version,
    description,
    license,
    repository: repository && { type: 'git', url: repository.url },
    compatibility: { platforms: [build.platform.os] },
  });
}
