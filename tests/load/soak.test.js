// Many calls of every kind, while renderers and the browser are killed at random.
// SOAK_CALLS sets the length and SOAK_SEED the choices. scripts/soak runs the long one.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import test from 'node:test';
import { filesUnder } from '../guarantees/helpers.js';
import { browserProcess, descendants, isAlive, tempDir, until } from '../lib/index.js';
import { LOOPBACK, metric, newSession, operator } from '../server/team.js';
import { descriptors, notLinux, statusMib } from './helpers.js';
import { jobsOn, soakSite } from './soak-jobs.js';

const CALLS = Number(process.env.SOAK_CALLS ?? 500);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const WORKERS = 4;
const CALLS_PER_KILL = 25;
/** The server is measured at rest after each. The first two are its warm-up. */
const ROUNDS = 5;
const GROWTH_MIB = 8;

function generator(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Kills renderers, and every third time the browser. `seen` has each process that it has come across. */
function killer(server) {
  const [chance, seen, kills] = [generator(SEED), new Set(), { renderer: 0, browser: 0 }];
  const look = () => descendants(server.pid).filter(({ pid }) => seen.add(pid));
  let next = CALLS_PER_KILL;
  const afterCalls = (count) => {
    if (count < next) return;
    next += 1 + chance(2 * CALLS_PER_KILL);
    const [all, kind] = [look(), (kills.renderer + kills.browser) % 3 === 2 ? 'browser' : 'renderer'];
    const candidates = kind === 'renderer' ? all.filter(({ args }) => args.includes('--type=renderer')) : [browserProcess(server.pid)];
    try {
      process.kill(candidates[chance(candidates.length)].pid, 'SIGKILL');
      kills[kind]++;
    } catch {
      // There is none just now, or it has ended by itself.
    }
  };
  return { afterCalls, look, seen, kills };
}

test(`a soak of ${CALLS} calls answers each, counts each, and leaves nothing`, { skip: notLinux }, async (t) => {
  const [ops, web, credits] = [operator(t), await soakSite(t), 3 * CALLS];
  const key = await ops.addKey('soak', '--credits', String(credits), '--workspace', tempDir(t, { 'report.txt': 'The report' }));
  const policy = `${LOOPBACK.replace('version = 1', 'version = 2')}[writes]\nmode = "ask"\n`;
  const server = await ops.serve({ args: ['--max-rate', '100000'], policy });
  const crashes = killer(server);
  const tally = { calls: 0, refunds: 0, failed: 0, cancelled: 0 };
  const [jobs, finished, approved] = [Object.entries(jobsOn(web)), {}, new Set()];
  let isMeasuring = false;

  async function worker(_, number) {
    const pick = generator(SEED * 1000 + number + 1);
    const elicit = ({ params }) => {
      if (pick(2) === 0) return { action: 'decline' };
      for (const [note] of params.message.matchAll(/note-\d+/g)) approved.add(note);
      return { action: 'accept', content: { approve: true } };
    };
    const client = await server.connect({ key, elicit });
    // Every other worker has a session of its own making, and the rest have their connection's.
    const session = number % 2 ? await newSession(client) : {};
    tally.calls += number % 2;
    const call = async (name, args, { mayBeRefused, signal } = {}) => {
      if (!isMeasuring) crashes.afterCalls(tally.calls);
      tally.calls++;
      const result = await client.call(name, { ...args, ...session }, { signal }).catch((error) => assert.ifError(signal?.aborted ? null : error));
      if (!result) return void tally.cancelled++;
      assert.ok(result.content.length > 0);
      assert.doesNotMatch(result.text, /Tabwarden failed/);
      const isRefusal = result.isError && result.json?.success === false;
      assert.ok(!isRefusal || mayBeRefused, `${name} was refused: ${result.text}`);
      if (isRefusal && !result.json.result?.length) tally.refunds++;
      if (result.isError && !isRefusal) throw Object.assign(new Error(result.text), { isFailedCall: true });
      return result;
    };
    const attempt = (work) => work().then(() => true, (error) => (error.isFailedCall ? void tally.failed++ : Promise.reject(error)));
    const open = () => until(() => attempt(() => call('browser_navigate', { url: web.url })), 'the page to open');
    const workUntil = async (count) => {
      while (tally.calls < count) {
        const [name, job] = jobs[pick(jobs.length)];
        if (await attempt(() => job(call))) finished[name] = (finished[name] ?? 0) + 1;
        else await call('browser_close').then(open);
      }
    };
    return { open, workUntil, close: () => call('browser_close') };
  }

  const workers = await Promise.all(Array.from({ length: WORKERS }, worker));
  const samples = [];
  for (let round = 1; round <= ROUNDS; round++) {
    isMeasuring = false;
    await Promise.all(workers.map((each) => each.open().then(() => each.workUntil((CALLS * round) / ROUNDS))));
    // With one browser running, and no tab.
    isMeasuring = true;
    for (const each of workers) await each.open().then(each.close);
    const files = filesUnder(server.tmp).filter((file) => !/\/profile\/|org\.chromium/.test(file));
    const [resident, anonymous] = ['VmRSS', 'RssAnon'].map((field) => statusMib(server.pid, field));
    samples.push({ resident, anonymous, descriptors: descriptors(server.pid), folders: readdirSync(server.tmp).length, files: files.length });
  }
  t.diagnostic(JSON.stringify({ ...tally, kills: crashes.kills, finished }));
  t.diagnostic(JSON.stringify(samples));

  const { calls, refunds } = tally;
  assert.deepEqual(await ops.usage('soak'), { calls, refunds, balance: credits - calls + refunds });
  assert.equal(await metric(server, 'calls_in_flight'), 0);
  assert.deepEqual(Object.keys(finished).sort(), jobs.map(([name]) => name).sort());
  assert.ok(crashes.kills.browser >= CALLS / (12 * CALLS_PER_KILL) && tally.cancelled > 0, 'Too few kills or cancellations');
  assert.ok(tally.failed < CALLS / 10, `${tally.failed} calls failed`);
  const written = web.seen('/write').map(({ body }) => JSON.parse(body).note);
  assert.deepEqual(written, [...new Set(written)].filter((note) => approved.has(note)));
  assert.deepEqual(web.seen('/mocked'), []);

  const [warm, last] = [samples[1], samples.at(-1)];
  for (const kind of ['resident', 'anonymous']) assert.ok(last[kind] - warm[kind] < GROWTH_MIB, `Its ${kind} memory grew`);
  // Each client keeps a varying few connections.
  assert.ok(last.descriptors <= warm.descriptors + 2 * WORKERS, 'Its descriptors grew');
  assert.deepEqual([last.folders, last.files], [warm.folders, warm.files]);

  crashes.look();
  assert.equal((await server.stop()).status, 0);
  await until(() => ![...crashes.seen].some(isAlive), 'every browser process to end');
  assert.deepEqual(readdirSync(server.tmp), []);
});
