// Django's stock admin, driven only by what the page states show, and judged by its database.

import assert from 'node:assert/strict';
import test from 'node:test';
import { django, line, ref, start } from '../../lib/index.js';

const [admin, tw] = await Promise.all([django(null), start(null)]);

const act = (action, args) => tw.ok('browser_interact', { action, ...args });
const steps = (...list) => tw.ok('browser_interact', { steps: list });
const fill = (label, value, more) => ({ action: 'fill', label, value, ...more });
const press = (name) => ({ action: 'click', role: 'button', name, exact: true });
const find = (text) => tw.ok('browser_snapshot', { find: text });

/** Opens a page of the admin, logging in if it asks. */
async function visit(page) {
  const state = await tw.ok('browser_navigate', { url: admin.url + page });
  if (!state.text.includes('button "Log in"')) return state;
  return steps(fill('Username', admin.username), fill('Password', admin.password), press('Log in'));
}

const editUser = async (name) => visit(`auth/user/${(await admin.user(name)).id}/change/`);

test('an agent logs in, adds a user and finds it by search', async () => {
  await tw.ok('browser_close');
  const login = await tw.ok('browser_navigate', { url: admin.url });
  await act('fill', { ref: ref(login, 'textbox "Username:"'), value: admin.username });
  await act('fill', { ref: ref(login, 'textbox "Password:"'), value: admin.password });
  const index = await act('click', { ref: ref(login, 'button "Log in"') });
  line(index, 'heading "Site administration"');

  const list = await act('click', { ref: ref(index, 'link "Users"') });
  const form = await act('click', { ref: ref(list, /link "Add user"/i) });
  await act('fill', { ref: ref(form, 'textbox "Username:"'), value: 'zoë' });
  for (const name of ['Password:', 'Password confirmation:'])
    await act('fill', { ref: ref(form, `textbox "${name}"`), value: 'plum-Orchard-58' });
  line(await act('click', { ref: ref(form, 'button "Save"') }), 'added successfully');

  const users = await visit('auth/user/');
  const search = ref(users, /(text|search)box "Search"/);
  await act('fill', { ref: search, value: 'zoë' });
  const found = await act('press', { ref: search, value: 'Enter' });
  line(found, '1 result');
  line(found, 'link "zoë"');
  assert.match(found.text, /Console: clean$/);
  assert.equal((await admin.user('zoë')).is_active, 1);
});

test("a form that the server rejects comes back with the server's messages", async () => {
  await visit('auth/user/add/');
  const result = await steps(
    fill('Username', 'user001'),
    fill('Password:', 'one-password'),
    fill('Password confirmation', 'another'),
    press('Save'),
  );
  line(result, 'already exists');
  line(result, 'didn’t match');
  assert.equal((await admin.query("select id from auth_user where username = 'user001'")).length, 1);
});

test('groups move both ways in the two-list widget', async () => {
  await editUser('user002');
  await act('select', { role: 'listbox', name: 'Available groups', values: ['Editors', 'Support'] });
  line(await act('click', { role: 'button', name: 'Choose selected groups' }), 'option "Support"');
  await act('dblclick', { role: 'option', name: 'Reviewers' });
  await act('select', { role: 'listbox', name: 'Chosen groups', value: 'Editors' });
  await act('click', { role: 'button', name: 'Remove selected groups' });
  line(await steps(press('Save')), 'changed successfully');
  assert.deepEqual(await admin.groupsOf('user002'), ['Reviewers', 'Support']);
});

test('a group made in the related-object pop-up lands in the form that opened it', async () => {
  await editUser('user003');
  const opened = await act('click', { ref: ref(await find('Add another group'), 'link "Add another group"') });
  const tab = Number(/tab (\d+)/i.exec(line(opened, /tab.*group\/add/i))[1]);
  const popup = await tw.ok('browser_tabs', { action: 'select', tab });
  await act('fill', { ref: ref(popup, 'textbox "Name:"'), value: 'Night shift' });
  await act('click', { ref: ref(popup, 'button "Save"') });

  await tw.ok('browser_wait', { role: 'option', name: 'Night shift' });
  line(await steps(press('Save')), 'changed successfully');
  assert.deepEqual(await admin.groupsOf('user003'), ['Night shift']);
});

test('a date is typed into one field and picked from its calendar', async () => {
  const form = await editUser('user004').then(() => tw.ok('browser_snapshot'));
  await act('fill', { ref: ref(form, 'last_login_0'), value: '2031-02-03' });
  await act('fill', { ref: ref(form, 'last_login_1'), value: '13:45:00' });
  const calendar = await act('click', { role: 'link', name: 'Choose a Date', nth: 0 });
  line(calendar, /February 2031/i);
  line(await act('click', { ref: ref(calendar, 'link "14"') }), '2031-02-14');
  await steps(press('Save'));
  assert.equal((await admin.user('user004')).last_login, '2031-02-14 13:45:00');
});

test('the list is paged, and a user on a later page is edited', async () => {
  const first = await visit('auth/user/');
  assert.ok(first.text.length <= 6000, `${first.text.length} characters`);
  line(await act('click', { ref: ref(first, 'link "3"') }), /^URL: .*\?p=3$/);
  await act('click', { ref: ref(await find('user250'), 'link "user250"') });
  await steps(fill('First name', 'Ada'), { action: 'check', label: 'Staff status' }, press('Save'));
  const { first_name, is_staff } = await admin.user('user250');
  assert.deepEqual([first_name, is_staff], ['Ada', 1]);
});
