// What it costs each server to name the causes of the shop's ten faults. docs/performance.md has the rules.

import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { FAULTS, namesCause } from '../../heavy/shop/faults.js';
import { shop } from '../../heavy/shop/index.js';
import { tabwardenPlans } from '../../heavy/shop/plans.js';
import { tempDir } from '../../lib/index.js';
import { launch, saveTranscript, scoped } from '../running.js';
import { servers } from '../servers.js';
import { devtoolsPlans } from './devtools.js';
import { playwrightPlans } from './playwright.js';
import { faultsTable } from './report.js';

/** A model takes longer than this to make its next call, so no server spends a call on waiting. */
const TURN_MS = 1500;

const tabwarden = {
  server: 'tabwarden',
  async investigate(name, context) {
    const { reach, ask } = tabwardenPlans(context)[name];
    await reach();
    for (const next of ask) if (!context.found()) await context.call(...next);
  },
};

// `cannotFind` keeps a fault in one of these plans from passing for a fault of the peer's.
const playwright = {
  server: 'playwright',
  flags: servers.playwright.allTools,
  investigate: (name, context) => playwrightPlans(context)[name](),
  cannotFind: ['exception'],
};

const devtools = {
  server: 'devtools',
  // The two experimental categories are of no use here, and add four lines to each navigation.
  flags: servers.devtools.allTools.filter((flag) => !flag.startsWith('--categoryExperimental')),
  investigate: (name, context) => devtoolsPlans(context)[name](),
  cannotFind: [],
};

const COLUMNS = {
  tabwarden,
  playwright,
  'playwright-lean': {
    ...playwright,
    lean: true,
    flags: [...playwright.flags, '--codegen', 'none', '--snapshot-mode', 'none'],
  },
  devtools,
  'devtools-lean': { ...devtools, lean: true },
};

/** One fault on one new server. Returns whether it was found, and what that took. */
async function attempt(scope, [title, column], [name, fault], { app, chrome, transcripts }) {
  const agent = await launch(scope, servers[column.server], { chrome, home: tempDir(scope), flags: column.flags });
  const { log } = agent;
  const found = () => namesCause(fault, app, log.at(-1));
  try {
    await column.investigate(name, {
      url: app.origin + fault.path,
      lean: column.lean,
      found,
      call: (tool, args) => agent.call(tool, args).then((text) => pause(TURN_MS, text)),
      change: () => pause(TURN_MS, app.edit(...fault.edit)),
    });
  } finally {
    saveTranscript(transcripts, `${name}.${title}`, log);
  }
  assert.ok(found() || (column.cannotFind?.includes(name) ?? true), `The plan ended with:\n${log.at(-1).text}`);

  const sum = (count) => log.reduce((total, entry) => total + count(entry), 0);
  return {
    found: found(),
    calls: log.length,
    returned: sum(({ text }) => text.length),
    sent: sum(({ args }) => JSON.stringify(args).length),
    images: sum(({ images }) => images),
  };
}

export const faults = ({ options, chrome, failures }) =>
  scoped(async (scope) => {
    const built = await shop(scope, { built: true });
    const chosen = Object.entries(COLUMNS).filter(([, { server }]) => options.servers.includes(server));
    const columns = [];
    for (const [key, column] of chosen) {
      const title = servers[column.server].title + (column.lean ? ', lean' : '');
      const outcomes = {};
      for (const [name, fault] of Object.entries(FAULTS)) {
        await scoped(async (inner) => {
          // A dev server remembers what it was asked for, so no attempt gets another's.
          const app = fault.built ? built : await shop(inner);
          return attempt(inner, [key, column], [name, fault], { app, chrome, transcripts: options.transcripts });
        }).then(
          (outcome) => (outcomes[name] = outcome),
          (error) => failures.push(`${title}, ${name}: ${error.message}`),
        );
      }
      console.error(`Faults: ${title} is done`);
      columns.push({ title, outcomes, isOwn: column === tabwarden });
    }
    return { names: [...new Set(chosen.map(([, { server }]) => server))], tables: faultsTable(columns) };
  });
