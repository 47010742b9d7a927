// A client with no person at it: one that cancels each form, or accepts it with nothing filled in.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { serveHttp, tempDir } from '../lib/index.js';
import { currentClient } from '../server/team.js';
import { ASK, app, page } from '../writes/helpers.js';

const audit = path.join(tempDir(null), 'audit.jsonl');
const server = await serveHttp(null, { policy: `${ASK}[zones.red]\nmode = "confirm"\n`, args: ['--audit', audit] });

for (const [how, connect] of [
  ['elicitation', (_t, elicit) => server.connect({ elicit })],
  ['a retry', (t, elicit) => currentClient(t, server.url, { elicit })],
]) {
  test(`over ${how}, it approves nothing and nobody is said to have declined`, async (t) => {
    const web = await app(t, { '/': page(`post('/api/write')`) });
    let answer;
    const client = await connect(t, () => answer);
    await client.call('browser_navigate', { url: web.url });
    for (const [given, words] of [
      [{ action: 'cancel' }, /closed with no answer/],
      [{ action: 'accept', content: {} }, /accepted the form without approve: true/],
    ]) {
      answer = given;
      for (const call of [
        ['browser_interact', { action: 'click', text: 'Go' }],
        ['evaluate_script', { script: `fetch('/api/script')`, force: true }],
      ]) {
        const before = readFileSync(audit, 'utf8').length;
        const { text } = await client.call(...call);
        for (const report of [text, readFileSync(audit, 'utf8').slice(before)]) {
          assert.match(report, words);
          assert.doesNotMatch(report, /declin/i);
        }
      }
    }
    assert.deepEqual(web.writes(), []);
  });
}
