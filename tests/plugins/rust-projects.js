// Rust projects that share one compiled SDK.

import { cpSync, readdirSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { binary, root, tempDir } from '../lib/index.js';
import { scaffold } from './projects.js';

/** Cargo compiles a newly written SDK again, so this makes a project's as old as the binary that it comes from. */
function withOldSdk(folder) {
  const [generated, { mtime }] = [path.join(folder, '.tabwarden'), statSync(binary)];
  for (const entry of readdirSync(generated, { recursive: true })) utimesSync(path.join(generated, entry), mtime, mtime);
  return folder;
}

/** What `plugin new` makes. */
export const newRustProject = async (t, name) => withOldSdk(await scaffold(t, name, 'rust'));

/** A copy of a project in the checkout. */
export async function rustProject(t, source) {
  const lender = await scaffold(t, 'lender', 'rust');
  const folder = path.join(tempDir(t), path.basename(source));
  const filter = (file) => !/^(\.tabwarden|dist|target|Cargo\.lock)$/.test(path.basename(file));
  cpSync(path.join(root, source), folder, { recursive: true, filter });
  cpSync(path.join(lender, '.tabwarden'), path.join(folder, '.tabwarden'), { recursive: true });
  return withOldSdk(folder);
}
