import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundleJsx } from '../lib/jsx.js';
import { site, start } from '../lib/index.js';
import { Agent } from './agent.js';

const app = await bundleJsx(new URL('react/app.jsx', import.meta.url));
const web = await site(null, {
  '/': '<title>Projects</title><div id="shell"></div><script src="/app.js"></script>',
  '/app.js': app,
  '/state': (_, response) => response.end(),
});
const agent = new Agent(await start(null));

async function open() {
  await agent.open(web.url);
  await agent.waitFor({ role: 'heading', name: 'Projects' });
}

test('only real controls have refs, and no label is said twice', async () => {
  await open();
  const controls = agent.nodes.filter((node) => node.ref).map((node) => `${node.role} ${node.name}`);
  assert.deepEqual(controls, [
    'button Actions', 'button Save', 'combobox City', 'button Open', 'combobox Plan',
    'checkbox Starred', 'switch Alerts', 'slider Volume', 'tab About', 'tab Tickets',
  ]);
  assert.deepEqual(agent.all('text', /City|Plan|Starred|Alerts/), []);
});

test('a portal menu opens, shows its disabled item, and takes a choice', async () => {
  await open();
  assert.match((await agent.click('button', 'Actions')).text, /menuitem "Duplicate"/);
  assert.ok(agent.one('menuitem', 'Export').attributes.disabled);
  await agent.click('menuitem', 'Duplicate');
  await web.saw('/state?menu=duplicate');
});

test('a combobox filters as it is typed in', async () => {
  await open();
  await agent.act('type', agent.one('combobox', 'City'), { value: 'Li' });
  assert.deepEqual(agent.all('option').map((option) => option.name), ['Lima', 'Lisbon']);
  await agent.click('option', 'Lisbon');
  await web.saw('/state?city=Lisbon');
  assert.equal(agent.one('combobox', 'City').text, 'Lisbon');
});

test('a select that is not a select element shows its value and its options', async () => {
  await open();
  assert.equal(agent.one('combobox', /Plan/).text, 'Free');
  await agent.click('combobox', /Plan/);
  await agent.click('option', 'Team');
  await web.saw('/state?plan=Team');
});

test('a modal hides the page behind it, and says why its field is invalid', async () => {
  await open();
  await agent.click('button', 'Actions');
  await agent.click('menuitem', 'Rename');
  assert.ok(agent.one('dialog', 'Rename project').attributes.modal);
  assert.deepEqual(agent.all('button', 'Actions'), []);
  await agent.fill(agent.one('textbox', 'Project name'), 'Inbox');
  assert.equal(agent.one('textbox', 'Project name').attributes.invalid, 'That name is taken');
  await agent.fill(agent.one('textbox', 'Project name'), 'Apollo');
  await agent.act('click', { role: 'button', name: 'Save' });
  await web.saw('/state?name=Apollo');
});

test('a styled checkbox, switch and slider change the state of the app', async () => {
  await open();
  await agent.act('check', agent.one('checkbox', 'Starred'));
  await agent.act('check', agent.one('switch', 'Alerts'));
  await agent.act('press', agent.one('slider', 'Volume'), { value: 'ArrowRight' });
  await agent.fill(agent.one('slider', 'Volume'), '80');
  for (const change of ['starred=true', 'alerts=true', 'volume=31', 'volume=80']) await web.saw(`/state?${change}`);
});

test('a virtual list is scrolled to a row that did not exist', async () => {
  await open();
  await agent.click('tab', 'Tickets');
  const list = agent.one('list', 'Tickets');
  assert.ok(list.attributes.scrollable);
  assert.deepEqual(agent.all(null, 'Ticket 200'), []);
  await agent.act('scroll', list, { value: '6000' });
  await agent.click(null, 'Ticket 200');
  await web.saw('/state?ticket=200');
});

test('a toast is in the result of the click that raised it', async () => {
  await open();
  assert.match((await agent.click('button', 'Save')).text, /Draft saved/);
});
