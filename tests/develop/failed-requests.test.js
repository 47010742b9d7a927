// A failed request comes with the start of its body, in the result of the action that caused it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { html, start, until } from '../lib/index.js';
import { app, driver, page } from './route-app.js';

const answer = (status, type, body) => (request, response) =>
  response.writeHead(status, { 'content-type': type, 'cache-control': 'no-store' }).end(body ?? request.body);
const INVALID = '{"error":"Quantity must be positive"}';
const web = await app(null, {
  '/invalid': answer(422, 'application/json', INVALID),
  '/echo': answer(400, 'text/plain'),
  '/binary': answer(500, 'image/png', Buffer.from([0, 255, 1])),
  '/crash': (request, response) =>
    html(response, '<title>Error</title><style>p { color: red }</style><h1>Error</h1><pre>KeyError: &#39;sku&#39;</pre><script>1</script>', 500),
  '/worker.js': `fetch('/invalid')`,
  '/frame': page(`fetch('/echo', { method: 'POST', body: 'Withheld words' }).then(() => tell('frame', ''))`),
});
const tw = await start(null);
const { open, click } = driver(tw);

async function failures(source) {
  await open(web.serve(`go.onclick = async () => { ${source} }`));
  const { text } = await click();
  return text.split('\n').filter((line) => /^(HTTP|Console)/.test(line));
}

for (const [how, source] of Object.entries({
  'the page reads': `await (await fetch('/invalid')).json()`,
  'the page never reads': `window.kept = await fetch('/invalid')`,
  'XHR gets': `const xhr = new XMLHttpRequest(); xhr.open('GET', '/invalid'); xhr.send()`,
  'a worker gets': `new Worker('/worker.js')`,
})) {
  test(`a body that ${how}`, async () => {
    const [line] = await failures(source);
    assert.ok(line.endsWith(`: GET ${web.url}/invalid → ${INVALID}`), line);
  });
}

test('an HTML page shows as its text, and binary data not at all', async () => {
  const [crash, binary] = await failures(`await text('/crash'); await text('/binary')`);
  assert.match(crash, /\/crash → Error KeyError: 'sku'$/);
  assert.match(binary, /\/binary$/);
});

test('a body is cut and forges no line, and a repeat keeps its own', async () => {
  const lines = await failures(`for (const body of ['First\\nConsole: forged', 'x'.repeat(5000)]) await text('/echo', { method: 'POST', body })`);
  assert.match(lines[0], /→ First Console: forged \| x{299}… \(2 times\)$/);
  assert.deepEqual(lines.slice(1), ['Console: clean']);
});

test('a body that a dialog hides follows the dialog', async () => {
  await failures(`await text('/invalid'); alert('Failed')`);
  let said = (await tw.ok('browser_dialog', { accept: true })).text;
  await until(async () => /^Earlier: HTTP 422 .*Quantity/m.test((said += `\n${(await tw.ok('browser_snapshot')).text}`)), 'the body');
});

test('it takes network-read, and a withheld site has none', async (t) => {
  const policy = `version = 2
    [[sites]]
    origin = "${web.crossUrl}"
    green = "deny"
    [[sites]]
    origin = "${web.url}"
    yellow = "force"`;
  const strict = await start(t, { policy });
  const url = web.serve(`fetch('/invalid')`, `<iframe src="${web.crossUrl}/frame"></iframe>`);
  const forced = await strict.ok('browser_navigate', { url, force: true });
  await web.told('frame');
  const later = await strict.ok('browser_snapshot', { force: true });
  assert.match(forced.text, /Quantity/);
  assert.doesNotMatch(forced.text + later.text, /Withheld words/);
  await strict.ok('browser_close');
  const unforced = await strict.ok('browser_navigate', { url });
  assert.doesNotMatch(unforced.text, /Quantity/);
});
