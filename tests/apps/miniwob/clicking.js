// Each solver gets an agent that has just looked at the page, and the task's sentence.

import { saying } from '../../page/nodes.js';

export const quoted = (task) => [...task.matchAll(/"([^"]*)"/g)].map(([, text]) => text);
export const submit = (agent) => agent.click('button', /^submit$/i);
const clickables = (agent, wanted) => agent.all(null, wanted).filter((node) => node.ref);

async function checkNamed(agent, task) {
  const names = /^Select (.*) and click Submit/.exec(task)[1].split(', ');
  for (const name of names.filter((word) => word !== 'nothing')) await agent.act('check', agent.one(null, name));
  await submit(agent);
}

/** Opens each tab or section in turn until the link shows. */
async function searchTabs(agent, task) {
  const [wanted] = quoted(task);
  for (const tab of agent.all('tab', /#/)) {
    if (!tab.attributes.selected) await agent.act('click', tab);
    const [link] = clickables(agent, wanted);
    if (link) return agent.act('click', link);
  }
}

export const clicking = {
  'click-button': (agent, task) => agent.click('button', quoted(task)[0]),
  'click-link': (agent, task) => agent.act('click', clickables(agent, quoted(task)[0])[0]),
  'click-checkboxes': checkNamed,
  'click-option': checkNamed,
  'click-tab': (agent, task) => agent.click('link', /Tab #\d/.exec(task)[0]),
  'click-tab-2': searchTabs,
  'click-collapsible-2': searchTabs,
  'click-dialog': (agent) => agent.click('button', /Close/),
  'click-dialog-2': (agent, task) => agent.click('button', quoted(task)[0] === 'x' ? /Close/ : quoted(task)[0]),

  async 'click-button-sequence'(agent) {
    // The buttons may overlap, and the keyboard reaches both.
    for (const name of ['ONE', 'TWO']) await agent.act('press', agent.one('button', name), { value: 'Enter' });
  },

  async 'click-collapsible'(agent) {
    await agent.click('tab', /Section/);
    await submit(agent);
  },

  async 'click-menu'(agent, task) {
    const path = task.replace('Select ', '').split('>');
    for (const name of path.slice(0, -1)) {
      await agent.act('hover', agent.one('menuitem', name));
      await agent.waitFor({ role: 'menuitem', name: path[path.indexOf(name) + 1] });
    }
    await agent.click('menuitem', path.at(-1));
  },

  async 'click-scroll-list'(agent, task) {
    const values = /^Select (.*) from the scroll list/.exec(task)[1].split(', ');
    await agent.act('select', agent.one('listbox'), { values });
    await submit(agent);
  },

  async 'choose-list'(agent, task) {
    await agent.act('select', agent.one('combobox'), { value: /^Select (.*) from the list/.exec(task)[1] });
    await submit(agent);
  },

  async 'navigate-tree'(agent, task) {
    const [wanted] = quoted(task);
    const opened = new Set();
    while (agent.all(null, wanted).length === 0) {
      const folder = clickables(agent, /expandable-hitarea/).find((node) => !opened.has(node.ref));
      opened.add(folder.ref);
      await agent.act('click', folder);
    }
    await agent.act('click', { text: wanted, exact: true, within: 'css=#area' });
  },

  async 'phone-book'(agent, task) {
    const [, name, field] = /^Find (\w+) .* their (\w+)/.exec(task);
    while (agent.one('heading').name !== name) await agent.click('link', '>');
    const caption = agent.one('text', new RegExp(`^${field}`, 'i'));
    await agent.act('click', agent.nodes[agent.nodes.indexOf(caption) + 1]);
  },

  async 'social-media'(agent, task) {
    const user = /@\w+/.exec(task)[0];
    const [action] = quoted(task);
    const after = () => agent.nodes.slice(agent.nodes.findLastIndex((node) => node.text.includes(`${user} ·`)));
    const icon = (hint) => after().find((node) => node.attributes.hint?.includes(hint));
    if (/^(Reply|Retweet|Like)$/.test(action)) return agent.act('click', icon(action.toLowerCase()));
    await agent.act('click', icon('more'));
    await agent.act('click', after().find((node) => node.ref && node.text.startsWith(action)));
  },

  async 'email-inbox-delete'(agent, task) {
    const sender = /email by (\w+)/.exec(task)[1];
    const mail = agent.nodes.find((node) => node.role === 'generic' && node.ref && saying(node).startsWith(`${sender} `));
    await agent.act('click', mail.children.find((node) => node.attributes.hint === 'trash'), { force: true });
  },
};
