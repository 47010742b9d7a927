// Makes copies of the plugin in components/hostile, each with its own name, manifest and hooks.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { cli, tempDir } from '../lib/index.js';
import { build, replaced } from './unruly.js';

let built;

/** A value as TOML has it on one line. */
export function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, each]) => `${JSON.stringify(key)} = ${toml(each)}`).join(', ')} }`;
}

const lines = (table) => Object.entries(table).map(([key, value]) => `${key} = ${toml(value)}\n`).join('');

/** A plugin's table in a policy. It has every zone unless `keys` says otherwise. */
export const table = (name, keys = {}) => `[plugins.${name}]\n${lines({ zones: ['green', 'yellow', 'red'], ...keys })}`;

export const digestOf = (text) => `sha256:${createHash('sha256').update(text).digest('hex')}`;

/**
 * Returns the path of `NAME.wasm`, whose one tool has that name by default and takes `steps`. `manifest` has the keys of
 * plugin.toml, or is null for none. `hooks` has any of `load`, `action` and `write`.
 */
export async function hostile(t, name, manifest = {}, hooks = [], tool = name) {
  built ??= build('hostile');
  const named = replaced(built, `tool: ${'.'.repeat(16)}`, `tool: ${tool.padEnd(16, '.')}`);
  const letters = hooks.map((hook) => hook[0]).join('');
  const cwd = tempDir(t, {
    'in.wasm': replaced(named, 'hooks: ---', `hooks: ${letters.padEnd(3, '-')}`),
    'plugin.toml': lines({ version: '1.0.0', description: 'Tries things.', origins: ['*'], ...manifest }),
  });
  const flags = manifest ? ['--manifest', 'plugin.toml'] : [];
  const { status, output } = await cli(t, ['plugin', 'build', 'in.wasm', '--out', `${name}.wasm`, ...flags], { cwd });
  assert.equal(status, 0, output);
  return path.join(cwd, `${name}.wasm`);
}
