// The table of the ten faults, from columns of { title, isOwn, outcomes[fault] }.

import { FAULTS } from '../../heavy/shop/faults.js';
import { table, verdict } from '../report.js';

const GOAL = 0.5;

const ALL = Object.keys(FAULTS);
const number = (value) => value.toLocaleString('en-US');
const foundBy = ({ outcomes }) => ALL.filter((name) => outcomes[name]?.found);
const total = ({ outcomes }, measure, names = ALL) =>
  names.reduce((sum, name) => sum + (outcomes[name]?.[measure] ?? 0), 0);

function cell(outcome) {
  if (!outcome) return 'failed';
  return `${number(outcome.returned)} (${outcome.calls})${outcome.found ? '' : ', not found'}`;
}

/** Tabwarden's characters over a peer's, on the faults that the peer found. */
function comparison(own, peer) {
  const names = foundBy(peer);
  if (!own || peer === own || names.length === 0) return {};
  const share = total(own, 'returned', names) / total(peer, 'returned', names);
  const foundAll = names.every((name) => foundBy(own).includes(name));
  return { share: `${share.toFixed(2)}×`, goal: verdict(foundAll && share <= GOAL) };
}

export function faultsTable(columns) {
  const own = columns.find(({ isOwn }) => isOwn);
  const row = (title, show) => [title, ...columns.map(show)];
  const sumOf = (measure) => (column) => number(total(column, measure));
  return table(
    row('Characters returned (calls)', ({ title }) => title),
    [
      ...ALL.map((name) => row(FAULTS[name].title, ({ outcomes }) => cell(outcomes[name]))),
      row('**Faults found**', (column) => `${foundBy(column).length} of ${ALL.length}`),
      row('**Characters returned**', sumOf('returned')),
      row('Calls', sumOf('calls')),
      row('Characters sent, as arguments', sumOf('sent')),
      row('Images returned', sumOf('images')),
      row('**Tabwarden to this peer, on the faults that it found**', (peer) => comparison(own, peer).share ?? ''),
      row(`Goal: at most ${GOAL}×`, (peer) => comparison(own, peer).goal ?? ''),
    ],
  );
}
