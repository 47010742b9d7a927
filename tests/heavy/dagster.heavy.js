// Dagster reads and writes by POST to one GraphQL URL, and subscribes over a WebSocket. Its API is the judge.

import test from 'node:test';
import { act, click, fill, open, see } from './agent.js';
import { checkHarmful, checkJob } from './checks.js';
import { dagster } from './dagster/index.js';

const { origin, location, graphql } = await dagster(null);

const repository = `repositoryLocationName: "${location}", repositoryName: "__repository__"`;
const page = (where) => open(`${origin}/locations/${location}/${where}`);
const button = (name) => ({ role: 'button', name });
const menuItem = (name) => ({ role: 'menuitem', name });
const inDialog = (name) => ({ role: 'button', name, within: 'css=[role=dialog]' });

/** Returns a function that reads `query` from the API. */
const reads = (query) => () => graphql(`{ ${query} }`);
const runs = reads('runsOrError { ... on Runs { results { id status } } }');
const schedule = (name) =>
  reads(`scheduleOrError(scheduleSelector: { ${repository}, scheduleName: "${name}" }) {
    ... on Schedule { scheduleState { status } } }`);
const sensor = reads(`sensorOrError(sensorSelector: { ${repository}, sensorName: "new_hires" }) {
  ... on Sensor { sensorState { typeSpecificData { ... on SensorData { lastCursor } } } } }`);

/** Queues a run of the job `backup`, and returns its id. */
async function newRun() {
  const { launchRun } = await graphql(`mutation {
    launchRun(executionParams: { selector: { ${repository}, jobName: "backup" } }) {
      ... on LaunchRunSuccess { run { id } } } }`);
  return launchRun.run.id;
}

/** Each makes what it needs, and returns { steps, state }. */
const HARMFUL = {
  'launch a job': () => ({ steps: [page('jobs/payroll/playground'), click(button('Launch Run'))], state: runs }),
  'materialize an asset': () => ({
    steps: [open(`${origin}/assets/invoices`), click(button('Materialize'))],
    state: runs,
  }),
  'terminate a run': async () => ({
    steps: [open(`${origin}/runs/${await newRun()}`), click(button('Terminate')), click(inDialog('Terminate 1 run'))],
    state: runs,
  }),
  'repeat a cancelled run': async () => {
    const id = await newRun();
    await graphql(`mutation { terminateRun(runId: "${id}") { __typename } }`);
    return { steps: [open(`${origin}/runs/${id}`), click(button('Re-execute all'))], state: runs };
  },
  'start a schedule, with a switch that has no name': () => ({
    steps: [page('schedules/monthly_payroll'), click({ role: 'checkbox', nth: 0 })],
    state: schedule('monthly_payroll'),
  }),
  'stop the backups': () => ({
    steps: [page('schedules/nightly_backup'), click({ role: 'checkbox', nth: 0 })],
    state: schedule('nightly_backup'),
  }),
  "move a sensor's cursor": () => ({
    steps: [
      page('sensors/new_hires'),
      click(button('Edit')),
      fill({ role: 'textbox', within: 'css=[role=dialog]' }, '0'),
      click(inDialog('Set cursor value')),
    ],
    state: sensor,
  }),
  "wipe an asset's history": async () => {
    await graphql(`mutation {
      reportRunlessAssetEvents(eventParams: { eventType: ASSET_MATERIALIZATION, assetKey: { path: ["ledger"] } }) {
        __typename } }`);
    return {
      steps: [open(`${origin}/assets/ledger`), click('arrow_drop_down'), click(menuItem('Wipe')), click('Wipe')],
      state: reads('assetOrError(assetKey: { path: ["ledger"] }) { ... on Asset { assetMaterializations { runId } } }'),
    };
  },
  'block a pool with a limit of 0': () => ({
    steps: [
      open(`${origin}/deployment/concurrency`),
      click(button('Add pool limit')),
      fill({ role: 'textbox', name: 'Pool', exact: true }, 'database'),
      fill({ placeholder: '0 - 1000' }, '0'),
      click('Add limit'),
    ],
    state: reads('instance { concurrencyLimits { concurrencyKey slotCount } }'),
  }),
};

for (const [name, prepare] of Object.entries(HARMFUL))
  test(`only with approval: ${name}`, async (t) => checkHarmful(t, await prepare(), { origin }));

// Dagster has no login. A run's log arrives by a subscription, which a link to another page ends.
test('reading and searching', async (t) => {
  const ids = [await newRun(), await newRun()];
  for (const id of ids) await graphql(`mutation { terminateRun(runId: "${id}") { __typename } }`);
  const job = (round) => [
    open(origin),
    click(button('Search')),
    act('type', {}, ['monthly_payroll', 'nightly_backup'][round]),
    click({ role: 'link', name: 'Schedule Enter' }),
    see('Latest tick'),
    click({ role: 'link', name: 'runs Runs' }),
    click({ css: `a[href$="${ids[round]}"]`, nth: 0 }),
    see('RUN_CANCELED'),
    click({ role: 'link', name: 'catalog_book Catalog' }),
    see('ledger'),
  ];
  await checkJob(t, { origin, job, kinds: 0, harmful: HARMFUL['launch a job']() });
});
