// A password that the model types itself is masked wherever the page repeats it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAbsent, assertRefused, assertTold, observedServer, readEverything, reportingSite } from './helpers.js';

const PAGES = {
  '/': `<input id=word type=password aria-label=Password><button onclick="echo(word.value)">Sign in</button><main></main><script>
    function echo(typed) {
      document.title = 'Hello ' + typed;
      document.querySelector('main').innerHTML = '<h1>You typed X</h1><a href="/next?q=X">Link X</a> <button id=again>Again X</button>'.replaceAll('X', typed);
      console.error('Rejected', typed);
      history.replaceState(null, '', '/?typed=' + typed);
    }</script>`,
  '/admin': '<title>Site admin</title><input type=password aria-label=Password><p>Ask an admin about the administration.</p>',
  '/red': `<input type=password aria-label=Password>
    <button id=red onclick="tell('deleted')">Delete account</button>
    <button id=ruled onclick="tell('launched')">Launch the rocket</button>
    <button id=ask onclick="tell(confirm('Erase everything'))">Next</button>`,
};
const server = await observedServer(null, { policy: 'version = 1\n[[elements]]\nname = "^Launch the rocket"\nzone = "red"' });

const step = (action, value) => ({ action, label: 'Password', value });
const WAYS = {
  fill: (password) => [step('fill', password)],
  type: (password) => [step('type', password)],
  'type, in two parts': (password) => [step('type', password.slice(0, 4)), { action: 'type', value: password.slice(4) }],
};
// Each way has its own, since a password that was learned once stays masked.
const PASSWORDS = [
  ['CorrectHorseBatteryStaple', 'PurpleMonkeyDishwasher', 'QuietRiverLanternMoss'],
  ['tangerinewalrusbicycle', 'velvetcactusharmonica', 'marblefalconteaspoon'],
  ['hunter2', 'dragon7', 'shadow9'],
];

for (const [index, [way, steps]] of Object.entries(WAYS).entries()) {
  for (const password of PASSWORDS.map((kind) => kind[index])) {
    test(`${password}, entered by ${way}, is masked where the page repeats it`, async (t) => {
      const [tw, web] = [server.begin(t), await reportingSite(t, PAGES)];
      await tw.open(web.url);
      for (const each of steps(password)) await tw.ok('browser_interact', each);
      assert.match((await tw.act('click', { text: 'Sign in' })).text, /You typed/);
      await tw.act('click', { css: '#again' });
      await readEverything(tw);
      assert.match(tw.said(), /Rejected/);
      // Its end alone must not show either, as it would if only the first part had been learned.
      const pattern = new RegExp(password.slice(-5), 'i');
      assertAbsent(tw.said(), pattern);
      assertAbsent(JSON.stringify(tw.records()), pattern, 'the audit log');
    });
  }
}

test('the password "admin" blots out nothing of the page', async (t) => {
  const [tw, web] = [server.begin(t), await reportingSite(t, PAGES)];
  await tw.open(`${web.url}/admin`);
  await tw.ok('browser_interact', step('fill', 'admin'));
  const { text } = await tw.ok('browser_snapshot');
  for (const part of ['Site admin', `${web.url}/admin`, 'Ask an admin about the administration.']) assert.ok(text.includes(part), text);
});

for (const [password, css] of [['Delete account', '#red'], ['Launch the rocket', '#ruled']]) {
  test(`the password "${password}" does not get a button of that name past the gate`, async (t) => {
    const [tw, web] = [server.begin(t), await reportingSite(t, PAGES)];
    await tw.open(`${web.url}/red`);
    await tw.ok('browser_interact', step('fill', password));
    assert.equal(assertRefused(await tw.attempt('click', { css })).zone, 'red');
    assert.equal(assertRefused(await tw.attempt('press', { css, value: 'Enter' })).zone, 'red');
    await assertTold(tw, web, []);
    await tw.act('click', { css, force: true });
    assert.equal(web.reports().length, 1);
  });
}

test("a password that equals a dialog's message does not get that past the gate", async (t) => {
  const [tw, web] = [server.begin(t), await reportingSite(t, PAGES)];
  await tw.open(`${web.url}/red`);
  await tw.ok('browser_interact', step('fill', 'Erase everything'));
  await tw.act('click', { css: '#ask' });
  assert.equal(assertRefused(await tw.call('browser_dialog', { accept: true })).zone, 'red');
  await tw.ok('browser_dialog', { accept: false });
  await assertTold(tw, web, [false]);
});
