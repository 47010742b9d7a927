// Finds the binary in the package for this platform.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** @type {Record<string, { binary: string, loader?: string } | undefined>} */
const platforms = require('./platforms.json');

const FROM_SOURCE = 'build Tabwarden from source with cargo, as its README describes';

/** @param {string} manifest The path of a package.json. @returns {string} */
const versionOf = (manifest) => JSON.parse(fs.readFileSync(manifest, 'utf8')).version;

/** Whether Node.js itself runs on musl. This is slow, so it is asked only to explain a failure. */
function runsOnMusl() {
  const report = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  return process.platform === 'linux' && !report.header.glibcVersionRuntime;
}

const needsGlibc = () =>
  new Error(
    "Tabwarden's Linux binary needs glibc, and this system has another C library, such as Alpine's musl. " +
      `Use a system with glibc, such as Debian, or ${FROM_SOURCE}.`,
  );

/** @returns {string} The path of a binary that can run here. Otherwise the error names the fix. */
function findBinary() {
  const here = `${process.platform}-${process.arch}`;
  const platform = platforms[here];
  if (!platform) {
    const known = Object.keys(platforms).join(', ');
    throw new Error(`Tabwarden has no binary for ${here}, only for ${known}. Here, ${FROM_SOURCE}.`);
  }
  // Node.js aborts when `execve` fails, so its likely causes are looked for first.
  if (platform.loader && !fs.existsSync(platform.loader)) throw needsGlibc();

  const name = `tabwarden-${here}`;
  const version = versionOf(path.join(__dirname, 'package.json'));
  const tarball = `If you install from tarballs, name ${name}-${version}.tgz in the same command.`;
  let manifest;
  try {
    manifest = require.resolve(`${name}/package.json`);
  } catch {
    if (runsOnMusl()) throw needsGlibc();
    throw new Error(
      `The package ${name}, which holds Tabwarden's binary, is not installed. ` +
        `Install tabwarden again on this machine, with --include=optional and not --omit=optional. ${tarball}`,
    );
  }

  const found = versionOf(manifest);
  if (found !== version) {
    throw new Error(
      `tabwarden is version ${version}, but ${name} in ${path.dirname(manifest)} is version ${found}. ` +
        `Uninstall both, and install tabwarden again. ${tarball}`,
    );
  }

  const binary = path.join(path.dirname(manifest), 'bin', platform.binary);
  try {
    fs.accessSync(binary, fs.constants.X_OK);
  } catch {
    throw new Error(`${binary} is missing or may not be run. Install ${name} again, on a disk that allows programs.`);
  }
  return binary;
}

module.exports = { findBinary };
