// A new user of a client, who types the lines of docs/clients.md.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { binary, command, root, sandbox, watch } from '../lib/index.js';
import { tools } from '../lib/paths.js';

const interfaces = readFileSync('/proc/net/dev', 'utf8').match(/\S+(?=:)/g);
assert.deepEqual(interfaces, ['lo'], 'The clients must have no network but loopback. Run scripts/test-clients.');

/** The code blocks under a heading of docs/clients.md. */
export function documented(heading) {
  const sections = readFileSync(path.join(root, 'docs/clients.md'), 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  assert.ok(section, `docs/clients.md has no section ${heading}`);
  return [...section.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);
}

/** A home and a working folder, with the clients and `tabwarden` on the PATH. `variables` are those of the user's shell. */
export function newUser(t, variables) {
  const { home, cwd, tmp } = sandbox(t);
  const PATH = [path.dirname(binary), path.join(tools, 'clients/node_modules/.bin'), process.env.PATH].join(':');
  const options = { cwd, env: { PATH, HOME: home, TMPDIR: tmp, ...variables } };
  const run = async (program, args) => {
    const result = await command(t, program, args, options);
    assert.equal(result.status, 0, result.output);
    return result;
  };
  return {
    cwd,
    run,
    start: (program, args) => watch(t, program, args, options),
    types: (lines) => run('sh', ['-ec', lines]),
    reads: (file) => readFileSync(path.join(home, file), 'utf8'),
    writes(file, text) {
      mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
      writeFileSync(path.join(home, file), text);
    },
  };
}
