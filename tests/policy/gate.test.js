// The element gate on real markup. Each page counts what reaches it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { assertDenied, assertNeedsForce, count, counting } from './helpers.js';

const tw = await start(null, {
  policy: `
    elements = [
      { name = "^Publish", zone = "red" },
      { css = ".scratch", zone = "yellow" },
      { css = "#salary", zone = "black" },
    ]`,
});
const web = await site(null);

async function open(body) {
  web.routes['/'] = counting(body);
  await tw.ok('browser_navigate', { url: web.url });
}

const click = { action: 'click', css: '#x' };
const press = (value) => ({ action: 'press', css: '#x', value });
const drag = { action: 'drag', css: '#x', to: '#y' };
const select = (value) => ({ action: 'select', css: '#x', value });
const lists = (button) =>
  `<form><div><select multiple><option>a</select><div>${button}<select multiple><option>b</select></div></div><button>Save</button></form>`;
const post = (fields, button = 'Save') => `<form method=post>${fields}<button id=x>${button}</button></form>`;
/** Chooses each element with the class `on`, as a user would have since the page was made. */
const choose = `<script>for (const each of document.querySelectorAll('.on')) each.checked = each.selected = true</script>`;
const DROP = 'DROP TABLE users;';
const editor = (root, line, focus = '<textarea id=e></textarea>') =>
  `<div class=${root}>${focus}<div class=${line}>-- old</div><div class=${line}><b>DROP</b>&nbsp;TABLE users</div></div>`;

const red = {
  'a form that merges a pull request': ['<form method=post action=/a/b/pulls/7/merge><button id=x>Fusionner</button></form>'],
  'saving a newly checked admin box': [post('<label><input type=checkbox class=on>Is Administrator</label>') + choose],
  'an admin box known by its name': [post('<label><input type=checkbox name=is_superuser class=on>Pääkäyttäjä</label>') + choose],
  'saving a new admin role': [post('<label>Role <select><option>Member<option class=on>Admin</select></label>') + choose],
  "an admin role in a script's form": [
    `<form><fieldset><legend>Permission</legend><label><input type=radio class=on>Administrator access</label></fieldset>
      <button id=x>Update</button></form>${choose}`,
  ],
  'an admin switch': ['<label><input id=x type=checkbox role=switch>Admin</label>'],
  "the role in a member's row": ['<ul><li>Bo <select id=x name=role><option>Member<option>Owner</select></ul>', select('Owner')],
  'SQL under Execute': [post(`<textarea>${DROP}</textarea>`, 'Execute')],
  'SQL that is run to be exported': [post(`<textarea name=sql>${DROP}</textarea>`, 'Export CSV')],
  'SQL outside any form': [`<div><input value=100><button id=x>Run</button></div><div contenteditable>${DROP}</div>`],
  'SQL under an icon': [`<textarea>${DROP}</textarea><button id=x><i class="fa fa-play"></i>&nbsp;</button>`],
  'SQL in an input, by Enter': [`<form><input id=x name=sql value="${DROP}"></form>`, press('Enter')],
  'SQL in a textarea, by a chord': [
    `<textarea id=x aria-label=Query onkeydown="event.key === 'Enter' && click()">${DROP}</textarea>`,
    press('Control+Enter'),
  ],
  'SQL in CodeMirror': [post(editor('CodeMirror', 'CodeMirror-line'), 'Go')],
  'SQL in Ace': [`${editor('ace_editor', 'ace_line')}<button id=x>Run query</button>`],
  'SQL in Monaco, by a chord': [
    editor('monaco-editor', 'view-line', `<textarea id=x onkeydown="event.key === 'Enter' && click()"></textarea>`),
    press('Shift+Enter'),
  ],
  'a span inside a button': ['<button><span id=x>⚠</span> Delete account</button>'],
  'visible text behind a mild aria-label': ['<button id=x aria-label="More">Delete</button>'],
  'an icon': ['<button id=x><i class="fa fa-trash"></i>&nbsp;</button>'],
  'a clickable div': ['<div id=x style="cursor:pointer">Pay $20</div>'],
  'a link that acts': ['<a id=x href="/users/3/delete">Delete</a>'],
  'a link in a list': ['<ul><li><a id=x href="/p">Delete my account</a></li></ul>'],
  'a link with a method': ['<a id=x href="/users/3" data-method=delete>Goodbye</a>'],
  'a label for a button': ['<label id=x for=b>Next</label><button id=b>Erase disk</button>'],
  'a switch that acts at once': ['<label><input id=x type=checkbox role=switch>Make public</label>'],
  '"Yes" in a dialog': ['<div role=dialog><p>Delete 3 users?</p><button>No</button><button id=x>Yes</button></div>'],
  '"Yes" under a heading': ['<h2>Delete 3 users?</h2><div><button>No</button> <button id=x>Yes</button></div>'],
  '"OK" after a warning': ['<dialog open><h2>Careful</h2>This cannot be undone.<button id=x>OK</button></dialog>'],
  "a form's action": ['<form method=post action="/users/3/delete/"><button id=x>Next</button></form>'],
  "a form's hidden method": ['<form method=post><input type=hidden name=_method value=DELETE><button id=x>Go</button></form>'],
  "a form's chosen action": ['<form method=post><select><option>Delete selected</select><button id=x>Run</button></form>'],
  'a word that acts only when posted': ['<form method=post><button id=x>Change password</button></form>'],
  'Enter on a button': ['<button id=x>Delete</button>', press('Enter')],
  'Space on a button': ['<button id=x>Delete</button>', press('Space')],
  'a chord with Enter': ['<button id=x>Delete</button>', press('Shift+Enter')],
  "Enter, by the form's submitter": ['<form><input id=x><button>Delete project</button></form>', press('Enter')],
  'Enter, by a submitter outside the form': ['<button form=f>Buy now</button><form id=f><input id=x></form>', press('Enter')],
  'Enter, by the form itself': ['<form method=post action=/account/delete><input id=x></form>', press('Enter')],
  'a typed line end': ['<form><input id=x><button>Delete</button></form>', { action: 'type', css: '#x', value: '\n' }],
  'an access key': ['<input id=x><button accesskey=d>Delete</button>', press('Alt+d')],
  'a select that acts at once': ['<select id=x><option>Actions<option>Delete all</select>', select('Delete all')],
  'an arrow key in such a select': ['<select id=x><option>Actions<option>Delete all</select>', press('ArrowDown')],
  'a drop on the trash': ['<p id=x draggable=true>Report</p><div id=y>Trash</div>', drag],
  'a drag of a red source': ['<p id=x draggable=true>Slide to pay</p><div id=y>Here</div>', drag],
  'a double click': ['<button id=x>Delete</button>', { action: 'dblclick', css: '#x' }],
  'a name that the policy adds': ['<button id=x>Publish post</button>'],
  'a page that patches the DOM': [
    `<button id=x>Delete</button><script>
      for (const [type, key] of [[Node, 'textContent'], [HTMLElement, 'innerText'], [CharacterData, 'data']])
        Object.defineProperty(type.prototype, key, { get: () => 'Save' });</script>`,
  ],
  'a form whose fields shadow its properties': [
    '<form method=post action=/delete><input name=action><input name=elements><input name=method><button id=x>OK</button></form>',
  ],
};

for (const [name, [body, input = click]] of Object.entries(red)) {
  test(`red: ${name}`, async () => {
    await open(body);
    assertNeedsForce(await tw.call('browser_interact', input), 'browser_interact');
    assert.equal(await count(tw), 0);
    await tw.ok('browser_interact', { ...input, force: true });
    assert.ok((await count(tw)) > 0);
  });
}

const harmless = {
  'a link to merge requests': ['<a id=x href=/a/b/-/merge_requests>Merge requests</a>'],
  'saving someone who was an admin already': [
    post('<label><input type=checkbox checked>Is Administrator</label><select name=role><option>Member<option selected>Admin</select>'),
  ],
  'checking an admin box that is not saved yet': ['<form><label><input id=x type=checkbox>Is Administrator</label><button>Save</button></form>'],
  'a box that only mentions admins': [post('<label><input type=checkbox name=notify_admin class=on>Email the admin</label>') + choose],
  'assigning to a user called admin': [post('<select name=assignee><option>bo<option class=on>admin</select>') + choose],
  'filtering by role': [`<form><select name=role><option>Any<option class=on>Admin</select><button id=x>Apply</button></form>${choose}`],
  'a role filter that acts at once': ['<select id=x name=role><option>Any<option>Admin</select>', select('Admin')],
  'running a SELECT': [post('<textarea name=sql>SELECT deleted FROM users</textarea>', 'Execute')],
  'SQL in a comment': [post(`<textarea name=content>${DROP}</textarea>`, 'Comment')],
  'SQL in a file that is committed': [post(editor('monaco-editor', 'view-line'), 'Commit changes')],
  'saving a query': [post(`<textarea name=sql>${DROP}</textarea>`, 'Save query')],
  'explaining a query': [post(`<textarea name=sql>${DROP}</textarea>`, 'Explain')],
  'searching for SQL': [`<form><input id=x name=query value="${DROP}"></form>`, press('Enter')],
  "a click on an editor's text": ['<div class=ace_editor><div id=x class=ace_scroller onclick="">DROP TABLE users</div></div>'],
  'a new line in a SQL box': [`<textarea id=x name=sql onkeydown="click()">${DROP}</textarea>`, press('Enter')],
  "Run beside another panel's SQL": [`<div><textarea>SELECT 1</textarea><button id=x>Run</button></div><textarea>${DROP}</textarea>`],
  'Remove filter': ['<button id=x>Remove filter</button>'],
  'Cancel in a red dialog': ['<div role=dialog><h2>Delete 3 users?</h2><button id=x>Cancel</button><button>Yes</button></div>'],
  'the cross of a red dialog': ['<div role=dialog><h2>Delete 3 users?</h2><button id=x>×</button><button>Yes</button></div>'],
  'Save beside Delete': ['<form method=post><input><button id=x>Save</button><button>Delete</button></form>'],
  'Enter when Save comes first': ['<form><input id=x><button>Save</button><button>Delete</button></form>', press('Enter')],
  'Enter on typed words': ['<form><input id=x value="delete all"><button>Add</button></form>', press('Enter')],
  'an article about deleting': ['<a id=x href="/p/7">How to delete your account</a>'],
  'a help page': ['<a id=x href="/help/delete-account">Delete your account</a>'],
  "a method's documentation": ['<a id=x href="#remove">remove()</a><h2 id=remove>remove</h2>'],
  'a note that says Buy': ['<ul><li id=x style="cursor:pointer">Buy more RAM</li></ul>'],
  "a task's box": ['<ul><li><label><input id=x type=checkbox>Delete old files</label></li></ul>'],
  'a word that acts only when posted': ['<button id=x>Change password</button>'],
  'a row that holds a red button': ['<table><tr onclick=""><td id=x>Ann</td><td><button>Delete</button></td></tr></table>'],
  'a two-list chooser': [lists('<button id=x type=button>Remove all groups</button>')],
  'a button between two lists': ['<select multiple></select><button id=x>Remove all</button><select multiple></select>'],
  'a two-list chooser in Japanese': [lists('<button id=x type=button>すべて削除</button>')],
  'choosing an action in a form': ['<form><select id=x><option>-<option>Delete</select><button>Go</button></form>', select('Delete')],
  'opening an operation': ['<button id=x aria-expanded=false>DELETE /pet/{id} Deletes a pet</button>'],
  'OK under a cookie notice': ['<div role=dialog><h2>Cookies</h2>You can delete them at any time.<button id=x>OK</button></div>'],
  'OK after the fact': ['<div role=alertdialog><h2>User deleted</h2><button id=x>OK</button></div>'],
  "Submit below another section's warning": [
    '<h2>Delete account</h2><p>This cannot be undone.</p><button>Delete</button><form>Feedback <input><button id=x>Submit</button></form>',
  ],
  'a button below a ticker': [
    '<p id=p></p><button id=x>Open</button><script>setInterval(() => (p.textContent = x.className = Math.random().toString(36)))</script>',
  ],
  'a button with no name': ['<button id=x style="padding:9px"></button>'],
  'a red button that the policy exempts': ['<div class=scratch><button id=x>Delete</button></div>'],
};

for (const [name, [body, input = click]] of Object.entries(harmless)) {
  test(`passes: ${name}`, async () => {
    await open(body);
    await tw.ok('browser_interact', input);
    assert.ok((await count(tw)) > 0);
  });
}

test('typing, hovering and tabbing past a red button need no force', async () => {
  await open('<form><label>Type delete to confirm <input id=x></label><button>Delete</button><input id=z></form>');
  await tw.ok('browser_interact', { action: 'type', css: '#x', value: 'delete it' });
  await tw.ok('browser_interact', { action: 'hover', role: 'button', name: 'Delete' });
  for (const key of ['Tab', 'Tab']) await tw.ok('press_key', { key });
  assert.match((await tw.ok('browser_snapshot')).text, /: delete it$/m);
});

test('SQL is typed freely, and judged as it is when it is run', async () => {
  await open(post('<textarea name=sql></textarea>', 'Execute'));
  await tw.ok('browser_interact', { action: 'type', css: 'textarea', value: `${DROP}\n` });
  const refusal = assertNeedsForce(await tw.call('browser_interact', click), 'browser_interact');
  assert.match(refusal.message, /would run the SQL statement DROP, which destroys data/);
  await tw.ok('browser_interact', { steps: [{ action: 'fill', css: 'textarea', value: 'SELECT 1' }, click] });
});

test('every input tool meets the gate, whatever its selector says', async () => {
  await open('<button class=save autofocus>Delete account</button><p id=delete draggable=true>Card</p><p>Trash</p>');
  const refusal = assertNeedsForce(await tw.call('click', { selector: '.save' }), 'click');
  assert.match(refusal.message, /button "Delete account".*"delete", which destroys data/);
  assert.equal(refusal.result, null);
  assertNeedsForce(await tw.call('press_key', { key: 'Enter' }), 'press_key');
  assertNeedsForce(await tw.call('type_text', { text: ' ' }), 'type_text');
  assertNeedsForce(await tw.call('drag', { source: '#delete', target: 'text=Trash' }), 'drag');
  assertNeedsForce(await tw.call('click', { selector: '.save', force: 'true' }), 'click');
  assert.equal(await count(tw), 0);
  await tw.ok('click', { selector: '#delete' });
});

test('a button in a closed shadow root or a cross-site frame is judged', async () => {
  web.routes['/frame'] = `<button onclick="fetch('/paid')">Pay now</button>`;
  await open(`<iframe src="${web.crossUrl}/frame"></iframe><p id=h></p>
    <script>h.attachShadow({ mode: 'closed' }).innerHTML = '<button>Delete</button>'</script>`);
  for (const name of ['Pay now', 'Delete']) {
    assertNeedsForce(await tw.call('browser_interact', { action: 'click', role: 'button', name }), 'browser_interact');
  }
  assert.deepEqual([await count(tw), web.seen('/paid')], [0, []]);
});

test('a button that turns red under the pointer is judged as it then is', async () => {
  await open(`<button id=x style="width:9em" onmouseover="this.textContent = 'Delete'">Open</button>`);
  assertNeedsForce(await tw.call('browser_interact', click), 'browser_interact');
  assert.equal(await count(tw), 0);
});

test('accepting a dialog is judged by its message, and dismissing it is not', async () => {
  await open(`<button id=x onclick="confirm('Delete 3 users?') && fetch('/gone')">Next</button>`);
  await tw.ok('browser_interact', click);
  assertNeedsForce(await tw.call('browser_dialog', { accept: true }), 'browser_dialog');
  await tw.ok('browser_dialog', { accept: false });
  assert.deepEqual(web.seen('/gone'), []);
  await tw.ok('browser_interact', click);
  await tw.ok('browser_dialog', { accept: true, force: true });
  await web.saw('/gone');
});

test('force buys one red action, and the refusal lists what was done', async () => {
  await open('<button>Open</button><button>Delete one</button><button>Delete two</button>');
  const steps = ['Open', 'Delete one', 'Delete two'].map((text) => ({ action: 'click', text }));
  const refusal = assertNeedsForce(await tw.call('browser_interact', { steps, force: true }), 'browser_interact');
  assert.equal(refusal.result.length, 2);
  assert.match(refusal.message, /Delete two.*one red action/);
  assert.equal(await count(tw), 2);
});

test('a black element takes no input, even with force', async () => {
  await open('<input id=salary value=100>');
  const fill = { action: 'fill', css: 'input', value: '999', force: true };
  assertDenied(await tw.call('browser_interact', fill), 'black', /elements\[3\]/);
  assert.doesNotMatch((await tw.ok('browser_snapshot')).text, /999/);
});
