// The benchmark's entry point. Run it through scripts/bench; docs/performance.md has the method.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { binary, chromium, chromiumFlags, django, root, tempDir } from '../lib/index.js';
import { chart } from './chart.js';
import { djangoJob } from './django-job.js';
import { faults } from './faults/index.js';
import { floor } from './floor.js';
import { judging } from './judging.js';
import { ownRows } from './own-rows.js';
import { benchSite } from './pages.js';
import { report } from './report.js';
import { sharedRows } from './rows.js';
import { launch, saveTranscript, scoped, timed } from './running.js';
import { servers } from './servers.js';
import { toolLists } from './tool-lists.js';

const ALONE = { ...ownRows, judging, floor };
const TIMED = ['start', ...Object.keys(sharedRows), 'django', ...Object.keys(ALONE)];
// These do not depend on the machine, so each can be run and written by itself.
const COUNTED = { tools: toolLists, faults };
const ROWS = [...TIMED, ...Object.keys(COUNTED)];

function readOptions() {
  const text = { type: 'string' };
  const { values } = parseArgs({
    options: { rounds: text, rows: text, servers: text, transcripts: text, write: { type: 'boolean' } },
  });
  const choice = (flag, known) => {
    const asked = values[flag]?.split(',') ?? known;
    for (const name of asked)
      assert.ok(known.includes(name), `--${flag} has no '${name}'. Choose from: ${known.join(', ')}.`);
    return known.filter((name) => asked.includes(name));
  };
  const rounds = Number(values.rounds ?? 3);
  assert.ok(Number.isInteger(rounds) && rounds > 0, '--rounds takes a whole number from 1.');
  const rows = choice('rows', ROWS);
  const partial = values.servers || (values.rows && rows.some((row) => TIMED.includes(row)));
  assert.ok(
    !(values.write && partial),
    '--write needs every server, and either every row or only tools and faults. Drop --servers or --rows.',
  );
  return { ...values, rounds, rows, servers: choice('servers', Object.keys(servers)) };
}

/** One launcher for every server, so that all get the same browser with the same extra flags. */
function chromeWrapper(scope) {
  const name = path.basename(chromium());
  const file = path.join(
    tempDir(scope, { [name]: `#!/bin/sh\nexec '${chromium()}' ${chromiumFlags.join(' ')} "$@"\n` }),
    name,
  );
  chmodSync(file, 0o755);
  return file;
}

/** One server's turn in one round. A row that fails is reported, and the others go on. */
async function turn(name, round, { options, web, chrome, homes, results, failures }) {
  const server = servers[name];
  const record = (measure, value) => (results[name][measure] ??= []).push(value);
  const fresh = (work, job) =>
    scoped(async (scope) => work(await launch(scope, server, { chrome, home: homes[name], ...job }), scope));
  const wanted = (row) => options.rows.includes(row) && (server.rows?.includes(row) ?? true);
  const attempt = async (row, work) => {
    if (wanted(row))
      await Promise.resolve()
        .then(work)
        .catch((error) => failures.push(`${server.title}, ${row}: ${error.message}`));
  };

  const startUp = (measure) =>
    scoped(async (scope) => {
      const [ms, state] = await timed(async () =>
        (await launch(scope, server, { chrome, home: homes[name] })).open(web.url),
      );
      assert.match(state, /textbox "Note"/);
      record(measure, ms);
    });
  await attempt('start', async () => {
    for (const measure of [...(round === 0 ? ['start.first'] : []), 'start', 'start', 'start']) await startUp(measure);
  });

  if (Object.keys(sharedRows).some(wanted)) {
    await fresh(async (agent) => {
      await agent.open(web.url);
      for (const [row, measure] of Object.entries(sharedRows))
        await attempt(row, () => measure({ agent, web, record }));
    });
  }

  // It counts calls and characters, which do not vary from round to round.
  const job = async (agent, scope) => {
    const calls = await djangoJob(agent, await django(scope)).finally(() =>
      saveTranscript(options.transcripts, name, agent.log),
    );
    record('django.calls', calls.length);
    record(
      'django.chars',
      calls.reduce((sum, { text }) => sum + text.length, 0),
    );
  };
  if (round === 0) await attempt('django', () => fresh(job, { controlsSuffice: true }));

  if (name === 'tabwarden')
    for (const [row, measure] of Object.entries(ALONE))
      await attempt(row, () => measure({ fresh, chrome, web, record }));
}

const versionOf = (program) =>
  /\d+(\.\d+)+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8', stdio: 'pipe' }))[0];

function software(names, chrome) {
  const versions = names
    .filter((name) => !servers[name].rows)
    .map((name) => `${servers[name].title} ${servers[name].version?.() ?? versionOf(binary)}`);
  return `${versions.join(', ')}; ${path.basename(chrome)} ${versionOf(chrome)}; Node.js ${process.versions.node}`;
}

function setting({ rounds, servers: names }, chrome) {
  const machine = `${os.availableParallelism()} cores (${os.cpus()[0].model.trim()}) and ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return `Measured with \`scripts/bench --rounds ${rounds}\` on Linux with ${machine}: ${software(names, chrome)}. Each figure is a median, with the quartiles in brackets.`;
}

/** Replaces what stands between the two comments of that name in docs/performance.md. */
function writeSection(name, text) {
  const file = path.join(root, 'docs/performance.md');
  const section = new RegExp(`(?<=<!-- ${name}: written by scripts/bench --write -->\\n)[^]*(?=<!-- end of ${name} -->)`);
  const page = readFileSync(file, 'utf8');
  assert.match(page, section, `${file} has lost the comments around its ${name}.`);
  writeFileSync(
    file,
    page.replace(section, () => `\n${text}\n\n`),
  );
}

/** Runs the rounds, prints their figures, and returns a function that writes them to the docs. */
async function timedRows(scope, { options, chrome, failures }) {
  const each = (make) => Object.fromEntries(options.servers.map((name) => [name, make()]));
  const results = each(() => ({}));
  const run = { options, web: await benchSite(scope), chrome, homes: each(() => tempDir(scope)), results, failures };

  for (let round = 0; round < options.rounds; round++) {
    // Another server goes first in each round.
    for (const name of options.servers.map((_, index, all) => all[(index + round) % all.length])) {
      const [ms] = await timed(() => turn(name, round, run));
      console.error(`Round ${round + 1} of ${options.rounds}: ${servers[name].title} took ${Math.round(ms / 1000)} s`);
    }
  }

  const figures = `${setting(options, chrome)}\n\n${report(results)}`;
  console.log(`${figures}\n`);
  return () => {
    writeSection('figures', `![Tabwarden and its peers; shorter is better](performance.svg)\n\n${figures}`);
    writeFileSync(path.join(root, 'docs/performance.svg'), chart(results));
  };
}

/** The same for one of the rows that only count. */
async function countedRow(row, run) {
  const { names, tables } = await COUNTED[row](run);
  const figures = `Measured with \`scripts/bench --rows ${row}\`: ${software(names, run.chrome)}.\n\n${tables.join('\n\n')}`;
  console.log(`${figures}\n`);
  return () => writeSection(row, figures);
}

async function main(scope) {
  const run = { options: readOptions(), chrome: chromeWrapper(scope), failures: [] };
  const { rows, write } = run.options;
  const writers = [];
  if (rows.some((row) => TIMED.includes(row))) writers.push(await timedRows(scope, run));
  for (const row of rows.filter((row) => row in COUNTED)) writers.push(await countedRow(row, run));

  assert.ok(run.failures.length === 0, `These rows failed, so no file was changed:\n\n${run.failures.join('\n\n')}`);
  if (write) for (const writer of writers) writer();
}

await scoped(main).catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
