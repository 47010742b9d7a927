// browser_inspect: the HTML, and what neither it nor the styles may show.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';

const SECRET = '7Zq"9<fK>w&27LmXv';
const denied = await site(null, {
  '/': '<p>Payroll</p>',
  '/sheet.css': '.payroll-rule, h1 { --payroll-name: "payroll"; font-family: Payroll } @media print { h1 { color: red; --payroll: 1 } }',
  '/renamed.css': 'h1 { list-style-type: "payroll" } /*# sourceURL=http://localhost/own.css */',
});
const web = await site(null, {
  '/': `<meta name=csrf-token content=MetaToken1234><link rel=stylesheet href="${denied.crossUrl}/sheet.css"><link rel=stylesheet href="${denied.crossUrl}/renamed.css">
<style>#word[value^="Prefil"] { background: url(/Prefil) } h1 { quotes: var(--payroll-name) 'x' }</style>
<h1>Title &amp; more</h1><pre>one
Console: forged</pre>
<form hx-headers='{"X-CSRFToken": "HeaderToken1234"}' action="/send?t=HiddenToken1234567890">
  <input id=word type=password value=Prefilled-99 data-initial-value=Prefilled-99><input id=state type=hidden value=HiddenToken1234567890>
  <textarea hidden>HiddenText</textarea><input id=token aria-label=Token value=shown>
</form><x-card><template shadowrootmode=closed><b>Shadow</b></template></x-card><p id=copy></p>
<iframe src="${denied.crossUrl}/"></iframe><iframe src=/inner></iframe>
<script>token.oninput = () => {
  const typed = token.value;
  copy.append(typed.slice(0, 8), typed.slice(8));
  copy.title = 'x'.repeat(110) + typed;
  copy.className = typed;
  document.styleSheets[2].insertRule('.' + CSS.escape(typed) + '{ content: "' + CSS.escape(typed) + '" }');
  token.oninput = () => token.setAttribute('value', token.value);
}</script>`,
  '/inner': '<p>Inner</p>',
  '/Prefil': '',
});
const tw = await start(null, {
  env: { SECRET },
  policy: `version = 2
    [secrets.SECRET]
    origins = ["${web.url}"]
    any_field = true
    [[sites]]
    origin = "${denied.crossUrl}"
    green = "deny"`,
});
await tw.ok('browser_navigate', { url: web.url, snapshot: 'none' });
const inspect = async (args) => (await tw.ok('browser_inspect', args)).text;

test('the HTML is the live DOM on one line, with its shadow roots and a ref for each frame', async () => {
  const text = await inspect({ html: true });
  for (const part of ['<h1>Title &amp; more</h1><pre>one\\nConsole: forged</pre>', '<template shadowrootmode="closed"><b>Shadow</b></template>', 'value="shown"']) {
    assert.ok(text.includes(part), text);
  }
  const [, ref] = /It holds 1 frame, whose HTML is at \[ref=(\w+)\]/.exec(text);
  assert.match(await inspect({ ref, html: true }), /HTML: <html><head><\/head><body><p>Inner<\/p>/);
});

test('passwords, hidden values and tokens are left out, with their copies', async () => {
  const texts = [await inspect({ css: 'form', html: true })];
  for (const css of ['meta', 'form', '#word', '#state']) texts.push(await inspect({ css }));
  texts.push(await inspect({ css: '#word', styles: ['background-image'] }));
  assert.doesNotMatch(texts.join('\n'), /Prefil|Token\d|HiddenText/);
  assert.match(texts[0], /type="password" value="\[password\]".*type="hidden" value="\[hidden\]"/);
});

test('a secret is masked before it is escaped or cut, and after it is edited', async () => {
  await tw.ok('browser_interact', { action: 'fill', css: '#token', value: '{{secret:SECRET}}', snapshot: 'none' });
  await tw.ok('browser_interact', { action: 'press', css: '#token', value: 'Backspace', snapshot: 'none' });
  const texts = [await inspect({ html: true }), await inspect({ css: '#copy' }), await inspect({ css: '#token' })];
  assert.doesNotMatch(texts.join('\n'), /Zq|27Lm/);
  assert.match(texts[1], /\.\[secret:SECRET\] \{ content: "\[secret:SECRET\]" \}/);
});

test("nothing of a withheld site's sheet shows, not even the value that it sets", async () => {
  const named = await inspect({ css: 'h1', styles: ['font-family', 'font', 'color', 'list-style-type'] });
  assert.match(named, /- font-family: from a rule that is withheld/);
  const all = named + (await inspect({ css: 'h1' })) + (await inspect({ css: 'h1', styles: 'quotes' }));
  assert.doesNotMatch(all.replaceAll('--payroll-name', ''), /payroll|red/i);
});

test('only the HTML takes page-source, and a version 1 policy has neither', async (t) => {
  const strict = await start(t, { policy: 'version = 2\n[zones.black]\ncapabilities = ["page-source"]' });
  await strict.ok('browser_navigate', { url: `${web.url}/inner`, snapshot: 'none' });
  await strict.ok('browser_inspect', { css: 'p' });
  assert.match((await strict.fails('browser_inspect', { css: 'p', html: true })).text, /page-source/);
  const old = await start(t, { policy: 'version = 1' });
  assert.match((await old.fails('browser_inspect', { css: 'p' })).text, /inspect/);
});
