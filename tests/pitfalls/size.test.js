import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import test from 'node:test';
import { ref } from '../lib/index.js';
import { stage, times } from './stage.js';

const { tw, open, act } = await stage();

function assertWithin(limit, { text }) {
  assert.ok(text.length <= limit, `${text.length} characters`);
}

test('a page of 40,000 nodes is folded, and any part of it can be reached', async (t) => {
  const rows = times(
    5000,
    (n) => `<tr id=r${n}><td>Order ${n}.<td>Customer ${n}<td><button onclick="tell(${n})">Open</button>`,
  );
  const web = await open(t, `<h1>Orders</h1><table>${rows}</table>`);
  assertWithin(6000, web.state);
  assert.match(web.state.text, /heading "Orders"/);

  const [first, second] = [await tw.ok('browser_snapshot'), await tw.ok('browser_snapshot', { page: 2 })];
  for (const page of [first, second]) assertWithin(20_000, page);
  assert.notEqual(first.text, second.text);

  const found = await tw.ok('browser_snapshot', { find: 'Order 4321.' });
  assertWithin(6000, await act('click', { ref: ref(found, 'button "Open"') }));
  await act('click', { ref: ref(await tw.ok('browser_snapshot', { css: '#r5000' }), 'button "Open"') });
  assert.deepEqual(web.reports(), [4321, 5000]);
});

test('one huge text, name, title or URL keeps to the budget', async (t) => {
  const web = await open(
    t,
    `<p id=p></p><a id=a></a><button>Last</button><script>
    document.title = p.textContent = a.textContent = 'word '.repeat(60000); a.href = location.hash = 'x'.repeat(60000); console.error(document.title)</script>`,
  );
  assertWithin(6000, web.state);
  assert.match(web.state.text, /button "Last"/);
  for (const what of ['text', 'links']) assertWithin(20_000, await tw.ok('extract', { what }));
});

const nested = (depth) => `<body><script>let at = document.body;
  for (let i = 0; i < ${depth}; i++) { at = at.appendChild(document.createElement('div')); at.role = 'group'; at.ariaLabel = 'Level ' + i }
  at.innerHTML = '<button onclick="tell(1)">Deepest</button>'</script>`;

test('elements nested 500 deep are read and clicked', async (t) => {
  const web = await open(t, nested(500));
  await act('click', { ref: ref(await tw.ok('browser_snapshot', { find: 'Deepest' }), 'button "Deepest"') });
  await web.toldOnly(1);
});

// Chromium's own layout gives out between these two depths.
for (const depth of [2000, 3000]) {
  test(`elements nested ${depth} deep give a snapshot or a clear refusal`, async (t) => {
    const web = await open(t, '<title>Shallow</title>', { '/deep': nested(depth) });
    const result = await tw.call('browser_navigate', { url: `${web.url}/deep` });
    assert.match(result.text, result.isError ? /nested more than|crash/ : /Level 0|nested more than/);
    assert.doesNotMatch(result.text, /stack|wasm/i);
    assertWithin(6000, result);
    await tw.ok('browser_navigate', { url: web.url });
  });
}

test('a script that returns 50 MB is saved whole, and the session goes on', async (t) => {
  await open(t, '<title>Still here</title>');
  const result = await tw.ok('evaluate_script', { script: `'x'.repeat(50_000_000)`, force: true });
  assertWithin(20_000, result);
  assert.equal(result.json.truncated, true);
  assert.ok(statSync(result.json.path).size >= 50_000_000);
  assert.match((await tw.ok('browser_snapshot')).text, /Still here/);
});
