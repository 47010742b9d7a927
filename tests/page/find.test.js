// Which element a target means.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { show, tw, web } from './show.js';

const REPORTER = `<script>addEventListener('click', (event) => {
  event.preventDefault();
  fetch('/clicked?id=' + event.composedPath().find((node) => node.id).id);
}, true)</script>`;
web.routes['/clicked'] = (_, response) => response.end();

async function clicked(markup, target) {
  await show(markup + REPORTER);
  web.requests.length = 0;
  await tw.ok('browser_interact', { action: 'click', timeout: 2000, ...target });
  return (await web.saw('/clicked')).query.id;
}

const CASES = {
  'text finds the innermost element': ['<div id="no">Intro <span id="yes">Read more</span></div>', { text: 'read more' }],
  'text runs across inline markup and any whitespace': ['<p id="yes" style="width: 99em">Sign\n <b>i</b>n&nbsp;now</p>', { text: 'Sign in now' }],
  'text is matched as a snapshot shows it': ['<p id="yes" style="display: flex"><span>Total</span><span>5</span></p>', { text: 'Total 5' }],
  'text is no pattern': ['<p id="no">a1b</p><p id="yes">a.b (c)</p>', { text: 'a.b (' }],
  'text finds an input button, and no script': ['<script>"Go"</script><input id="yes" type="button" value="Go">', { text: 'Go' }],
  'an exact name wins': ['<button id="no">Save all</button><button id="yes">Save</button>', { role: 'button', name: 'Save' }],
  'a role skips what is hidden': ['<a href="/" aria-hidden="true">Home</a><a id="yes" href="/">Home</a>', { role: 'link', name: 'Home' }],
  'a cell is named by its content': ['<table><tr><td id="no">Tea<td id="yes">Milk</table>', { role: 'cell', name: 'Milk' }],
  'a label may be aria-labelledby': ['<span id="l">Street</span><input id="yes" aria-labelledby="l">', { label: 'street' }],
  'a placeholder': ['<input id="no" placeholder="Name"><input id="yes" placeholder="Your e-mail">', { placeholder: 'e-mail' }],
  'a test id is whole': ['<p id="no" data-testid="row-10">a</p><p id="yes" data-testid="row-1">b</p>', { testId: 'row-1' }],
  'css crosses a shadow boundary': [
    '<button id="no">A</button><div class="card"><template shadowrootmode="open"><p><button id="yes">B</button></p></template></div>',
    { css: '.card > p button' },
  ],
  'what a modal dialog covers does not compete': [
    '<button id="no">OK</button><dialog id="d"><button id="yes">OK</button></dialog><script>d.showModal()</script>',
    { role: 'button', name: 'OK' },
  ],
};

for (const [title, [markup, target]] of Object.entries(CASES)) {
  test(title, async () => assert.equal(await clicked(markup, target), 'yes'));
}
