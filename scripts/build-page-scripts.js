// Bundles the scripts that run in pages, which the host and the bundled plugins embed.
//
// Usage: node scripts/build-page-scripts.js [--check]
//   --check  fail if the committed bundles differ from their source
//
// Each bundle is one function of one argument, since a browser cannot import modules into an
// isolated world. A capability's `page/index.js` joins the isolated world's bundle, and a
// `main-world.js` gets a bundle of its own. So does each script that a bundled plugin carries.

import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const host = fileURLToPath(new URL('../host', import.meta.url));

/**
 * @param {string} entry A module that sets `result` from `given`.
 * @param {boolean} keepsNames Whether a page can see the names of its functions.
 * @returns {string}
 */
function bundle(entry, keepsNames) {
  const { outputFiles } = buildSync({
    stdin: { contents: entry, resolveDir: host },
    bundle: true,
    format: 'esm',
    // Every frame parses it.
    minifyWhitespace: true,
    minifyIdentifiers: !keepsNames,
    minifySyntax: !keepsNames,
    lineLimit: 200,
    write: false,
  });
  return `function (given) {\n'use strict';\nlet result;\n${outputFiles[0].text}return result;\n}\n`;
}

/** @param {string} file */
const mainWorld = (file) => bundle(`import run from './${file}'; result = run(given);`, true);

/**
 * @param {string} file
 * @returns {string[]} The capabilities that have it in their `page` folder.
 */
const capabilitiesWith = (file) =>
  readdirSync(path.join(host, 'capabilities/src')).filter((name) => existsSync(path.join(host, 'capabilities/src', name, 'page', file))).sort();

/** @param {string} file A module whose default export is a pinned script's function, which takes no arguments. */
const carried = (file) => `(${bundle(`import run from './${file}'; result = run();`, false)})\n`;

const isolated = capabilitiesWith('index.js');
const bundles = {
  'browser/bundles/main-world.js': mainWorld('browser/page/main-world/index.js'),
  'browser/bundles/outgoing.js': mainWorld('browser/page/outgoing/index.js'),
  'browser/bundles/functions.js': mainWorld('browser/page/outgoing/find-slow-code.js'),
  'browser/bundles/pinned.js': mainWorld('browser/page/pinned.js'),
  '../plugins/audit/bundles/accessibility.js': carried('../plugins/audit/page/accessibility.js'),
  '../plugins/audit/bundles/layout.js': carried('../plugins/audit/page/layout/index.js'),
  '../plugins/audit/bundles/performance.js': carried('../plugins/audit/page/performance/index.js'),
  'browser/bundles/sign-in.js': bundle(`import run from './browser/page/login/sign-in.js'; result = run(given);`, false),
  'browser/bundles/video-encoder.js': bundle(`import run from './browser/page/video/encoder.js'; result = run(given);`, false),
  'capabilities/bundles/isolated.js': bundle(`
    import { install } from './browser/page/index.js';
    ${isolated.map((name) => `import ${name}Module from './capabilities/src/${name}/page/index.js';`).join('\n')}
    install(given, [${isolated.map((name) => `${name}Module`)}]);`, false),
  ...Object.fromEntries(
    capabilitiesWith('main-world.js').map((name) => [`capabilities/bundles/${name}.js`, mainWorld(`capabilities/src/${name}/page/main-world.js`)]),
  ),
};

for (const [name, text] of Object.entries(bundles)) {
  const file = path.join(host, name);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path.posix.join('host', name)} differs from its source. Run node scripts/build-page-scripts.js and commit the result.`);
    process.exitCode = 1;
  } else {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
