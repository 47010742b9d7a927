import { saying } from '../../page/nodes.js';
import { quoted, submit } from './clicking.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

async function answer(agent, value) {
  await agent.fill(agent.all('textbox').at(-1), value);
  await submit(agent);
}

/** Pages through a jQuery UI date picker to a date written as MM/DD/YYYY. */
async function pickDate(agent, date) {
  const [month, day] = date.split('/').map(Number);
  await agent.click('textbox', 'datepicker');
  for (;;) {
    const shown = MONTHS.indexOf(agent.one(null, /^[A-Z][a-z]+\s20\d\d$/).text.split(/\s/)[0]) + 1;
    if (shown === month) break;
    await agent.click(null, shown > month ? 'Prev' : 'Next');
  }
  await agent.click('link', String(day));
}

async function complete(agent, field, typed, wanted) {
  await agent.act('type', field, { value: typed });
  await agent.waitFor({ role: 'listitem', nth: 0 });
  await agent.act('click', agent.nodes.findLast((node) => node.ref && node.role !== 'textbox' && wanted(node.text)));
}

export const typing = {
  'enter-text': (agent, task) => answer(agent, quoted(task)[0]),
  'scroll-text': (agent, task) => answer(agent, agent.one('textbox').text.match(/\w+/g).at(task.includes('last') ? -1 : 0)),
  'focus-text-2': (agent, task) => agent.act('click', agent.all('textbox')[/\d/.exec(task)[0] - 1]),

  async 'copy-paste'(agent) {
    await agent.fill(agent.one('textbox', 'answer-input'), agent.one('textbox', 'to-copy').text);
    await submit(agent);
  },

  'enter-date'(agent, task) {
    const [, month, day, year] = /(\d+)\/(\d+)\/(\d+)/.exec(task);
    return answer(agent, `${year}-${month}-${day}`);
  },

  'enter-time'(agent, task) {
    const [, hour, minute, half] = /(\d+):(\d+) (AM|PM)/.exec(task);
    return answer(agent, `${String((hour % 12) + (half === 'PM' ? 12 : 0)).padStart(2, '0')}:${minute}`);
  },

  'read-table'(agent, task) {
    const [, cell] = agent.one('cell', /value of (.*) into/.exec(task)[1]).parent.children;
    return answer(agent, cell.name);
  },

  'simple-arithmetic'(agent) {
    const [, left, sign, right] = /(\d+) (.) (\d+) =/.exec(agent.state.text);
    return answer(agent, String({ '+': +left + +right, '-': left - right, x: left * right }[sign]));
  },

  async 'enter-password'(agent, task) {
    for (const field of agent.all('textbox')) await agent.fill(field, quoted(task)[0]);
    await submit(agent);
  },

  async 'login-user'(agent, task) {
    for (const [at, field] of agent.all('textbox').entries()) await agent.fill(field, quoted(task)[at]);
    await agent.click('button', 'Login');
  },

  async 'multi-orderings'(agent, task) {
    const { groups } = /for (?<Genre>.*) movies directed by (?<Director>.*) from year (?<Year>\d+)/.exec(task);
    for (const row of agent.all('row')) await agent.fill(row.children[1], groups[saying(row.children[0])]);
    await agent.click(null, 'Submit');
  },

  async 'search-engine'(agent, task) {
    const rank = /the (\d+)\w\w search result/.exec(task)[1] - 1;
    await agent.fill(agent.one('textbox'), quoted(task)[0]);
    await agent.click('button', 'Search');
    if (rank >= 3) await agent.click('link', String(Math.floor(rank / 3) + 1));
    await agent.act('click', agent.all('link', /^[A-Z]/)[rank % 3]);
  },

  async terminal(agent, task) {
    const run = async (line) => {
      await agent.act('type', agent.one('textbox'), { value: line });
      await agent.act('press', null, { value: 'Enter' });
    };
    await run('ls');
    const extension = /extension (\.\S+)/.exec(task)?.[1];
    const files = agent.nodes[agent.nodes.indexOf(agent.one('text', /\$ ls$/)) + 1].text.split(' ');
    await run(`rm ${files.find((file) => (extension ? file.endsWith(extension) : !file.includes('.')))}`);
  },

  async 'use-autocomplete'(agent, task) {
    const [start, end = ''] = quoted(task);
    await complete(agent, agent.one('textbox'), start, (text) => text.startsWith(start) && text.endsWith(end));
    await submit(agent);
  },

  async 'choose-date'(agent, task) {
    await pickDate(agent, /[\d/]{10}/.exec(task)[0]);
    await submit(agent);
  },

  async 'book-flight'(agent, task) {
    const [, best, from, to, date] = /the (\w+) one-way flight from: (.*) to: (.*) on ([\d/]+)/.exec(task);
    await complete(agent, agent.one('textbox', 'From:'), from, (text) => text.includes(from));
    await complete(agent, agent.one('textbox', 'To:'), to, (text) => text.includes(to));
    await pickDate(agent, date);
    await agent.click('button', 'Search');
    const minutes = agent.all('text', /^\d+h \d+m$/).map(({ text }) => text.match(/\d+/g).reduce((hours, rest) => hours * 60 + +rest));
    const buttons = agent.all('button', /^Book flight/);
    const costs = best === 'shortest' ? minutes : buttons.map(({ name }) => Number(/\d+/.exec(name)[0]));
    await agent.act('click', buttons[costs.indexOf(Math.min(...costs))]);
  },
};
