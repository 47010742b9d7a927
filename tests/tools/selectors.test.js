// Selectors that models know from Playwright work, or fail at once and name what to use.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage } from '../pitfalls/stage.js';

const { tw, open, act } = await stage();

const PAGE = `<script>addEventListener('click', (event) => { event.preventDefault(); tell(event.composedPath()[0].id) })</script>
  <button hidden class=act>Go</button><button id=go class=act data-testid=start>Go</button>
  <button id=back aria-pressed=true>Go back</button><a id=next href=/next title=Onward>Next >></a>
  <table><tr><td>Ada <b>Lovelace</b><td><button id=ada>Edit</button><tr><td>Grace<td><button id=grace>Edit</button></table>
  <form><label for=mail>Email</label><input id=mail name=mail placeholder="you@example.com"></form>
  <h2 id=heading>It's "here"</h2><div id=host></div><iframe src="CROSS/frame"></iframe>
  <script>host.attachShadow({ mode: 'open' }).innerHTML = '<button id=shadowed>Inside</button>'</script>`;
const ROUTES = { '/frame': '<button onclick="tell(\'framed\')">Framed</button>' };

/** Selectors by the id of the element that they mean. */
const WORKING = {
  go: [
    'button:has-text("Go")', '.act:visible', 'role=button[name="Go"]', "role=button[name='go' i]", 'button:text-is("Go")',
    '//button[text()="Go"]', 'xpath=//*[@id="go"]', 'data-testid=start', 'id=go', '.act >> visible=true', 'text="Go"',
    "getByRole('button', { name: 'Go', exact: true })", 'page.get_by_test_id("start")', 'internal:role=button[name="Go"s]',
  ],
  back: ['button:has-text("back")', 'button:contains(back)', 'role=button[pressed]', 'text=/go back/i', "//button[contains(., 'back')]"],
  next: ['text=Next >>', 'Next >>', 'a:has-text("Next >>")', "getByTitle('Onward')", '//a[starts-with(@href, "/ne")]'],
  ada: ['tr:has-text("Ada Lovelace") button', 'text=Edit >> nth=0', '(//td/button)[1]', 'tr:not(:has-text("Grace")) button', '//b/ancestor::tr//button'],
  grace: [
    'tr:has-text("Grace") >> role=button', 'tr:has(td:text-is("Grace")) button', 'text=Edit >> nth=-1', ':nth-match(td button, 2)',
    '//td[normalize-space()="Grace"]/following-sibling::td/button', '//tr[last()]//button', 'text=Grace >> .. >> button',
    "page.getByRole('row').filter({ hasText: 'Grace' }).getByRole('button')", 'role=row[name=/Grace/] >> text=Edit',
  ],
  mail: [
    'role=textbox[name="Email"]', "getByLabel('Email')", 'getByPlaceholder("you@")', '/html/body/form/input', '//input[@name="mail" and not(@disabled)]',
    '//label[.="Email"]/following::input[1]', '//h2/preceding::*[position()=1]',
  ],
  heading: ['role=heading[level=2]', 'h2:has-text("It\'s \\"here\\"")'],
  shadowed: ['button:has-text("Inside")', '#host >> role=button'],
  framed: ['button:has-text("Framed")', '//button[.="Framed"]'],
};

for (const [id, selectors] of Object.entries(WORKING)) {
  test(`selectors that mean #${id}`, async (t) => {
    const web = await open(t, PAGE, ROUTES);
    for (const [count, selector] of selectors.entries()) {
      await tw.ok('click', { selector });
      assert.deepEqual(web.reports().slice(count), [id], selector);
    }
  });
}

test('they work wherever a selector goes', async (t) => {
  const web = await open(t, PAGE, ROUTES);
  const row = 'tr:has-text("Grace")';
  await act('click', { css: `${row} button` });
  await act('click', { text: 'Edit', within: row });
  await act('click', { css: '//button', within: row });
  await web.toldOnly('grace', 'grace', 'grace');
  for (const [tool, args] of [['browser_snapshot'], ['extract', { what: 'text' }]]) {
    const { text } = await tw.ok(tool, { ...args, css: row });
    assert.ok(text.includes('Grace') && !text.includes('Ada'), text);
  }
  await tw.ok('browser_wait', { css: 'button:has-text("Gone")', state: 'hidden' });
});

test('one that fits two elements equally clicks neither', async (t) => {
  const web = await open(t, PAGE, ROUTES);
  for (const selector of ['button:has-text("Edit")', 'role=button[name="Edit"]', '//td/button']) {
    assert.match((await tw.fails('click', { selector })).text, /matches 2 elements/);
  }
  await web.toldOnly();
});

test('the others are refused with no wait, and the error names what to use', async (t) => {
  const web = await open(t, PAGE, ROUTES);
  const refused = {
    'button:near(#mail)': /:near is not supported.*Use a ref/,
    'button:eq(1)': /`nth`/,
    'text=/G.+o/': /Give a part of the text/,
    'role=button[colour=red]': /Use name, or one of/,
    'role=button[name="Go"': /Use a ref/,
    '//button[string-length(.) = 2]': /Use a ref/,
    '//button/text()': /Use a ref/,
    '_react=Button': /Use a ref/,
    'iframe >> text=Framed': /Frames are searched anyway/,
    "getByRole('button').evaluate(alert)": /Use a ref/,
  };
  for (const [selector, advice] of Object.entries(refused)) {
    for (const result of [await tw.fails('click', { selector }), await tw.fails('browser_wait', { css: selector })]) {
      assert.match(result.text, advice, selector);
      assert.doesNotMatch(result.text, /Timed out/i, selector);
    }
  }
  await web.toldOnly();
});
