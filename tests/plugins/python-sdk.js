// What the Python SDK does beyond running a tool, through the tools in fixtures/python/checks.py.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start } from '../lib/index.js';
import { releasedPluginWith } from './released.js';

export const IMPORTS = ['capture', 'http', 'page-source', 'pinned-script', 'store'];

// Every byte that a careless copy would change.
const SCRIPTS = {
  'page/main.js': '\ufeff// né 😀 \u2028\r\n({ word }, [element]) => [shout(word), element?.id, `\\\\"\t`];\r\n',
  './page/library.js': 'var shout = (word) => word.toUpperCase(); // \0\r',
  'page/throws.js': '() => { throw new Error("No luck"); }',
};

const PAGE = `<title>Shop</title><h1>Seeds</h1>
  <button onclick="setTimeout(() => (late.hidden = false), 700)">Save as</button>
  <button id=save>Save</button><p id=late hidden>Saved at last</p>
  <label>Name <input value=Ann data-testid=who></label><input type=password value=hunter2 aria-label=Secret>
  <p id=prose>Un<b>broken</b> and <a href=/more>linked</a>.<br>Next</p>
  <table><tr><th>Kind<th>Price<tr><td>Radish<td>2 <a href=/r>Edit</a><tr><td>Kale<td>3 <a href=/k>Edit</a></table>
  <ul>${'<li>One of the many items that make the page state long enough for a diff'.repeat(60)}<li hidden>Item</ul><div>${'<i></i>'.repeat(1200)}</div>
  <div id=box style="width: 120px; height: 40px; background: red"></div>`;

/** Adds the tools, the scripts and the manifest to a new project. */
export function addChecks(folder) {
  copyFileSync(path.join(root, 'tests/plugins/fixtures/python/checks.py'), path.join(folder, 'src/checks.py'));
  appendFileSync(path.join(folder, 'src/plugin.py'), '\nimport checks\n');
  mkdirSync(path.join(folder, 'page'));
  for (const [name, text] of Object.entries(SCRIPTS)) writeFileSync(path.join(folder, name), text);
  const lines = `hosts = ["*"]\nsecrets = ["TOKEN"]\nscripts = ${JSON.stringify(Object.keys(SCRIPTS))}\n`;
  appendFileSync(path.join(folder, 'plugin.toml'), lines);
}

export async function sdkTests(file) {
  const answer = (status, headers, body) => (_, response) => response.writeHead(status, headers).end(body);
  const web = await site(null, {
    '/': PAGE,
    '/api': answer(201, { 'content-type': 'application/json', 'x-twice': ['a', 'b'] }, '\ufeff{"name":"né"}'),
    '/latin': answer(404, { 'content-type': 'text/plain; charset=ISO-8859-1' }, Buffer.from('né', 'latin1')),
    '/wide': answer(200, {}, Buffer.from('\ufeffné', 'utf16le')),
  });
  const digests = Object.values(SCRIPTS).map((text) => `sha256:${createHash('sha256').update(text).digest('hex')}`);
  const policy = `version = 2
    [plugins.my-tool]
    zones = ["green", "yellow"]
    hosts = ["${web.url}"]
    scripts = ${JSON.stringify(digests)}
    [secrets.TOKEN]
    env = "TOKEN"
    origins = ["${web.url}"]`;
  // An older plugin's tool of that name must not stand in for the one that the SDK calls.
  const files = { 'older.wasm': releasedPluginWith('_find') };
  const args = ['--plugin', file, '--plugin', 'older.wasm'];
  const tw = await start(null, { args, files, policy, env: { TOKEN: 'radish-42' } });
  await tw.ok('browser_navigate', { url: web.url });
  const use = async (name, options, ...args) => (await tw.ok('use', { function: name, options, args })).json.value;
  const misuse = async (name, options, ...args) => (await tw.fails('use', { function: name, options, args })).text;

  test('find returns the element that an action would choose, or none', async () => {
    const { ref, ...save } = await use('page.find', { role: 'button', name: 'Save' });
    assert.match(ref, /^e\d+$/);
    const expected = { role: 'button', name: 'Save', text: 'Save', tag: 'button', visible: true, value: null, attributes: {} };
    assert.deepEqual(save, expected);
    assert.equal((await use('page.find', { test_id: 'who' })).value, 'Ann');
    assert.equal((await use('page.find', { text: 'Edit', within: 'Kale' })).attributes.url, '/k');
    assert.doesNotMatch(JSON.stringify(await use('page.find', { label: 'Secret' })), /hunter2/);
    assert.equal(await use('page.find', { text: 'Nowhere' }), null);
    assert.match(await misuse('page.find', { text: 'Edit' }), /matches 2 elements/);
    assert.match(await misuse('page.find', {}), /needs a target/);
    assert.match(await misuse('page.find', { css: 'p[' }), /p\[/);
  });

  test('find_all returns every match, and never a part of them in silence', async () => {
    const items = await use('page.find_all', { css: 'li' });
    assert.deepEqual([items.length, items.filter(({ visible }) => visible).length], [61, 60]);
    assert.deepEqual((await use('page.find_all', { text: 'save', nth: 1 })).map(({ name }) => name), ['Save']);
    assert.deepEqual(await use('page.find_all', { text: 'Edit', within: '#nowhere' }), []);
    assert.match(await misuse('page.find_all', { css: 'i' }), /1200 elements match, and only 1000/);
    assert.equal((await use('page.find_all', { css: 'i', limit: 3 })).length, 3);
  });

  test('read returns a tree', async () => {
    assert.deepEqual(await use('page.current'), { title: 'Shop', url: `${web.url}/` });
    const { title, children } = await use('page.read', { css: 'h1' });
    assert.deepEqual([title, children[0].name, children[0].attributes.level], ['Shop', 'Seeds', '1']);
    const { rows } = (await tw.ok('texts', { css: 'table' })).json;
    assert.deepEqual(rows, [['Kind', 'Price'], ['Radish', '2 Edit'], ['Kale', '3 Edit']]);
    assert.equal((await tw.ok('texts', { css: '#prose', detailed: true })).json.text, 'Unbroken and linked. Next');
    assert.match((await tw.ok('texts', { css: '#prose' })).json.text, /^Unbroken and linked ?\. Next$/);
    assert.match(await misuse('page.read', { css: '#nowhere', timeout: 0 }), /Timed out .*#nowhere/);
  });

  test('html and screenshot return the page or a target', async () => {
    assert.equal(await use('page.html', { css: '#late' }), '<p id="late" hidden="">Saved at last</p>');
    assert.match(await use('page.html'), /<title>Shop<\/title>/);
    const size = async (options) => {
      const png = Buffer.from((await tw.ok('use', { function: 'page.screenshot', options })).content[0].data, 'base64');
      return [png.readUInt32BE(16), png.readUInt32BE(20)];
    };
    assert.deepEqual(await size({ css: '#box' }), [120, 40]);
    assert.ok((await size({ full_page: true }))[1] > (await size({}))[1]);
    assert.match((await tw.fails('undeclared')).text, /page-source/);
  });

  test('wait_for returns what it waited for, and leaves the change for the agent to see', async () => {
    const timeout = { text: 'Saved at last', timeout: 0 };
    const firstLine = (text) => text.split('\n')[0];
    assert.equal(firstLine(await misuse('page.wait_for', timeout)), firstLine((await tw.fails('browser_wait', timeout)).text));

    await tw.ok('browser_snapshot');
    await tw.ok('browser_interact', { action: 'click', text: 'Save as', snapshot: 'none' });
    const { element } = await use('page.wait_for', { text: 'Saved at last' });
    assert.deepEqual([element.tag, element.visible], ['p', true]);
    assert.deepEqual(await use('page.wait_for', { url: 'localhost' }), { element: null, page: { title: 'Shop', url: `${web.url}/` } });
    assert.equal((await use('page.wait_for', { text: 'Nowhere', state: 'hidden' })).element, null);
    await use('page.find', { css: '#late' });
    await use('page.read', { css: 'h1' });
    assert.match((await tw.ok('browser_wait', { css: 'h1' })).text, /^Added:\n- paragraph: Saved at last$/m);
  });

  test('a listed script reaches the page as its digest was taken', async () => {
    const { ref } = await use('page.find', { css: '#save' });
    const options = { libraries: ['page/library.js'], elements: [ref] };
    assert.deepEqual(await use('page.run', options, 'page/main.js', { word: 'né"' }), ['NÉ"', 'save', '\\"\t']);
    assert.match(await misuse('page.run', {}, 'page/throws.js'), /page\/throws\.js threw .*No luck/);
    assert.match(await misuse('page.run', {}, 'page/other.js'), /Add page\/other\.js to `scripts` in plugin\.toml/);
  });

  test('the store keeps JSON between calls', async () => {
    const value = { words: ['né', '😀'], count: 2, none: null };
    assert.equal(await use('store.get', {}, 'a/1', 'absent'), 'absent');
    for (const key of ['a/2', 'a/1', 'b']) await use('store.set', {}, key, value);
    assert.deepEqual(await use('store.get', {}, 'a/1'), value);
    assert.deepEqual(await use('store.keys', {}, 'a/'), ['a/2', 'a/1']);
    assert.deepEqual([await use('store.delete', {}, 'b'), await use('store.delete', {}, 'b')], [true, false]);
    assert.match((await tw.ok('overfill')).text, /^Caught: /);
    assert.match(await misuse('store.get', {}, 7), /is a str, not int/);
  });

  const send = async (method, route, options, read) => {
    const { json } = await tw.ok('send', { method, url: web.url + route, options, read });
    return { ...json, sent: web.requests.at(-1) };
  };

  test('http sends each kind of body', async () => {
    const headers = { Authorization: 'token {{secret:TOKEN}}' };
    let { sent } = await send('post', '/api?a=1#top', { headers, query: { 'b&': 'c d' }, json: { name: 'né' } });
    assert.deepEqual([sent.method, sent.query, sent.body], ['POST', { a: '1', 'b&': 'c d' }, '{"name":"né"}']);
    assert.deepEqual([sent.headers.authorization, sent.headers['content-type']], ['token radish-42', 'application/json']);

    ({ sent } = await send('PUT', '/api', { body: 'né', headers: { 'Content-Type': 'text/csv' } }));
    assert.deepEqual([sent.body, sent.headers['content-type']], ['né', 'text/csv']);
    assert.deepEqual([...(await send('PUT', '/api', { bytes: [0, 255] })).sent.bytes], [0, 255]);
    assert.equal((await send('POST', '/api', { form: { a: '1&b=2' } })).sent.body, 'a=1%26b%3D2');

    ({ sent } = await send('POST', '/api', { multipart: { note: 'a\r\n--b' }, file: ['x"\r\ny.png', [0, 255]] }));
    const form = await new Response(sent.bytes, { headers: { 'content-type': sent.headers['content-type'] } }).formData();
    const picture = form.get('picture');
    assert.deepEqual([form.get('note'), picture.name, picture.type], ['a\r\n--b', 'x"\r\ny.png', 'image/png']);
    assert.deepEqual([...new Uint8Array(await picture.arrayBuffer())], [0, 255]);
  });

  test('http returns any status, as text or JSON, and sends nothing that is ill-formed', async () => {
    const { status, ok, headers, value } = await send('GET', '/api', {}, 'json');
    assert.deepEqual([status, ok, headers['x-twice'], value], [201, true, 'a, b', { name: 'né' }]);
    const latin = await send('GET', '/latin', {});
    assert.deepEqual([latin.status, latin.ok, latin.value], [404, false, 'né']);
    assert.equal((await send('GET', '/wide', {})).value, 'né');
    const fails = async (route, options, read) => (await tw.fails('send', { method: 'POST', url: web.url + route, options, read })).text;
    assert.match(await fails('/latin', {}, 'json'), /status 404\) is not JSON/);

    assert.match(await fails('/never', { json: 1, body: 'a' }), /one body/);
    assert.match(await fails('/never', { data: 'a' }), /no option data/);
    assert.match(await fails('/never', { timeout: 1.5 }), /whole number of milliseconds/);
    assert.deepEqual(web.seen('/never'), []);
  });

  test('each call has random numbers of its own, and the present time', async () => {
    const began = Date.now() / 1000 - 1;
    const [first, second] = [(await tw.ok('chance')).json, (await tw.ok('chance')).json];
    for (const [source, value] of Object.entries(first.fresh)) assert.notEqual(value, second.fresh[source], source);
    // That of random.Random(7) in any Python.
    assert.deepEqual([first.seeded, second.seeded], [0.32383276483316237, 0.32383276483316237]);
    for (const now of first.now) assert.ok(now > first.imported && now >= began && now <= Date.now() / 1000 + 1, `${now}`);
    first.started.forEach((time, clock) => assert.ok(time >= 0 && first.ended[clock] > time, JSON.stringify(first)));
  });
}
