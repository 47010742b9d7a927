// The size of each server's tool list, by default and with every optional tool on.

import { tempDir } from '../lib/index.js';
import { table, verdict } from './report.js';
import { launch, scoped } from './running.js';
import { servers } from './servers.js';
import { figure } from './statistics.js';

const MAX_CHARACTERS = 16_000;

const measure = (server, chrome, flags) =>
  scoped(async (scope) => {
    const { client } = await launch(scope, { ...server, farewell: undefined }, { chrome, home: tempDir(scope), flags });
    const tools = [];
    let cursor;
    do {
      const page = await client.listTools({ cursor });
      tools.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor);
    return { count: tools.length, characters: JSON.stringify(tools).length };
  });

export async function toolLists({ options, chrome }) {
  const names = options.servers.filter((name) => !servers[name].rows);
  const row = async (title, flagsOf) => {
    const lists = {};
    for (const name of names) lists[name] = await measure(servers[name], chrome, flagsOf(servers[name]));
    const { tabwarden, ...peers } = lists;
    const least = Math.min(...Object.values(peers).map(({ characters }) => characters));
    return [
      title,
      ...Object.values(lists).map(({ count, characters }) => `${figure(characters)} (${count})`),
      tabwarden && Number.isFinite(least) ? `${(tabwarden.characters / least).toFixed(2)}×` : '',
      tabwarden ? `at most ${figure(MAX_CHARACTERS)} characters, ${verdict(tabwarden.characters <= MAX_CHARACTERS)}` : '',
    ];
  };
  const head = ['tools/list, characters (tools)', ...names.map((name) => servers[name].title), 'To the best peer', 'Goal'];
  const rows = [await row('With every tool on', (server) => server.allTools), await row('By default', () => [])];
  return { names, tables: table(head, rows) };
}
