// The page state, as browser_navigate, browser_snapshot and actions give it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { line, ref, site, start } from '../lib/index.js';
import { stage, times } from '../pitfalls/stage.js';

const { tw, open, act } = await stage();

const items = (count) => `<ul>${times(count, (n) => `<li>Item ${n} of the long list</li>`)}</ul>`;
const numbers = (text) => [...text.matchAll(/Item (\d+) of/g)].map(([, n]) => Number(n));

test('a small page is the example of the interface', async (t) => {
  const { state, url } = await open(t, '<title>Notes</title><h1>Notes</h1><label>Note <input></label><ul><li>Buy more RAM</ul>');
  const tree = `- heading "Notes" [level=1]\n- textbox "Note" [ref=${ref(state, 'Note')}]\n- list:\n  - listitem: Buy more RAM`;
  assert.equal(state.text, `Page: Notes\nURL: ${url}/\n${tree}\nConsole: clean`);
});

test('after an action on a larger page only the changes come back', async (t) => {
  await open(t, `<main><button onclick="this.after('Saved'); document.querySelector('li').remove()">Save</button><button>Idle</button>${items(80)}</main>`);
  const changed = await act('click', { text: 'Save' });
  assert.match(changed.text, /\nAdded:\n- main:\n {2}- text: Saved\nRemoved:\n- main:\n {2}- listitem: Item 1 of the long list\nConsole: clean$/);
  assert.match((await act('click', { text: 'Idle' })).text, /\nNothing changed on the page\.\n/);
  assert.equal(numbers((await act('click', { text: 'Idle', snapshot: 'full' })).text).length, 79);
});

test('a change made with snapshot none is in the next result', async (t) => {
  await open(t, `<button onclick="this.after('Saved')">Save</button><button>Idle</button>${items(80)}`);
  assert.doesNotMatch((await act('click', { text: 'Save', snapshot: 'none' })).text, /Saved|Item/);
  assert.match((await act('click', { text: 'Idle' })).text, /Added:\n- text: Saved/);
});

test('a fold opens with the call that it names', async (t) => {
  const { state } = await open(t, `${items(300)}<input aria-label="Search">`);
  assert.ok(state.text.length <= 6000 && ref(state, 'textbox "Search"'));
  const [, folded, scope] = /# (\d+) items folded: browser_snapshot ref=(\w+)/.exec(state.text);
  assert.equal(numbers(state.text).length + Number(folded), 300);
  assert.equal(numbers((await tw.ok('browser_snapshot', { ref: scope })).text).length, 300);
  assert.match((await act('hover', { label: 'Search' })).text, /Nothing changed/);
});

test('the pages hold every item once, in order, under a small limit too', async (t) => {
  const web = await site(t, { '/': items(400) });
  const small = await start(t, { args: ['--max-chars', '3000'] });
  await small.ok('browser_navigate', { url: web.url });
  const last = Number(/page 1 of (\d+)/.exec((await small.ok('browser_snapshot')).text)[1]);
  const seen = [];
  for (let page = 2; page <= last; page++) {
    const { text } = await small.ok('browser_snapshot', { page });
    assert.ok(text.length <= 3000);
    seen.push(...numbers(text));
  }
  assert.deepEqual(seen, Array.from({ length: 400 }, (_, index) => index + 1));
  assert.match((await small.fails('browser_snapshot', { page: last + 1 })).text, new RegExp(`has ${last} pages`));
});

test('a scroll on a folded page shows what came into view', async (t) => {
  await open(t, items(1000));
  const result = await act('scroll', { value: 'bottom' });
  assert.match(result.text, /Now in view:[^]*Item 1000 of/);
});

test('css scopes to every match, and find keeps only what holds the text', async (t) => {
  await open(t, '<p class="a">One <a href="/">link</a></p><p>Two</p><p class="a">Three</p>');
  assert.match((await tw.ok('browser_snapshot', { css: '.a, .a a' })).text, /^(?![^]*(Two|"link"[^]*"link"))[^]*One[^]*Three/);
  assert.match((await tw.ok('browser_snapshot', { find: 'two' })).text, /:\n- paragraph: Two\nConsole/);
  assert.match((await tw.ok('browser_snapshot', { find: 'four' })).text, /No match/);
  assert.match((await tw.fails('browser_snapshot', { css: '.b' })).text, /Nothing matches css="\.b"/);
});

test('a page that a click led to leaves out the targets within the site, and a snapshot has them', async (t) => {
  const links = `${times(30, (n) => `<p><a href="/item/${n}">Item ${n}</a>`)}<a href="https://example.com/">Elsewhere</a>`;
  await open(t, '<a href="/list">List</a>', { '/list': links });
  const reached = await act('click', { text: 'List' });
  assert.deepEqual(reached.text.match(/\/url: .*/g), ['/url: https://example.com/']);
  assert.match(reached.text, /link "Item 7" \[ref[^]*For link targets: browser_snapshot/);
  assert.match((await tw.ok('browser_snapshot')).text, /url: \/item\/7\n/);
});

test("a sidebar that was on the last page is folded, and its links still work", async (t) => {
  const page = (title) => `<nav>${times(30, (n) => `<a href="/${n}">Section ${n}</a> `)}</nav><h1>${title}</h1>`;
  const web = await open(t, page('Home'), { '/7': page('Seven'), '/8': page('Eight') });
  const next = await act('click', { ref: ref(web.state, 'Section 7') });
  assert.match(next.text, /^Clicked link "Section 7"\.\n/, 'the old ref is not offered');
  assert.doesNotMatch(next.text, /Section 8/);
  const opened = await tw.ok('browser_snapshot', { ref: /ref=(\w+)/.exec(line(next, 'as before'))[1] });
  assert.match((await act('click', { ref: ref(opened, 'Section 8') })).text, /heading "Eight"/);
});
