// A job in Django's admin: log in, add a user, give it a group, find one among 300, and delete it.

import assert from 'node:assert/strict';
import { player } from './player.js';

async function check(admin) {
  assert.deepEqual(await admin.groupsOf('newcomer'), ['Editors']);
  assert.equal(await admin.user('user217'), undefined);
  assert.deepEqual(await admin.query('select count(*) as users from auth_user'), [{ users: 301 }]);
}

/** Runs the job, and returns a function that checks it in the database. */
export async function djangoJob(agent, admin) {
  const { open, load, control, refs, fill, click } = player(agent);
  await open(admin.url, /Username/);

  await load(
    [await fill('Username:', admin.username), await fill('Password:', admin.password), await click('button', 'Log in')],
    /Site administration/,
  );
  await load([await click('link', 'Add"', 1)], /Password confirmation/);

  const password = 'plum-Orchard-58';
  const account = [
    await fill('Username:', 'newcomer'),
    await fill('Password:', password),
    await fill('Password confirmation', password),
  ];
  await load([...account, await click('button', 'Save"')], /Change user/);

  const list = await control('listbox', 'Available groups');
  const editors = {
    action: 'select',
    list: true,
    ref: list,
    value: 'Editors',
    option: refs(/option "Editors"/)[0],
  };
  await load(
    [editors, await click('button', 'Choose selected groups'), await click('button', 'Save"')],
    /Select user to change/,
  );

  await load([await fill('Search', 'user217'), await click('button', 'Search')], /user217/);
  const row = await click('checkbox', 'Select this object for an action - user217');
  const action = { action: 'select', ref: await control('combobox', 'Action'), value: 'Delete selected users' };
  await load([row, action, await click('button', 'Go')], /Yes, I’m sure/);
  await load([await click('button', 'Yes, I’m sure')], /Select user to change/);
  return () => check(admin);
}
