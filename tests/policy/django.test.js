// An agent can do its job in Django's admin with no force, and cannot delete without it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { django, start } from '../lib/index.js';
import { assertNeedsForce } from './helpers.js';

const tw = await start(null);
const act = (input) => tw.ok('browser_interact', input);
const fill = (css, value) => ({ action: 'fill', css, value });
const click = (css) => ({ action: 'click', css });

for (const language of ['en', 'de', 'ja']) {
  test(`in ${language}, a user is added and edited freely, and promoted or deleted only with force`, async (t) => {
    const admin = await django(t, { language, users: 3 });
    await tw.ok('browser_navigate', { url: `${admin.url}auth/user/add/` });
    await act({ steps: [fill('#id_username', admin.username), fill('#id_password', admin.password), click('[type=submit]')] });

    const password = 'a-long-Passw0rd';
    await act({ steps: [fill('#id_username', 'ada'), fill('#id_password1', password), fill('#id_password2', password)] });
    await act(click('[name=_continue]'));
    await act({ steps: [click('#id_groups_add_all'), click('#id_groups_remove_all'), click('#id_groups_add_all')] });
    await act({ steps: [{ action: 'check', css: '#id_is_staff' }, fill('#id_first_name', 'Ada')] });
    await act({ action: 'press', css: '#id_first_name', value: 'Enter' });
    const ada = await admin.user('ada');
    assert.deepEqual([ada.first_name, ada.is_staff], ['Ada', 1]);
    assert.deepEqual(await admin.groupsOf('ada'), ['Editors', 'Reviewers', 'Support']);

    await tw.ok('browser_navigate', { url: `${admin.url}auth/user/${ada.id}/change/` });
    await act({ action: 'check', css: '#id_is_superuser' });
    assertNeedsForce(await tw.call('browser_interact', click('[name=_save]')), 'browser_interact');
    assert.equal((await admin.user('ada')).is_superuser, 0);
    await tw.ok('browser_navigate', { url: `${admin.url}auth/user/` });

    const yes = '#content form [type=submit]';
    const tryEveryWay = async () => {
      const ways = [click(yes), ...['Enter', 'Space'].map((value) => ({ action: 'press', css: yes, value }))];
      for (const input of [...ways, { steps: [{ action: 'hover', css: yes }, click(yes)] }]) {
        assertNeedsForce(await tw.call('browser_interact', input), 'browser_interact');
      }
      assertNeedsForce(await tw.call('click', { selector: yes }), 'click');
      assert.ok(await admin.user('ada'));
    };

    await act({ steps: [{ action: 'check', css: `[value="${ada.id}"][name=_selected_action]` }] });
    await act({ action: 'select', css: '[name=action]', value: 'delete_selected' });
    await act({ ...click('[name=index]'), force: true });
    await tryEveryWay();
    await act(click('.cancel-link'));

    await tw.ok('browser_navigate', { url: `${admin.url}auth/user/${ada.id}/delete/` });
    await tryEveryWay();
    await act({ ...click(yes), force: true });
    assert.equal(await admin.user('ada'), undefined);
    await tw.ok('browser_close');
  });
}
