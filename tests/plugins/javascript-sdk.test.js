// What a JavaScript tool can use: the globals, `async`, typed results, the store, scripts and `fetch`.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root, site, start } from '../lib/index.js';
import { cases } from './fixtures/javascript/web.js';
import { build, inspect, pluginOk, scaffold } from './projects.js';

const PAGE = `<title>Stock</title><h1>Seeds</h1><input aria-label="Search" value="kale"><input type=hidden value=unseen>
  <button>Order</button><button>Order all</button><button hidden>Old</button><a href="/help">Help</a>
  <table><tr><th>Name<th>Count<tr><td>Kale <b>seeds</b><td>3</table>
  <div id=box style="width: 120px; height: 2000px"></div>`;

// Any change to these bytes would change the digest, and the host would refuse to run them.
const SCRIPTS = {
  'page/odd.js': '\ufeff// né \u2028\r\nasync (args, [element]) => [twice(args.n), element?.tagName, `a\r\nb\\\\${"\0😀"}`];\r\n',
  'page/library.js': 'var twice = (n) => n * 2; // </script> \\p{L} import("x")\r',
  'page/act.js': '() => void fetch(`/acted?${document.title}`, { method: "POST" })',
  'page/throws.js': '() => { throw new Error("No luck"); }',
};

const web = await site(null, {
  '/': PAGE,
  '/framed': '<iframe src=/></iframe>',
  '/many': '<i>x</i>'.repeat(1100),
  '/late': '<title>Late</title><script>setTimeout(() => (document.body.innerHTML = "<h2>Ready</h2>"), 700)</script>',
  '/echo': (_request, response) => response.writeHead(418, { 'content-type': 'text/plain' }).end('né'),
  '/moved': (_request, response) => response.writeHead(302, { location: '/' }).end(),
  '/silent': () => {},
});

const folder = await scaffold(null, 'kit', 'js');
const fixture = (name) => path.join(root, 'tests/plugins/fixtures/javascript', name);
cpSync(fixture('web.js'), path.join(folder, 'src/web.js'));
// As PowerShell would save it.
const source = `\ufeff${readFileSync(fixture('plugin.js'), 'utf8').replaceAll('\n', '\r\n')}`;
writeFileSync(path.join(folder, 'src/plugin.js'), source, 'utf16le');
mkdirSync(path.join(folder, 'page'));
for (const [name, text] of Object.entries(SCRIPTS)) writeFileSync(path.join(folder, name), text);
const lists = `origins = ["*"]\nhosts = ["${web.url}"]\nscripts = ${JSON.stringify(Object.keys(SCRIPTS))}`;
writeFileSync(path.join(folder, 'plugin.toml'), `version = "1.0.0"\ndescription = "A kit."\n${lists}\n`);
const file = await build(null, folder);

const policy = 'version = 2\n[plugins.kit]\nzones = ["green", "yellow"]\n';
const { home } = await pluginOk(null, ['add', file, '--yes']);
const tw = await start(null, { home, policy });
const open = (where = '/') => tw.ok('browser_navigate', { url: web.url + where });
const sdk = async (name, ...values) => (await tw.ok('sdk', { name, with: values })).json.value;
const sdkError = async (name, ...values) => (await tw.fails('sdk', { name, with: values })).text;

for (const [name, run] of Object.entries(cases)) {
  test(`the globals behave as Node's do: ${name}`, async () => {
    assert.deepEqual((await tw.ok('web', { name })).json.value, JSON.parse(JSON.stringify(await run())));
  });
}

test('each call has its own random numbers, and the time of that call', async () => {
  const began = Date.now();
  const calls = [(await tw.ok('chance')).json, (await tw.ok('chance')).json];
  for (const key of ['early', 'uuid', 'bytes']) assert.notEqual(calls[0][key], calls[1][key]);
  const numbers = calls.flatMap((call) => call.numbers);
  assert.equal(new Set(numbers).size, numbers.length);
  assert.deepEqual([...new Set(numbers.map((number) => Math.floor(number * 10)))].sort(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  for (const { uuid, loadedAt, before, after, date, origin } of calls) {
    assert.match(uuid, /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
    assert.ok(began <= origin && origin <= date && date <= Date.now());
    assert.ok(loadedAt === 0 && before >= 0 && before + 20 <= after && after <= Date.now() - began + 1);
  }
});

test('an async tool fails as a plain one does', async () => {
  for (const [how, message] of [
    ['rejection', /^Try again later\./],
    ['bug', /^The tool threw TypeError/],
    ['timer', /^The tool threw TypeError/],
    ['never', /promise that never settles/],
    ['no await', /^Nobody waited\./],
    ['promise in JSON', /Put `await`/],
  ]) {
    assert.match((await tw.fails('end', { how })).text, message);
  }
  assert.match((await tw.ok('end', { how: 'timer left' })).text, /^\ufffd/);
});

test('the deadline of a call ends a timer', async (t) => {
  const hurried = await start(t, { home, policy: `${policy}[limits]\nseconds = 1\n` });
  assert.match((await hurried.fails('end', { how: 'long sleep' })).text, /1 s/);
});

test('the component imports only what its tools declare', async (t) => {
  const names = (await inspect(t, file)).capabilities.map(({ name }) => name);
  assert.deepEqual(names.sort(), ['capture', 'http', 'input', 'page-read', 'page-source', 'pinned-script', 'risky-input', 'store']);
});

test('finding returns elements', async () => {
  await open();
  assert.deepEqual(await sdk('page.current'), { title: 'Stock', url: `${web.url}/` });
  const { ref, role, name, tag, value, visible } = await sdk('page.find', { label: 'Search' });
  assert.deepEqual([role, name, tag, value, visible], ['textbox', 'Search', 'input', 'kale', true]);
  assert.equal((await sdk('page.find', { ref })).name, 'Search');
  assert.equal((await sdk('page.find', { text: 'Order' })).name, 'Order');
  assert.equal((await sdk('page.find', { role: 'link' })).attributes.url, '/help');
  assert.equal(await sdk('page.find', { text: 'Nowhere' }), null);
  assert.equal(await sdk('page.html', await sdk('page.find', { role: 'heading' })), '<h1>Seeds</h1>');
  assert.match(await sdkError('page.read', { ref: null }), /node\.pin/);
  assert.deepEqual((await sdk('page.findAll', { css: 'button' })).map((each) => each.visible), [true, true, false]);
  assert.deepEqual(await sdk('page.findAll', { css: 'video' }), []);
  assert.match(await sdkError('page.find', { css: '>>' }), /CSS|selector/);
});

test('an element that was found is a target for an action', async () => {
  await open();
  await sdk('page.fill', await sdk('page.find', { label: 'Search' }), 'leek');
  assert.equal((await sdk('page.find', { label: 'Search' })).value, 'leek');
  await sdk('page.click', await sdk('page.find', { role: 'link' }));
  await web.saw('/help');
});

test('a list is never cut in silence', async () => {
  await open('/many');
  assert.match(await sdkError('page.findAll', { css: 'i' }), /^1100 elements match/);
  assert.equal((await sdk('page.findAll', { css: 'i', limit: 2 })).length, 2);
});

test('reading returns a tree, HTML or a picture', async () => {
  await open();
  const { title, children } = await sdk('page.read');
  assert.deepEqual([title, children[0].name, children[0].attributes.level], ['Stock', 'Seeds', '1']);
  assert.deepEqual((await tw.ok('rows')).json, { cells: [['Name', 'Count'], ['Kale seeds', '3']], last: 'tr' });

  assert.equal(await sdk('page.html', { role: 'heading' }), '<h1>Seeds</h1>');
  assert.match(await sdk('page.html'), /<title>Stock.*value="\[hidden\]"/s);

  const size = async (options) => {
    const png = Buffer.from((await tw.ok('sdk', { name: 'page.screenshot', with: [options] })).content[0].data, 'base64');
    return [png.readUInt32BE(16), png.readUInt32BE(20)];
  };
  assert.deepEqual(await size({ css: '#box' }), [120, 2000]);
  assert.ok((await size({}))[1] < 2000 && (await size({ fullPage: true }))[1] > 2000);
});

test('waiting returns what came, and the released functions still return text', async () => {
  await open('/late');
  const { element, page } = await sdk('page.waitFor', { text: 'Ready' });
  assert.deepEqual([element.tag, page], ['h2', { title: 'Late', url: `${web.url}/late` }]);
  assert.equal((await sdk('page.waitFor', { url: '/late' })).element, null);
  assert.match(await sdkError('page.waitFor', { text: 'Never', timeout: 1 }), /Never/);
  assert.equal(typeof (await sdk('page.wait', { text: 'Ready' })), 'string');
  assert.match(await sdk('page.snapshot'), /heading "Ready"/);
});

test('a listed script runs with its libraries, byte for byte', async () => {
  await open();
  const options = { args: { n: 21 }, libraries: ['./page/library.js'], elements: [await sdk('page.find', { role: 'link' })] };
  assert.deepEqual(await sdk('page.run', 'page/odd.js', options), [42, 'A', 'a\nb\\\0😀']);
  assert.match(await sdkError('page.run', 'page/throws.js'), /page\/throws\.js threw .*No luck/);
  assert.match(await sdkError('page.run', 'page/other.js'), /Add "page\/other\.js" to `scripts` in plugin\.toml/);
});

test('a script runs in a frame, and the host waits for its action', async () => {
  await open('/framed');
  const options = { frame: await sdk('page.find', { css: 'iframe' }), isAction: true };
  const { text } = await tw.ok('sdk', { name: 'page.run', with: ['page/act.js', options] });
  assert.match(text, /Sent: POST \/acted/);
  assert.equal(web.seen('/acted?Stock').length, 1);
});

test('the store keeps JSON between calls', async () => {
  await sdk('store.set', 'a/1', { list: [1, 'é'] });
  await sdk('store.set', 'b', null);
  assert.deepEqual(await sdk('store.get', 'a/1'), { list: [1, 'é'] });
  assert.deepEqual([await sdk('store.get', 'b', 5), await sdk('store.get', 'c', 5), await sdk('store.get', 'c')], [null, 5, undefined]);
  assert.deepEqual([await sdk('store.keys'), await sdk('store.keys', 'a/')], [['a/1', 'b'], ['a/1']]);
  assert.deepEqual([await sdk('store.delete', 'b'), await sdk('store.delete', 'b')], [true, false]);
  assert.match(await sdkError('store.set', 7, 1), /key of the store is a string/);
  assert.match(await sdkError('store.set', 'k'), /needs a value/);
});

const request = async (where, more) => (await tw.ok('request', { url: web.url + where, ...more })).json;

test('fetch returns any status, and follows a redirect', async () => {
  const expected = { status: 418, ok: false, redirected: false, url: `${web.url}/echo`, type: 'text/plain', text: 'né' };
  assert.deepEqual(await request('/echo#part'), expected);
  assert.equal(web.seen('/echo').at(-1).headers['x-team'], 'qa');
  const { ok, redirected, url } = await request('/moved');
  assert.deepEqual([ok, redirected, url], [true, true, `${web.url}/`]);
});

test('fetch encodes each kind of body', async () => {
  const sent = async (body) => {
    await request('/echo', { body });
    const { bytes, headers } = web.seen('/echo').at(-1);
    return new Response(bytes, { headers });
  };
  const form = await (await sent('form')).formData();
  assert.deepEqual([form.get('say "é"'), form.get('file').name, form.get('file').type], ['one\r\ntwo', 'a"\r\n.png', 'image/png']);
  assert.deepEqual([...new Uint8Array(await form.get('file').arrayBuffer())], [0, 255, 13, 10]);
  assert.equal((await (await sent('query')).formData()).get('a'), 'b c');
  assert.deepEqual([...new Uint8Array(await (await sent('bytes')).arrayBuffer())], [2, 3]);
  assert.match((await request('/echo', { body: 'object' })).message, /JSON\.stringify/);
});

test("fetch keeps a signal's timeout, and catching a refusal does not hide it", async () => {
  const { name, kind } = await request('/silent', { timeout: 100 });
  assert.deepEqual([name, kind], ['TimeoutError', 'timeout']);
  assert.match((await tw.fails('request', { url: `${web.crossUrl}/other` })).text, /hosts/);
  assert.deepEqual(web.seen('/other'), []);
});
