// A Vite and React shop with ten planted faults, which faults.js lists. Its source is in app/.
//
// `scripts/test-apps --install shop` installs its packages. Then, in a test:
//
//   const { origin } = await shop(t);                    // the dev server
//   const { origin } = await shop(t, { built: true });   // `vite preview` of a build with source maps
//
// To try it by hand, run `node tests/heavy/shop/serve.js`, which starts both and prints the faults.

import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { freePort, root, tempDir, watch } from '../../lib/index.js';
import { tools } from '../../lib/paths.js';
import { run, serving } from '../app.js';

const source = path.join(root, 'tests/heavy/shop');
const packages = path.join(tools, 'apps/shop/node_modules');
const vite = path.join(packages, 'vite/bin/vite.js');

function copy(t) {
  const folder = tempDir(t);
  cpSync(path.join(source, 'app'), folder, { recursive: true });
  cpSync(path.join(source, 'package.json'), path.join(folder, 'package.json'));
  // One link for each package, because Vite keeps its cache in node_modules.
  mkdirSync(path.join(folder, 'node_modules'));
  for (const name of readdirSync(packages).filter((name) => !name.startsWith('.')))
    symlinkSync(path.join(packages, name), path.join(folder, 'node_modules', name));
  return folder;
}

/**
 * Serves a new copy of the shop, after `edits`, each the arguments of `edit`. Returns its `origin` and `folder`, and:
 * - `lineOf(file, text)`: where that text now is, such as `cart.css:18`;
 * - `edit(file, from, to)`: replaces a text, as a developer would, and returns a function that undoes it.
 */
export async function shop(t, { built = false, edits = [] } = {}) {
  assert.ok(existsSync(vite), 'The shop is not installed. Run scripts/test-apps --install shop.');
  const folder = copy(t);
  const find = (file, text) => {
    const content = readFileSync(path.join(folder, file), 'utf8');
    assert.equal(content.split(text).length, 2, `${file} should hold this once: ${text}`);
    return content;
  };
  const lineOf = (file, text) => `${path.basename(file)}:${find(file, text).split(text)[0].split('\n').length}`;
  const edit = (file, from, to) => {
    const before = find(file, from);
    const write = (content) => writeFileSync(path.join(folder, file), content);
    write(before.replace(from, () => to));
    return () => write(before);
  };
  for (const change of edits) edit(...change);

  const options = { cwd: folder, env: { ...process.env, NO_COLOR: '1' } };
  if (built) await run(t, process.execPath, [vite, 'build'], options);

  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = [vite, built ? 'preview' : 'dev', '--host', '127.0.0.1', '--port', String(port), '--strictPort'];
  const server = watch(t, process.execPath, args, options);
  await server.waitFor(/Local:/);
  await serving(server, origin + (built ? '/' : '/node_modules/.vite/deps/react.js'));
  return { origin, folder, lineOf, edit };
}
