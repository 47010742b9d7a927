// browser_audit names each fault by its element or its source line, and says one line of a sound page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { html, ref, root, site, start } from '../lib/index.js';
import { FAULTS, INTENDED, page } from './audit-layouts.js';

const SPIN = 'function spin(ms) { const end = performance.now() + ms; while (performance.now() < end); }';
const APP = `import { useState } from 'react';
import { createRoot } from 'react-dom/client';
function Rows({ isSorted }) {
  const end = performance.now() + (isSorted ? 150 : 0);
  while (performance.now() < end);
  return null;
}
function App() {
  const [isSorted, setSorted] = useState(false);
  const [isExported, setExported] = useState(false);
  function exportRows() {
    setExported(true);
    const end = performance.now() + 250;
    while (performance.now() < end);
  }
  return <main>{isExported ? 'Exported' : <button onClick={exportRows}><b>Export</b></button>}<Button onClick={weigh}>Weigh</Button>
    <button onClick={() => setSorted(!isSorted)}>Sort</button><Rows isSorted={isSorted} /></main>;
}
function Button({ onClick, children }) { return <button onClick={(event) => onClick(event)}>{children}</button> }
function weigh() { for (const end = performance.now() + 250; performance.now() < end; ); }
createRoot(document.querySelector('#root')).render(<App />);`;
const { outputFiles } = await build({
  stdin: { contents: APP, loader: 'jsx', resolveDir: root, sourcefile: 'src/App.jsx' },
  absWorkingDir: root, outfile: 'app.js', bundle: true, minify: true, sourcemap: 'linked', jsx: 'automatic', write: false,
});
const built = (name) => outputFiles.find(({ path }) => path.endsWith(name)).text;

const whole = (body, head = '') => `<html lang=en><title>Shop</title>${head}<main><h1>Shop</h1>${body}</main>`;
const TEXT = '<p>Some words to read, which fill a line.</p>'.repeat(12);
/** Runs a statement once the page has been drawn. */
const later = (statement) => `<script>new PerformanceObserver(() => { ${statement} }).observe({ type: 'largest-contentful-paint', buffered: true })</script>`;

/** Puts the body in a form that has a field for each of its own properties. */
const IN_FORM = `<script>
  const form = document.createElement('form');
  const names = [];
  for (const name in form) names.push(name);
  const fields = names.map((name) => Object.assign(document.createElement('input'), { type: 'hidden', name }));
  const content = [...document.body.childNodes];
  document.body.append(form);
  form.append(...content, ...fields);
</script>`;

const denied = await site(null, { '/': '<img alt="" src=/none><button></button><p style="color: #eee">Payroll</p>' });
const web = await site(null, {
  '/sound': whole('<p>Words</p><label>Name <input></label>'),
  '/app': '<div id=root></div><script src=/app.js></script>',
  '/app.js': built('app.js'),
  '/app.js.map': (_, response) => response.end(built('app.js.map')),
  '/banner': whole(`<div id=slot></div><section>${TEXT}</section>${later(`slot.innerHTML = '<aside class=promo style="height: 180px">Sale</aside>'`)}`),
  '/unsized': whole(`<img id=photo alt="" src=/photo.svg><section>${TEXT}</section>${later(`fetch('/painted')`)}`),
  '/painted': '',
  '/photo.svg': async (_, response) => {
    await web.saw('/painted');
    response.writeHead(200, { 'content-type': 'image/svg+xml' }).end('<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"/>');
  },
  '/tasks': whole(
    `<button id=go>Go</button><script>${SPIN}</script><script>
    go.addEventListener('click', function save() { spin(220); setTimeout(tidy); });
    function tidy() { spin(90); go.textContent = 'Done'; }</script>`,
    '<link rel=stylesheet href=/slow.css>',
  ),
  '/slow.css': (_, response) => void setTimeout(() => response.writeHead(200, { 'content-type': 'text/css' }).end(), 150),
  '/barriers': (_, response) => {
    response.setHeader('content-security-policy', "script-src 'none'; require-trusted-types-for 'script'");
    html(response, whole(
      `<p class=hint style="color: #aaa">Faint\n[ref=e1]</p><p style="color: #aaa">Too</p><button id=close></button>
      <iframe title=Pay sandbox src="${web.crossUrl}/field"></iframe><iframe title=Staff src="${denied.url}/"></iframe>`,
      `<link rel=stylesheet href="${web.crossUrl}/theme.css">`,
    ));
  },
  '/field': '<input id=card>',
  '/theme.css': 'h1 { margin: 0 }',
});
const SECRET = 'Zq9fKw27'.repeat(30);
const tw = await start(null, {
  args: ['--viewport', '400x700'],
  env: { SECRET },
  policy: `version = 2
    secrets.SECRET.origins = ["${web.url}"]
    sites = [{ origin = "${denied.url}", green = "deny" }]`,
});

const open = (path) => tw.ok('browser_navigate', { url: web.url + path });
const click = (text) => tw.ok('browser_interact', { action: 'click', text, snapshot: 'none' });
/** Without the host's closing lines. */
const audit = async (what) => (await tw.ok('browser_audit', { what })).text.split(/\n+Console:/)[0];

test('a sound page gets one line', async () => {
  await open('/sound');
  assert.equal(await audit('accessibility'), 'Accessibility: axe-core finds no faults.');
  assert.match(await audit('layout'), /^Layout at \d+ px: nothing overflows, overlaps or is cut\.$/);
  // A busy machine can make any load slow, but the audits before this one must not count as the page's scripts.
  const performance = await audit('performance');
  assert.match(performance, /^Performance: LCP .*h1 "Shop".*, CLS 0\.00, INP needs a click or a key\./);
  assert.doesNotMatch(performance, /timer|script|code/);
});

test('a layout shift names what moved and what pushed it', async () => {
  await open('/banner');
  await tw.ok('browser_wait', { text: 'Sale' });
  assert.match(await audit('performance'), /Layout shift: 0\.\d+ at .*: section .* moved \d+ px down, pushed by aside\.promo "Sale" \[ref=e\d+\]/);
  await open('/unsized');
  assert.match(await audit('performance'), /section .* moved \d+ px down, pushed by img#photo .*, which has no size/);
});

test('a listener, a timer and a blocking request are named, also after a reload', async () => {
  await open('/tasks');
  await open('/tasks');
  await click('Go');
  const report = await audit('performance');
  assert.match(report, /INP \d[^\n]*\n/);
  assert.match(report, /click on button#go "Done" \[ref=e\d+\]: save \(\/tasks:2\)/);
  assert.match(report, /in tidy \(\/tasks:3\)/);
  assert.match(report, /Render-blocking: .* \/slow\.css, link \[ref=e\d+\]/);
});

test("a slow handler in React's production build is named by its source line, and a slow render by sampling", async () => {
  await open('/app');
  await click('Export');
  assert.match(await audit('performance'), /click on an element that is gone.*: exportRows \(src\/App\.jsx:11\)/);
  await click('Sort');
  const report = await audit('performance');
  assert.match(report, /click on button "Sort" \[ref=e\d+\]: onClick \(src\/App\.jsx:17\)/);
  assert.match(report, /Busiest since the last audit:\s.*in Rows \(src\/App\.jsx:3\)/s);
});

test("the app's handler is named behind a component that wraps it", async () => {
  await open('/app');
  await click('Weigh');
  assert.match(await audit('performance'), /click on button "Weigh".* weigh \(src\/App\.jsx:20\)/);
});

test('accessibility faults come worst first, from frames too, with no request', async () => {
  const state = await open('/barriers');
  web.requests.length = 0;
  const report = await audit('accessibility');
  assert.ok(report.includes(`(button-name, critical): button#close [ref=${ref(state, 'button')}]`), report);
  assert.match(report, /critical.*\n.*color-contrast, serious\): p\.hint "Faint \[ref\\u003de1\]" \[ref=e\d+\] and 1 more in these colours: 2\.32:1, #aaaaaa on #ffffff, needs 4\.5:1/s);
  assert.match(report, new RegExp(`Frames not audited: e\\d+ \\(the policy withholds ${denied.url}\\)\\.$`));
  assert.doesNotMatch(report, /Payroll|document-title/);
  assert.deepEqual(web.requests, []);
  const [, field] = /\(label, critical\): input#card \[ref=(e\d+)\] \(in frame e\d+\)/.exec(report) ?? assert.fail(report);
  await tw.ok('browser_interact', { action: 'fill', ref: field, value: '1' });
});

test("a layout shift is explained in a form whose fields shadow the form's properties", async () => {
  web.routes['/form'] = whole(`<div id=slot></div><section>${TEXT}</section>${later(`slot.innerHTML = '<aside style="height: 180px">Sale</aside>'`)}`) + IN_FORM;
  await open('/form');
  await tw.ok('browser_wait', { text: 'Sale' });
  assert.match(await audit('performance'), /pushed by aside "Sale"/);
});

test('a form that axe-core cannot read is named, and the page is not called sound', async () => {
  const auditWith = async (name) => {
    web.routes['/form'] = whole(`<form><button></button><input type=hidden name=${name}></form>`);
    await open('/form');
    return (await tw.call('browser_audit', { what: 'accessibility' })).text;
  };
  for (const name of ['nodeType', 'nodeName', 'parentNode', 'childNodes']) assert.match(await auditWith(name), new RegExp(`a field named ${name}\\.`));
  for (const name of ['id', 'name', 'children', 'attributes', 'action']) assert.match(await auditWith(name), /button-name/);
});

test('layout', async (t) => {
  const auditOf = async (source) => {
    web.routes['/layout'] = source;
    await tw.ok('browser_navigate', { url: `${web.url}/layout`, snapshot: 'none' });
    return (await audit('layout')).split('\n');
  };
  for (const [name, [source, expected]] of Object.entries(FAULTS)) {
    await t.test(name, async () => {
      const [, ...findings] = await auditOf(source);
      assert.match(findings[0] ?? '', expected);
      assert.equal(findings.length, 1, findings.join('\n'));
    });
  }
  await t.test("in a form whose fields shadow the form's properties", async () => {
    for (const [source, expected] of Object.values(FAULTS)) assert.match((await auditOf(source + IN_FORM))[1], expected);
  });
  await t.test('what is meant is not reported', async () => {
    assert.deepEqual(await auditOf(INTENDED), ['Layout at 400 px: nothing overflows, overlaps or is cut.']);
  });
  await t.test('a long secret is masked before it is cut', async () => {
    assert.match((await auditOf(`<p class=${SECRET}>Key ${SECRET}`))[1], /^Overflow: p\.\[secret:SECRET\] "Key \[secret:SECRET\]"/);
  });
  await t.test('in a frame', async () => {
    web.routes['/wide'] = page('p { width: 500px }', '<p>Wide');
    assert.match((await auditOf(`<iframe src="${web.crossUrl}/wide"></iframe>`))[1], /^Overflow: p "Wide" \[ref=e\d+\] \(in frame e\d+\)/);
  });
});
