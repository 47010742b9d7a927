// browser_pdf_save, judged by the objects and the drawing commands in its file.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { assertRefused, observedServer } from '../guarantees/helpers.js';
import { site } from '../lib/index.js';
import { savedPath } from './record-fixtures.js';

const denied = await site(null, { '/': 'Payroll' });
const web = await site(null, {
  '/invoice': `<title>Invoice 17</title><style>@page { size: 300pt 600pt } h1 { background: #00f; break-after: page }</style>
    <h1>Invoice</h1><p>Terms</p>`,
  '/framing': `<iframe src=${denied.crossUrl}></iframe>`,
  '/form': `<input id=word type=password><button onclick="host.attachShadow({ mode: 'closed' }).append(word.value)">Show</button><p id=host>`,
});
const server = await observedServer(null, { policy: `version = 2\n[[sites]]\norigin = "${denied.crossUrl}"\ngreen = "deny"` });

test('a page is printed with its backgrounds and its own page size, over no other file', async (t) => {
  const tw = server.begin(t);
  await tw.open(`${web.url}/invoice`);
  const saved = await tw.ok('browser_pdf_save', { path: 'invoice' });
  assert.match(saved.text, /2 pages/);
  const pdf = readFileSync(savedPath(saved, 'pdf'), 'latin1');
  assert.match(pdf, /^%PDF-[^]*\/Title \(Invoice 17\)[^]*\/MediaBox \[0 0 300 600\][^]*%%EOF\s*$/);
  const drawn = [...pdf.matchAll(/stream\n([^]*?)\nendstream/g)].map(([, data]) => inflateSync(Buffer.from(data, 'latin1')).toString());
  assert.match(drawn.join(), /0 0 1 rg/);
  assert.equal(path.basename(savedPath(await tw.ok('browser_pdf_save', { path: 'invoice.pdf' }), 'pdf')), 'invoice-1.pdf');
  assert.match((await tw.fails('browser_pdf_save', { path: 'invoice.png' })).text, /\.pdf/);
});

test('a page with a denied frame is not printed', async (t) => {
  const tw = server.begin(t);
  await tw.open(`${web.url}/framing`);
  assertRefused(await tw.call('browser_pdf_save'));
  assert.deepEqual(tw.files(), []);
});

test('a password may be in its field, and not in the text', async (t) => {
  const tw = server.begin(t);
  await tw.open(`${web.url}/form`);
  await tw.act('fill', { css: '#word', value: 'correct-Horse-9' });
  await tw.ok('browser_pdf_save');
  await tw.act('click', { text: 'Show' });
  assert.match((await tw.fails('browser_pdf_save')).text, /cannot be masked/);
  assert.equal(tw.files().length, 1);
});
