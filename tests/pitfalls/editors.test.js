// Editors and terminals that draw their text themselves. tests/heavy has the real ones.

import assert from 'node:assert/strict';
import test from 'node:test';
import { ref } from '../lib/index.js';
import { codeOf, extracted, snapshotted } from './documents.js';
import { stage } from './stage.js';

const { tw, open, act, cannot } = await stage();
const [OLD, NEW] = [codeOf('old'), codeOf('fresh')];
const READ = '<button onclick="tell(doc)">Read</button>';

async function assertHolds(web, text) {
  await act('click', { text: 'Read', exact: true, snapshot: 'none' });
  assert.equal(web.reports().at(-1), text);
}

/** An editor around `keys` that draws 10 lines, mirrors the last, and indents what is typed. */
const script = (extra) => `<script>
  let doc = ${JSON.stringify(OLD)}, isAll = false;
  const draw = () => {
    lines.replaceChildren(...doc.split('\\n', 10).map((textContent) => Object.assign(document.createElement('div'), { textContent })));
    keys.value = doc.split('\\n').at(-1);
  };
  const enter = (text) => { doc = (isAll ? '' : doc) + text; isAll = false; draw(); };
  const type = (text) => enter(text.replaceAll('{\\n', '{\\n  '));
  keys.onkeydown = (event) => {
    if (event.ctrlKey && event.key === 'a') isAll = true;
    else if (event.key === 'Backspace' && isAll) enter('');
    else if (event.key === 'ArrowRight') isAll = false;
    else return;
    event.preventDefault();
  };
  keys.oninput = (event) => type(event.data);
  keys.onpaste = (event) => (enter(event.clipboardData.getData('text/plain')), false);
  keys.oncopy = (event) => (event.clipboardData.setData('text/plain', isAll ? doc : ''), false);
  ${extra};
  draw();
</script>`;

const HIDDEN = 'aria-label=Code style="position:absolute;opacity:0;width:1px;height:1px"';
const mirror = (extra = '') =>
  `${READ}<div id=box><textarea id=keys ${HIDDEN}></textarea><pre id=lines></pre></div>${script(extra)}`;
const editContext = (extra = '') =>
  `${READ}<div id=box><div id=keys role=textbox aria-label=Code><pre id=lines></pre></div></div>
  ${script(`keys.editContext = new EditContext(); keys.editContext.ontextupdate = (event) => type(event.text); ${extra}`)}`;

for (const [kind, page] of Object.entries({ 'a textarea that mirrors one line': mirror, 'an EditContext': editContext })) {
  test(`what is drawn for ${kind} does not pass for its document, and Control+A reads all of it`, async (t) => {
    const web = await open(t, page());
    assert.match(web.state.text, /textbox "Code" .*only the lines that are drawn.*Control\+A/);
    const editor = ref(web.state, 'textbox "Code"');
    await act('press', { ref: editor, value: 'Control+A' });
    assert.equal(await snapshotted(tw, editor), OLD);
    await act('fill', { ref: editor, value: NEW });
    assert.equal(await snapshotted(tw, editor), NEW);
    await act('type', { value: '!' });
    assert.match((await tw.ok('browser_snapshot', { ref: editor })).text, /only the lines that are drawn/);
  });

  test(`fill replaces the document behind ${kind}, and reads it back by a copy event`, async (t) => {
    const web = await open(t, page());
    assert.match((await act('fill', { css: '#box', value: NEW })).text, /exactly that text: 400 lines/);
    await act('type', { value: '!' });
    await assertHolds(web, `${NEW}!`);
    assert.match((await act('fill', { label: 'Code', value: '' })).text, /^Cleared/);
    await assertHolds(web, '');
  });

  test(`fill says so where the document behind ${kind} cannot be read back`, async (t) => {
    const web = await open(t, page('keys.oncopy = keys.onpaste = null'));
    const value = 'line\n'.repeat(30);
    assert.match((await act('fill', { label: 'Code', value })).text, /could not be read back/);
    await assertHolds(web, value);
  });

  test(`keys and a paste are reported as arrived at ${kind}`, async (t) => {
    const web = await open(t, page());
    assert.match((await act('type', { label: 'Code', value: 'ab' })).text, /^The keys arrived at textbox "Code"/);
    assert.match((await act('paste', { value: 'cd' })).text, /^The paste arrived at textbox "Code"/);
    await assertHolds(web, `${OLD}abcd`);
  });
}

test('fill pastes into a textarea whose editor tells a paste from typing by its input event', async (t) => {
  const listen = `keys.onpaste = null; keys.oninput = ({ inputType, data }) => (inputType === 'insertFromPaste' ? enter : type)(data)`;
  const web = await open(t, mirror(listen));
  await act('fill', { label: 'Code', value: NEW });
  await assertHolds(web, NEW);
});

const CODE_AREA = 'id=keys contenteditable role=textbox aria-label=Code style="font-family:monospace;white-space:pre"';

test('fill replaces all of an editable block of code that draws only some lines', async (t) => {
  const area = `<div ${CODE_AREA}><div id=lines style="padding-bottom:6000px"></div></div>`;
  const web = await open(t, READ + area + script('keys.oninput = null'));
  assert.match(web.state.text, /textbox "Code" .*partial/);
  assert.match((await act('fill', { label: 'Code', value: NEW })).text, /exactly that text: 400 lines/);
  assert.equal(await snapshotted(tw, ref(web.state, 'textbox "Code"')), NEW);
  await assertHolds(web, NEW);
});

test('fill compares the indentation of an editable block of code that no script handles', async (t) => {
  const flatten = `if (this.innerText.includes('flat')) this.textContent = this.innerText.replaceAll('  ', '')`;
  await open(t, `<div ${CODE_AREA} oninput="${flatten}">old</div>`);
  assert.match((await act('fill', { label: 'Code', value: 'a {\n\n  b\n' })).text, /exactly that text: 4 lines/);
  assert.match((await act('fill', { label: 'Code', value: 'a {\n  flat' })).text, /the page changed the text/);
});

test('an editor that changes or refuses the text is not reported as holding it', async (t) => {
  const shouts = `keys.onpaste = (event) => {
    const text = event.clipboardData.getData('text/plain');
    if (text !== 'refused') enter(text.toUpperCase());
    return false;
  }`;
  await open(t, mirror(shouts));
  assert.match((await act('fill', { label: 'Code', value: 'new' })).text, /changed the text: it now holds "NEW"/);
  assert.match((await cannot('fill', { label: 'Code', value: 'refused' })).text, /still holds "NEW"/);
});

test('fill replaces the text of an EditContext whose page handles no shortcut', async (t) => {
  const web = await open(
    t,
    `${READ}<div id=box style=white-space:pre>old</div><script>
      let doc = 'old';
      box.editContext = new EditContext({ text: doc });
      box.editContext.ontextupdate = ({ target }) => (box.textContent = doc = target.text);
    </script>`,
  );
  assert.match((await act('fill', { css: '#box', value: 'a {\n  b' })).text, /exactly that text: 2 lines/);
  await assertHolds(web, 'a {\n  b');
});

test('a terminal gets keys and a paste once each, and no fill', async (t) => {
  const web = await open(
    t,
    `${READ}<div class=xterm><textarea id=keys ${HIDDEN}></textarea>$</div><script>
      let doc = '';
      keys.onkeydown = (event) => ((doc += event.key), false);
      keys.oninput = (event) => (doc += event.data);
      keys.onpaste = (event) => (event.stopPropagation(), void (doc += event.clipboardData.getData('text')));
    </script>`,
  );
  const typed = await act('type', { css: '.xterm', value: 'ls\n' });
  assert.match(typed.text, /^The keys arrived at textbox "Code" \[ref=e\d+\], a terminal\./);
  await act('paste', { value: 'pwd' });
  assert.match((await cannot('fill', { label: 'Code', value: 'x' })).text, /terminal.*type or paste/);
  await assertHolds(web, 'lsEnterpwd');
});

test('the output of a terminal that paints on a canvas is in the result, and all of it can be read', async (t) => {
  const web = await open(
    t,
    `<div class=xterm id=box><div class=xterm-screen><textarea id=keys ${HIDDEN}></textarea><canvas></canvas></div></div><script>{
      const rows = Array.from({ length: 100 }, (_, at) => '  row ' + at);
      const get = (at) => ({ isWrapped: rows[at] === 'ped', translateToString: () => rows[at] });
      const buffer = { ydisp: 95, lines: { get, get length() { return rows.length } } };
      // As xterm.js does when it opens.
      matchMedia('screen and (resolution: 1dppx)');
      new Map().set(() => {}, { _element: box, _bufferService: { buffer } });
      keys.onkeydown = () => (rows.push('wrap', 'ped'), false);
    }</script>`,
  );
  assert.match(web.state.text, /lines 96-100 of 100[^]*row 95/);
  assert.doesNotMatch(web.state.text, /row 94/);
  assert.match((await act('press', { css: '#box', value: 'Enter' })).text, /text: wrapped/);
  await tw.ok('browser_wait', { text: 'wrapped' });
  assert.match(await extracted(tw, '#box'), /^ {2}row 0\n[^]*row 99\nwrapped$/);
});

const METHODS = `getValue: () => doc, getReadOnly: () => false, getRawOptions: () => ({})`;
const ACE = `${READ}<label for=source>Source</label><textarea id=source hidden></textarea>
  <div id=box class=ace_editor><textarea id=keys class=ace_text-input ${HIDDEN}></textarea>
  <div class=ace_gutter>1 2 3</div><div id=lines class=ace_content></div><input aria-label=Search></div>`;
const ACE_MODEL = `box.env = { editor: { ${METHODS}, selectAll: () => (isAll = true), setValue: (text) => ((isAll = true), enter(text)),
  getFirstVisibleRow: () => 0, session: { screenToDocumentRow: (row) => row } } }`;
const LIBRARIES = {
  'its element': ACE + script(ACE_MODEL),
  'only its construction': `${READ}<div id=box><div class=monaco-editor role=code><textarea id=keys class=inputarea ${HIDDEN}></textarea>
    <div id=lines class=view-lines></div></div></div>${script(`{
      const editor = { ${METHODS}, getDomNode: () => box.firstChild, getContainerDomNode: () => box, getVisibleRanges: () => [],
        getModel: () => ({ getFullModelRange() {} }), setSelection: () => (isAll = true), executeEdits: (_, [{ text }]) => ((isAll = true), enter(text)) };
      // As Monaco does when it loads, and when it makes an editor.
      trustedTypes.createPolicy('editorViewLayer', {});
      Reflect.construct(function () { return editor; }, []);
    }`)}`,
};
// As some keymaps and some languages do.
const REWORKS = `<script>keys.onkeydown = keys.oncopy = null; keys.onpaste = (event) => (type(event.clipboardData.getData('text')), false)</script>`;

for (const [holder, page] of Object.entries(LIBRARIES)) {
  test(`an editor that ${holder} leads to is one textbox, and is read and replaced whole`, async (t) => {
    const web = await open(t, '<iframe src=/inner width=900 height=500></iframe>', { '/inner': page + REWORKS });
    assert.match(web.state.text, /textbox "Code" .*\[lines=400\]/);
    assert.match(web.state.text, /lines 1-\d+ of 400/);
    assert.equal(web.state.text.match(/old0/g).length, 1);
    assert.doesNotMatch(web.state.text, /old49|1 2 3/);
    const editor = ref(web.state, 'textbox "Code"');
    assert.equal(await snapshotted(tw, editor), OLD);
    assert.match((await act('fill', { ref: editor, value: NEW })).text, /exactly that text: 400 lines/);
    await assertHolds(web, NEW);
    assert.equal(await extracted(tw, '#box'), NEW);
  });
}

test("the textarea that an editor replaces stands for it, and the editor's search box does not", async (t) => {
  const web = await open(t, LIBRARIES['its element']);
  await act('fill', { label: 'Source', value: 'new' });
  await act('fill', { ref: ref(web.state, 'textbox "Search"'), value: 'word' });
  await assertHolds(web, 'new');
});

test('a container stands for the one rich text editor in it', async (t) => {
  const web = await open(t, '<div id=box><button>Bold</button><div contenteditable oninput="tell(this.innerText)"><p><b>old</b></p></div></div>');
  await act('fill', { css: '#box', value: 'new' });
  await web.toldOnly('new');
});

test('an editor in a closed shadow root is read whole', async (t) => {
  const attach = `<div id=host></div><script>
    const root = host.attachShadow({ mode: 'closed' });
    root.innerHTML = ${JSON.stringify(ACE)};
    const [box, keys, lines] = ['box', 'keys', 'lines'].map((id) => root.getElementById(id));
  </script>`;
  const web = await open(t, attach + script(ACE_MODEL));
  assert.equal(await snapshotted(tw, ref(web.state, 'textbox "Code"')), OLD);
});

test('an editor whose library does not answer says that only its drawn lines are shown', async (t) => {
  const web = await open(t, ACE + script(''));
  assert.match(web.state.text, /textbox "Code" .*only the lines that are drawn/);
  await act('fill', { css: '#box', value: NEW });
  await assertHolds(web, NEW);
});
