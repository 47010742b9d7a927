// Which rows run how often, on which browser and in which order.

import assert from 'node:assert/strict';
import { tempDir } from '../lib/index.js';
import { floor, giteaFloor } from './floor.js';
import { openGiteaPages } from './gitea-pages.js';
import { giteaSite } from './gitea-site.js';
import { addJobSums, jobs } from './jobs.js';
import { judging } from './judging.js';
import { ownRows } from './own-rows.js';
import { benchSite } from './pages.js';
import { sharedRows } from './rows.js';
import { launch, scoped, timed } from './running.js';
import { servers } from './servers.js';

const ALONE = { ...ownRows, judging, floor, 'gitea-floor': giteaFloor };
export const TIMED = ['start', ...Object.keys(sharedRows), 'gitea-pages', ...Object.keys(jobs), ...Object.keys(ALONE)];

/** One server on one browser, with its home and its samples. Every row is given this. */
function contestant(scope, name, chrome, { options, failures, web, gitea }) {
  const server = servers[name];
  const home = tempDir(scope);
  const samples = {};
  const wanted = (row) => options.rows.includes(row) && (server.rows?.includes(row) ?? true);
  const self = {
    ...{ name, chrome, options, web, gitea, samples, wanted },
    record: (measure, value) => (samples[measure] ??= []).push(value),
    fresh: (work, job) => scoped(async (inner) => work(await launch(inner, server, { chrome, home, ...job }), inner)),
    /** A row that fails is reported, and the others go on. */
    async attempt(row, work) {
      try {
        if (wanted(row)) await work(self);
      } catch (error) {
        failures.push(`${server.title}, ${row}: ${error.message}`);
      }
    },
  };
  return self;
}

async function starts({ fresh, web, samples, record }) {
  for (const measure of [...(samples.start ? [] : ['start.first']), 'start', 'start', 'start']) {
    const began = performance.now();
    await fresh(async (agent) => {
      const state = await agent.open(web.url);
      record(measure, performance.now() - began);
      assert.match(state, /textbox "Note"/);
    });
  }
}

/** The rows of every round, on every browser. */
async function repeatedRows({ attempt, wanted, fresh, web, record }) {
  await attempt('start', starts);
  if (Object.keys(sharedRows).some(wanted)) {
    await fresh(async (agent) => {
      await agent.open(web.url);
      for (const [row, work] of Object.entries(sharedRows)) await attempt(row, () => work({ agent, web, record }));
    });
  }
  await attempt('gitea-pages', openGiteaPages);
}

/** The rows that run once, on the first browser. */
async function singleRows({ name, attempt, samples }) {
  for (const [row, work] of Object.entries({ ...jobs, ...(name === 'tabwarden' && ALONE) })) await attempt(row, work);
  addJobSums(samples);
}

async function inTurn(title, contestants, rows) {
  for (const one of contestants) {
    const [ms] = await timed(() => rows(one));
    console.error(`${title}: ${servers[one.name].title} took ${Math.round(ms / 1000)} s`);
  }
}

/** Returns the samples of each browser, as results[server][measure]. */
export const measure = ({ options, chromes, failures }) =>
  scoped(async (scope) => {
    const shared = { options, failures, web: await benchSite(scope), gitea: giteaSite(scope) };
    const byBrowser = chromes.map((chrome) => options.servers.map((name) => contestant(scope, name, chrome, shared)));

    for (let round = 0; round < options.rounds; round++) {
      for (const [index, all] of byBrowser.entries()) {
        // Another server goes first in each round.
        const order = all.map((_, place) => all[(place + round) % all.length]);
        await inTurn(`Round ${round + 1} of ${options.rounds}, ${options.browsers[index]}`, order, repeatedRows);
      }
    }
    await inTurn('Rows that run once', byBrowser[0], singleRows);
    return byBrowser.map((all) => Object.fromEntries(all.map(({ name, samples }) => [name, samples])));
  });
