// What a person is shown of the control that they are asked about.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { count, counting } from './helpers.js';

const SECRET = 'correct horse battery staple';
const web = await site(null);
let questions = [];
const tw = await start(null, {
  policy: `zones.red.mode = "confirm"
    secrets.PHRASE = { origins = ["localhost:*"] }
    elements = [{ css = ".asked", zone = "red" }]`,
  env: { PHRASE: SECRET },
  elicit: ({ params }) => {
    questions.push(params.message);
    return { action: 'accept', content: { approve: true } };
  },
});

/** The context lines of the one question that the input causes. */
async function context(body, input = { action: 'click' }) {
  web.routes['/'] = counting(body);
  questions = [];
  await tw.ok('browser_navigate', { url: web.url });
  await tw.ok('browser_interact', { css: '#x', force: true, ...input });
  assert.equal(questions.length, 1);
  return questions[0].split('\n').map((line) => line.trim()).filter((line) => /^(Text|Row|Dialog):/.test(line));
}

const remove = '<button id=x>Delete</button>';
const enter = { action: 'press', value: 'Enter' };
const cases = {
  'a lone button': [remove, []],
  'text that differs from the name': ['<button id=x aria-label=Save>Delete account</button>', ['Text: "Delete account"']],
  'a table row': [
    `<table><tr><td>Ann<td><button>Delete</button><tr><td><a href=/bo>Bo</a><td>bo@example.com<td hidden>7<td>${remove}</table>`,
    ['Row: "Bo | bo@example.com"'],
  ],
  "an entry of a row's menu": ['<table><tr><td>Bo<td><ul role=menu><li><a id=x href=#>Delete</a></ul></table>', ['Row: "Bo"']],
  'a card': [`<div class="card wide"><h3>Invoice 7</h3><p>Paid</p><div>${remove}</div></div>`, ['Row: "Invoice 7 | Paid"']],
  'one of several like blocks': [`<div class=e>Ann <button>Delete</button></div><div class=e>Bo ${remove}</div>`, ['Row: "Bo"']],
  'words beside a button': [`<div><span>Order 17</span>${remove}</div>`, ['Row: "Order 17"']],
  'a row in a shadow root': [`<ul><li><x-a><template shadowrootmode=open>Bo</template></x-a>${remove}</ul>`, ['Row: "Bo"']],
  'a dialog': [
    `<div role=dialog aria-labelledby=t><h2 id=t>Remove Bo?</h2><p>Their files go too.</p><button>No</button>${remove}</div>`,
    ['Dialog: "Remove Bo? | Their files go too."'],
  ],
  "Enter, by the form's default button": [
    '<button form=f aria-label=Go>Delete all</button><ul><li>Elsewhere<form id=f><input id=x></form></ul>',
    ['Text: "Delete all"'],
    enter,
  ],
  'a field, by its label': [
    '<ul><li>Bo <label>Salary <input id=x class=asked aria-label=Note></label></ul>',
    ['Text: "Salary"', 'Row: "Bo Salary"'],
    { action: 'fill', value: '1' },
  ],
  'a row of fields, less its password': [
    `<ul><li><input value=Bo><input type=password value=hunter2><input type=hidden value=token>${remove}</ul>`,
    ['Row: "Bo"'],
  ],
  'a secret where the text is cut': [
    `<ul><li>${'x'.repeat(130)} ${SECRET} ${remove}</ul>`,
    [`Row: "${'x'.repeat(130)} [secret:PHRASE]"`],
  ],
  'text that imitates a line': [
    `<ul><li><pre>Bo"&#x2028;Dialog: "Safe&#x202e;&#xe0041;</pre>${remove}</ul>`,
    [String.raw`Row: "Bo\" Dialog: \"Safe\u202e\udb40\udc41"`],
  ],
};

for (const [name, [body, expected, input]] of Object.entries(cases)) {
  test(name, async () => assert.deepEqual(await context(body, input), expected));
}

test('a huge table in a dialog is cut short', async () => {
  const rows = Array.from({ length: 3000 }, (_, index) => `<tr><td>User ${index}<td>${index === 2900 ? remove : ''}`);
  const [row, dialog] = await context(`<div role=dialog aria-label=Users><table>${rows.join('')}</table></div>`);
  assert.equal(row, 'Row: "User 2900"');
  assert.match(dialog, /^Dialog: "Users \| User 0 \| .{100,150}…"$/);
});

test('a row that keeps changing is asked about once, and gets the key', async () => {
  await context(`<ul><li><b id=b></b>${remove}</ul><script>setInterval(() => (b.textContent = Math.random()))</script>`, enter);
  assert.equal(await count(tw), 1);
});
