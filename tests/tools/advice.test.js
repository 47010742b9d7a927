// The advice that ends a timeout follows from the element's state, whatever words the page has.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';

const COVER = '<div style="position: fixed; inset: 0"></div>';
const MODAL = '<script>document.querySelector("dialog").showModal()</script>';

const cases = [
  ['hidden', '<button id=x hidden>Go</button>', { action: 'click' }, /Open the menu/],
  ['disabled', '<button id=x disabled>Go</button>', { action: 'click' }, /Do what enables it/],
  ['read-only', '<input id=x readonly>', { action: 'fill', value: 'a' }, /Do what enables it/],
  ['covered', `<input id=x readonly>${COVER}`, { action: 'click' }, /If something covers it/],
  ['outside-a-modal', `<input id=x><dialog>Hi</dialog>${MODAL}`, { action: 'fill', value: 'a' }, /close the dialog first/],
  ['inside-a-modal', `<dialog><input id=x readonly></dialog>${MODAL}`, { action: 'fill', value: 'a' }, /Do what enables it/],
  ['missing-an-option', '<select id=x><option>Hard cover</select>', { action: 'select', value: 'Ebook' }, /Give the label/],
];

const web = await site(null, Object.fromEntries(cases.map(([name, html]) => [`/${name}`, html])));
const tw = await start(null);

for (const [name, , step, advice] of cases) {
  test(`an element that is ${name.replaceAll('-', ' ')} gets its own advice`, async () => {
    await tw.ok('browser_navigate', { url: new URL(`/${name}`, web.url).href });
    assert.match((await tw.fails('browser_interact', { ...step, css: '#x', timeout: 0 })).text, advice);
  });
}
