// A job in Django's admin: log in, add a user, give it a group, find one among 300, and delete it.
// The agent knows nothing of a page beforehand: every ref comes from text that was returned to it.

import assert from 'node:assert/strict';
import { refsIn } from './servers.js';

/** Runs the job, checks it in the database, and returns the calls that it took. */
export async function djangoJob(agent, admin) {
  const firstCall = agent.log.length;
  let state = await agent.open(admin.url);

  /** The ref of a control that the agent has seen, after asking for more if it has not. */
  const control = async (role, name, nth = 0) => {
    const find = () => refsIn(state, new RegExp(`(${role}) "\\s*${name}`, 'i'))[nth];
    if (!find()) state = agent.unfold ? `${state}\n${await agent.unfold(name.replace(/\W+$/, ''))}` : await agent.see();
    assert.ok(find(), `No ${role} "${name}" in:\n${state}`);
    return find();
  };
  const fill = async (name, value) => ({ action: 'fill', ref: await control('textbox|searchbox', name), value });
  const click = async (role, name, nth) => ({ action: 'click', ref: await control(role, name, nth) });
  const submit = async (steps, outcome) => {
    state = await agent.perform(steps, { loads: true });
    for (let looks = 0; !outcome.test(state) && looks < 3; looks++) state = await agent.see();
    assert.match(state, outcome);
  };

  await submit(
    [await fill('Username:', admin.username), await fill('Password:', admin.password), await click('button', 'Log in')],
    /Site administration/,
  );
  await submit([await click('link', 'Add"', 1)], /Password confirmation/);

  const password = 'plum-Orchard-58';
  const account = [
    await fill('Username:', 'newcomer'),
    await fill('Password:', password),
    await fill('Password confirmation', password),
  ];
  await submit([...account, await click('button', 'Save"')], /Change user/);

  const list = await control('listbox', 'Available groups');
  const editors = {
    action: 'select',
    list: true,
    ref: list,
    value: 'Editors',
    option: refsIn(state, /option "Editors"/)[0],
  };
  await submit(
    [editors, await click('button', 'Choose selected groups'), await click('button', 'Save"')],
    /Select user to change/,
  );

  await submit([await fill('Search', 'user217'), await click('button', 'Search')], /user217/);
  const row = await click('checkbox', 'Select this object for an action - user217');
  const action = { action: 'select', ref: await control('combobox', 'Action'), value: 'Delete selected users' };
  await submit([row, action, await click('button', 'Go')], /Yes, I’m sure/);
  await submit([await click('button', 'Yes, I’m sure')], /Select user to change/);

  assert.deepEqual(await admin.groupsOf('newcomer'), ['Editors']);
  assert.equal(await admin.user('user217'), undefined);
  assert.deepEqual(await admin.query('select count(*) as users from auth_user'), [{ users: 301 }]);
  return agent.log.slice(firstCall);
}
