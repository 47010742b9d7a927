import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start, tempDir } from '../lib/index.js';
import { build, pluginOk } from './projects.js';
import { rustProject } from './rust-projects.js';

const folder = await rustProject(null, 'plugins/examples/cookie-banners');
const home = tempDir(null);
await pluginOk(null, ['add', await build(null, folder), '--yes'], { home });
const policy = 'version = 2\n[plugins.cookie-banners]\nzones = ["green", "yellow"]\n';
const tw = await start(null, { home, policy });
const web = await site(null, { '/clicked': 'ok' });

const TEXT = 'We use cookies to improve this site.';
const REPORT = `onclick="fetch('/clicked?label=' + encodeURIComponent(this.textContent)); return false"`;
const buttons = (...labels) => labels.map((label) => `<button ${REPORT}>${label}</button>`).join(' ');
const bar = (content) => `<style>.x { position: fixed; bottom: 0; background: white }</style><div class="x">${content}</div>`;
const banner = (text, ...labels) => bar(`<p>${text}</p><div>${buttons(...labels)}</div>`);
const shadow = (mode, content, style = '') => `<x-box style="${style}"><template shadowrootmode="${mode}">${content}</template></x-box>`;
const INVOICE = `<h1>Invoice 17</h1>${buttons('Accept', 'Reject')}`;

function serve(page) {
  const route = `/page${Object.keys(web.routes).length}`;
  web.routes[route] = `<title>Shop</title>${page}`;
  return route;
}

/** Opens a page, and returns the result and the labels that the server heard of. */
async function open(page, client = tw) {
  const before = web.seen('/clicked').length;
  const { text } = await client.ok('browser_navigate', { url: web.url + serve(page) });
  return { text, clicked: web.seen('/clicked').slice(before).map(({ query }) => query.label) };
}

const frame = (content) => `<iframe src="${web.crossUrl}${serve(content)}" width="600"></iframe>`;

for (const [what, page, label] of [
  ['English', banner(TEXT, 'Accept all', 'Close', 'Reject all'), 'Reject all'],
  ['German', banner('Wir verwenden Cookies.', 'Alle akzeptieren', 'Nur notwendige Cookies akzeptieren'), 'Nur notwendige Cookies akzeptieren'],
  ['French', banner('Nous utilisons des cookies.', 'Tout accepter', 'Continuer sans accepter'), 'Continuer sans accepter'],
  ['Spanish', banner('Usamos cookies.', 'Aceptar', 'Rechazar todas'), 'Rechazar todas'],
  ['Italian', banner('Questo sito usa i cookie.', 'Accetta', 'Rifiuta'), 'Rifiuta'],
  ['Portuguese', banner('Utilizamos cookies.', 'Aceitar', 'Apenas necessários'), 'Apenas necessários'],
  ['Dutch', banner('Wij gebruiken cookies.', 'Akkoord', 'Alles weigeren'), 'Alles weigeren'],
  ['Polish', banner('Używamy ciasteczek.', 'Akceptuję', 'Odrzuć'), 'Odrzuć'],
  ['Swedish', banner('Vi använder kakor.', 'Godkänn alla', 'Endast nödvändiga'), 'Endast nödvändiga'],
  ['a notice', banner(`${TEXT} <a href="/clicked?label=link">How to refuse</a>`, 'Settings', 'Got it!'), 'Got it!'],
  ['a modal dialog', `<dialog id="d">${TEXT}${buttons('I agree', 'I do not agree')}</dialog><script>d.showModal()</script>`, 'I do not agree'],
  ['the flow of the page', `<div id="cookie-notice">${TEXT}${buttons('Accept', 'Decline')}</div><h1>Seeds</h1>`, 'Decline'],
  ['words that name no cookies', `<div role="dialog" class="cookie-notice">May we enable analytics?${buttons("That's ok", 'I decline')}</div>`, 'I decline'],
  ['a frame of another site', frame(TEXT + buttons('Accept', 'Decline')), 'Decline'],
  ['a closed shadow root', shadow('closed', banner(TEXT, 'Accept', 'Deny')), 'Deny'],
  ['a fixed shadow host', shadow('open', TEXT + buttons('Accept', 'Deny'), 'position: fixed'), 'Deny'],
  ['front of an invoice', `<div style="position: fixed; inset: 0">${INVOICE}${banner(TEXT, 'OK')}</div>`, 'OK'],
]) {
  test(`a banner is dismissed, in ${what}`, async () => {
    const { text, clicked } = await open(page);
    assert.deepEqual(clicked, [label], text);
    assert.ok(text.includes(`Clicked "${label}" on a cookie banner.`), text);
  });
}

for (const [what, page] of [
  ['an article about cookies', `<article class="cookie-law"><p>${TEXT}</p><div class="cookie-banner">${TEXT}${buttons('Reject all')}</div></article>`],
  ['an invoice, with a footer about cookies', `<body class="cookies-set">${INVOICE}<footer>${TEXT}</footer>`],
  ["a bakery's invoice in a dialog", `<div role="dialog">12 boxes of cookies${INVOICE}</div>`],
  ['an invoice in a frame', TEXT + frame(INVOICE)],
  ['a hidden banner', `<div hidden>${banner(TEXT, 'Reject all')}</div>`],
  ['a dialog that asks for another consent', `<div role="dialog">Do you consent to the use of your photo?${buttons('Accept', 'Decline')}</div>`],
]) {
  test(`nothing is clicked in ${what}`, async () => {
    const { text, clicked } = await open(page);
    assert.deepEqual(clicked, []);
    assert.doesNotMatch(text, /Clicked|fail/);
  });
}

test('a page that says nothing of cookies gets no line', async () => {
  assert.doesNotMatch((await open(INVOICE)).text, /cookie-banners/);
});

test('with accept = false, a banner that only accepts is left', async (t) => {
  const strict = await start(t, { home, policy: `${policy}settings = { accept = false }` });
  const { text, clicked } = await open(banner(TEXT, 'Accept all'), strict);
  assert.deepEqual(clicked, []);
  assert.match(text, /Left a cookie banner/);
});

test('the example passes its own tests', async (t) => {
  assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /1 passed, 0 failed/);
});
