// browser_inspect: which rule wins, and where it is written.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';

const web = await site(null);
const tw = await start(null);

let pages = 0;
async function open(page, files = {}) {
  const path = `/page${++pages}.html`;
  Object.assign(web.routes, files, { [path]: page });
  await tw.ok('browser_navigate', { url: web.url + path, snapshot: 'none' });
  return path.slice(1);
}
const inspect = async (css, ...styles) => (await tw.ok('browser_inspect', { css, styles })).text;
const has = (text, ...parts) => parts.forEach((part) => assert.ok(text.includes(part), `No ${part} in:\n${text}`));

test('the winner has its file and line, and each loser its reason', async () => {
  const page = await open(
    `<link rel=stylesheet href=/cascade.css>
<style>
  .note { top: 3px }
</style>
<main id=main><p class="note urgent" style="left: 1px; right: 1px">Note</p></main>`,
    {
      '/cascade.css': `@import "/imported.css" layer(base);
#main p { color: green }
.urgent {
  color: red;
}
.note { top: 2px; left: 2px; right: 2px !important; bottom: 2px; z-index: 2 !important }
@media (max-width: 300px) {

  .note { color: blue }
}
.urgent { color: bleu }`,
      '/imported.css': '\n#main .note { bottom: 1px; z-index: 1 !important }',
    },
  );
  has(
    await inspect('p', 'color', 'top', 'left', 'right', 'bottom', 'zIndex'),
    '- color: rgb(0, 128, 0), from #main p { color: green } at cascade.css:2',
    '.urgent { color: red } at cascade.css:3-4: loses on specificity (0,1,0 against 1,0,1)',
    '.note { color: blue } at cascade.css:9: @media (max-width: 300px) does not match',
    '.urgent { color: bleu } at cascade.css:11: is invalid',
    `from .note { top: 3px } at ${page}:3\n  - .note { top: 2px } at cascade.css:6: loses on order`,
    'from the style attribute { left: 1px }\n  - .note { left: 2px } at cascade.css:6: loses to the inline style',
    'the style attribute { right: 1px }: loses to !important',
    '#main .note { bottom: 1px } at imported.css:2: loses on layer order (layer base against no layer)',
    '- z-index: 1, from #main .note { z-index: 1 !important } at imported.css:2',
  );
});

test('shorthands, logical and custom properties, and inherited values', async () => {
  await open('<link rel=stylesheet href=/kinds.css><div class=card><details open><summary>More</summary><p>Text</p></details><button>Go</button></div>', {
    '/kinds.css': `:root { --gap: 6px }
.card { font: italic 20px serif }
p { margin: var(--gap); padding: 1px 2px; background-color: var(--missing) }
p { margin-inline-start: 9px; animation: fade 999s }
@keyframes fade { from { opacity: 0.5 } to { opacity: 0.5 } }`,
  });
  const text = await inspect('p', 'margin', 'padding', 'font-size', 'background-color', 'opacity', 'float');
  has(
    text,
    '- margin-left: 9px, from p { margin-inline-start: 9px } at kinds.css:4\n  - p { margin: var(--gap) } at kinds.css:3',
    '- padding: 1px 2px, from p { padding: 1px 2px } at kinds.css:3',
    '- :root { --gap: 6px } at kinds.css:1',
    '- --missing is not set',
    '- opacity: 0.5, set now by @keyframes fade',
    '- float: none, which no rule sets',
  );
  assert.match(text, /- font-size: 20px, inherited from div\.card \[ref=e\d+\]: \.card \{ font: italic 20px serif \} at kinds\.css:2/);
  assert.match(await inspect('p', '--gap'), /- --gap: 6px, inherited from html \[ref=e\d+\]: :root \{ --gap: 6px \} at kinds\.css:1/);
  assert.match(await inspect('button', 'font-size', 'border'), /- font-size: 13.3+px, from the browser's defaults\n- border: 2px [^\n]*, from the browser's defaults\nConsole/);
  assert.match((await tw.fails('browser_inspect', { css: 'p', styles: ['colr'] })).text, /"colr" is not a CSS property/);
});

test('with no styles named, conflicts come first and resets are left out', async () => {
  await open('<link rel=stylesheet href=/summary.css><button class="btn danger" type=button>Empty</button>', {
    '/summary.css': `* { box-sizing: border-box }
.danger { background-color: red }
.btn { padding: 4px 8px; background: blue; colour: white; border: 1px solid }`,
  });
  const text = await inspect('button');
  assert.match(text, /^button\.btn\.danger "Empty" \[ref=e\d+\]\nBox: [\d.]+x[\d.]+ at 8,8; padding 4 8; border 1; visible\nAttributes: class="btn danger" type="button"\n/);
  assert.match(text, /colour is no property[^]*\.danger \{ background-color: red \} at summary\.css:2: loses on order[^]*\.btn \{ padding: 4px 8px;/);
  assert.doesNotMatch(text, /box-sizing/);
});

test('nested rules, maps, and sheets that scripts make', async () => {
  const map = { version: 3, sources: ['src/theme.scss'], names: [], mappings: 'AAMA' };
  const page = await open(
    `<link rel=stylesheet href=/nested.css><link rel=stylesheet href=/built.css>
<style id=edited>
p { flex-grow: 2 }
</style><div class=card><p>Text</p></div><script type=module>
  import module from '/module.css' with { type: 'css' };
  const made = new CSSStyleSheet();
  made.replaceSync('p { order: 4 }');
  document.adoptedStyleSheets = [made, module];
  edited.sheet.insertRule('p { flex-shrink: 3 }', 0);
</script><script>document.body.insertAdjacentHTML('beforeend', '<style id=late>\\np { z-index: 5 }</style>')</script>`,
    {
      '/nested.css': '.card {\n  top: 0;\n  p, .other {\n    color: red;\n    @media (min-width: 1px) {\n      left: 1px;\n    }\n    @media print { right: 1px }\n  }\n}',
      '/built.css': 'p{bottom:7px}\n/*# sourceMappingURL=built.css.map */',
      '/built.css.map': (_, response) => response.end(JSON.stringify(map)),
      '/module.css': '\n\np { opacity: 0.9 }',
    },
  );
  has(
    await inspect('p', 'color', 'left', 'right', 'bottom', 'order', 'opacity', 'flex-grow', 'flex-shrink', 'z-index'),
    '.card p { color: red } at nested.css:3',
    '.card p { left: 1px } at nested.css:6, under @media (min-width: 1px)',
    '{ right: 1px } at nested.css:8: @media print does not match',
    'p { bottom: 7px } at src/theme.scss:7',
    'p { order: 4 } in a constructed style sheet',
    'p { opacity: 0.9 } at module.css:3',
    `p { flex-grow: 2 } at ${page}:3`,
    "p { flex-shrink: 3 } in a script's <style id=edited>\n",
    "p { z-index: 5 } in a script's <style id=late>, line 2",
  );
});

test("a rule in Vite's style element is traced to its file, through an inlined import", async () => {
  const file = (text) => (_, response) => response.end(text);
  const raw = (text) => (_, response) => response.end(`export default ${JSON.stringify(text)}`);
  const sheets = {
    '/app/src/App.css': '\np { color: red }',
    '/app/src/index.css': 'a { top: 0 }\n\np { top: 1px }\n.made { right: 1px }\np { left: 1px }',
  };
  const page = await open(
    `<script type=module src="/@vite/client"></script>\n\n<style>p { order: 1 }</style><p class=made>Text</p><script>for (const [id, text] of Object.entries(${JSON.stringify(sheets)})) {
      const style = Object.assign(document.createElement('style'), { textContent: text });
      style.dataset.viteDevId = id;
      document.head.append(style);
    }</script>`,
    {
      '/@vite/client': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(),
      '/@fs/app/src/index.css/': file('@import "./parts/base.css";\np { left: 1px }'),
      '/@fs/app/src/parts/base.css/': file('a { top: 0 }\n\np { top: 1px }'),
    },
  );
  web.routes[`/${page}`] = raw('<style>p { order: 1 }</style>');
  has(
    await inspect('p', 'color', 'top', 'left', 'right', 'order'),
    `p { order: 1 } at ${page}:1`,
    'p { color: red } at src/App.css:2',
    'p { top: 1px } at src/parts/base.css:3',
    'p { left: 1px } at src/index.css:2',
    '.made { right: 1px } in src/index.css (line 4 of its compiled CSS)',
  );
});

test('frames, cross-site frames and shadow roots', async () => {
  const page = await open(
    `<style>x-card { color: red } x-card::part(title) { top: 2px }</style>
<iframe src=/same.html></iframe><iframe srcdoc="<style>u { color: red }</style><u>Own</u>"></iframe><iframe src="${web.crossUrl}/cross.html"></iframe>
<x-card><template shadowrootmode=closed><style>
  :host { color: blue }
  #title { top: 1px }
</style><h2 id=title part=title>Title</h2></template></x-card>`,
    {
      '/same.html': '<style>\n#same { color: red }</style><p id=same>Same</p>',
      '/cross.html': `<link rel=stylesheet href="${web.url}/other.css"><p id=cross>Cross</p>`,
      '/other.css': '\n\n#cross { color: red }\n@media print { p { color: black } }',
    },
  );
  has(await inspect('#same', 'color'), 'at same.html:2');
  has(await inspect('u', 'color'), 'at about:srcdoc:1');
  has(await inspect('#cross', 'color'), `in a frame of ${web.crossUrl}`, `at localhost:${web.port}/other.css:3`, 'other.css:4: @media print does not match');
  has(await inspect('x-card', 'color'), `:host { color: blue } at ${page}:4: loses to a rule outside its shadow tree`);
  has(await inspect('#title', 'top', 'color'), `from x-card::part(title) { top: 2px } at ${page}:1`, `#title { top: 1px } at ${page}:5`, 'inherited from x-card');
});
