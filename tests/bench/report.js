// Turns samples, kept as results[server][measure], into Markdown tables.
// A measure with an empty list of samples belongs to a job that the server did not finish.

import { servers } from './servers.js';
import { figure, median, summary } from './statistics.js';

/** The compared measures: name, title, and the goal as a share of the best peer's figure. */
export const MEASURES = [
  ['start', 'Process start to the first page state, ms', 0.7],
  ['click', 'Click and see the result, ms', 0.33],
  ['notes', 'The note flow, warm, ms', 0.5],
  ['table', 'Snapshot of a 2,000-row table, ms', 0.1],
  ['stdtypes', 'Snapshot of stdtypes.html, ms', 0.1],
  ['gitea-pages', 'Open a page of Gitea and see it, ms', 0.7],
  ['django.chars', 'Django admin job, characters', 0.25],
  ['apps.chars', 'Characters over the Gitea and JupyterLab jobs', 0.33],
  ['apps.calls', 'Calls over the Gitea and JupyterLab jobs'],
  ['memory', 'Own memory after the small pages, MiB', 1.5],
  ['memory.private', 'The part of it that no file backs, MiB'],
  ['start.first', 'The very first start, with empty caches, ms'],
  ['update', 'Click and see an update behind a 300 ms request, ms'],
  ['django.calls', 'Django admin job, calls'],
  ['gitea.chars', 'Gitea job, characters'],
  ['gitea.calls', 'Gitea job, calls'],
  ['gitea.ms', 'Gitea job, ms'],
  ['jupyterlab.chars', 'JupyterLab job, characters'],
  ['jupyterlab.calls', 'JupyterLab job, calls'],
  ['jupyterlab.ms', 'JupyterLab job, ms'],
  ['gitea-pages.chars', 'A page of Gitea, characters'],
  ['table.chars', 'Snapshot of the table, characters'],
  ['stdtypes.chars', 'Snapshot of stdtypes.html, characters'],
  ['memory.after', 'Own memory after the large pages, MiB'],
];

export const NOT_FINISHED = 'not finished';

/** Tabwarden's median over the lowest median of a peer, if both were measured. */
export function ratio(results, name) {
  const { tabwarden, ...peers } = results;
  const theirs = Object.values(peers)
    .filter((samples) => samples[name]?.length)
    .map((samples) => median(samples[name]));
  return tabwarden?.[name]?.length && theirs.length > 0 ? median(tabwarden[name]) / Math.min(...theirs) : undefined;
}

export const verdict = (met) => (met ? 'met' : '**missed**');

export function table(head, rows) {
  if (rows.length === 0) return [];
  return [[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

function comparison(results, measures, { goals }) {
  const names = Object.keys(results);
  const cell = (samples, show) => (samples.length > 0 ? show(samples) : NOT_FINISHED);
  const cells = (name, show) => names.map((server) => (results[server][name] ? cell(results[server][name], show) : ''));
  const measured = (name) => names.some((server) => results[server][name]);
  const rows = measures.filter(([name]) => measured(name)).map(([name, title, goal]) => {
    const share = ratio(results, name);
    const judged = goal && share !== undefined ? `${goal}×, ${verdict(share <= goal)}` : '';
    return [title, ...cells(name, summary), share === undefined ? '' : `${share.toFixed(2)}×`, judged];
  });
  if (goals && measured('update.seen')) {
    const seen = (samples) => `${samples.filter(Boolean).length} of ${samples.length}`;
    const own = results.tabwarden?.['update.seen'];
    rows.push([
      'That update is in the first page state after the click',
      ...cells('update.seen', seen),
      '',
      own ? `all, ${verdict(own.every(Boolean))}` : '',
    ]);
  }
  const head = ['Measure', ...names.map((server) => servers[server].title), 'To the best peer', ...(goals ? ['Goal'] : [])];
  return table(head, rows.map((row) => row.slice(0, head.length)));
}

function alone(own) {
  const single = [
    ['overhead', 'Cost of the sandbox and the policy on one call, ms', (ms) => `under 1, ${verdict(ms < 1)}`],
    ['call', 'What a warm `tabwarden call` adds to the same call over MCP, ms', (ms) => `under 15, ${verdict(ms < 15)}`],
    ['judging', 'What judging by 20 rules adds to a write, ms', (ms) => `under 2, ${verdict(ms < 2)}`],
    ['judging.bare', 'The same write against one in a browser with no debugger, ms'],
    ['floor.start', 'The floor: starting the browser and reading the first page through bare CDP, ms'],
    ['floor', 'The floor: the same click and a read through bare CDP, ms'],
    ['floor.frame', 'The same, with one animation frame between them, ms'],
    ['floor.notes', 'The floor: the note flow through bare CDP, ms'],
    ['floor.frame.notes', 'The same, with one animation frame before each read, ms'],
    ['floor.table', "The floor: asking for each element's style and box in the table, ms"],
    ['floor.stdtypes', 'The same in stdtypes.html, ms'],
    ['gitea-floor', 'The floor: a page of Gitea to its load event through bare CDP, ms'],
  ].filter(([name]) => own[name]);
  const across = (prefix, keys, measures) =>
    keys
      .filter((key) => own[`${prefix}.${key}.${measures[0]}`])
      .map((key) => [figure(key), ...measures.map((name) => summary(own[`${prefix}.${key}.${name}`]))]);

  const growth = across('growth', [2000, 20_000], ['ms', 'memory']);
  const factor = (name) => `${figure(median(own[`growth.20000.${name}`]) / median(own[`growth.2000.${name}`]))}×`;
  if (growth.length === 2) growth.push(['10×', factor('ms'), factor('memory')]);
  return [
    ...table(
      ['Measure', 'Figure', 'Goal'],
      single.map(([name, title, goal]) => [title, summary(own[name]), goal?.(median(own[name])) ?? '']),
    ),
    ...table(
      ['Sessions', 'Clicks a second, in all', 'Host, MiB', 'Browser, MiB'],
      across('sessions', [1, 10, 50], ['rate', 'own', 'browser']),
    ),
    ...table(['Table rows', 'Snapshot, ms', "Rise in the host's peak memory, MiB"], growth),
  ];
}

/** Every table. The goals hold for full Chromium only. */
export const report = (results, { goals }) => [...comparison(results, MEASURES, { goals }), ...alone(results.tabwarden ?? {})];

/** The table of a second browser, which leaves out what is only counted. */
export function shortReport(results) {
  const measures = MEASURES.filter(([name]) => !/\.(chars|calls)$/.test(name));
  return comparison(results, measures, { goals: false });
}
