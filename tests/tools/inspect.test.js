import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html } from '../lib/index.js';
import { stage, times } from '../pitfalls/stage.js';

const { tw, open } = await stage();

const extract = async (what, more) => (await tw.ok('extract', { what, ...more })).json;
const without = (key, entries) => entries.map((entry) => Object.fromEntries(Object.entries(entry).filter(([name]) => name !== key)));

test('text is Markdown', async (t) => {
  const web = await open(t, `<h2>Plan</h2><p>Read <a href="/doc">the <b>doc</b></a>, then <em>run </em><code>make</code>.</p><p hidden>No</p>
    <ol><li>One<ul><li>Inner</li></ul></li><li>Two</li></ol><blockquote>Wise</blockquote><pre><span>if</span> a:\n  <b>b</b></pre>
    <table><tr><th>Key<th>Value<tr><td>a|b<td>1</table>`);
  const blocks = ['## Plan', `Read [the **doc**](${web.url}/doc), then *run* \`make\`.`, '1. One\n   - Inner\n2. Two', '> Wise', '```\nif a:\n  b\n```', '| Key | Value |\n| --- | --- |\n| a\\|b | 1 |'];
  assert.equal((await tw.ok('extract', { what: 'text' })).text, `${blocks.join('\n\n')}\nConsole: clean`);
});

test('links, headings and images are JSON, of the page or a part', async (t) => {
  const web = await open(t, '<h1>Shop</h1><nav><a href="/cart">Cart</a></nav><a href="/help">Help</a><img src="/a.svg" alt="Logo">', { '/a.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  assert.deepEqual(without('ref', (await extract('links', { css: 'nav' })).links), [{ text: 'Cart', url: `${web.url}/cart` }]);
  assert.deepEqual((await extract('headings')).headings, [{ level: 1, text: 'Shop' }]);
  assert.deepEqual((await extract('images')).images, [{ alt: 'Logo', src: `${web.url}/a.svg` }]);
});

test('forms list their fields, and no password', async (t) => {
  const web = await open(t, `<form action="/in" method="post"><label>Key <input type="password" name="key" value="hunter2" required></label>
    <select name="size" aria-label="Size"><option>S<option selected>M</select></form><input type="checkbox" aria-label="Loose">`);
  const [form, loose] = (await extract('forms')).forms;
  assert.deepEqual([form.action, form.method], [`${web.url}/in`, 'post']);
  assert.deepEqual(without('ref', [...form.fields, ...loose.fields]), [
    { label: 'Key', type: 'password', name: 'key', required: true, filled: true },
    { label: 'Size', type: 'select', name: 'size', value: 'M', options: ['S', 'M'] },
    { label: 'Loose', type: 'checkbox', checked: false },
  ]);
});

test('spanning cells keep the columns of a table in line', async (t) => {
  await open(t, '<table><caption>Sales</caption><tr><th rowspan=2>Town<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td rowspan=2>Oslo<td><b>1</b>0<td><tr><td>3<td>4</table>');
  const rows = [['Oslo', '10', ''], ['Oslo', '3', '4']];
  assert.deepEqual((await extract('tables')).tables, [{ caption: 'Sales', headers: ['Town', '2024 Q1', '2024 Q2'], rowCount: 2, rows }]);
});

test('a long table comes in pages of valid JSON', async (t) => {
  await open(t, `<table><tr><th>Name${times(2000, (n) => `<tr><td>"Row" ${n}`)}</table>`);
  const rows = [];
  for (let page = 1, pages = 2; page <= pages; page++) {
    const { json, text } = await tw.ok('extract', { what: 'tables', page });
    assert.ok(text.length <= 20_000);
    rows.push(...json.tables[0].rows);
    pages = json.pages;
  }
  assert.deepEqual(rows, Array.from({ length: 2000 }, (_, index) => [`"Row" ${index + 1}`]));
});

test('analyze_page counts the controls and finds those with no name', async (t) => {
  const web = await open(t, '<title>In</title><nav><a href="/">Home</a></nav><form><input aria-label="User"><input type="password"><button>Go</button></form>');
  const { unnamedControls, ...summary } = (await tw.ok('analyze_page')).json;
  const counts = { forms: 1, buttons: 1, links: 1, inputs: 2, unnamedControlCount: 1 };
  assert.deepEqual(summary, { title: 'In', url: `${web.url}/`, ...counts, hasLogin: true, hasSearch: false, hasNavigation: true });
  assert.deepEqual(without('ref', unnamedControls), [{ role: 'textbox', tag: 'input' }]);
});

test('console messages are filtered and cleared', async (t) => {
  const web = await open(t, '<script src="/app.js"></script>', { '/app.js': 'console.log("hello");\nconsole.warn("careful");' });
  const messages = async (args) => (await tw.ok('get_console_messages', args)).json.messages;
  assert.deepEqual(await messages({ filter: 'warn' }), [{ level: 'warning', text: 'careful', source: `${web.url}/app.js`, line: 2 }]);
  assert.deepEqual((await messages({ clear: true })).map(({ text }) => text), ['hello', 'careful']);
  assert.deepEqual(await messages(), []);
  assert.match((await tw.fails('get_console_messages', { filter: 'loud' })).text, /error, warning/);
});

test('requests are filtered, and a long body is paged', async (t) => {
  const body = '"long" '.repeat(4000);
  await open(t, '<script>fetch("/api", { method: "POST", body: "ping" }).then((answer) => answer.text())</script>', { '/api': (_request, response) => html(response, `<!doctype html>${body}`, 500) });
  const { requests } = (await tw.ok('browser_network', { failed: true })).json;
  assert.deepEqual(requests.map(({ method, status }) => [method, status]), [['POST', 500]]);
  assert.equal((await tw.ok('browser_network', { filter: '/API' })).json.total, 1);
  const details = async (page) => (await tw.ok('browser_network', { id: requests[0].id, page })).json;
  const first = await details();
  let whole = first.responseBody;
  for (let page = 2; page <= first.pages; page++) whole += (await details(page)).responseBody;
  assert.deepEqual([first.requestBody, whole], ['ping', `<!doctype html>${body}`]);
});
