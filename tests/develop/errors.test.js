// Errors name their place in the source, objects are read in depth, and overlays are reported.

import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { html, site, start, until } from '../lib/index.js';
import { CART, PLACE, bundle, inlined, linked, messages, pageWith, press, script, served } from './errors-fixtures.js';

const tw = await start(null);
afterEach(() => tw.ok('get_console_messages', { clear: true }));
const cart = bundle(null, CART);
const external = { '/': pageWith('/app.js'), '/app.js': linked(cart.code, 'app.js.map'), '/app.js.map': served(cart.map) };
const click = async (text) => (await tw.ok('browser_interact', { action: 'click', text })).text;

test('an error in a production build names the first frame of the app, and the page sees no request', async (t) => {
  const web = await site(t, external);
  await tw.ok('browser_navigate', { url: web.url });
  assert.deepEqual(web.seen('/app.js.map'), []);
  assert.match(await click('Go'), /\nConsole: 1 error\n {2}Uncaught TypeError: .*'reduce'\) \(src\/cart\.js:3:10 in total\)$/);
  assert.match(await click('Go'), PLACE);
  const [{ text: _text, ...message }] = await messages(tw);
  assert.deepEqual(message, {
    level: 'error',
    source: `${web.url}/app.js`,
    line: 1,
    count: 2,
    stack: ['src/cart.js:3:10 in total', 'src/main.js:2:83 in onclick', '… 1 in libraries'],
    code: 'return sum(cart.items) + 1;',
  });
  assert.equal(web.seen('/app.js.map').length, 1);
  assert.doesNotMatch((await tw.ok('browser_network')).text, /\.map/);
});

test('each way to name and to write a map works', async (t) => {
  const map = JSON.parse(cart.map);
  const withMap = (changed) => inlined({ code: cart.code, map: JSON.stringify(changed) });
  const renamed = (rename) => ({ ...map, sources: map.sources.map((source) => rename(source.replace('../', ''))) });
  const sections = [{ offset: { line: 1, column: 2 }, map }];
  const scripts = {
    inline: inlined(cart),
    header: script(cart.code, { SourceMap: '/app.js.map' }),
    redirect: linked(cart.code, '/moved'),
    index: inlined({ code: `\n0;${cart.code}`, map: JSON.stringify({ version: 3, sections }) }),
    root: withMap({ ...renamed((source) => source.replace('src/', '')), sourceRoot: '/home/me/shop/src/' }),
    ignored: withMap({ ...renamed((source) => source.replace('node_modules', 'vendor')), x_google_ignoreList: [0] }),
    webpack: `eval(${JSON.stringify(`${withMap(renamed((source) => `webpack://shop/./${source}?1a`))}\n//# sourceURL=webpack-internal:///./src/main.js`)})`,
    nameless: `eval(${JSON.stringify(inlined(cart))})`,
  };
  const web = await site(t, {
    ...external,
    '/moved': (_request, response) => response.writeHead(302, { location: '/app.js.map' }).end(),
    '/page': (request, response) => html(response, pageWith(`/${request.query.name}.js`)),
    '/embedded': `<button>Go</button>\n<p>Text</p><script>${inlined(cart)}</script>`,
    '/strict': (_request, response) => html(response.setHeader('content-security-policy', "connect-src 'none'"), pageWith('/app.js')),
    '/cdn': (_request, response) => html(response, pageWith(`${web.crossUrl}/app.js`)),
    '/framed': (_request, response) => html(response, `<iframe src="${web.crossUrl}/"></iframe>`),
    ...Object.fromEntries(Object.entries(scripts).map(([name, route]) => [`/${name}.js`, route])),
  });
  for (const path of [...Object.keys(scripts).map((name) => `/page?name=${name}`), '/embedded', '/strict', '/cdn', '/framed']) {
    const text = await press(tw, web.url + path);
    assert.match(text, PLACE, `${path}: ${text}`);
    assert.match(text, /Console: 1 error/, path);
  }
});

test('rejections, causes, logged errors, plain messages and workers are mapped', async (t) => {
  const app = bundle(t, {
    'src/main.js': `import { send } from 'client';
const parse = () => { throw new RangeError('Bad date'); };
function save() {
  try { parse(); } catch (cause) { return new Error('Not saved', { cause }); }
}
async function submit() {
  await send();
}
document.querySelector('button').onclick = () => {
  console.log('Saving');
  console.error('Failed:', save());
  submit();
  new Worker('/worker.js').postMessage(1);
};
globalThis.keep = [parse, save, submit];`,
    'node_modules/client/index.js': 'export async function send() { await 0; throw new Error("Refused"); }',
  });
  const worker = bundle(t, { 'src/worker.js': '\nonmessage = () => { throw new Error("In worker"); };' });
  const web = await site(t, {
    '/': pageWith('/app.js'),
    '/app.js': inlined(app),
    '/worker.js': linked(worker.code, 'worker.map'),
    '/worker.map': served(worker.map),
  });
  const text = await press(tw, web.url);
  assert.match(text, /Failed: Error: Not saved .*Bad date.* \(src\/main\.js:4:43 in save; cause at src\/main\.js:2:29 in parse\)/);
  assert.match(text, /Uncaught \(in promise\) Error: Refused \(src\/main\.js:7:3 in submit\)/);
  const all = await until(async () => {
    const listed = await messages(tw);
    return listed.some((message) => message.text.includes('In worker')) && listed;
  }, 'the error in the worker');
  assert.deepEqual(all[0].stack, ['src/main.js:10:11 in onclick']);
  assert.equal(all[1].loggedAt, 'src/main.js:11:11 in onclick');
  assert.equal(all[1].causes[0].text, 'RangeError: Bad date');
  assert.match(all.find((message) => message.text.includes('In worker')).stack[0], /^src\/worker\.js:2:/);
});

test("React's rethrown errors and component stacks are mapped", async (t) => {
  const app = bundle(t, {
    'src/App.jsx': `import { Component, useState } from 'react';
import { createRoot } from 'react-dom/client';
function Price({ item }) {
  return item.price.toFixed(2);
}
class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = () => ({ failed: true });
  componentDidCatch(_error, info) { console.warn('Caught', info.componentStack); }
  render() { return this.state.failed ? 'Sorry' : this.props.children; }
}
function App() {
  const [open, setOpen] = useState(false);
  return open ? <><Boundary><Price item={{}} /></Boundary></> : <button onClick={() => setOpen(true)}>Go</button>;
}
createRoot(document.querySelector('main')).render(<App />);`,
  }, { jsx: 'automatic' });
  const web = await site(t, { '/': '<main></main><script src=/app.js></script>', '/app.js': linked(app.code, 'app.map'), '/app.map': served(app.map) });
  assert.match(await press(tw, web.url), /TypeError: .*'toFixed'\) \(src\/App\.jsx:4:21 in Price\)/);
  const [warning] = await messages(tw, { filter: 'warning' });
  assert.equal(warning.text.trim(), 'Caught');
  assert.match(warning.loggedStack.join(), /^src\/App\.jsx:3:\d+ in Price,.*src\/App\.jsx:13:\d+ in App$/);
});

test('a rebuilt script is never mapped with the map of another version', async (t) => {
  const next = bundle(t, { ...CART, 'src/cart.js': `\n\n${CART['src/cart.js'].replace('+ 1', '+ 2')}` });
  const web = await site(t, { ...external, '/app.js': script(linked(cart.code, 'app.js.map'), { etag: '"1"' }) });
  const rebuild = ({ code, map }, etag) => Object.assign(web.routes, { '/app.js': script(linked(code, 'app.js.map'), { etag }), '/app.js.map': served(map) });
  await tw.ok('browser_navigate', { url: web.url });
  rebuild(next, '"2"');
  assert.match(await click('Go'), /app\.js:1:\d+, not source-mapped: the script has changed on the server/);
  assert.match(await press(tw, web.url), /src\/cart\.js:5:10/);

  // As a hot reload does, this runs another version under the same URL.
  rebuild(cart, '"3"');
  await tw.ok('evaluate_script', { force: true, script: `new Promise((onload) => document.body.append(Object.assign(document.createElement('script'), { src: '/app.js', onload })))` });
  assert.match(await click('Go'), PLACE);
  assert.deepEqual((await messages(tw)).map(({ stack }) => /cart\.js:(\d)/.exec(stack[0])?.[1]), [undefined, '5', '3']);
});

test('a message from a page that is gone is mapped only as far as the server vouches for the script', async (t) => {
  const { code, map } = bundle(t, { 'src/main.js': '\nconsole.warn("Careful");' });
  const web = await site(t, { '/': pageWith('/app.js'), '/app.map': served(map) });
  for (const [then, now, expected] of [
    [{ etag: '"1"' }, { etag: '"1"' }, /"stack":\["src\/main\.js:2:9"(?!.*"note")/],
    [{ etag: '"1"' }, { etag: '"2"' }, /not source-mapped: the script has changed/],
    [{}, {}, /"src\/main\.js:2:9".*may not be the one that ran/],
  ]) {
    web.routes['/app.js'] = script(linked(code, 'app.map'), then);
    await tw.ok('browser_navigate', { url: web.url });
    await tw.ok('browser_navigate', { url: 'about:blank' });
    web.routes['/app.js'] = script(linked(code, 'app.map'), now);
    assert.match(JSON.stringify(await messages(tw, { clear: true })), expected);
  }
});

test('a map that cannot be had is named, and is no failed request of the page', async (t) => {
  const web = await site(t, { '/': pageWith('/app.js'), '/fallback': '<h1>App</h1>', '/huge': served(Buffer.alloc(33 << 20, ' ')) });
  for (const [url, why] of [['missing', 'got HTTP 404'], ['fallback', 'is not valid'], ['huge', 'is too large'], ['file:///app.js.map', 'is not at an http or https URL']]) {
    web.routes['/app.js'] = script(linked(cart.code, url));
    const text = await press(tw, web.url);
    assert.match(text, new RegExp(`\\(${web.url}/app.js:1:\\d+, not source-mapped: .*its map ${why}\\)$`));
    assert.doesNotMatch(text, /^(HTTP|Request failed)/m);
  }
});

test('logged objects are read in depth, and no getter or trap runs', async (t) => {
  const web = await site(t, {
    '/': `<button id=go onclick="log()">Go</button><script>function log() {
      const ran = () => { document.title = 'Ran' };
      const order = { user: { address: { lines: ['1 Main St', { floor: 2 }] } }, get total() { ran() } };
      order.user.order = order;
      console.log(order);
      console.log(new Map([['a', new Set([1, { b: null }])]]), { node: go, failure: Object.assign(new Error('No'), { status: 422 }) });
      console.log({ state: new Proxy({ count: 1 }, { get: ran, ownKeys: ran, getOwnPropertyDescriptor: ran }) });
      for (const id of [1, 2, 2]) console.log({ item: { id } });
      const form = { step: 1, fields: {} };
      console.log(form);
      form.step = 2;
      console.log({ rows: Array.from({ length: 1000 }, (_, id) => ({ id, text: 'x'.repeat(500) })) });
      console.error('Rejected', { errors: { email: ['is taken'] } });
    }</script>`,
  });
  assert.match(await press(tw, web.url), /Rejected \{errors: \{email: \["is taken"\]\}\}/);
  const all = await messages(tw);
  assert.deepEqual(all.slice(0, 6).map(({ text }) => text), [
    '{user: {address: {lines: ["1 Main St", {floor: 2}]}, order: [Circular]}, total: [Getter]}',
    'Map(1) {"a" => Set(2) {1, {b: null}}} {node: <button#go>, failure: Error: No {status: 422}}',
    '{state: {count: 1}}',
    '{item: {id: 1}}',
    '{item: {id: 2}}',
    '{step: 1, fields: Object} (changed since, now {step: 2, fields: {}})',
  ]);
  assert.equal(all[4].count, 2);
  assert.ok(all[6].text.length <= 2001);
  assert.doesNotMatch((await tw.ok('browser_snapshot')).text, /Ran/);
});

test("a dev server's overlay is reported for as long as it shows", async (t) => {
  const shadow = (tag, content) => `const overlay = document.createElement('${tag}'); overlay.attachShadow({ mode: 'open' }).innerHTML = ${JSON.stringify(content)}; document.body.append(overlay)`;
  const overlays = [
    [
      shadow('vite-error-overlay', '<pre class=message>[plugin:vite:esbuild] Unexpected "}"</pre><pre class=file>/shop/src/App.jsx:5:3</pre><pre class=stack>at x (/a.js:1:1)</pre>'),
      'Vite\'s error overlay is showing: [plugin:vite:esbuild] Unexpected "}" (/shop/src/App.jsx:5:3)',
    ],
    [
      shadow('nextjs-portal', '<div data-nextjs-dialog><p>Runtime Error<p>Render broke<p>app/page.js (3:42) @ Page<pre>> 3 | throw</pre></div>'),
      "Next.js's error overlay is showing: Runtime Error: Render broke (app/page.js:3:42)",
    ],
    [
      `const overlay = Object.assign(document.createElement('iframe'), { id: 'webpack-dev-server-client-overlay' }); document.body.append(overlay);
      overlay.contentDocument.body.innerHTML = '<p>Compiled with problems:<p>ERROR in ./src/a.js 2:6<p>Module parse failed'`,
      "webpack's error overlay is showing: Module parse failed (src/a.js:2:6)",
    ],
    [
      shadow('nextjs-portal', '<pre data-nextjs-dialog>Build Error\n./app/page.js\nError: x Unexpected token\n ,-[/shop/app/page.js:3:1]\n 3 | go();\n 4 | const = 3;\n   :       ^</pre>'),
      "Next.js's error overlay is showing: Build Error: Error: x Unexpected token (/shop/app/page.js:4)",
    ],
    [shadow('other-error-overlay', '<p>Build failed<p>src/b.ts:1:2'), "A dev server's error overlay is showing: Build failed (src/b.ts:1:2)"],
    [shadow('nextjs-portal', '<button>Open the tools</button>'), undefined],
  ];
  const web = await site(t);
  const lineOf = (text) => text.split('\n').find((line) => line.includes('overlay is showing'));
  for (const [show, expected] of overlays) {
    web.routes['/'] = `<button id=go>Go</button><button id=fix>Fix</button><script>go.onclick = () => { ${show}; fix.onclick = () => overlay.remove() }</script>`;
    assert.equal(lineOf(await press(tw, web.url)), expected);
    const { text } = await tw.ok('browser_snapshot');
    assert.equal(lineOf(text), expected);
    assert.match(text, expected ? /Console: no new errors$/ : /Console: clean$/);
    assert.equal(lineOf(await click('Fix')), undefined);
  }
});
