// Chromium's own accessibility tree is the oracle: the same roles and names, in the same order.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium as playwright } from 'playwright-core';
import { atEnd, chromium, chromiumFlags, site, start } from '../lib/index.js';
import { nodesOf } from './nodes.js';

const PAGES = {
  landmarks: `<header>Top</header><nav aria-label="Main">Links</nav><search>Find</search>
    <main><header>Inner</header><article><h1>Title</h1><aside>Unnamed</aside><footer>Inner</footer></article>
    <section>Plain</section><section aria-labelledby="s"><h2 id="s">Named</h2></section></main>
    <aside>Side</aside><footer>End</footer>`,
  fields: `<label>Name <input></label><label for="a">Age</label><label for="a">in years</label><input id="a" type="number">
    <input type="search" placeholder="Search"><input title="Code" placeholder="1234"><input type="range" aria-label="Volume">
    <input list="l" aria-label="Fruit"><datalist id="l"><option>Fig</option></datalist><textarea aria-label="Notes"></textarea>
    <label><input type="radio"> Ship in <input aria-label="days" value="3"> days</label>
    <input type="submit"><input type="reset"><input type="button" value="Go"><input type="image" alt="Map">
    <select multiple aria-label="Sizes"><option>S<option label="Medium">M</select>
    <progress value="1" max="2" aria-label="Upload"></progress><meter value="0.5" title="Disk"></meter>`,
  'names from content': `<style>.new::after { content: " (new)" } .alt::before { content: "★" / "Starred " }</style>
    <button>Sa<b>ve</b></button><button><div>Two</div><div>lines</div></button><button>A<br>break</button>
    <button><span aria-hidden="true">×</span><span hidden>no</span>Close</button><button title="Tip"></button>
    <a href="/" class="new">Docs</a><a href="/" class="alt">Repo</a><a href="/"><img alt="Logo">Home</a>
    <button><svg width="9" height="9"><title>Search</title></svg></button><a>No link</a>
    <h2>Read <a href="/">the <em>manual</em></a></h2>`,
  'hidden things': `<button hidden>A</button><button style="visibility: hidden">B</button><div aria-hidden="true" style="opacity: 0"><button>C</button></div>
    <div inert><button>D</button></div><details><button>E</button></details><dialog><button>F</button></dialog>
    <div style="content-visibility: hidden"><button>G</button></div><div popover><button>H</button></div>
    <div hidden="until-found"><button>I</button></div><template><button>J</button></template>
    <div style="visibility: hidden"><button style="visibility: visible">Shown</button></div>
    <div style="display: contents"><button style="display: contents">Boxless</button></div>
    <details open><button>Open</button></details><button style="opacity: 0">Clear</button>`,
  'a modal dialog': `<button>Behind</button><dialog id="a" aria-label="First"><button>One</button></dialog>
    <dialog id="b" aria-label="Second"><button>Two</button></dialog><script>b.showModal(); a.showModal()</script>`,
  'stated roles': `<div role="tablist" aria-label="Views"><div role="tab">One</div></div><div role="tabpanel" aria-label="One">x</div>
    <div role="made-up SWITCH" aria-checked="true">Dark</div><button role="presentation">Still a button</button><h2 role="none">No heading</h2>
    <ul role="tree"><li role="treeitem">src<ul role="group"><li role="treeitem">main</li></ul></li></ul>
    <div role="menu"><div role="menuitemradio">Left</div></div><div role="alert">Oops</div>`,
  'aria-owns': `<button id="late">Moved</button><button>Stays</button><div role="toolbar" aria-owns="late"><button>First</button></div>
    <div role="toolbar" id="x" aria-label="X" aria-owns="y"></div><div role="toolbar" id="y" aria-label="Y"><button>In Y</button></div>`,
  'shadow roots': `<div><template shadowrootmode="open"><h2><slot name="title">Untitled</slot></h2><slot></slot><button><slot name="none">Fallback</slot></button></template>
    <a href="/">Body</a><span slot="title">Card</span><button slot="missing">Unslotted</button></div>
    <div><template shadowrootmode="closed"><label for="q">Query</label><input id="q"><slot></slot></template><button>Light</button></div>`,
  tables: `<table><caption>Prices</caption><thead><tr><th>Item<th>Cost</thead><tr><th>Tea<td><a href="/">2</a></table>
    <table role="presentation"><tr><td><button>Layout</button></table><table role="grid" aria-label="Days"><tr><td>1</table>`,
};

const COMPARED = new Set(
  `alert article banner button checkbox combobox complementary contentinfo dialog grid heading link listbox main menu menuitemradio
  meter navigation option progressbar radio region search searchbox slider spinbutton switch tab table tablist tabpanel textbox
  toolbar tree treeitem`.split(/\s+/),
);

const web = await site(null, Object.fromEntries(Object.values(PAGES).map((page, at) => [`/${at}`, page])));
const tw = await start(null);
const browser = await playwright.launch({ executablePath: chromium(), args: chromiumFlags });
atEnd(null, () => browser.close());
const page = await browser.newPage();
const cdp = await page.context().newCDPSession(page);

async function chromiumSees(url) {
  await page.goto(url);
  const { nodes } = await cdp.send('Accessibility.getFullAXTree');
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const inOrder = (node) => (node ? [node, ...node.childIds.flatMap((id) => inOrder(byId.get(id)))] : []);
  return inOrder(nodes[0])
    .filter((node) => !node.ignored)
    .map((node) => ({ role: node.role.value, name: node.name?.value.replace(/\s+/g, ' ').trim() ?? '' }));
}

const compared = (nodes) => nodes.filter(({ role }) => COMPARED.has(role)).map(({ role, name }) => `${role} ${name}`);

for (const [at, title] of Object.keys(PAGES).entries()) {
  test(`roles and names agree with Chromium: ${title}`, async () => {
    const url = `${web.url}/${at}`;
    const expected = compared(await chromiumSees(url));
    assert.ok(expected.length > 0);
    assert.deepEqual(compared(nodesOf(await tw.ok('browser_navigate', { url }))), expected);
  });
}
