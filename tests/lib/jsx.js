// Bundles a React app for a test page.

import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { root } from './paths.js';

/** The script of an app. `source` is the URL of its file, or its code. */
export async function bundleJsx(source) {
  const entry = source instanceof URL ? { entryPoints: [fileURLToPath(source)] } : { stdin: { contents: source, loader: 'jsx', resolveDir: root } };
  const { outputFiles } = await build({ ...entry, bundle: true, minify: true, write: false, jsx: 'automatic', logLevel: 'error' });
  return outputFiles[0].text;
}
