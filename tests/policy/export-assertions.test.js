// An exported test passes on its app, fails on broken copies, and has the session's mocks and emulation.

import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, nodeModule, ref, site, start } from '../lib/index.js';
import { AWKWARD, PROBE, SHOP } from './export-apps.js';

/** Each broken copy of the shop, with the assertion that it must fail. */
const FAULTS = { message: /Name/, save: /row.*Tea/, total: /Total.*4\\\.50/, removal: /Tea.*toHaveCount\(0/, page: /Order/ };

const web = await site(null, { ...SHOP, ...AWKWARD, ...PROBE });
const files = { 'report/index.html': '<h1>Résumé</h1><script src=r.js></script>', 'report/r.js': `document.body.append('Total: 7')` };
const tw = await start(null, { files });

/** Runs `flow` in a session of its own, and exports that. */
async function exported(t, name, flow) {
  const { _browserToken } = (await tw.ok('browser_session', { action: 'new' })).json;
  const [ok, fails] = [tw.ok, tw.fails].map((call) => (tool, args) => call(tool, { ...args, _browserToken }));
  const click = (name) => ok('browser_interact', { action: 'click', role: 'button', name });
  await flow({ ok, fails, click });
  const { stdout, stderr } = await cli(t, ['audit', 'export'], { home: tw.home });
  await ok('browser_close');
  writeFileSync(path.join(tw.cwd, 'specs', `${name}.spec.mjs`), stdout);
  return { source: stdout, warnings: stderr };
}

async function shop({ ok, fails, click }) {
  await ok('browser_navigate', { url: web.url });
  await click('Add');
  for (const value of ['Tea', 'Jam']) {
    await ok('browser_interact', { steps: [{ action: 'fill', label: 'Item', value }, { action: 'click', role: 'button', name: 'Add' }] });
  }
  await fails('browser_wait', { text: 'Never shown', timeout: 300 });
  await click('Put back Tea');
  await click('Continue');
  await ok('browser_wait', { url: '*/orders/*' });
  await ok('browser_wait', { text: 'Packing', state: 'hidden' });
  await ok('browser_wait', { text: 'ready to ship' });
}

async function awkward({ ok, click }) {
  await ok('browser_navigate', { url: `${web.url}/awkward` });
  for (const name of ['Duplicate', 'Quotes', 'Closed', 'Slotted', 'Flex', 'Toast', 'Inline', 'In a frame', 'Later']) await click(name);
  await ok('browser_wait', { text: 'done', within: 'Ann' });
  await ok('browser_wait', { text: 'Closed text' });
  await ok('browser_wait', { text: 'Framed result' });
  await ok('browser_wait', { css: `page.getByRole('heading', { name: 'Awkward' })` });
  const shut = ref(await click('Dialog'), 'button "Shut"');
  await ok('evaluate_script', { ref: shut, script: `await 0; element.before('Scripted')`, force: true });
  await ok('browser_wait', { text: 'Scripted' });
  await click('Shut');
  await ok('browser_wait', { ref: shut, state: 'hidden' });
  await click('Route');
  await click('Window');
  await ok('browser_tabs', { action: 'select', tab: 2 });
  await click('Finish');
  await ok('browser_wait', { text: 'Signed in' });
  await ok('browser_storage', { action: 'set', kind: 'local', name: 'a', value: 'b' });
  await ok('browser_navigate', { url: './report/index.html' });
}

async function steady({ ok, click }) {
  await ok('browser_emulate', { device: 'iPhone 15', locale: 'de-DE', timezone: 'Asia/Tokyo', geolocation: '48.86,2.35', cpu: 1.5 });
  await ok('browser_route', { action: 'add', pattern: '/api/items', status: 422, body: "It's `${no}`" });
  await ok('browser_navigate', { url: `${web.url}/probe` });
  await click('Probe');
  await ok('browser_wait', { text: 'Probed a' });
  await ok('browser_route', { action: 'add', pattern: '**/api/*', method: 'POST', abort: true });
  await click('Probe');
  await ok('browser_wait', { text: 'Probed b' });
  await ok('browser_route', { action: 'remove', pattern: '/api/items' });
  await ok('browser_screenshot', { colorScheme: 'dark' });
  await click('Probe');
  await ok('browser_wait', { text: 'Probed c' });
}

async function changing({ ok, click }) {
  const probe = () => ok('browser_navigate', { url: `${web.url}/probe` }).then(() => click('Probe'));
  await ok('browser_emulate', { locale: 'fr-FR', timezone: 'Europe/Paris' });
  await probe();
  await ok('browser_emulate', { device: 'iPhone 15', locale: 'ja-JP', timezone: 'Asia/Tokyo', network: 'fast-4g' });
  await probe();
  await ok('browser_tabs', { action: 'new', url: `${web.url}/probe` });
  await click('Probe');
  await ok('browser_emulate', { reset: true, locale: 'en-GB' });
  await probe();
}

test('exported tests', async (t) => {
  mkdirSync(path.join(tw.cwd, 'specs'));
  const made = {};
  for (const flow of [awkward, changing, shop, steady]) made[flow.name] = await exported(t, flow.name, flow);
  const findings = () => web.requests.splice(0).flatMap(({ query }) => query.found ?? []);
  const found = findings();

  symlinkSync(nodeModule(''), path.join(tw.cwd, 'node_modules'));
  const broken = Object.keys(FAULTS).map((name) => ({ name, testMatch: 'shop*', use: { extraHTTPHeaders: { 'x-fault': name } }, expect: { timeout: 1500 } }));
  const use = { launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  const config = { use, timeout: 100_000, workers: 1, projects: [{ name: 'whole', expect: { timeout: 20_000 } }, ...broken] };
  writeFileSync(path.join(tw.cwd, 'playwright.config.mjs'), `export default ${JSON.stringify(config)}`);
  const run = await command(t, nodeModule('.bin/playwright'), ['test', '--reporter=json'], { cwd: tw.cwd, timeout: 300_000 });
  const outcomes = JSON.parse(run.stdout).suites.flatMap(({ file, specs }) =>
    specs.flatMap(({ tests }) => tests.map(({ projectName, results: [result] }) => ({ flow: path.basename(file, '.spec.mjs'), projectName, ...result }))),
  );

  await t.test('pass on their apps', () => {
    const whole = outcomes.filter(({ projectName }) => projectName === 'whole');
    assert.equal(whole.length, 4, run.output);
    for (const { flow, status, error } of whole) assert.equal(status, 'passed', `${error?.message}\n${made[flow].source}`);
  });
  for (const [fault, assertion] of Object.entries(FAULTS)) {
    await t.test(`fail on the copy with a broken ${fault}`, () => {
      const { status, error } = outcomes.find(({ projectName }) => projectName === fault);
      assert.equal(status, 'failed', made.shop.source);
      const line = made.shop.source.split('\n')[error.location.line - 1];
      assert.ok(line.includes('expect(') && assertion.test(line), line);
    });
  }
  await t.test('assert waits that held, and nothing that passes or varies', () => {
    assert.match(made.shop.source, /toHaveURL.*orders[^]*Packing.*toHaveCount\(0[^]*ready\\s\*to\\s\*ship.*toBeVisible/);
    assert.doesNotMatch(made.shop.source, /Never|Saving|Session|stock/);
    assert.equal(made.shop.warnings, '');
  });
  await t.test('assert what is in frames, slots and dialogs, and warn of what they cannot', () => {
    const { source, warnings } = made.awkward;
    for (const part of [/Twice.*nth\(1\)/, /Slotted/, /Sum/, /Fixed/, /frame\.getByText\(.Inline/, /frame\.getByText\(.Framed/, /has-text\("Ann"\)/, /Details/, /Shut.*toHaveCount|Shut.*toBeLessThanOrEqual/, /#\\\/next/, /Résumé/]) {
      assert.match(source, new RegExp(`expect.*(${part.source})`));
    }
    assert.doesNotMatch(source, /Unseen|Closed.*(text|heading)/);
    assert.match(warnings, /^warning: Not asserted: that an element is visible.*\nwarning: Not repeated: set .*\n$/);
    assert.match(source, /\/\/ Not asserted[^]*\/\/ Not repeated/);
  });
  await t.test('give the page the same mocks and emulation', () => {
    assert.equal(new Set(found).size, 6, found.join('\n'));
    assert.deepEqual(findings(), found);
    assert.match(made.steady.source, /test\.use\(\{[^]*isMobile: true[^]*timezoneId: 'Asia\/Tokyo'[^]*\}\);\n\ntest\(/);
    assert.match(made.steady.source + made.changing.source, /cpu: 1\.5[^]*latency: 165/);
  });
});
