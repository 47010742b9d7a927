// Emulation under a policy, and beside the user's own tabs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start, until, usersBrowser } from '../lib/index.js';
import { APPROVE, DECLINE, withPerson } from '../writes/helpers.js';
import { LOCATE, PAGE, tellingSite, valueIn } from './emulate-helpers.js';

const web = await tellingSite();

test('after a private site, a setting needs a person, even on that site', async (t) => {
  const mail = await site(t, { '/': `Code 4711 <a href="${web.crossUrl}/page/away">Elsewhere</a>` });
  const tw = await withPerson(t, `version = 2
    [[sites]]
    origin = "${mail.url}"
    private = true
    [origins]
    private = ["localhost:*", "127.0.0.1:*"]`);
  const emulate = (answer, args) => tw.answering(answer, 'browser_emulate', { ...args, force: true });
  assert.deepEqual((await emulate(DECLINE, { locale: 'fr-FR' })).questions, []);
  await tw.ok('browser_navigate', { url: mail.url });
  const settings = [{ locale: 'de-DE-4711' }, { geolocation: '47.11,0' }, { width: 4711 }, { timezone: 'Asia/Tokyo' }, { device: 'Pixel 7' }, { cpu: 4.711 }];
  for (const setting of settings) {
    const { isError, questions } = await emulate(DECLINE, setting);
    assert.ok(isError && questions[0].includes(String(Object.values(setting)[0])), questions[0]);
    assert.match(questions[0], new RegExp(`private site ${mail.url}`));
  }
  assert.ok((await tw.answering(DECLINE, 'browser_screenshot', { width: 4711 })).isError);
  await tw.click(DECLINE, 'Elsewhere');
  const facts = await web.told('/page/away');
  assert.deepEqual([facts.language, facts.touches, web.seen('/page/away')[0].headers['accept-language']], ['fr-FR', 0, 'fr-FR']);
  assert.doesNotMatch(JSON.stringify(facts), /47\.?11|Tokyo/);

  await tw.ok('browser_close');
  assert.ok((await emulate(DECLINE, settings[0])).isError);
  for (const choice of [{ network: 'offline', colorScheme: 'dark' }, { reset: true }, {}]) {
    const { isError, questions } = await emulate(DECLINE, choice);
    assert.deepEqual([isError, questions], [false, []]);
  }
  await emulate(APPROVE, settings[0]);
  await tw.answering(APPROVE, 'browser_navigate', { url: `${web.crossUrl}/page/approved` });
  assert.equal((await web.told('/page/approved')).language, 'de-DE-4711');
});

test('a policy of version 1 leaves it off', async (t) => {
  const tw = await start(t, { policy: 'version = 1' });
  assert.match((await tw.fails('browser_emulate', { locale: 'de-DE' })).text, /emulate/);
});

test("in an attached browser, the user's own tab gets no setting and no permission", async (t) => {
  const waiting = [];
  web.routes['/next'] = (_, response) => waiting.push(response);
  web.routes['/mine'] = `${PAGE}<script type=module>for (;;) {
    const { state } = await navigator.permissions.query({ name: 'geolocation' });
    await fetch('/next', { method: 'POST', body: JSON.stringify({ ...facts(), state }) });
  }</script>`;
  const theirs = await usersBrowser(t, `${web.url}/mine`);
  const theirFacts = async () => {
    (await until(() => waiting.pop(), "the user's tab")).end();
    await until(() => waiting.length, 'its next report');
    return JSON.parse(web.seen('/next').at(-1).body);
  };
  const before = await theirFacts();
  const tw = await start(t, { args: ['--attach'], home: theirs.home });
  await tw.ok('browser_emulate', { device: 'iPhone 15', locale: 'ja-JP', timezone: 'Asia/Tokyo', geolocation: '35,139' });
  await tw.ok('browser_navigate', { url: `${web.url}/page/ours` });
  const ours = await valueIn(tw, `[facts().locale, facts().ratio, await ${LOCATE}, (await navigator.permissions.query({ name: 'geolocation' })).state]`);
  assert.deepEqual(ours, ['ja-JP', 3, [35, 139], 'granted']);
  await tw.ok('browser_emulate', { network: 'offline' });
  assert.deepEqual(await theirFacts(), before);
});
