// browser_emulate, judged by what pages, workers and their server see.

import assert from 'node:assert/strict';
import path from 'node:path';
import { beforeEach, test } from 'node:test';
import { start, until } from '../lib/index.js';
import { records } from '../policy/helpers.js';
import { LOCATE, PAGE, tellingSite, valueIn } from './emulate-helpers.js';

const web = await tellingSite({ '/data': 'ok' });
web.routes['/family'] = `${PAGE}<iframe src="${web.crossUrl}/page/frame"></iframe>
  <a href="/page/link" target=_blank>Link</a>
  <button onclick="window.open('/page/popup'); window.open('${web.crossUrl}/page/cross-popup')">Pop</button>
  <script>
    self.worker = new Worker('/worker/own.js');
    new SharedWorker('/worker/shared.js');
    navigator.serviceWorker.register('/worker/service.js');
  </script>`;
const tw = await start(null);
const emulate = (args) => tw.ok('browser_emulate', args);
const open = (page) => tw.ok('browser_navigate', { url: web.url + page });
const click = (text) => tw.ok('browser_interact', { action: 'click', text });
const value = (expression) => valueIn(tw, expression);

beforeEach(async () => {
  await tw.ok('browser_close');
  web.requests.length = 0;
});

test('settings hold from the first request and script of every tab, frame and worker', async () => {
  await emulate({ device: 'pixel 7', locale: 'de_de' });
  await emulate({ timezone: 'asia/tokyo', colorScheme: 'dark', reducedMotion: true });
  await open('/family');
  await click('Link');
  await click('Pop');
  await tw.ok('browser_navigate', { url: `${web.crossUrl}/page/moved` });
  // These shared a process with the tab that has left it.
  await tw.ok('browser_tabs', { action: 'select', tab: 3 });
  await until(async () => (await value('facts().number + facts().zone')) === '1.234,5Asia/Tokyo', 'the pop-up to keep its settings', 20_000);
  await tw.ok('browser_tabs', { action: 'new', url: `${web.url}/page/tab` });

  const pages = ['/family', ...['frame', 'link', 'popup', 'cross-popup', 'moved', 'tab'].map((name) => `/page/${name}`)];
  const everywhere = { platform: 'Linux armv81', language: 'de-DE', locale: 'de-DE', number: '1.234,5', zone: 'Asia/Tokyo', online: true };
  const media = 'pointer: coarse,prefers-color-scheme: dark,prefers-reduced-motion: reduce';
  for (const name of [...pages, '/worker/own.js', '/worker/shared.js', '/worker/service.js']) {
    const { agent, ...facts } = await web.told(name);
    assert.match(agent, /Pixel 7/, name);
    assert.deepEqual(facts, { ...everywhere, ...(pages.includes(name) && { ratio: 2.625, screen: 412, touches: 5, media }) }, name);
    const { headers } = web.seen(pages.includes(name) ? name : `/told${name}`)[0];
    assert.deepEqual([headers['user-agent'], headers['accept-language']], [agent, 'de-DE'], name);
    if (pages.includes(name)) assert.deepEqual([headers['sec-ch-ua-mobile'], headers['sec-ch-ua-platform']], ['?1', '"Android"'], name);
  }
});

test('an open page follows each change, and reset restores the start', async () => {
  await open('/page/plain');
  const state = `[facts(), innerWidth, innerHeight, await ${LOCATE}]`;
  const before = await value(state);
  const all = { device: 'iPhone 15 landscape', locale: 'fr-FR', timezone: 'Europe/Paris', geolocation: '48.86, 2.35', cpu: 2, network: 'fast-4g' };
  assert.match((await emulate(all)).text, /^Set: 734x343 at 3x, touch\. Reload the page/);
  assert.doesNotMatch((await emulate({ colorScheme: 'dark', height: 300 })).text, /Reload/);
  await emulate({ timezone: 'America/Lima', locale: 'es-PE' });
  const [facts, ...rest] = await value(state);
  assert.deepEqual([facts.locale, facts.zone, facts.touches, ...rest], ['es-PE', 'America/Lima', 5, 734, 300, [48.86, 2.35]]);

  assert.doesNotMatch((await emulate({ reset: true })).text, /Emulating/);
  assert.deepEqual(await value(state), before);
  await open('/page/again');
  assert.deepEqual(await value(state), before);
  const headersOf = (name) => ['user-agent', 'accept-language', 'sec-ch-ua', 'sec-ch-ua-mobile'].map((it) => web.seen(name)[0].headers[it]);
  assert.deepEqual(headersOf('/page/again'), headersOf('/page/plain'));
});

test('results name what is on, and a bad value changes nothing', async () => {
  assert.equal((await emulate({})).text, 'Nothing is emulated.');
  await emulate({ device: 'iPhone 15', timezone: 'Asia/Tokyo' });
  const line = /^Emulating: iPhone 15, Asia\/Tokyo\.$/m;
  assert.match((await open('/page/plain')).text, line);
  assert.match((await tw.fails('browser_interact', { action: 'click', ref: 'e999' })).text, line);
  const shown = (await emulate({})).text;
  assert.equal(shown, 'device: iPhone 15 (393x659 at 3x, touch)\ntimezone: Asia/Tokyo');
  for (const [bad, fix] of [
    [{ device: 'iPhnoe 15' }, /Did you mean iPhone 15,/],
    [{ timezone: 'Berlin' }, /Did you mean Europe\/Berlin\?/],
    [{ timezone: '+01:00' }, /IANA name/],
    [{ locale: 'German' }, /such as de-DE/],
    [{ locale: 'de\r\nX-Injected: 1' }, /one line/],
    [{ geolocation: 'Paris' }, /48\.86,2\.35/],
    [{ geolocation: '139,35' }, /latitude comes first/],
    [{ permissions: ['usb'] }, /geolocation, notifications/],
    [{ width: 5 }, /from 50/],
    [{ cpu: 0.5 }, /from 1 to 20/],
  ]) {
    assert.match((await tw.fails('browser_emulate', { reset: true, colorScheme: 'dark', ...bad })).text, fix);
  }
  assert.equal((await emulate({})).text, shown);
  assert.deepEqual(await value('[facts().zone, facts().media]'), ['Asia/Tokyo', 'pointer: coarse']);

  await emulate({ network: 'offline' });
  const { settings } = records(path.join(tw.home, '.local/state/tabwarden/audit.jsonl')).findLast((it) => it.action?.settings).action;
  assert.deepEqual([settings.device, settings.viewport, settings.timezone, settings.network.offline], ['iPhone 15', [393, 659], 'Asia/Tokyo', true]);
});

test('offline stops documents and the fetches of pages, frames and workers', async () => {
  const fetcher = `const ask = (who) => fetch('/data?' + who).then(() => 'got', () => 'failed');`;
  web.routes['/asking.js'] = `${fetcher} onmessage = async () => postMessage(await ask('worker'))`;
  web.routes['/asking'] = `<script>${fetcher} onmessage = async ({ source }) => source.postMessage(await ask('frame'), '*')</script>`;
  web.routes['/net'] = `<iframe src="${web.crossUrl}/asking"></iframe><script>${fetcher}
    const worker = new Worker('/asking.js');
    const reply = (from) => new Promise((done) => (from.onmessage = ({ data }) => done(data)));
    const askAll = () => (worker.postMessage(1), frames[0].postMessage(1, '*'), Promise.all([navigator.onLine, ask('page'), reply(worker), reply(window)]));
  </script>`;
  await open('/net');
  await emulate({ network: 'offline' });
  assert.deepEqual(await value('askAll()'), [false, 'failed', 'failed', 'failed']);
  assert.match((await tw.fails('browser_navigate', { url: `${web.url}/data` })).text, /the network is emulated as offline/);
  assert.match((await tw.fails('browser_navigate', { history: 'reload' })).text, /the network is emulated as offline/);
  assert.match((await tw.fails('browser_audit', { what: 'layout' })).text, /did not load/);
  assert.match((await tw.fails('browser_pdf_save')).text, /did not load/);
  await tw.fails('browser_tabs', { action: 'new', url: `${web.crossUrl}/data` });
  assert.deepEqual(web.seen('/data'), []);
  await emulate({ network: 'online' });
  await open('/net');
  assert.deepEqual(await value('askAll()'), [true, 'got', 'got', 'got']);
});

test('a slow network delays a document and a fetch', async () => {
  await emulate({ network: 'slow-4g' });
  await open('/page/plain');
  // Lower bounds, which no load on the machine can break.
  const waits = await value(`fetch('/data').then((it) => it.text()).then(() =>
    [performance.getEntriesByType('navigation')[0].responseEnd, performance.getEntriesByName(origin + '/data')[0].duration])`);
  assert.ok(waits.every((ms) => ms > 500), String(waits));
});

test('a place and permissions are granted, and nothing of the machine is', async () => {
  web.routes['/map'] = `<button onclick="${LOCATE}.then((at) => fetch('/data?at=' + at))">Locate</button>
    <button onclick="navigator.clipboard.writeText('mine')">Copy</button><input aria-label=Box>
    <iframe allow=geolocation src="${web.crossUrl}/where"></iframe>`;
  web.routes['/where'] = `<script>navigator.geolocation.watchPosition(({ coords }) => fetch('/data?frame=' + coords.latitude))</script>`;
  await emulate({ permissions: ['geolocation', 'notifications'] });
  await open('/map');
  assert.equal(await value(LOCATE), 2);
  await emulate({ geolocation: '-33.87,151.21', permissions: ['camera', 'clipboard-read'] });
  assert.doesNotMatch((await click('Locate')).text, /refused/);
  await web.saw('/data?at=-33.87,151.21');
  await web.saw('/data?frame=-33.87');

  const states = `Promise.all(['notifications', 'camera', 'clipboard-read', 'microphone']
    .map((name) => navigator.permissions.query({ name }).then(({ state }) => state === 'granted')))`;
  assert.deepEqual(await value(`[Notification.permission, await ${states}]`), ['granted', [true, true, true, false]]);
  const capture = (kind) => value(`navigator.mediaDevices.getUserMedia({ ${kind}: true }).then((it) => it.getTracks()[0].constructor.name, () => 'refused')`);
  assert.deepEqual([await capture('video'), await capture('audio')], ['CanvasCaptureMediaStreamTrack', 'refused']);

  // The browser has one clipboard for all sessions.
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  await tw.ok('browser_navigate', { url: `${web.url}/map`, _browserToken });
  await tw.ok('browser_interact', { action: 'click', text: 'Copy', _browserToken });
  assert.equal(await value('navigator.clipboard.readText()'), '');
  await tw.ok('browser_close', { _browserToken });
  await click('Copy');
  await tw.ok('browser_interact', { action: 'paste', label: 'Box' });
  assert.deepEqual(await value(`[await navigator.clipboard.readText(), document.querySelector('input').value]`), ['mine', 'mine']);

  await emulate({ reset: true });
  assert.deepEqual(await value(`[await ${LOCATE}, await ${states}]`), [1, [false, false, false, false]]);
  assert.match((await click('Locate')).text, /refused/);
});

test('another session, and this one after browser_close, has none of it', async () => {
  await emulate({ device: 'iPhone 15', locale: 'ja-JP', timezone: 'Asia/Tokyo', geolocation: '35,139' });
  await open('/page/emulated');
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  assert.doesNotMatch((await tw.ok('browser_navigate', { url: `${web.url}/page/other`, _browserToken })).text, /Emulating/);
  assert.equal(await valueIn(tw, LOCATE, { _browserToken }), 1);
  await tw.ok('browser_close', { _browserToken });
  await tw.ok('browser_close');
  await open('/page/closed');
  const [emulated, other, closed] = await Promise.all(['emulated', 'other', 'closed'].map((name) => web.told(`/page/${name}`)));
  assert.deepEqual(other, closed);
  for (const fact of ['agent', 'locale', 'zone', 'ratio']) assert.notEqual(other[fact], emulated[fact]);
});
