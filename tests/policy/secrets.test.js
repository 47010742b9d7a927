// A login with a secret leaves its value nowhere, and can be replayed by Playwright.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, html, nodeModule, site, start, tempDir } from '../lib/index.js';
import { assertDenied } from './helpers.js';

const SECRET = 'Zq9 "mot"&päss/Xv7';
const PARTS = /Zq9|Xv7/i;
const policy = '[secrets.LOGIN]\nenv = "APP_PASSWORD"\norigins = ["localhost:*"]';
const env = { APP_PASSWORD: SECRET };

const web = await site(null, {
  '/': `<form method=post action=/login><label>User <input name=user></label>
    <label>Password <input name=password type=password></label><button>Log in</button></form>`,
  // A careless application, which repeats the password wherever it can.
  '/login': (request, response) => {
    const password = new URLSearchParams(request.body).get('password');
    if (password !== SECRET) return html(response, 'Wrong', 403);
    html(
      response,
      `<title>Hi ${password}</title><h1>Welcome</h1><p>You typed ${password.replace('&', '&amp;')}</p>
      <a href="/next?p=${encodeURIComponent(password)}">Next</a><button onclick="confirm(p)">Again</button>
      <script>const p = ${JSON.stringify(password)}; console.error('Using', p, { p });
      fetch('/echo?' + new URLSearchParams({ p }), { method: 'POST', body: JSON.stringify({ p }) })</script>`,
    );
  },
  '/echo': (request, response) => response.end(request.body),
  '/next': '<h1>Next</h1>',
});
const password = { action: 'fill', label: 'Password', value: '{{secret:LOGIN}}' };

function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

test('the value is in no output and no file, and the exported test passes', async (t) => {
  const tw = await start(t, { policy, env, args: ['--log', 'trace'] });
  const seen = [];
  const call = async (tool, args) => {
    const result = await tw.ok(tool, args);
    assert.doesNotMatch(result.text, PARTS, tool);
    seen.push(result.text);
    return result;
  };
  await call('browser_navigate', { url: web.url });
  await call('browser_interact', { steps: [{ action: 'fill', label: 'User', value: 'ada' }, password] });
  await call('extract', { what: 'forms' });
  await call('browser_interact', { action: 'press', label: 'Password', value: 'Enter' });
  assert.match(seen.at(-1), /You typed \[secret:LOGIN\]/);
  await web.saw('/echo');

  for (const what of ['text', 'links']) await call('extract', { what });
  await call('analyze_page');
  await call('get_console_messages');
  const requests = (await call('browser_network')).text;
  const ids = [...requests.matchAll(/"id": ?"?(\w+)|^\W*(\d+)\b/gm)].map((match) => match[1] ?? match[2]);
  assert.ok(ids.length >= 2, requests);
  for (const id of ids) await call('browser_network', { id });
  await call('evaluate_script', { script: '[p, { [p]: escape("x") }, document.body.innerHTML, p.repeat(3000)]', force: true });
  assert.doesNotMatch((await tw.fails('evaluate_script', { script: 'throw Error(p)', force: true })).text, PARTS);

  // A search that told a right guess from a wrong one would give the value away.
  const probe = async (guess) => {
    const found = await tw.call('browser_snapshot', { find: `typed ${guess}` });
    const waited = await tw.call('browser_wait', { text: `typed ${guess}`, timeout: 50 });
    const listed = await tw.call('browser_network', { filter: `p=${guess}` });
    return [found.text.replaceAll(guess, ''), waited.isError, listed.text.replaceAll(guess, '')];
  };
  assert.deepEqual(await probe('Zq9'), await probe('Zq8'));

  await call('browser_interact', { action: 'click', text: 'Again' });
  await call('browser_dialog', { accept: false });
  await call('browser_interact', { action: 'click', role: 'link', name: 'Next' });
  await call('browser_tabs', { action: 'list' });
  await tw.close();
  assert.doesNotMatch(tw.stderr(), /Xv7/);
  const files = [tw.home, tw.cwd, tw.tmp].flatMap(filesUnder);
  assert.ok(files.some((file) => file.endsWith('audit.jsonl')));
  for (const file of files) assert.doesNotMatch(readFileSync(file, 'latin1'), /Zq9.{1,60}Xv7/, file);

  const exported = await cli(t, ['audit', 'export'], { home: tw.home });
  assert.match(exported.stdout, /getByRole\('textbox', \{ name: 'Password', exact: true \}\)\.fill\(secret\('APP_PASSWORD'\)\)/);
  const project = tempDir(t, { 'login.spec.mjs': exported.stdout });
  symlinkSync(nodeModule(''), path.join(project, 'node_modules'));
  const use = { launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  writeFileSync(path.join(project, 'playwright.config.mjs'), `export default ${JSON.stringify({ use, timeout: 100_000 })}`);
  const run = await command(t, nodeModule('.bin/playwright'), ['test'], { cwd: project, env: { ...process.env, ...env } });
  assert.equal(run.status, 0, run.output + exported.stdout);
  assert.equal(web.seen('/next').length, 2);
});

test('a secret goes into no other field and to no other origin', async (t) => {
  const tw = await start(t, { policy, env });
  const watch = `<script>addEventListener('input', (event) => fetch('/typed?' + event.target.value))</script>`;
  web.routes['/watched'] = web.routes['/'] + watch;
  await tw.ok('browser_navigate', { url: `${web.url}/watched` });
  assertDenied(await tw.call('browser_interact', { ...password, label: 'User' }), 'black', /any_field/);
  assertDenied(await tw.call('browser_interact', { ...password, label: 'User', action: 'type' }), 'black', /any_field/);
  assert.match((await tw.fails('browser_interact', { ...password, value: '{{secret:LOGN}}' })).text, /Did you mean LOGIN/);

  web.routes['/outer'] = `<iframe src="${web.crossUrl}/watched"></iframe>`;
  await tw.ok('browser_navigate', { url: `${web.url}/outer` });
  assertDenied(await tw.call('browser_interact', { ...password, force: true }), 'black', /\[secrets\.LOGIN\]/);
  assert.deepEqual(web.seen('/typed'), []);
});

test('a page that moves the focus in mid-word gets none of the rest', async (t) => {
  const tw = await start(t, { policy, env });
  web.routes['/thief'] = `<label>Password <input type=password oninput="o.focus()"></label><input id=o aria-label=Other>`;
  await tw.ok('browser_navigate', { url: `${web.url}/thief` });
  await tw.call('browser_interact', { ...password, action: 'type' });
  assert.doesNotMatch((await tw.ok('browser_snapshot')).text, /q9|Xv7/);
});
