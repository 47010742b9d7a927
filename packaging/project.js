// What every package says about the project. The version and the words come from Cargo's manifests.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(fileURLToPath(import.meta.url), '../..');

/** @param {string} file A path in the checkout. */
export const readJson = (file) => JSON.parse(readFileSync(path.join(root, file), 'utf8'));

/** @param {string} file @param {object} value */
export function writeJson(file, value) {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** @param {string} manifest @param {string} key */
function cargoValue(manifest, key) {
  const match = new RegExp(`^${key} = "(.*)"$`, 'm').exec(readFileSync(path.join(root, manifest), 'utf8'));
  if (!match) throw new Error(`${manifest} has no line ${key} = "…". Add it.`);
  return match[1];
}

export const version = cargoValue('Cargo.toml', 'version');
export const license = cargoValue('Cargo.toml', 'license');
export const description = cargoValue('host/cli/Cargo.toml', 'description');

/** @typedef {{ name: string, os: string, cpu: string, target: string, binary: string }} Platform */

/** @type {Platform[]} */
export const platforms = Object.entries(readJson('packaging/launcher/platforms.json')).map(([name, facts]) => {
  const [os, cpu] = name.split('-');
  return { name, os, cpu, ...facts };
});

/** @param {string} target A Rust target. */
export function platformFor(target) {
  const platform = platforms.find((known) => known.target === target);
  if (platform) return platform;
  const known = platforms.map((each) => each.target).join(', ');
  throw new Error(`There are packages for ${known}, and not for ${target}. Run: scripts/package archive`);
}

/** @typedef {{ url: string, mcpName: string }} Repository */

/** @param {string} slug A repository on GitHub, as OWNER/NAME. @returns {Repository} */
export function parseRepository(slug) {
  const owner = /^([A-Za-z0-9-]+)\/[\w.-]+$/.exec(slug)?.[1];
  if (!owner) throw new Error(`'${slug}' is not a repository on GitHub. Write it as OWNER/NAME.`);
  return { url: `https://github.com/${slug}`, mcpName: `io.github.${owner}/tabwarden` };
}
