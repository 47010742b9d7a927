// Small applications, bundled with source maps.

import path from 'node:path';
import { buildSync } from 'esbuild';
import { nodeModule, tempDir } from '../lib/index.js';

/** Pressing Go fails at src/cart.js:3, inside a library. */
export const CART = {
  'src/main.js': `import { total } from './cart.js';
document.querySelector('button').onclick = function checkOut() { document.title = total({}); };`,
  'src/cart.js': `import { sum } from 'adder';
export function total(cart) {
  return sum(cart.items) + 1;
}
globalThis.keep = total;`,
  'node_modules/adder/index.js': 'export const sum = (items) => items.reduce((a, b) => a + b, 0);',
};
export const PLACE = /\(src\/cart\.js:3:10 in total\)/;

/** Returns the minified `code`, with no comment about its map, and the `map` as text. */
export function bundle(t, files, options = {}) {
  const folder = tempDir(t, files);
  const { outputFiles } = buildSync({
    absWorkingDir: folder,
    entryPoints: [Object.keys(files)[0]],
    outfile: path.join(folder, 'dist/app.js'),
    nodePaths: [nodeModule()],
    bundle: true,
    minify: true,
    sourcemap: 'external',
    write: false,
    ...options,
  });
  const output = (ending) => outputFiles.find((file) => file.path.endsWith(ending)).text;
  return { code: output('.js'), map: output('.map') };
}

export const linked = (code, url) => `${code}//# sourceMappingURL=${url}`;
export const inlined = ({ code, map }) => linked(code, `data:application/json;base64,${Buffer.from(map).toString('base64')}`);
export const served = (text) => (_request, response) => response.end(text);
export const pageWith = (script) => `<button>Go</button><script src="${script}"></script>`;
export const script = (code, headers) => (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'no-store', ...headers }).end(code);

/** Opens a page, presses Go and returns the result's text. */
export async function press(tw, url) {
  await tw.ok('browser_navigate', { url });
  return (await tw.ok('browser_interact', { action: 'click', text: 'Go' })).text;
}

export const messages = async (tw, args) => (await tw.ok('get_console_messages', args)).json.messages;
