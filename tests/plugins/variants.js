// Versions of the frozen sample plugins with another manifest, tools or hooks, made with no compiler.

import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { root, tempDir } from '../lib/index.js';

export const frozen = (version) => path.join(root, `tests/fixtures/compat/v${version}/plugins`);
export const wasmIn = (folder) => path.join(folder, readdirSync(folder).find((name) => name.endsWith('.wasm')));
export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** It has the tool hello_outline, and no manifest. */
export const hello = readFileSync(wasmIn(frozen(1)));
/** It has the guards check_total and check_amount. */
export const guard = readFileSync(wasmIn(frozen(2)));

/** One user's folders: `where` for the options of a command, and `store` for the installed plugins. */
export function user(t, files = {}) {
  const where = { home: tempDir(t), cwd: tempDir(t, files) };
  return { where, store: path.join(where.home, '.local/share/tabwarden/plugins') };
}

/** Every file below a folder, as { path: bytes in Latin-1 }. */
export function contents(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => path.join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((file) => [file, readFileSync(file, 'latin1')]));
}

const leb = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb(number >> 7)]);

/** A component's top-level sections, each as { bytes, name, data }. Only a custom one has a name. */
export function sections(component) {
  const found = [];
  for (let at = 8; at < component.length; ) {
    const start = at++;
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size |= (component[at] & 127) << shift;
      more = component[at++] >= 128;
    }
    const [body, isCustom] = [component.subarray(at, (at += size)), component[start] === 0];
    const name = isCustom ? body.toString('utf8', 1, 1 + body[0]) : '';
    found.push({ bytes: component.subarray(start, at), name, data: body.subarray(1 + name.length) });
  }
  return found;
}

function custom(name, value) {
  const body = Buffer.concat([Buffer.from([name.length]), Buffer.from(name + JSON.stringify(value))]);
  return Buffer.concat([Buffer.from([0, ...leb(body.length)]), body]);
}

/** `manifest` has the keys of plugin.toml, or is null for none. `edit` may change `{ tools, hooks }`. */
export function variant(component, manifest, edit = () => {}) {
  const all = sections(component);
  const described = JSON.parse(all.find(({ name }) => name === 'tabwarden:tools').data);
  edit(described);
  const whole = { version: '1.0.0', description: 'Says hello.', origins: ['https://a.example'], ...manifest };
  return Buffer.concat([
    component.subarray(0, 8),
    ...all.filter(({ name }) => !name.startsWith('tabwarden:')).map(({ bytes }) => bytes),
    ...(manifest ? [custom('tabwarden:manifest', whole)] : []),
    custom('tabwarden:tools', described),
  ]);
}
