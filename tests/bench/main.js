// The benchmark's entry point. Run it through scripts/bench; docs/performance.md has the method.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { binary, chromium, chromiumFlags, root, tempDir } from '../lib/index.js';
import { chart } from './chart.js';
import { faults } from './faults/index.js';
import { report, shortReport } from './report.js';
import { scoped } from './running.js';
import { measure, TIMED } from './schedule.js';
import { servers } from './servers.js';
import { toolLists } from './tool-lists.js';

const BROWSERS = ['full', 'shell'];
// These do not depend on the machine, so each can be run and written by itself.
const COUNTED = { tools: toolLists, faults };
const ROWS = [...TIMED, ...Object.keys(COUNTED)];

function readOptions() {
  const text = { type: 'string' };
  const { values } = parseArgs({
    options: { rounds: text, rows: text, servers: text, browsers: text, transcripts: text, write: { type: 'boolean' } },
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
  const partial = values.servers || values.browsers || (values.rows && rows.some((row) => TIMED.includes(row)));
  assert.ok(
    !(values.write && partial),
    '--write needs every server and browser, and either every row or only tools and faults. Drop --servers, --browsers or --rows.',
  );
  return { ...values, rounds, rows, servers: choice('servers', Object.keys(servers)), browsers: choice('browsers', BROWSERS) };
}

/** One launcher for every server, so that all get the same browser with the same extra flags. */
function chromeWrapper(scope, browser) {
  const program = chromium({ full: browser === 'full' });
  const name = path.basename(program);
  assert.ok(browser === 'full' || name.endsWith('headless-shell'), 'The headless shell is not installed. Use --browsers full.');
  const file = path.join(tempDir(scope, { [name]: `#!/bin/sh\nexec '${program}' ${chromiumFlags.join(' ')} "$@"\n` }), name);
  chmodSync(file, 0o755);
  return file;
}

const versionOf = (program) =>
  /\d+(\.\d+)+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8', stdio: 'pipe' }))[0];

const browserOf = (chrome) => `${path.basename(chrome)} ${versionOf(chrome)}`;

function software(names, chrome) {
  const versions = names
    .filter((name) => !servers[name].rows)
    .map((name) => `${servers[name].title} ${servers[name].version?.() ?? versionOf(binary)}`);
  return `${versions.join(', ')}; ${browserOf(chrome)}; Node.js ${process.versions.node}`;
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
async function timedRows(run) {
  const { options, chromes } = run;
  const [results, onShell] = await measure(run);
  const parts = [setting(options, chromes[0]), ...report(results, { goals: options.browsers[0] === 'full' })];
  for (const table of onShell ? shortReport(onShell) : []) parts.push(`On the headless shell, ${browserOf(chromes[1])}:`, table);

  const figures = parts.join('\n\n');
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
  const options = readOptions();
  const chromes = options.browsers.map((browser) => chromeWrapper(scope, browser));
  const run = { options, chromes, chrome: chromes[0], failures: [] };
  const { rows, write } = options;
  const writers = [];
  if (rows.some((row) => TIMED.includes(row))) writers.push(await timedRows(run));
  for (const row of rows.filter((row) => row in COUNTED)) writers.push(await countedRow(row, run));

  assert.ok(run.failures.length === 0, `These rows failed, so no file was changed:\n\n${run.failures.join('\n\n')}`);
  if (write) for (const writer of writers) writer();
}

await scoped(main).catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
