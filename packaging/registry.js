// Fills in server.json, the entry for the MCP registry.

import { description, readJson, version, writeJson } from './project.js';

/** @param {string} file @param {import('./project.js').Repository} repository */
export function writeRegistryEntry(file, repository) {
  const entry = readJson('server.json');
  for (const each of entry.packages) each.version = version;
  writeJson(file, {
    ...entry,
    name: repository.mcpName,
    description,
    version,
    repository: { url: repository.url, source: 'github' },
  });
}
