// Copies the files that the packages share.

import { chmodSync, cpSync } from 'node:fs';
import path from 'node:path';
import { root } from './project.js';

/**
 * @typedef {object} Build
 * @property {import('./project.js').Platform} platform
 * @property {string} binary The path of the binary.
 * @property {string} thirdParty The path of the licences of what is linked into it.
 */

/** @param {string} folder */
export function copyLicences(folder) {
  for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(path.join(root, name), path.join(folder, name));
}

/** Puts the binary in `bin`, and every licence that covers it beside that. @param {Build} build @param {string} folder */
export function copyBinary(build, folder) {
  const copy = path.join(folder, 'bin', build.platform.binary);
  cpSync(build.binary, copy, { dereference: true });
  chmodSync(copy, 0o755);
  copyLicences(folder);
  cpSync(build.thirdParty, path.join(folder, 'LICENSE-THIRD-PARTY'));
}
