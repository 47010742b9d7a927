// A PDF, which the full browser would show in a viewer that no tool can read.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { chromium as playwright } from 'playwright-core';
import { atEnd, chromium, chromiumFlags, freePort, start, tempDir } from '../lib/index.js';
import { stage } from './stage.js';

const { tw, open, serve, act } = await stage();

const PDF = '%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R>>\n';
const pdf = (_request, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(PDF);
const blob = `window.URL.createObjectURL(new Blob([${JSON.stringify(PDF).replaceAll('"', "'")}], { type: 'application/pdf' }))`;

function assertSavedPdf({ text }) {
  assert.match(text, /is a PDF/);
  assert.equal(readFileSync(/^Downloaded: (.*\.pdf)$/m.exec(text)?.[1] ?? assert.fail(text), 'utf8'), PDF);
}

test('a PDF is called one and saved, however the tab comes to it', async (t) => {
  const ways = {
    link: '<a href=/invoice>Go link</a>',
    tab: '<a href=/invoice target=_blank>Go tab</a>',
    form: '<form method=post action=/invoice><button>Go form</button></form>',
    blob: `<button onclick="window.open(${blob})">Go blob</button>`,
  };
  const web = await open(t, Object.values(ways).join(''), { '/invoice': pdf });
  assertSavedPdf(await tw.ok('browser_navigate', { url: `${web.url}/invoice` }));
  for (const name of Object.keys(ways)) await t.test(name, async () => assertSavedPdf(await act('click', { text: `Go ${name}` })));
  assert.equal((await tw.ok('browser_tabs', { action: 'list' })).text.match(/^. \d+:/gm).length, 1);
});

test('a PDF is not saved where the policy withholds files', async (t) => {
  const [web, output] = [await serve(t, pdf), tempDir(t)];
  const strict = await start(t, { policy: '[zones.black]\ncapabilities = ["files"]', args: ['--output', output] });
  const { text } = await strict.call('browser_navigate', { url: web.url });
  assert.match(text, /was not saved[^]*is a PDF/);
  assert.deepEqual(readdirSync(output), []);
});

test("a PDF in an attached browser's viewer is called one", async (t) => {
  const [web, port] = [await serve(t, pdf), await freePort()];
  const args = [...chromiumFlags, `--remote-debugging-port=${port}`];
  const theirs = await playwright.launch({ executablePath: chromium({ full: true }), args });
  atEnd(t, () => theirs.close());
  const attached = await start(t, { args: ['--cdp-endpoint', `http://127.0.0.1:${port}`] });
  assert.match((await attached.ok('browser_navigate', { url: web.url })).text, /is a PDF.*has not saved it/);
});
