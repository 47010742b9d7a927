// Where the binary, the browser and the installed test material are.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(fileURLToPath(import.meta.url), '../../..');

export const binary = path.resolve(process.env.TABWARDEN_BIN ?? path.join(root, 'target/debug/tabwarden'));

/** What scripts/setup installs outside the checkout. */
export const tools = process.env.TABWARDEN_DEV_DIR ?? path.join(homedir(), '.cache/tabwarden-dev');

/** The HTML of Python's manual, which scripts/setup installs. */
export const pythonDocs =
  process.env.PYTHON_DOCS_DIR ??
  ['python3.11', 'python3'].map((name) => `/usr/share/doc/${name}/html`).find(existsSync);

/** A program of the tests' Python environment, such as `venv('python')`. */
export const venv = (program) => path.join(tools, 'venv/bin', program);

export const nodeModule = (...parts) => path.join(root, 'node_modules', ...parts);

/** The folder of an installed Python package, found without importing it. */
export function pythonPackageDir(name) {
  const script = 'import importlib.util as u, sys; print(u.find_spec(sys.argv[1]).submodule_search_locations[0])';
  return execFileSync(venv('python'), ['-c', script, name], { encoding: 'utf8' }).trim();
}

/** The full path of a program on PATH, or undefined. */
export function onPath(program) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find(existsSync);
}

/** Whether the tests are to use the full browser even where there is a headless shell. */
export const fullBrowserOnly = Boolean(process.env.TABWARDEN_TEST_FULL_BROWSER);

/** The installed browser: its headless shell where there is one, unless `full` is asked for. */
export function chromium({ full = fullBrowserOnly } = {}) {
  const shells = full ? [] : ['chromium-headless-shell', 'chrome-headless-shell'];
  const names = [...shells, 'chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
  const bundles = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
  const found = names.map(onPath).find(Boolean) ?? bundles.find(existsSync);
  if (!found) throw new Error('Chromium is not installed. Run scripts/setup.');
  return found;
}

/** The flags for a Chromium that a test starts by itself. */
export const chromiumFlags = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
