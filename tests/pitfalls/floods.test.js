import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { until } from '../lib/index.js';
import { stage } from './stage.js';

const { tw, open, act } = await stage();

const linuxOnly = { skip: process.platform !== 'linux' && 'reads /proc' };
const heapMiB = () => Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${tw.pid}/status`, 'utf8'))[1]) / 1024;

/** Clicks a button whose work ends in `tell`, and gives all that was said until it was done. */
async function flood(web, text) {
  const before = web.reports().length;
  const results = [await tw.call('browser_interact', { action: 'click', text })];
  await until(() => web.reports().length > before, 'the flood to end', 240_000);
  results.push(await tw.ok('browser_snapshot'));
  for (const result of results) assert.ok(result.text.length <= 20_000, `${result.text.length} characters`);
  return results.map((result) => result.text).join('\n');
}

test('100,000 console errors are counted, and the host does not keep them', linuxOnly, async (t) => {
  const web = await open(
    t,
    `<button onclick="log(50000, () => 'same trouble')">Same</button>
    <button onclick="log(50000, (i) => i + ' other trouble '.repeat(70))">Varied</button>
    <script>async function log(count, text) {
      for (let i = 0; i < count; i++) { console.error(text(i)); if (i % 1000 === 0) await new Promise((go) => setTimeout(go)) }
      tell('done') }</script>`,
  );
  assert.match(await flood(web, 'Same'), /same trouble/);
  assert.match((await tw.ok('get_console_messages')).text, /50,?000/);

  const before = heapMiB();
  await flood(web, 'Varied');
  const { text } = await tw.ok('get_console_messages');
  assert.ok(text.length <= 20_000);
  assert.match(text, /dropped/i);
  // The texts alone come to 50 MiB.
  assert.ok(heapMiB() - before < 25, `grew by ${heapMiB() - before} MiB`);
});

test('5,000 requests keep to the budget, and the host does not keep them', linuxOnly, async (t) => {
  const web = await open(
    t,
    `<button onclick="load()">Load</button><script>async function load() {
      const some = async (_, lane) => { for (let i = 0; i < 1000; i++) await (await fetch('/api?' + lane + i, { method: 'POST', body: 'x'.repeat(10000) })).text() };
      await Promise.all(Array.from({ length: 5 }, some));
      tell('done') }</script>`,
    { '/api': (_request, response) => response.end('ok') },
  );
  await act('hover', { text: 'Load' });
  const before = heapMiB();
  await flood(web, 'Load');
  assert.equal(web.seen('/api').length, 5000);
  const { text } = await tw.ok('browser_network');
  assert.ok(text.length <= 20_000);
  assert.match(text, /dropped/i);
  // The bodies alone come to 48 MiB.
  assert.ok(heapMiB() - before < 25, `grew by ${heapMiB() - before} MiB`);
});
