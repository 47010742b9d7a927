// Which element a target or a selector means.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ref } from '../lib/index.js';
import { stage } from '../pitfalls/stage.js';

const { tw, open, act, cannot } = await stage();

const TELL_CLICKS = '<script>addEventListener("click", (event) => tell(event.target.id))</script>';

test('each kind of target finds its element', async (t) => {
  const web = await open(t, `${TELL_CLICKS}<button id="a">Go  on</button><input id="b" aria-label="Town"><input id="c" placeholder="Street"><i id="d" data-testid="icon">x</i>`);
  const targets = [{ ref: ref(web.state, 'Go on') }, { role: 'button', name: 'GO ON' }, { text: 'o o' }, { label: 'tow' }, { placeholder: 'street' }, { testId: 'icon' }, { css: 'i' }];
  for (const target of targets) await act('click', target);
  await web.toldOnly('a', 'a', 'a', 'b', 'c', 'd', 'd');
});

test('an exact match beats a looser one, and a visible one a hidden one', async (t) => {
  const web = await open(t, `${TELL_CLICKS}<button id="all">Save all</button><button hidden>Save</button><button id="save">Save</button>`);
  await act('click', { text: 'Save' });
  await act('click', { text: 'save' });
  await cannot('click', { text: 'save', exact: true });
  await web.toldOnly('save', 'save');
});

test('within and nth narrow equal matches', async (t) => {
  const web = await open(t, `${TELL_CLICKS}<p id="first"><button id="a">Edit</button></p><p id="second"><button id="b">Edit</button></p>`);
  const edit = { role: 'button', name: 'Edit' };
  assert.equal((await cannot('click', edit)).text.match(/button "Edit" \[ref=/g).length, 2);
  await act('click', { ...edit, within: '#second' });
  await act('click', { ...edit, nth: 0 });
  await act('click', { ...edit, nth: -1 });
  assert.match((await cannot('click', { ...edit, nth: 2 })).text, /only 2 match/);
  await web.toldOnly('b', 'a', 'b');
});

test('within may match several elements, and a text stands for its row', async (t) => {
  const row = (name) => `<tr><td>${name}<td><button id="${name}">Edit</button>`;
  const web = await open(t, `${TELL_CLICKS}<table>${row('Ada')}<tr><td>Bo<td>Locked${row('Cy')}</table><b>Locked</b>`);
  await act('click', { text: 'Edit', within: 'Cy' });
  await cannot('click', { text: 'Edit', within: 'text=Bo' });
  await act('click', { text: 'Edit', within: 'css=tr', nth: 0 });
  await web.toldOnly('Cy', 'Ada');
});

test('a text stands for its row when it is wrapped, too', async (t) => {
  const row = (name) => `<tr><td><span><code>${name}</code></span><td><button id="${name}">Edit</button>`;
  const item = (name) => `<div role=listitem><b>${name}</b><button id="${name}">Edit</button></div>`;
  const web = await open(t, `${TELL_CLICKS}<article><table>${row('Ada')}${row('Cy')}</table><div role=list>${item('Di')}${item('Flo')}</div></article>`);
  for (const within of ['Cy', 'text=Flo']) await act('click', { text: 'Edit', within });
  await web.toldOnly('Cy', 'Flo');
});

test('a control with no name is found by the text that results call it by', async (t) => {
  const menu = (id, more = '') => `<div id=${id} role=combobox tabindex=0 ${more}>Labels<div hidden>bug</div></div>`;
  const web = await open(t, `${TELL_CLICKS}${menu('named', 'aria-label=Filter')}${menu('plain')}`);
  assert.match((await act('click', { role: 'combobox', name: 'labels' })).text, /^Clicked combobox "Labels"/);
  await cannot('click', { role: 'combobox', name: 'Label' });
  await web.toldOnly('plain');
});

test('a selector with two readings is an error that shows both', async (t) => {
  const web = await open(t, `${TELL_CLICKS}<menu id="tag">Soup</menu><button id="text">Menu</button>`);
  assert.match((await tw.fails('click', { selector: 'Menu' })).text, /As CSS it finds:\n.*Soup.*\nAs text it finds:\n- button "Menu"/);
  for (const selector of ['css=Menu', 'text=Menu', 'Soup', '#text', ref(web.state, 'button "Menu"')]) await tw.ok('click', { selector });
  await web.toldOnly('tag', 'text', 'tag', 'text', 'text');
});

test('a target that is not found lists the nearest', async (t) => {
  const web = await open(t, '<a href="/">Home</a><button>Save changes</button>');
  const { text } = await cannot('click', { role: 'button', name: 'Save chnages' });
  assert.match(text, /Timed out after 600 ms waiting for role="button" name="Save chnages"/);
  assert.equal(ref(text, /^- /), ref(web.state, 'Save changes'));
});

test('a target that makes no sense names the fix', async (t) => {
  await open(t, '<button>Go</button>');
  const cases = [[{}, /click needs a target/], [{ name: 'Go' }, /`name` needs `role`/], [{ text: 'Go', css: 'button' }, /not both `text` and `css`/], [{ css: 'a[' }, /CSS/]];
  for (const [target, message] of cases) assert.match((await cannot('click', target)).text, message);
  assert.match((await tw.fails('click', { selector: 'a[=x][' })).text, /CSS/);
});
