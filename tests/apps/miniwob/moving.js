import { submit } from './clicking.js';

const GRID = ['top left', 'top center', 'top right', 'center left', 'center', 'center right', 'bottom left', 'bottom center', 'bottom right'];

const drag = (agent, from, to) => agent.act('drag', from, { to: to.ref });

/** Moves a slider by keys, until the number that the page shows after it is the wanted one. */
async function slide(agent, nth, wanted) {
  const handle = () => agent.all(null, /slider-handle/)[nth];
  const shown = Number(agent.nodes[agent.nodes.indexOf(handle()) + 1].text);
  const step = { action: 'press', ref: handle().ref, value: wanted > shown ? 'ArrowUp' : 'ArrowDown' };
  for (let left = Math.abs(wanted - shown); left > 0; left -= 10) {
    await agent.tw.ok('browser_interact', { steps: Array(Math.min(left, 10)).fill(step) });
  }
}

export const moving = {
  async 'drag-box'(agent) {
    await drag(agent, agent.one(null, 's'), agent.one(null, 'L'));
    await submit(agent);
  },

  'drag-items'(agent, task) {
    const [, name, where] = /^Drag (\S+) (.*)/.exec(task);
    const items = agent.all('listitem');
    const at = items.findIndex((item) => item.text === name);
    const to = { top: 0, bottom: items.length - 1, down: at + 1, up: at - 1 }[/top|bottom|down|up/.exec(where)?.[0]];
    return drag(agent, items[at], items[to ?? /\d/.exec(where)[0] - 1]);
  },

  'drag-items-grid'(agent, task) {
    const [, name, place, direction] = /^Drag (\S+) (?:to the (.*)|(\w+) by one)\.$/.exec(task);
    const items = agent.all('listitem');
    const at = items.findIndex((item) => item.text === name);
    return drag(agent, items[at], items[place ? GRID.indexOf(place) : at + { up: -3, down: 3, left: -1, right: 1 }[direction]]);
  },

  async 'drag-sort-numbers'(agent) {
    for (let at = 0; at < 3; at++) {
      const rest = agent.all('listitem').slice(at);
      const [least] = rest.toSorted((a, b) => a.text - b.text);
      if (least !== rest[0]) await drag(agent, least, rest[0]);
    }
    await submit(agent);
  },

  async 'use-slider'(agent, task) {
    await slide(agent, 0, Number(/-?\d+/.exec(task)[0]));
    await submit(agent);
  },

  async 'use-slider-2'(agent, task) {
    for (const [nth, wanted] of task.match(/\d+/g).entries()) await slide(agent, nth, Number(wanted));
    await submit(agent);
  },

  async 'form-sequence'(agent, task) {
    const [wanted, nth] = task.match(/-?\d+/g).map(Number);
    await slide(agent, 0, wanted);
    await agent.act('check', agent.all('checkbox')[nth - 1]);
    await submit(agent);
  },

  async 'use-spinner'(agent, task) {
    const wanted = Number(/-?\d+/.exec(task)[0]);
    for (let left = Math.abs(wanted); left > 0; left--) {
      await agent.act('press', agent.one('spinbutton'), { value: wanted > 0 ? 'ArrowUp' : 'ArrowDown' });
    }
    await submit(agent);
  },
};
