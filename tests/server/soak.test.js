// Many calls, while renderers and the browser are killed at random.
// SOAK_CALLS sets the length and SOAK_SEED the choices.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import test from 'node:test';
import { descendants, isAlive, site, until } from '../lib/index.js';
import { metric, newSession, operator } from './team.js';

const CALLS = Number(process.env.SOAK_CALLS ?? 300);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const WORKERS = 4;
const CALLS_PER_KILL = 25;
/** The most that the server may grow between the first quarter and the end. */
const GROWTH_MIB = 16;

function generator(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const residentMib = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', pid], { encoding: 'utf8' })) / 1024;

test(`a soak of ${CALLS} calls answers each, counts each, and leaves nothing`, async (t) => {
  const ops = operator(t);
  const key = await ops.addKey('soak', '--credits', String(2 * CALLS));
  const server = await ops.serve({ args: ['--max-rate', '100000'] });
  const web = await site(t, { '/': `<title>Soak</title><input aria-label="Note"><button onclick="console.error('added')">Add</button>` });
  const open = ['browser_navigate', { url: web.url }];
  const refused = ['evaluate_script', { script: '1' }];
  const menu = [
    open,
    refused,
    ['browser_snapshot', {}],
    ['browser_interact', { action: 'fill', label: 'Note', value: 'text', timeout: 1000 }],
    ['browser_interact', { action: 'click', text: 'Add', timeout: 1000 }],
    ['evaluate_script', { script: 'document.title', force: true }],
    ['extract', { what: 'text' }],
    ['browser_screenshot', {}],
  ];

  const processes = new Set();
  const kills = { renderer: 0, browser: 0 };
  const chance = generator(SEED);
  const kill = () => {
    const all = descendants(server.pid);
    for (const { pid } of all) processes.add(pid);
    const kind = (kills.renderer + kills.browser) % 3 === 2 ? 'browser' : 'renderer';
    const renderers = all.filter(({ args }) => args.includes('--type=renderer'));
    // The last one, since a launcher script may come before the browser itself.
    const browser = all.findLast(({ args }) => args.includes('--user-data-dir') && !args.includes('--type='));
    const candidates = kind === 'renderer' ? renderers : [browser];
    try {
      process.kill(candidates[chance(candidates.length)].pid, 'SIGKILL');
      kills[kind]++;
    } catch {
      // There is none just now, or it has ended by itself.
    }
  };

  const tally = { sent: 0, refused: 0, failed: 0 };
  const memory = [];
  let nextKill = CALLS_PER_KILL;
  const work = async (_, worker) => {
    const pick = generator(SEED * 1000 + worker + 1);
    const client = await server.connect({ key });
    const session = await newSession(client);
    let next = open;
    while (tally.sent < CALLS) {
      if (++tally.sent % Math.floor(CALLS / 4) === 0) memory.push(residentMib(server.pid));
      if (tally.sent === nextKill) {
        kill();
        nextKill += 1 + chance(2 * CALLS_PER_KILL);
      }
      const result = await client.call(next[0], { ...next[1], ...session });
      assert.ok(result.content.length > 0);
      const failed = result.isError && next !== refused;
      if (failed) assert.notEqual(result.json?.success, false, `${next[0]} was refused: ${result.text}`);
      tally.refused += Number(next === refused);
      tally.failed += Number(failed);
      next = failed ? open : menu[pick(menu.length)];
    }
    return { client, session };
  };
  const workers = await Promise.all(Array.from({ length: WORKERS }, work));
  const calls = CALLS + WORKERS;
  t.diagnostic(JSON.stringify({ ...tally, kills, residentMibByQuarter: memory.map(Math.round) }));
  assert.deepEqual(await ops.usage('soak'), { calls, refunds: tally.refused, balance: 2 * CALLS - calls + tally.refused });
  assert.equal(await metric(server, 'calls_in_flight'), 0);
  assert.ok(kills.browser >= CALLS / (12 * CALLS_PER_KILL), 'Too few kills found their process');
  assert.ok(tally.failed < CALLS / 4, `${tally.failed} calls failed`);
  assert.ok(memory.at(-1) - memory[0] < GROWTH_MIB, `The server grew: ${memory} MiB`);

  for (const { client, session } of workers) {
    // The first may only report the last kill.
    await client.call(open[0], { ...open[1], ...session });
    await client.ok(open[0], { ...open[1], ...session });
  }
  for (const { pid } of descendants(server.pid)) processes.add(pid);
  assert.equal((await server.stop()).status, 0);
  await until(() => ![...processes].some(isAlive), 'every browser process to end');
  assert.deepEqual(readdirSync(server.tmp), []);
});
