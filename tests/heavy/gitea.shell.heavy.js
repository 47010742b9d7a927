// A shell script works in Gitea by separate `call` commands. Its API is the judge.

import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, descendants, isAlive, root, shell, tempDir } from '../lib/index.js';
import { gitea } from './gitea/index.js';

test('a shell script logs in and files an issue, and `stop` leaves no process', async (t) => {
  const { origin, username, password, api } = await gitea(t);
  await api('POST', '/user/repos', { name: 'shop', auto_init: true });
  const bin = tempDir(t);
  symlinkSync(binary, path.join(bin, 'tabwarden'));
  const sh = shell(t, {
    files: { 'policy.toml': `version = 2\n[secrets.GITEA_PASSWORD]\norigins = ["${origin}"]\n` },
    env: { TABWARDEN_POLICY: 'policy.toml', GITEA_PASSWORD: password, PATH: bin + path.delimiter + process.env.PATH },
  });

  const issue = { title: 'The "total" is $41, not $42', body: "- it's wrong\n- see `sum=41`" };
  const program = path.join(root, 'tests/heavy/gitea/file-issue.sh');
  const result = await sh.run([origin, username, `${username}/shop`, issue.title, issue.body], { program });
  if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(result.output);
  assert.equal(result.status, 0, result.output);
  assert.ok(!result.output.includes(password));
  const { title, body } = await api('GET', `/repos/${username}/shop/issues/1`);
  assert.deepEqual({ title, body: body.replaceAll('\r', '') }, issue);

  const processes = sh.servers().flatMap((pid) => [pid, ...descendants(pid).map((row) => row.pid)]);
  assert.ok(processes.length > 2);
  await sh.stop();
  assert.deepEqual(processes.filter(isAlive), []);
});
