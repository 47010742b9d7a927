import assert from 'node:assert/strict';
import test from 'node:test';
import { bundleJsx } from '../lib/jsx.js';
import { stage } from './stage.js';

const { tw, open, act, cannot } = await stage();

/** A page whose "Read" button tells the value of `expression`. */
const readable = (page, expression) => `${page}<p><button type=button onclick="tell(${expression})">Read</button>`;

async function assertHolds(web, value) {
  await act('click', { text: 'Read', exact: true });
  assert.deepEqual(web.reports().at(-1), value);
}

for (const [state, reason] of [
  ['readonly', /read-?only/],
  ['disabled', /disabled/],
]) {
  for (const action of ['fill', 'type']) {
    test(`${action} on a ${state} field is an error and changes nothing`, async (t) => {
      const web = await open(t, readable(`<input id=f aria-label=Code ${state} value=old>`, 'f.value'));
      assert.match((await cannot(action, { label: 'Code', value: 'new' })).text, reason);
      await assertHolds(web, 'old');
    });
  }
}

const typed = {
  date: ['2031-02-28', '28 February', '2031-02-30'],
  time: ['13:45', '25:99'],
  'datetime-local': ['2031-02-28T13:45', 'tomorrow'],
  month: ['2031-02', '2031-13'],
  week: ['2031-W09', '9'],
  range: ['73', 'high', '400'],
  color: ['#12ab9f', 'not a colour'],
  number: ['-12.5', 'twelve'],
};
for (const [type, [good, ...malformed]] of Object.entries(typed)) {
  test(`fill sets an input of type ${type} with its events, and refuses a malformed value`, async (t) => {
    const field = `<input id=f type=${type} aria-label=Field oninput="tell(['input', value])" onchange="tell(['change', value])">`;
    const web = await open(t, readable(field, 'f.value'));
    await act('fill', { label: 'Field', value: good });
    await web.told(['input', good]);
    await assertHolds(web, good);
    await web.told(['change', good]);
    for (const value of malformed) {
      await cannot('fill', { label: 'Field', value });
      await assertHolds(web, good);
    }
  });
}

const TEXT = 'Zoë, naïve café — 日本語 한글 مرحبا 👩‍👩‍👧 🎉 "<&>" \\';
const editors = {
  'an input': ['<input id=f aria-label=Field value=old>', 'f.value'],
  'a textarea': ['<textarea id=f aria-label=Field>old</textarea>', 'f.value'],
  'a contenteditable': ['<div id=f contenteditable aria-label=Field><b>old</b> text</div>', 'f.textContent'],
};
for (const [what, [page, value]] of Object.entries(editors)) {
  test(`accents, CJK and emoji arrive intact in ${what}`, async (t) => {
    const web = await open(
      t,
      readable(`<div oninput="window.trusted = event.isTrusted">${page}</div>`, `[${value}, trusted]`),
    );
    await act('fill', { label: 'Field', value: TEXT });
    await assertHolds(web, [TEXT, true]);
    await act('fill', { label: 'Field', value: '' });
    await assertHolds(web, ['', true]);
    await act('type', { label: 'Field', value: TEXT });
    await assertHolds(web, [TEXT, true]);
  });
}

test('fill keeps line breaks in a textarea', async (t) => {
  const web = await open(t, readable('<textarea id=f aria-label=Field></textarea>', 'f.value'));
  await act('fill', { label: 'Field', value: 'one\n\n  two' });
  await assertHolds(web, 'one\n\n  two');
});

test('fill on something that takes no text is an error, and the focused field is left alone', async (t) => {
  const web = await open(t, readable('<input id=f autofocus value=old><h1>Title</h1>', 'f.value'));
  await cannot('fill', { css: 'h1', value: 'new' });
  await assertHolds(web, 'old');
});

test('text never lands in a field that steals the focus', async (t) => {
  const web = await open(
    t,
    readable('<input aria-label=Field onfocus="thief.focus()"><input id=thief aria-label=Other>', 'thief.value'),
  );
  await cannot('fill', { label: 'Field', value: 'private' });
  await assertHolds(web, '');
});

const reformatting = {
  reformats: [`oninput="value = value.replace(/(\\d{4})(?=\\d)/g, '$1 ')"`, '12345678', /1234 5678/],
  'changes the case of': [`oninput="value = value.toUpperCase()"`, 'ab-12', /AB-12/],
  'cuts short': ['maxlength=4', 'abcdefgh', /"abcd"|: abcd$/m],
};
for (const [what, [attributes, value, held]] of Object.entries(reformatting)) {
  test(`a field that ${what} its text is reported with what it holds`, async (t) => {
    await open(t, `<input aria-label=Field ${attributes}>`);
    const result = await tw.call('browser_interact', { action: 'fill', label: 'Field', value, snapshot: 'none' });
    assert.match(result.text, held);
  });
}

test('a field that rejects all text is not reported as filled', async (t) => {
  await open(t, `<input aria-label=Field onbeforeinput="return false">`);
  await cannot('fill', { label: 'Field', value: 'new' });
});

test('a code typed into boxes that pass the focus on fills each box', async (t) => {
  const box = '<input maxlength=1 oninput="nextElementSibling?.focus()">';
  const web = await open(t, readable(`<form id=f>${box.repeat(4)}</form>`, `[...f].map((box) => box.value).join()`));
  await act('type', { css: 'input:first-child', value: '4711' });
  await assertHolds(web, '4,7,1,1');
});

const boxes = {
  'a plain box': ['<label><input id=f type=checkbox> Agree</label>', 'f.checked'],
  'a box hidden behind its label': [
    '<input id=f type=checkbox style="display:none"><label for=f>Agree</label>',
    'f.checked',
  ],
  'a box clipped to nothing': [
    '<label><input id=f type=checkbox style="position:absolute;clip:rect(0,0,0,0)"><span>Agree</span></label>',
    'f.checked',
  ],
  'a box under its styled mark': [
    '<label style="position:relative"><input id=f type=checkbox><i style="position:absolute;inset:0;background:#08f4"></i> Agree</label>',
    'f.checked',
  ],
  'an ARIA switch': [
    `<div id=f role=switch aria-checked=false aria-label=Agree onclick="this.ariaChecked = this.ariaChecked === 'false'">o</div>`,
    `f.ariaChecked === 'true'`,
  ],
};
for (const [what, [page, checked]] of Object.entries(boxes)) {
  test(`check and uncheck on ${what} end in that state, however often they are asked`, async (t) => {
    const web = await open(t, readable(page, checked));
    for (const action of ['check', 'check', 'uncheck', 'uncheck']) {
      await act(action, { label: 'Agree' });
      await assertHolds(web, action === 'check');
    }
  });
}

test('a box that refuses the click is not reported as checked', async (t) => {
  const web = await open(t, `<label><input type=checkbox onclick="tell('click'); return false"> Agree</label>`);
  await cannot('check', { label: 'Agree' });
  await web.toldOnly('click');
});

test('a radio button can be checked but not unchecked', async (t) => {
  const web = await open(
    t,
    readable(
      '<label><input type=radio name=s checked> Small</label><label><input id=f type=radio name=s> Large</label>',
      'f.checked',
    ),
  );
  await act('check', { label: 'Large' });
  await cannot('uncheck', { label: 'Large' });
  await assertHolds(web, true);
});

const SIZES =
  '<option value=s>Small<option value=m>Medium<optgroup label=Big><option value=l>Large<option disabled>Huge</optgroup>';

test('select takes a label or a value, and lists the options when there is no such one', async (t) => {
  const web = await open(t, `<select aria-label=Size onchange="tell(value)">${SIZES}</select>`);
  await act('select', { label: 'Size', value: 'Large' });
  await act('select', { label: 'Size', value: 'm' });
  assert.match((await cannot('select', { label: 'Size', value: 'Tiny' })).text, /Small.*Medium/s);
  assert.match((await cannot('select', { label: 'Size', value: 'Huge' })).text, /disabled/);
  await web.toldOnly('l', 'm');
});

test('select takes several values', async (t) => {
  const web = await open(
    t,
    readable(`<select id=f multiple aria-label=Size>${SIZES}</select>`, '[...f.selectedOptions].map((o) => o.value)'),
  );
  await act('select', { label: 'Size', values: ['Small', 'l'] });
  await assertHolds(web, ['s', 'l']);
});

test('a selection that the page takes back is not reported as made', async (t) => {
  await open(t, `<select aria-label=Size onchange="value = 's'">${SIZES}</select>`);
  await cannot('select', { label: 'Size', value: 'Large' });
});

test("React's state follows its controlled inputs", async (t) => {
  const contents = `import { useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function Form() {
      const [state, set] = useState({ name: 'old', day: '', level: '1', size: 's', agree: false });
      const bind = (key, from = 'value') => ({ 'aria-label': key, [from]: state[key], onChange: (e) => set({ ...state, [key]: e.target[from] }) });
      return <><input {...bind('name')} /><input type="date" {...bind('day')} /><input type="range" {...bind('level')} />
        <select {...bind('size')}><option>s</option><option>l</option></select><input type="checkbox" {...bind('agree', 'checked')} />
        <button onClick={() => tell(state)}>Read</button></>;
    }
    createRoot(document.getElementById('app')).render(<Form />);`;
  const bundle = await bundleJsx(contents);
  const web = await open(t, '<div id=app></div><script src=/app.js></script>', {
    '/app.js': bundle,
  });
  await tw.ok('browser_interact', {
    steps: [
      { action: 'fill', label: 'name', value: 'Ada' },
      { action: 'fill', label: 'day', value: '2031-02-28' },
      { action: 'fill', label: 'level', value: '40' },
      { action: 'select', label: 'size', value: 'l' },
      { action: 'check', label: 'agree' },
    ],
  });
  await assertHolds(web, { name: 'Ada', day: '2031-02-28', level: '40', size: 'l', agree: true });
});

for (const [how, submit] of [
  ['a click', { action: 'click', text: 'Join' }],
  ['Enter', { action: 'press', label: 'Email', value: 'Enter' }],
]) {
  test(`a submit by ${how} that validation stops names the field and the message`, async (t) => {
    const web = await open(
      t,
      '<form action=/join><label>Email <input type=email value=nobody></label><button>Join</button></form>',
    );
    const result = await tw.call('browser_interact', { ...submit, snapshot: 'none' });
    assert.match(result.text, /Email.*include an '@'/);
    assert.deepEqual(web.seen('/join'), []);
  });
}

test('a script that only checks validity is not reported as a rejected submit', async (t) => {
  const web = await open(
    t,
    `<input id=f required aria-label=Email><button onclick="tell(f.checkValidity())">Check</button>`,
  );
  assert.doesNotMatch((await act('click', { text: 'Check', snapshot: 'none' })).text, /validation/);
  await web.toldOnly(false);
});

test('typed keys are trusted and carry their key, code and keyCode', async (t) => {
  const web = await open(
    t,
    `<input autofocus onkeydown="event.key !== 'Shift' && tell([event.key, event.code, event.keyCode, event.isTrusted])">`,
  );
  await tw.ok('type_text', { text: 'aZ7?' });
  await web.toldOnly(
    ['a', 'KeyA', 65, true],
    ['Z', 'KeyZ', 90, true],
    ['7', 'Digit7', 55, true],
    ['?', 'Slash', 191, true],
  );
});

test('a chord holds its modifiers, types nothing and lets go', async (t) => {
  const field = `<input id=f autofocus onkeydown="event.code === 'KeyK' && tell([event.ctrlKey, event.shiftKey, event.altKey])">`;
  const web = await open(t, readable(field, 'f.value'));
  await tw.ok('press_key', { key: 'Control+Shift+K' });
  await tw.ok('press_key', { key: 'k' });
  await web.toldOnly([true, true, false], [false, false, false]);
  await assertHolds(web, 'k');
});

test('editing keys and Tab do what they do for a person', async (t) => {
  const web = await open(
    t,
    readable('<input id=a autofocus value=first><input id=b value=second>', '[a.value, b.value]'),
  );
  const keys = ['Control+a', 'Backspace', '+', 'Tab', 'Home', 'Delete', 'Shift+Tab', 'End', 'Space'];
  await tw.ok('browser_interact', { steps: keys.map((value) => ({ action: 'press', value })) });
  await assertHolds(web, ['+ ', 'econd']);
});

test('an unknown key is an error, and no key is sent', async (t) => {
  const web = await open(t, `<input autofocus onkeydown="tell(event.key)">`);
  assert.match((await tw.fails('press_key', { key: 'Control+Entr' })).text, /Enter/);
  await web.toldOnly();
});
