// Rust projects that share one compiled SDK.

import { cpSync, readdirSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { binary, root, tempDir } from '../lib/index.js';
import { scaffold } from './projects.js';

let sdk;

/**
 * A copy of a project in the checkout. Cargo compiles a newly written SDK again, so the copy's is as old as the
 * binary that it comes from.
 */
export async function rustProject(t, source) {
  sdk ??= scaffold(null, 'lender', 'rust').then((folder) => path.join(folder, '.tabwarden'));
  const folder = path.join(tempDir(t), path.basename(source));
  const filter = (file) => !/^(\.tabwarden|dist|target|Cargo\.lock)$/.test(path.basename(file));
  cpSync(path.join(root, source), folder, { recursive: true, filter });
  const copy = path.join(folder, '.tabwarden');
  cpSync(await sdk, copy, { recursive: true });
  const { mtime } = statSync(binary);
  for (const entry of readdirSync(copy, { recursive: true })) utimesSync(path.join(copy, entry), mtime, mtime);
  return folder;
}
