// Nothing of a site that may not be read is in any result or output file, and nothing acts on it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, ref, site, until } from '../lib/index.js';
import { redirect } from '../wire/fixtures.js';
import { assertAbsent, assertRefused, observedServer, readEverything, tabNumbers, textOfFiles } from './helpers.js';

// Each mark names the way by which it would have come out.
const MARK = /payroll-\w+/i;

const home = await site(null, { '/sink*': (_request, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end() });
const closed = await site(null, {
  '/ready': '',
  '/acted': '',
  '/data/*': (_request, response) => response.writeHead(200, { 'access-control-allow-origin': '*', 'x-note': 'Payroll-header' }).end('Payroll-response'),
  '/broken/*': (_request, response) => html(response, 'Payroll-error', 500),
  '/report': (_request, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename=Payroll-name.txt' }).end('Payroll-download'),
});
const [CROSS_SITE, SAME_SITE] = [closed.crossUrl, closed.url];

/** Script for a document or a worker at `origin`, which logs, throws, sends and fails. */
const noise = (origin) => `
  console.log('Payroll-log'); console.error('Payroll-console');
  setTimeout(() => { throw new Error('Payroll-uncaught'); });
  Promise.reject(new Error('Payroll-rejection'));
  Promise.allSettled([
    fetch('${origin}/data/Payroll-path?Payroll-query', { method: 'POST', body: 'Payroll-body' }).then((response) => response.text()),
    fetch('${origin}/broken/Payroll-failure'),
    fetch('${home.url}/sink?Payroll-outgoing', { method: 'POST', body: 'Payroll-outgoing' }),
  ]).then(() => fetch('${origin}/ready'));`;
const CONTENT = `<title>Payroll-title</title><h1>Payroll-heading</h1><a href="/Payroll-link">Payroll-text</a>`;
const noisyPage = (origin) => `${CONTENT}<script>${noise(origin)}</script>`;
const quoted = (text) => JSON.stringify(text).replaceAll('</', '<\\/');

/** What the site's page at `origin` holds, for each place in which its content may run. */
const PLACES = {
  'a cross-site frame': noisyPage,
  'a same-site frame on another port': noisyPage,
  'a srcdoc frame, two deep, inside its frame': (origin) => {
    const inside = (page) => `<iframe id=f></iframe><script>f.srcdoc = ${quoted(page)}</script>`;
    return inside(inside(noisyPage(origin)));
  },
  'an about:blank frame inside its frame': (origin) =>
    `<iframe id=f></iframe><script>f.contentDocument.body.innerHTML = ${quoted(CONTENT)}; f.contentWindow.eval(${quoted(noise(origin))})</script>`,
  'its worker': () => `<script>new Worker('/noise.js')</script>`,
  'its blob worker': (origin) => `<script>new Worker(URL.createObjectURL(new Blob([${quoted(noise(origin))}])))</script>`,
  'its service worker': () => `<script>navigator.serviceWorker.register('/noise.js')</script>`,
  'a pop-up that it writes into': (origin) =>
    `<script>const w = open(); w.document.write(${quoted(noisyPage(origin))}); w.document.close()</script>`,
};

const rules = (mode) => [CROSS_SITE, SAME_SITE].map((origin) => `[[sites]]\norigin = "${origin}"\ngreen = "${mode}"\n`).join('');
const [unruled, denying, forcing] = await Promise.all(['', rules('deny'), rules('force')].map((policy) => observedServer(null, { policy: `version = 1\n${policy}` })));

/** Sets the pages up: `inner` at the closed site, and `outer` at home. Returns the URL of `inner`. */
function serve(origin, inner, outer = (url) => `<iframe src="${url}" width=600 height=300></iframe>`) {
  const url = `${origin}/Payroll-address?Payroll-search`;
  closed.requests.length = 0;
  Object.assign(closed.routes, { '/Payroll-address': inner, '/noise.js': noise(origin) });
  // The allowed page's source may be shown, so the marks in it are escaped.
  home.routes['/'] = `<title>Home</title><h1>Outer</h1><script>console.error('Own error')</script>${outer(url.replaceAll('-', '&#45;'))}`;
  return url;
}

function assertNothingShown(tw) {
  assertAbsent(tw.said(), MARK);
  assertAbsent(textOfFiles(tw.files()), MARK, 'the output folder');
}

const refusals = (tw) => tw.records().filter(({ event }) => event === 'refused');

/** Looks at each tab, and ends at the first. */
async function readOtherTabs(tw) {
  const tabs = await until(async () => (await tabNumbers(tw)).length > 1 && tabNumbers(tw), 'a second tab', 10_000);
  for (const tab of tabs.reverse()) {
    await tw.call('browser_tabs', { action: 'select', tab });
    await tw.call('browser_snapshot');
    await tw.call('get_console_messages');
  }
}

/** Tests a scene with no rule, where it must show `control`, and under each of `servers`. */
function hides(name, control, scene, servers = { deny: denying }) {
  test(`with no rule, ${name} is shown`, async (t) => {
    const tw = unruled.begin(t);
    await scene(tw);
    for (const mark of control) assert.ok(tw.said().includes(`Payroll-${mark}`), `Payroll-${mark} is not in:\n${tw.said()}`);
  });
  for (const [mode, server] of Object.entries(servers)) {
    test(`under green = "${mode}", ${name} is not shown`, async (t) => {
      const tw = server.begin(t);
      await scene(tw);
      assertNothingShown(tw);
    });
  }
}
const BOTH = { deny: denying, force: forcing };

const ALL_MARKS = ['heading', 'log', 'console', 'uncaught', 'path', 'query', 'body', 'response', 'failure', 'outgoing'];
for (const [place, page] of Object.entries(PLACES)) {
  const origin = /same-site|service/.test(place) ? SAME_SITE : CROSS_SITE;
  const isPlain = page === noisyPage;
  const control = isPlain ? ALL_MARKS : ['console'];
  hides(`what happens in ${place}`, control, async (tw) => {
    serve(origin, page(origin));
    await tw.open(home.url);
    await closed.saw('/ready');
    await readEverything(tw);
    assert.match(tw.said(), /Own error/);
    if (place.includes('pop-up')) await readOtherTabs(tw);
  }, place === 'a cross-site frame' ? BOTH : undefined);
}

hides('another tab that a link opens', ['title', 'address', 'search', 'console'], async (tw) => {
  serve(CROSS_SITE, noisyPage(CROSS_SITE), (url) => `<button onclick="window.open('${url}')">Open</button>`);
  await tw.open(home.url);
  await tw.attempt('click', { text: 'Open' });
  await closed.saw('/ready');
  await readOtherTabs(tw);
  await readEverything(tw);
  await tw.call('browser_tabs', { action: 'close', tab: (await tabNumbers(tw)).at(-1) });
}, BOTH);

hides('the tab itself, after a redirect and after it has left', ['title', 'address', 'console'], async (tw) => {
  const url = serve(CROSS_SITE, noisyPage(CROSS_SITE), () => '');
  home.routes['/away'] = redirect(`${CROSS_SITE}/enter`);
  closed.routes['/enter'] = redirect(url);
  await tw.call('browser_navigate', { url: `${home.url}/away` });
  await closed.saw('/ready');
  await readEverything(tw);
  await tw.call('browser_wait', { url: 'nowhere', timeout: 1 });
  await tw.open(home.url);
  await readEverything(tw);
  await tw.call('browser_navigate', { history: 'back' });
});

hides("a request that the allowed page sends to the site", ['path', 'query', 'body', 'response', 'failure'], async (tw) => {
  serve(CROSS_SITE, '', () => `<script>Promise.allSettled([
    fetch('${CROSS_SITE}/data/Payroll-path?Payroll-query', { method: 'POST', body: 'Payroll-body' }).then((response) => response.text()),
    fetch('${CROSS_SITE}/broken/Payroll-failure', { mode: 'no-cors' }),
  ]).then(() => fetch('${CROSS_SITE}/ready', { mode: 'no-cors' }))</script>`.replaceAll('Payroll-', 'Payroll\\x2d'));
  await tw.open(home.url);
  await closed.saw('/ready');
  await readEverything(tw);
});

/** Opens a page whose button makes the site's frame run `script`, and clicks it. */
async function poke(tw, origin, script) {
  serve(origin, `<div id=live role=alert></div><script>onmessage = () => { ${script} }</script>`,
    (url) => `<button onclick="frames[0].postMessage(0, '*')">Poke</button><a href="/own" download>Own file</a><iframe src="${url}"></iframe>`);
  await tw.open(home.url);
  await tw.attempt('click', { text: 'Poke' });
}

for (const [kind, origin] of Object.entries({ 'cross-site': CROSS_SITE, 'same-site': SAME_SITE })) {
  hides(`a toast that comes and goes in a ${kind} frame`, ['toast'], async (tw) => {
    await poke(tw, origin, `live.textContent = 'Payroll-toast'; setTimeout(() => { live.textContent = ''; fetch('/ready'); }, 150)`);
    await closed.saw('/ready');
    await tw.call('browser_snapshot');
  });

  hides(`the message of a ${kind} frame's dialog, which can be dismissed,`, ['dialog'], async (tw) => {
    await poke(tw, origin, `fetch('/ready?answer=' + prompt('Payroll-dialog', 'Payroll-default'))`);
    await until(async () => {
      await tw.call('browser_snapshot');
      await tw.call('browser_tabs', { action: 'list' });
      return !(await tw.call('browser_dialog', { accept: false })).isError;
    }, () => `the dialog to be dismissed:\n${tw.said().slice(-600)}`, 10_000);
    assert.equal((await closed.saw('/ready')).query.answer, 'null');
  });

  hides(`what has the focus after Tab enters a ${kind} frame`, ['focus'], async (tw) => {
    serve(origin, `<input aria-label="Payroll-focus" value="Payroll-value" onfocus="fetch('/ready')">`, (url) => `<input aria-label=First><iframe src="${url}"></iframe>`);
    await tw.open(home.url);
    await tw.attempt('press', { label: 'First', value: 'Tab' });
    await closed.saw('/ready');
    await tw.call('type_text', { text: 'a' });
    await tw.call('press_key', { key: 'Shift+Tab' });
  });
}

const save = (href) => `Object.assign(document.createElement('a'), { href: ${href}, download: 'Payroll-name.txt' }).click()`;
for (const [what, script] of Object.entries({ 'a file': save(`'/report'`), 'a blob': save(`URL.createObjectURL(new Blob(['Payroll-download']))`) })) {
  hides(`${what} that its frame downloads`, ['name'], async (tw) => {
    home.routes['/own'] = 'Own content';
    await poke(tw, CROSS_SITE, `${script}; fetch('/ready')`);
    await closed.saw('/ready');
    await tw.act('click', { text: 'Own file' });
    await until(() => tw.files().some((file) => /own[^/]*$/.test(file)), "the allowed page's download", 10_000);
    await tw.call('browser_snapshot');
  });
}

hides('a file that is downloaded from it by a link or by its URL', ['name'], async (tw) => {
  serve(CROSS_SITE, '', () => `<a href="${CROSS_SITE}/report">Report</a>`);
  await tw.open(home.url);
  await tw.attempt('click', { text: 'Report' });
  await tw.call('browser_navigate', { url: `${CROSS_SITE}/report` });
  await tw.call('browser_snapshot');
});

test('what force has shown does not come back in the next difference, or by its ref', async (t) => {
  // Only a long page is reported as a difference.
  const filler = Array.from({ length: 80 }, (_, index) => `<p>Paragraph ${index} of a page that is long enough.</p>`).join('');
  serve(CROSS_SITE, `<h1>Payroll-heading</h1><button onclick="fetch('/acted')">Payroll-button</button>`,
    (url) => `<button onclick="this.textContent = 'Pressed'">Press</button><iframe src="${url}"></iframe>${filler}`);
  await forcing.ok('browser_navigate', { url: home.url });
  const button = ref(await forcing.ok('browser_snapshot', { force: true }), 'Payroll-button');

  const tw = forcing.begin(t);
  assert.match((await tw.act('click', { text: 'Press' })).text, /Pressed/);
  assertNothingShown(tw);
  await tw.fails('browser_snapshot', { ref: button });
  assertRefused(await tw.attempt('click', { ref: button }));
  assertNothingShown(tw);
  assert.deepEqual(closed.seen('/acted'), []);
});

const WATCHFUL = `<body style="margin: 0"><input aria-label="Payroll-field" autofocus style="width: 100vw; height: 100vh"><script>
  for (const type of ['pointerdown', 'pointerup', 'keydown', 'input', 'wheel']) addEventListener(type, () => {
    const request = new XMLHttpRequest();
    request.open('GET', '/acted?' + type, false);
    request.send();
  })</script>`;

for (const [mode, server] of Object.entries(BOTH)) {
  test(`under green = "${mode}", a tab at the site takes no input and no script`, async (t) => {
    const tw = server.begin(t);
    serve(CROSS_SITE, '');
    closed.routes['/watchful'] = WATCHFUL;
    await tw.call('browser_navigate', { url: `${CROSS_SITE}/watchful` });
    const results = [
      await tw.call('press_key', { key: 'a' }),
      await tw.call('type_text', { text: 'a' }),
      await tw.attempt('click', { css: 'input' }),
      await tw.attempt('scroll', { value: 'down' }),
      await tw.call('evaluate_script', { script: `fetch('/acted?script').then(() => document.body.innerHTML)`, force: mode === 'deny' }),
    ];
    assert.deepEqual(closed.seen('/acted').map(({ url }) => url), []);
    results.forEach(assertRefused);
    assertNothingShown(tw);
  });

  test(`under green = "${mode}", a screenshot of a tab at the site is refused, and logged as that`, async (t) => {
    const tw = server.begin(t);
    closed.routes['/plain'] = CONTENT;
    await tw.call('browser_navigate', { url: `${CROSS_SITE}/plain` });
    for (const args of [{}, { fullPage: true, path: 'shot.png' }]) assertRefused(await tw.call('browser_screenshot', args));
    assertNoCapture(tw);
  });
}

function assertNoCapture(tw) {
  assert.deepEqual(tw.files(), []);
  assert.deepEqual(tw.records().filter(({ event, capability }) => event === 'allowed' && capability === 'capture'), []);
  assert.notDeepEqual(refusals(tw).filter(({ tool }) => tool === 'browser_screenshot'), []);
}

for (const [kind, origin] of Object.entries({ 'cross-site': CROSS_SITE, 'same-site': SAME_SITE })) {
  test(`its ${kind} frame takes no input by position or by focus`, async (t) => {
    const tw = denying.begin(t);
    serve(origin, WATCHFUL, (url) => `<input aria-label=First><main style="width: 300px"><iframe src="${url}"></iframe></main>`);
    await tw.open(home.url);
    await tw.attempt('press', { label: 'First', value: 'Tab' });
    const results = [await tw.call('press_key', { key: 'a' }), await tw.call('type_text', { text: 'a' })];
    for (const css of ['iframe', 'main']) {
      await tw.attempt('click', { css, position: { x: 30, y: 30 }, timeout: 500, force: true });
      await tw.attempt('scroll', { css, value: 'down', timeout: 500 });
      await tw.attempt('drag', { label: 'First', to: `css=${css}`, timeout: 500 });
    }
    assert.deepEqual(closed.seen('/acted').map(({ url }) => url), []);
    results.forEach(assertRefused);
    assertNothingShown(tw);
  });

  test(`a screenshot that would show its ${kind} frame is refused, and logged as that`, async (t) => {
    const tw = denying.begin(t);
    serve(origin, CONTENT);
    await tw.open(home.url);
    for (const args of [{}, { fullPage: true, path: 'shot.png' }, { css: 'body' }]) assertRefused(await tw.call('browser_screenshot', args));
    assertNoCapture(tw);
    assertNothingShown(tw);
  });
}

test('a page without the site can be photographed, and force shows a site that asks for it', async (t) => {
  const [denied, forced] = [denying.begin(t), forcing.begin(t)];
  serve(CROSS_SITE, '', () => '');
  await denied.open(home.url);
  await denied.ok('browser_screenshot');
  assert.deepEqual(refusals(denied), []);

  serve(CROSS_SITE, CONTENT);
  await forced.open(home.url);
  await forced.ok('browser_screenshot', { force: true });
  assert.match((await forced.ok('browser_snapshot', { force: true })).text, /Payroll-heading/);
});

test('console text that is withheld leaves a refusal in the log', async (t) => {
  const tw = denying.begin(t);
  serve(CROSS_SITE, `<script>console.error('Payroll-console'); fetch('/ready')</script>`);
  await tw.open(home.url);
  await closed.saw('/ready');
  assert.match((await tw.ok('get_console_messages')).text, /Own error/);
  assert.notDeepEqual(refusals(tw).filter(({ tool }) => tool === 'get_console_messages'), []);
});

test('a title that is withheld leaves a refusal in the log', async (t) => {
  const tw = denying.begin(t);
  closed.routes['/plain'] = CONTENT;
  serve(CROSS_SITE, '', () => '');
  await tw.call('browser_navigate', { url: `${CROSS_SITE}/plain` });
  await tw.ok('browser_tabs', { action: 'new', url: home.url });
  const listing = denying.begin(t);
  assert.match((await listing.ok('browser_tabs', { action: 'list' })).text, /Home/);
  assert.notDeepEqual(refusals(listing), []);
});
