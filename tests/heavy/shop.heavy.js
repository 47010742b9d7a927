// A front-end developer's jobs on a Vite and React app, with no script and no `force`.

import assert from 'node:assert/strict';
import { symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, line, nodeModule, start, until } from '../lib/index.js';
import { at, FAULTS, namesCause } from './shop/faults.js';
import { shop } from './shop/index.js';
import { tabwardenPlans } from './shop/plans.js';

const MAX_CALLS_AFTER_REACHING = 2;

const dev = await shop(null);
const built = await shop(null, { built: true });

/** A new server. `call` returns a result's text, and adds it to `log`. */
async function developer(t) {
  const tw = await start(t);
  const log = [];
  const call = async (tool, args = {}) => {
    const { text } = await tw.ok(tool, args);
    log.push({ tool, args, text });
    if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(`[call] ${tool} ${JSON.stringify(args)}\n${text}\n`);
    return text;
  };
  return { tw, call, log, transcript: () => log.map(({ text }) => text).join('\n\n') };
}

/** Makes an edit until the test ends, and waits until the dev server serves it. */
async function replacing(t, file, from, to) {
  // A stylesheet and a script both come as a module, whose tag changes with its content.
  const version = async () => (await fetch(`${dev.origin}/${file}`)).headers.get('etag');
  const served = async (change) => {
    const before = await version();
    const value = change();
    await until(async () => {
      if ((await version()) !== before) return true;
      // Vite's watcher drops a change that comes within 50 ms of the last one to that file.
      utimesSync(path.join(dev.folder, file), new Date(), new Date());
    }, `the dev server to serve the new ${file}`);
    return value;
  };
  const undo = await served(() => dev.edit(file, from, to));
  t.after(() => served(undo));
}

/** What the results must hold besides the cause, to be of use. */
const DETAILS = {
  exception: (app) => [/TypeError/, at(app.lineOf('src/pages/Cart.jsx', 'describe(next)'))],
  rejected: () => [/422/, /is required/],
  cascade: (app) => [
    new RegExp(
      ['.cart-actions button {', 'background-color: var(--color-surface)']
        .map((text) => at(app.lineOf('src/styles/cart.css', text)).source)
        .join('|'),
    ),
  ],
  overflow: () => [/iPhone 15/],
  shift: () => [/CLS/, /div\.promotion/],
  slow: (app) => [/INP/, at(app.lineOf('src/pages/Catalog.jsx', 'setSorted(byPopularity'))],
  contrast: () => [/contrast/i],
  errorState: (app) => [/mock/i, at(app.lineOf('src/lib/api.js', 'throw new Error'))],
  timeZone: () => [/America\/Los_Angeles/],
  regression: () => [/%/],
};

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`${fault.title}: the cause is named within two calls of reaching it`, async (t) => {
    const app = fault.built ? built : dev;
    const { call, log, transcript } = await developer(t);
    const change = async () => {
      await replacing(t, ...fault.edit);
      await call('browser_navigate', { history: 'reload', snapshot: 'none' });
    };
    const { reach, ask } = tabwardenPlans({ call, url: app.origin + fault.path, change })[name];
    await reach();
    for (const next of ask.slice(0, MAX_CALLS_AFTER_REACHING)) await call(...next);

    assert.ok(namesCause(fault, app, log.at(-1)), `No ${fault.cause(app)} in the last of:\n${transcript()}`);
    for (const detail of DETAILS[name](app)) assert.match(transcript(), detail);
  });
}

test("a slow click's handler is named by its source line in a build, and the slow function after a repeat", async (t) => {
  const { call } = await developer(t);
  await call('browser_navigate', { url: `${built.origin}/catalog` });
  const clickAndAudit = async () => {
    await call('browser_interact', { action: 'click', text: 'Best sellers' });
    return call('browser_audit', { what: 'performance' });
  };
  assert.match(await clickAndAudit(), at(built.lineOf('src/pages/Catalog.jsx', 'setSorted(byPopularity')));
  assert.match(await clickAndAudit(), at(built.lineOf('src/lib/ranking.js', 'function unitsSold')));
});

test('what is not wrong is not reported', async (t) => {
  const { call } = await developer(t);
  await call('browser_navigate', { url: `${dev.origin}/orders` });
  assert.doesNotMatch(await call('browser_audit', { what: 'layout' }), FAULTS.overflow.cause(dev));
  assert.doesNotMatch(await call('browser_audit', { what: 'accessibility' }), /color-contrast/);

  await call('browser_emulate', { timezone: 'Europe/Paris' });
  assert.match(await call('browser_navigate', { url: `${dev.origin}/orders/1042` }), /Monday,? 15 March/);

  await call('browser_navigate', { url: `${dev.origin}/products/1` });
  await call('browser_screenshot', { path: 'before.png' });
  await call('browser_navigate', { history: 'reload' });
  assert.doesNotMatch(await call('browser_screenshot', { compare: 'before.png' }), FAULTS.regression.cause(dev));

  await call('browser_navigate', { url: `${dev.origin}/cart` });
  await call('browser_interact', { action: 'fill', label: 'Coupon code', value: 'SPRING10' });
  assert.match(await call('browser_interact', { action: 'click', role: 'button', name: 'Apply' }), /10% off/);
});

test('a failed request comes with its body although the page never reads it and it may not be cached', async (t) => {
  const app = await shop(t, {
    edits: [['server/api.js', "'content-type': 'application/json'", "'content-type': 'application/json', 'cache-control': 'no-store'"]],
  });
  const { call, log } = await developer(t);
  await tabwardenPlans({ call, url: app.origin + FAULTS.rejected.path }).rejected.reach();
  assert.match(log.at(-1).text, FAULTS.rejected.cause(app));
});

test("Vite's overlay is reported with its file and line, and no longer once the error is mended", async (t) => {
  const file = 'src/pages/Orders.jsx';
  const { call } = await developer(t);
  const url = `${dev.origin}/orders`;
  await call('browser_navigate', { url });

  await t.test('broken', async (t) => {
    await replacing(t, file, '<h1>Your orders</h1>', '<h1>Your orders</h2>');
    const place = at(dev.lineOf(file, '</h2>'));
    await call('browser_wait', { css: 'vite-error-overlay .window' });
    for (const state of [await call('browser_snapshot'), await call('browser_navigate', { url })]) {
      line(state, /overlay/i);
      assert.match(state, /Expected corresponding JSX closing tag/);
      assert.match(state, place);
    }
  });
  assert.doesNotMatch(await call('browser_navigate', { url }), /overlay/i);
});

test('an error after a hot reload is mapped to its new line', async (t) => {
  const file = 'src/pages/Catalog.jsx';
  const { call } = await developer(t);
  await replacing(t, file, 'byPrice(products.data)', 'byPrice(products.data.items.all)');
  await call('browser_navigate', { url: `${dev.origin}/catalog` });
  await call('browser_interact', { action: 'check', label: 'In stock' });
  const press = () => call('browser_interact', { action: 'click', text: 'Lowest price' });
  const oldPlace = at(dev.lineOf(file, 'items.all'));
  assert.match(await press(), oldPlace);

  await t.test('with three more lines above it', async (t) => {
    await replacing(t, file, '<h1>Catalog</h1>', '<h1>Catalog</h1>\n<p>\nEvery tea that we sell\n</p>');
    await call('browser_wait', { text: 'Every tea that we sell' });
    const result = await press();
    assert.match(result, at(dev.lineOf(file, 'items.all')));
    assert.doesNotMatch(result, oldPlace);
    // A full reload would have lost this.
    line(await call('browser_snapshot', { find: 'In stock' }), /checkbox "In stock".*checked/);
  });
});

test('inspecting leaves the hot update of a style sheet working', async (t) => {
  const app = await shop(t);
  const { call } = await developer(t);
  await call('browser_navigate', { url: `${app.origin}/cart` });
  await call('browser_interact', { action: 'fill', label: 'Coupon code', value: 'KEPT' });
  await call('browser_inspect', { text: 'Empty cart', styles: ['background-color'] });

  app.edit('src/styles/cart.css', '.cart-lines {', '.cart-lines {\n  display: none;');
  await call('browser_wait', { text: 'Ceylon', state: 'hidden' });
  await call('browser_wait', { label: 'Coupon code' });
  line(await call('browser_snapshot'), /textbox "Coupon code".*KEPT/);
});

test('the exported test of a flow passes on the app, and fails on each broken copy', async (t) => {
  const { tw, call } = await developer(t);
  const body = JSON.stringify([{ id: 9, author: 'Noor', text: 'Only the mock says this.' }]);
  await call('browser_emulate', { device: 'iPhone 15', locale: 'de-DE' });
  await call('browser_route', { action: 'add', pattern: '**/api/products/*/reviews', contentType: 'application/json', body });
  await call('browser_navigate', { url: `${dev.origin}/products/1` });
  // The first needs the mock, and the second the locale.
  await call('browser_wait', { text: 'Only the mock says this.' });
  await call('browser_wait', { text: '6,50' });
  line(await call('browser_interact', { action: 'click', role: 'button', name: 'Add to cart' }), 'Added to your cart.');
  await tw.close();

  const exported = await cli(t, ['audit', 'export', '--to', 'flow.spec.mjs'], { home: tw.home, cwd: tw.cwd });
  assert.equal(exported.status, 0, exported.output);
  symlinkSync(nodeModule(''), path.join(tw.cwd, 'node_modules'));
  const use = { browserName: 'chromium', launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  writeFileSync(path.join(tw.cwd, 'playwright.config.mjs'), `export default ${JSON.stringify({ use, timeout: 100_000 })}`);
  const replay = () => command(t, nodeModule('.bin/playwright'), ['test'], { cwd: tw.cwd });

  const inCart = async () => {
    const lines = await (await fetch(`${dev.origin}/api/cart`)).json();
    return lines.find(({ product }) => product.id === 1).quantity;
  };
  const passing = await replay();
  assert.equal(passing.status, 0, passing.output);
  assert.equal(await inCart(), 2);

  const breakages = [
    ['what the agent saw appear', 'src/pages/Product.jsx', "'POST', '/cart'", "'POST', '/basket'", /Added to your cart/],
    ['what the agent waited for', 'src/components/Reviews.jsx', '{text} <cite>', '<cite>', /Only.+the.+mock.+says/],
    ['what depends on the locale', 'src/lib/format.js', 'NumberFormat(undefined', "NumberFormat('en-GB'", /6,50/],
  ];
  for (const [what, file, from, to, expectation] of breakages) {
    await t.test(`without ${what}`, async (t) => {
      await replacing(t, file, from, to);
      const { status, output } = await replay();
      assert.equal(status, 1, output);
      line(output, new RegExp(`^\\s*>.*${expectation.source}`));
    });
  }
});
