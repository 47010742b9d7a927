// The throwaway home, working folder and environment in which the binary runs.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { chromium, fullBrowserOnly, nodeModule, tools, venv } from './paths.js';

const cleanups = new Map();

/**
 * Runs `cleanup` when the test `t` ends, or with a null `t` when the file's tests do.
 * The last one registered runs first, so a server stops before its folder goes.
 */
export function atEnd(t, cleanup) {
  if (!cleanups.has(t)) {
    cleanups.set(t, []);
    const runAll = async () => {
      const failures = [];
      for (const run of cleanups.get(t).reverse())
        await Promise.resolve()
          .then(run)
          .catch((e) => failures.push(e));
      cleanups.delete(t);
      if (failures.length > 0) throw failures[0];
    };
    if (t) t.after(runAll);
    else after(runAll);
  }
  cleanups.get(t).push(cleanup);
}

/** A new folder that holds `files`, given as { 'relative/path': content }. */
export function tempDir(t, files = {}) {
  // Short, because Chromium puts a socket below it and socket paths are limited.
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'tw-')));
  atEnd(t, () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(folder, files);
  return folder;
}

function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
}

/**
 * Prepares one run of the binary, and returns { home, cwd, tmp, env, args }.
 *
 * Options: `args`; `env` (an undefined value unsets); `home` and `cwd` to reuse folders; `files` to
 * write into `cwd`; `policy` as TOML text; `sharedCache: false` to keep compiled components in
 * `home` instead of in the cache that all tests share.
 */
export function sandbox(t, { args = [], env = {}, home, cwd, files = {}, policy, sharedCache = true } = {}) {
  const base = tempDir(t);
  const box = {
    home: home ?? path.join(base, 'home'),
    cwd: cwd ?? path.join(base, 'work'),
    tmp: path.join(base, 'tmp'),
  };
  for (const folder of Object.values(box)) mkdirSync(folder, { recursive: true });
  writeFiles(box.cwd, files);

  const policyArgs = policy === undefined ? [] : ['--policy', path.join(base, 'policy.toml')];
  if (policy !== undefined) writeFiles(base, { 'policy.toml': policy });

  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(TABWARDEN_|XDG_|NODE_TEST_)|_proxy$/i.test(name),
  );
  const all = {
    ...Object.fromEntries(inherited),
    HOME: box.home,
    TMPDIR: box.tmp,
    PATH: [nodeModule('.bin'), venv(''), process.env.PATH].join(path.delimiter),
    XDG_CACHE_HOME: sharedCache ? path.join(tools, 'test-cache') : undefined,
    TABWARDEN_CHROME: fullBrowserOnly ? chromium() : undefined,
    ...env,
  };
  return {
    ...box,
    env: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)),
    args: [...policyArgs, ...args],
  };
}
