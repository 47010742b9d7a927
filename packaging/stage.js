// Lays out what scripts/package packs: FOLDER/launcher, FOLDER/platform and FOLDER/bundle, and
// FOLDER/server.json if there is a repository.
//
// Usage: node packaging/stage.js FOLDER RUST_TARGET BINARY THIRD_PARTY_LICENCES [OWNER/NAME]

import path from 'node:path';
import { stageBundle } from './mcpb.js';
import { stageLauncher, stagePlatformPackage } from './npm.js';
import { parseRepository, platformFor } from './project.js';
import { writeRegistryEntry } from './registry.js';

const [folder, target, binary, thirdParty, slug] = process.argv.slice(2);
try {
  const build = { platform: platformFor(target), binary, thirdParty };
  const repository = slug ? parseRepository(slug) : undefined;
  stageLauncher(path.join(folder, 'launcher'), repository);
  stagePlatformPackage(path.join(folder, 'platform'), build, repository);
  stageBundle(path.join(folder, 'bundle'), build, repository);
  if (repository) writeRegistryEntry(path.join(folder, 'server.json'), repository);
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 1;
}
