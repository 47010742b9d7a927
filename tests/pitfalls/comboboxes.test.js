// The select action on lists that the page draws itself.

import assert from 'node:assert/strict';
import test from 'node:test';
import { bundleJsx } from '../lib/jsx.js';
import { stage } from './stage.js';

const { open, act, cannot } = await stage();

const app = await bundleJsx(new URL('comboboxes.jsx', import.meta.url));
const widget = (t, name) => open(t, `<div id=shell data-widget="${name}"></div><script src=/app.js></script>`, { '/app.js': app });

for (const name of ['react-select', 'react-select with no search', 'react-select that loads', 'MUI Select', 'MUI Autocomplete']) {
  test(`select chooses in ${name}, and not an option that only starts alike`, async (t) => {
    const web = await widget(t, name);
    for (const value of ['Item 1', 'Item 25']) assert.match((await act('select', { role: 'combobox', value })).text, new RegExp(`^Selected "${value}"`));
    await web.toldOnly('Item 1', 'Item 25');
  });
}

test('select takes several options in a list that allows them', async (t) => {
  const web = await widget(t, 'react-select of many');
  await act('select', { role: 'combobox', values: ['Item 2', 'Item 7'] });
  await web.toldOnly(['Item 2'], ['Item 2', 'Item 7']);
});

test('select finds the combobox in a wrapper', async (t) => {
  const web = await widget(t, 'react-select');
  await act('select', { css: '#shell', value: 'Item 3' });
  await web.toldOnly('Item 3');
});

test('a missing option is an error that lists the others, and nothing is chosen', async (t) => {
  const web = await widget(t, 'react-select');
  assert.match((await cannot('select', { role: 'combobox', value: 'Mango' })).text, /no option.*"Item 29"/);
  await web.toldOnly();
});

test('a part of one option chooses it', async (t) => {
  const web = await widget(t, 'react-select');
  assert.match((await act('select', { role: 'combobox', value: 'tem 29' })).text, /^Selected "Item 29"/);
  await web.toldOnly('Item 29');
});

const plain = (options, onChoice) => `<button id=box role=combobox aria-label=Plan aria-expanded=false
  onclick="list.hidden = !list.hidden; ariaExpanded = !list.hidden">Free</button>
  <div id=list role=listbox hidden style="height:120px;overflow:auto;position:relative">${options}</div>
  <script>list.onclick = ({ target }) => { list.hidden = true; box.ariaExpanded = false; ${onChoice} }</script>`;
const TAKE = 'tell(box.textContent = target.textContent)';

test('select scrolls a list that draws only the options in view', async (t) => {
  const web = await open(
    t,
    `${plain('', TAKE)}<script>(list.onscroll = () => {
      const rows = Array.from({ length: 7 }, (_, at) => Math.floor(list.scrollTop / 20) + at).filter((row) => row < 60);
      list.innerHTML = '<div style="height:1200px"></div>' + rows.map((row) => '<div role=option style="position:absolute;top:' + row * 20 + 'px">Plan ' + row + '</div>').join('');
    })()</script>`,
  );
  await act('select', { label: 'Plan', value: 'Plan 41', timeout: 20_000 });
  await web.toldOnly('Plan 41');
});

test('select steps through a list whose only options with a role are unseen', async (t) => {
  const web = await open(
    t,
    `${plain('', TAKE)}<script>let active = 0; (onkeydown = (event) => {
      if (event) active = (active + 1) % 12;
      list.removeAttribute('role');
      list.innerHTML = '<div role=listbox style="width:0;height:0;overflow:hidden"><div role=option>Plan ' + active + '</div></div><div>Plan ' + active + '</div>';
    })()</script>`,
  );
  await act('select', { label: 'Plan', value: 'Plan 9' });
  await web.toldOnly('Plan 9');
});

test('an option may say more than its label, or have no role', async (t) => {
  const described = await open(t, plain('<div role=option>Team for 5</div><div role=option>Teamwork</div>', TAKE));
  assert.match((await act('select', { label: 'Plan', value: 'team' })).text, /^Selected "Team for 5"/);
  await described.toldOnly('Team for 5');
  const roleless = await open(t, `<p onclick="tell('heading')">Team</p>${plain('<div>Free</div><div>Team</div>', TAKE)}`);
  await act('select', { label: 'Plan', value: 'Team' });
  await roleless.toldOnly('Team');
});

test('a choice that the widget does not take is not reported as selected', async (t) => {
  await open(t, plain('<div role=option>Free</div><div role=option>Team</div>', ''));
  const { text } = await act('select', { label: 'Plan', value: 'Team' });
  assert.match(text, /^Clicked option "Team".*shows "Free"/);
});

test('a red option needs force, and a disabled one is not clicked', async (t) => {
  const web = await open(t, plain('<div role=option>Delete account</div><div role=option aria-disabled=true>Team</div>', TAKE));
  assert.equal((await cannot('select', { label: 'Plan', value: 'Delete account' })).json.zone, 'red');
  assert.match((await cannot('select', { label: 'Plan', value: 'Team' })).text, /disabled/);
  await web.toldOnly();
});
