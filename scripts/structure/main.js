// Checks the structure of the source, and prints what is wrong.
//
// Usage: node scripts/structure/main.js [ROOT]    (default: the working folder)
//
// - No import cycle goes through a folder, in the Rust under host/ and plugins/ or the JavaScript under host/.
// - The inherent `impl` blocks of a Rust type are in one file.
// - Only one module uses CDP's Fetch domain.
//
// Rust under `#[cfg(test)]` is exempt.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { directoryCycles } from './javascript.js';
import { readCrate } from './rust-modules.js';
import { fetchOutsideOwner, folderCycles, splitImpls } from './rust-rules.js';
import { filesUnder } from './source.js';

process.chdir(process.argv[2] ?? '.');

const files = ['host', 'plugins'].flatMap(filesUnder);
const crates = files
  .filter((file) => path.posix.basename(file) === 'Cargo.toml')
  .flatMap((manifest) => ['lib.rs', 'main.rs'].map((name) => path.posix.join(manifest, '../src', name)))
  .filter(existsSync)
  .map(readCrate);
const scripts = files.filter((file) => /^host\/.*\.m?js$/.test(file));

const problems = [
  ...crates.flatMap(folderCycles),
  ...directoryCycles(scripts),
  ...crates.flatMap(splitImpls),
  ...crates.flatMap(fetchOutsideOwner),
];
for (const problem of problems) console.error(`${problem}\n`);
process.exitCode = problems.length > 0 ? 1 : 0;
