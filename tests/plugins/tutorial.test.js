import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, command, sandbox, tempDir } from '../lib/index.js';
import { blocksUnder } from './manual.js';
import { BUILD_MS, env } from './projects.js';

test('every command of the tutorial works, and prints what it shows', async (t) => {
  const bin = tempDir(t);
  symlinkSync(binary, path.join(bin, 'tabwarden'));
  const box = sandbox(t, { env: { ...env, PATH: bin + path.delimiter + env.PATH } });
  const blocks = blocksUnder('Tutorial');
  assert.ok(blocks.some(({ code }) => code.includes('tabwarden plugin add')));

  let output;
  for (const [index, { language, file, code }] of blocks.entries()) {
    if (file) {
      writeFileSync(path.join(box.cwd, file), code);
    } else if (language === 'sh') {
      const result = await command(t, 'bash', ['-ec', code], { cwd: box.cwd, env: box.env, timeout: BUILD_MS });
      const showsFailure = /^FAILED/.test(blocks[index + 1]?.code);
      assert.equal(result.status, showsFailure ? 1 : 0, `${code}\n${result.output}`);
      output = result.output;
    } else {
      for (const part of code.split(/[…\n]/)) assert.ok(output.includes(part), `${part}\nis not in:\n${output}`);
    }
  }
});
