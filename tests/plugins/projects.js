// Makes and builds plugin projects outside the checkout, as their authors would.

import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { cli, root, tempDir, venv } from '../lib/index.js';

/** The environment of someone who has all three toolchains. */
export const env = {
  PATH: [process.env.TABWARDEN_WASM_TOOLCHAIN, path.join(root, 'node_modules/.bin'), venv(''), process.env.PATH]
    .filter(Boolean)
    .join(path.delimiter),
  CARGO_HOME: process.env.CARGO_HOME ?? path.join(homedir(), '.cargo'),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(homedir(), '.rustup'),
  // The SDK's dependencies are then compiled once for all projects.
  CARGO_TARGET_DIR: path.join(root, 'target/plugin-tests'),
};

export const BUILD_MS = 560_000;

/** Runs `tabwarden plugin ARGS`. */
export function plugin(t, args, options = {}) {
  return cli(t, ['plugin', ...args], { timeout: BUILD_MS, ...options, env: { ...env, ...options.env } });
}

/** The same, and it must succeed. */
export async function pluginOk(t, args, options) {
  const result = await plugin(t, args, options);
  assert.equal(result.status, 0, result.output);
  return result;
}

/** Runs `plugin new` in an empty folder, and returns the project's. */
export async function scaffold(t, name, lang) {
  const { cwd } = await pluginOk(t, ['new', name, '--lang', lang]);
  return path.join(cwd, name);
}

/** Returns the path that `plugin build` prints last. */
export async function build(t, folder) {
  const { stdout } = await pluginOk(t, ['build', folder]);
  return stdout.trim().split('\n').at(-1);
}

/** A copy of an example, with nothing that an earlier build left. */
export function example(t, name) {
  const folder = path.join(tempDir(t), name);
  const filter = (file) => !/^(\.tabwarden|dist|target|node_modules)$/.test(path.basename(file));
  cpSync(path.join(root, 'plugins/examples', name), folder, { recursive: true, filter });
  return folder;
}

export async function inspect(t, target, options) {
  return JSON.parse((await pluginOk(t, ['inspect', target, '--json'], options)).stdout);
}

/** A policy that grants a plugin green and yellow, with more lines for its table. */
export const yellow = (name, more = '') => `version = 1\n[plugins.${name}]\nzones = ["green", "yellow"]\n${more}`;

export const toolNames = async (tw) => (await tw.client.listTools()).tools.map((tool) => tool.name);
