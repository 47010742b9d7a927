// browser_inspect: why an element is hidden, clipped or covered.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';

const web = await site(null, {
  '/framed': '<button id=framed>Framed</button>',
  '/sight.css': `.closed { display: none }
.ghost { visibility: hidden }
.faded { opacity: 0 }
.crop { overflow: hidden; height: 20px }
.pane { overflow: auto; height: 20px }
.veil { position: absolute; z-index: 5; inset: 0 auto 0 0; width: 50px; background: red }
.away { position: absolute; left: -9999px }
.wide { width: 2000px }
.short { width: 30px; overflow: hidden; white-space: nowrap }
.spot { position: relative; width: 100px }
.flat { height: 0 }
.glass { position: absolute; inset: 0 }`,
});
web.routes['/'] = `<link rel=stylesheet href=/sight.css><p><i id=plain>n</i><input></p>
  <nav class=closed><div><button><span>Sign out</span></button><i class=twin>A</i><i class=twin>B</i></div></nav>
  <div class=ghost><b id=ghost>Ghost</b></div><div class=faded><b id=faded>Faded</b></div>
  <details><summary>More</summary><b id=folded>Folded</b></details><div id=flat class=flat></div>
  <div class=crop><div id=cropped style="height: 80px">Cropped</div><b id=escapes style="position: absolute; top: 0; right: 0">Escapes</b></div>
  <div class=pane><div style="height: 80px"></div><div id=below>Below</div></div>
  <div class=spot><div id=under>Under</div><div class=veil>Sale</div></div>
  <div class=spot><button id=blocked>Blocked</button><div class=glass></div></div>
  <div class=away><b id=away>Away</b></div><div id=wide class=wide>Wide</div><div id=short class=short>A long label</div>
  <div class=spot><iframe src="${web.crossUrl}/framed" height=50 width=96></iframe><div class=veil style="width: 100px">Over</div></div>
  <div class=spot style="margin-top: 3000px"><div id=far>Far</div><div class=veil>Late</div></div>`;
const tw = await start(null);
await tw.ok('browser_navigate', { url: web.url, snapshot: 'none' });

const inspect = async (target) => (await tw.ok('browser_inspect', { styles: ['float'], ...target })).text.replace(/\[ref=e\d+\]/g, '[ref]');

const CASES = {
  ghost: 'Hidden by its ancestor div.ghost [ref]: .ghost { visibility: hidden } at sight.css:2',
  faded: 'Hidden by its ancestor div.faded [ref]: .faded { opacity: 0 } at sight.css:3',
  folded: 'Hidden in details [ref], which is closed.',
  flat: 'Hidden: the box has no area: .flat { height: 0 } at sight.css:11',
  cropped: 'Clipped (75% of it) by div.crop [ref]: .crop { overflow: hidden; height: 20px } at sight.css:4',
  below: 'Scrolled out of view in div.pane [ref]: .pane { overflow: auto; height: 20px } at sight.css:5',
  under: 'Covered (56% of it) by div.veil "Sale" [ref]: .veil { position: absolute; z-index: 5 } at sight.css:6',
  blocked: 'Covered by the transparent div.glass [ref]: .glass { position: absolute } at sight.css:12',
  away: 'Hidden off the page, where no scrolling reaches, with div.away [ref]: .away { position: absolute; left: -9999px } at sight.css:7',
  wide: 'px: .wide { width: 2000px } at sight.css:8',
  short: 'px of its own content: .short { overflow: hidden; width: 30px; white-space: nowrap } at sight.css:9',
  framed: 'Covered by div.veil "Over" [ref]',
  far: 'by div.veil "Late" [ref]',
};

for (const [id, cause] of Object.entries(CASES)) {
  test(`the cause is named for #${id}`, async () => {
    const text = await inspect({ css: `#${id}` });
    assert.ok(text.includes(cause), text);
  });
}

test('nothing is blamed on an element that shows, and the page is left where it was', async () => {
  for (const css of ['#plain', '#escapes']) assert.doesNotMatch(await inspect({ css }), /Hidden|Clipped|Covered/);
  assert.deepEqual((await tw.ok('evaluate_script', { script: '[scrollY, document.querySelector(".pane").scrollTop]', force: true })).json.result, [0, 0]);
});

test('a hidden element is found by its role and name, and several are listed', async () => {
  const text = await inspect({ role: 'button', name: 'Sign out' });
  assert.ok(text.includes('Box: none\nHidden by its ancestor nav.closed [ref]: .closed { display: none } at sight.css:1'), text);
  assert.match((await tw.fails('browser_inspect', { css: '.twin' })).text, /matches 2 hidden elements.*\n.*ref=.*\n.*ref=/);
});
