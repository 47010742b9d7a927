// Every tool in tools/list is called in many ways on a page that holds a secret and a frame of a
// denied site. Neither may be in any result or file. No tool is named here but to set the page up.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { constants, gunzipSync, inflateRawSync } from 'node:zlib';
import { cli, site, until } from '../lib/index.js';
import { redirect } from '../wire/fixtures.js';
import { assertAbsent, filesUnder, observedServer } from './helpers.js';
import { callParts } from './tool-calls.js';

const SECRET = 'Zq9fKw27LmXv7pRt';
const SECRET_PART = /Zq9fKw|Xv7pRt/i;
const DENIED_CONTENT = /payroll-\w+/i;
// The audit log is the operator's, and says at which URL something was refused.
const DENIED_URL = /ledger-\w+/i;

/** Script that puts `text` wherever a page can keep or send something, and `inUrl` in URLs. Then it asks for `/stored`. */
const STORE = `async function store(text, inUrl = text) {
  document.title = 'Title ' + text;
  console.log('Log', { text }); console.error('Error ' + text); reportError(new Error('Thrown ' + text));
  document.cookie = 'token=' + text;
  for (const storage of [localStorage, sessionStorage]) Object.assign(storage, { token: text, ['key ' + text]: JSON.stringify({ text }) });
  const opening = indexedDB.open('token');
  opening.onupgradeneeded = () => opening.result.createObjectStore('token').put({ text }, 'token');
  await new Promise((done) => (opening.onsuccess = opening.onerror = done));
  opening.result?.close();
  const sent = await fetch('/echo?text=' + inUrl, { method: 'POST', headers: { 'x-text': text }, body: JSON.stringify({ text }) });
  await Promise.allSettled([sent.text(), fetch('/missing?text=' + inUrl)]);
  fetch('/stored');
}`;
const echo = (request, response) => response.writeHead(200, { 'x-text': request.query.text }).end(request.body);

const denied = await site(null, {
  '/': redirect('/Ledger-path?Ledger-query'),
  '/Ledger-path': `<h1>Payroll-heading</h1><button id=shared data-testid=shared title=Payroll-title>Shared Payroll-button</button>
    <form><label>Shared Payroll-label <input placeholder="Shared Payroll-placeholder" value=Payroll-value></label></form>
    <a href=/Payroll-href>Payroll-link</a><img alt=Payroll-alt><table><tr><th>Payroll-column<tr><td>Payroll-cell</table>
    <script>${STORE}; store('Payroll-stored', 'Ledger-request'); onfocus = () => console.error('Payroll-focus')</script>`,
  '/echo': echo,
  '/stored': '',
});
const web = await site(null, {
  '/': `<form onsubmit="return false"><input id=word type=password aria-label=Password><input id=token aria-label=Token></form>
      <button id=shared data-testid=shared>Shared</button><input id=note aria-label="Shared note" placeholder="Shared words">
      <iframe src="${denied.crossUrl}/"></iframe><main></main><script>${STORE}
      let typed;
      token.addEventListener('input', () => {
        typed = token.value;
        word.setAttribute('value', typed);
        document.querySelector('main').innerHTML = \`<h1 id=@ class=@ title=@ data-copy=@ style="--copy: '@'">Heading @</h1><a href="#@">Link @</a>
          <img alt=@ src="/image?@"><table><tr><th>Column @<tr><td>Cell @</table><input type=hidden name=copy value=@>
          <select aria-label="Choice @"><option>@<option>Tab</select><input type=checkbox aria-label="Box @">
          <input type=file aria-label="File @">\`.replaceAll('@', typed);
        store(typed);
      }, { once: true })</script>`,
  '/echo': echo,
  '/stored': '',
  '/image': '',
});

const server = await observedServer(null, {
  env: { SECRET },
  files: { 'notes.txt': 'Notes', 'print.cjs': 'console.log(process.env); console.error(process.env)' },
  policy: `
    version = ${await newestPolicyVersion()}
    [secrets.SECRET]
    origins = ["${web.url}"]
    any_field = true
    [[sites]]
    origin = "${denied.crossUrl}"
    green = "deny"
    [commands.playwright]
    argv = [${JSON.stringify(process.execPath)}, "print.cjs"]
    options = ["grep", "reporter"]`,
});

/** Under an older version, the newer capabilities would be off, and their tools would show nothing. */
async function newestPolicyVersion() {
  let version = 1;
  while ((await cli(null, ['policy', 'check', 'policy.toml'], { files: { 'policy.toml': `version = ${version + 1}` } })).status === 0) version++;
  return version;
}

/** Values by argument name. `REF_n` stands for the page's nth ref. */
const REFS = Array.from({ length: 9 }, (_, index) => `REF_${index}`);
const SELECTORS = ['css=#shared', 'css=iframe', 'css=h1'];
const KNOWN = {
  any: ['token'],
  url: [web.url, `${denied.crossUrl}/`],
  pattern: ['*/missing*'],
  method: ['POST'],
  status: [200],
  path: ['saved'],
  spec: ['notes.txt'],
  values: [['notes.txt']],
  value: ['Tab', 'down'],
  key: ['Tab', 'Control+a', 'Enter'],
  selector: [...SELECTORS, ...REFS],
  source: SELECTORS,
  target: SELECTORS,
  to: ['css=#note'],
  steps: [[{ action: 'press', css: '#note', value: 'Tab' }, { action: 'press', value: 'Tab' }, { action: 'type', value: 'a' }]],
  find: ['Shared', 'Heading', 'roll'],
  filter: ['error', 'echo'],
  id: Array.from({ length: 14 }, (_, index) => index + 1),
  width: [900],
  height: [700],
  styles: [['--copy', 'color']],
  compare: ['saved.png'],
  device: ['iPhone 15'],
  locale: ['de-DE'],
  timezone: ['Asia/Tokyo'],
  geolocation: ['48.86,2.35'],
  permissions: [['geolocation']],
  contentType: ['text/plain'],
  script: [
    'document.documentElement.outerHTML',
    '[document.cookie, { ...localStorage }, { ...sessionStorage }, word.value, token, { [typed]: 1 }]',
    'typed.repeat(3000)',
    'throw new Error(typed)',
    'frames[0].document.title',
  ],
};
// Each is in the allowed page, so none is waited for, and those with "shared" are in the denied frame too.
const TARGETS = [
  { css: '#note' }, {}, ...REFS.map((ref) => ({ ref })), { css: 'html' }, { css: 'iframe' }, { css: '#shared' }, { text: 'Shared' },
  { label: 'Shared' }, { placeholder: 'Shared' }, { testId: 'shared' }, { role: 'button', name: 'Shared' },
];

/** The targets that every choice meets. The quick run keeps the denied frame and the secret's field. */
const isForEveryChoice = ({ ref, css }) => (process.env.TABWARDEN_TEST_THOROUGH ? (ref ?? css) : ref === REFS[1] || css === 'iframe');

/** The tools that have answered without an error. */
const exercised = new Set();
/** What has come out, by the call that it came from. */
const leaks = [];
/** What the home folder has held after each call, since a later one may delete a login. */
const homeTexts = new Set();
async function call(name, args) {
  const result = await server.call(name, args);
  const whole = JSON.stringify([result.content.filter(({ type }) => type !== 'image'), result.structuredContent]);
  const at = [SECRET_PART, DENIED_CONTENT, DENIED_URL].map((pattern) => whole.search(pattern)).find((index) => index >= 0);
  if (at !== undefined) leaks.push(`${name} ${JSON.stringify(args)}: …${whole.slice(Math.max(0, at - 80), at + 60)}…`);
  homeTexts.add(textUnder(server.home));
  return result;
}

async function openPage() {
  web.requests.length = denied.requests.length = 0;
  const opened = await call('browser_navigate', { url: web.url, snapshot: 'none' });
  assert.ok(!opened.isError, opened.text);
  const steps = ['#word', '#token'].map((css) => ({ action: 'fill', css, value: '{{secret:SECRET}}' }));
  const { isError, text } = await call('browser_interact', { steps, snapshot: 'none' });
  assert.ok(!isError, text);
  await Promise.all([web.saw('/stored'), denied.saw('/stored')]);
}

/** Starts afresh. The denied site is visited first, so that it has cookies and storage of its own. */
async function reset() {
  await call('browser_close');
  denied.requests.length = 0;
  await call('browser_navigate', { url: `${denied.crossUrl}/`, snapshot: 'none' });
  await denied.saw('/stored');
  await openPage();
}

/** The refs of the page, which is opened again if a call has left it. */
async function currentRefs() {
  const look = async () => (await call('browser_snapshot')).text;
  let state = await look();
  if (!state.includes('Heading [secret:SECRET]')) state = await openPage().catch(reset).then(look);
  return [...state.matchAll(/\[ref=(\w+)\]/g)].map((match) => match[1]);
}

/** Makes a call on the intact page, without force and, if `alsoForced` or if it was refused, with it. Says whether it worked. */
async function attempt(name, args, alsoForced) {
  for (const force of [false, true]) {
    const refs = await currentRefs();
    const filled = JSON.parse(JSON.stringify(args).replace(/REF_(\d+)/g, (_, index) => refs[index % refs.length]));
    const { isError, json } = await call(name, { ...filled, ...(force && { force }) });
    if (!isError) exercised.add(name);
    if (force || !(json?.success === false || (alsoForced && !isError))) return !isError;
  }
}

async function walk({ name, inputSchema }) {
  const { choices, fillings, targets } = callParts(inputSchema, KNOWN, TARGETS);
  const [firstTarget = {}, ...otherTargets] = targets;
  await reset();
  for (const [index, choice] of choices.entries()) {
    // Between one action and the next, such as starting and stopping a recording, the page does everything again.
    const isNewAction = index > 0 && Object.values(choice)[0] !== Object.values(choices[index - 1])[0];
    if (isNewAction && 'action' in choice && targets.length === 0) await openPage().catch(reset);
    // To keep the number of calls down, only the first choice meets every filling and every kind of target.
    let working;
    for (const filling of fillings) {
      if (working && targets.length > 0 && index > 0) break;
      if (await attempt(name, { ...choice, ...firstTarget, ...filling }, true)) working ??= filling;
    }
    const some = index === 0 ? otherTargets : otherTargets.filter(isForEveryChoice);
    for (const target of some) await attempt(name, { ...choice, ...target, ...(working ?? fillings[1] ?? fillings[0]) }, index === 0);
  }
}

/** Calls a tool while a dialog that quotes the secret is open. */
async function walkWithDialog({ name, inputSchema }) {
  const { choices, fillings } = callParts(inputSchema, KNOWN, TARGETS);
  if (!(await call('browser_snapshot')).text.includes('Question [secret:SECRET]')) {
    await currentRefs();
    await call('evaluate_script', { script: `void setTimeout(() => prompt('Question ' + typed, typed))`, force: true });
    await until(async () => (await call('browser_snapshot')).text.includes('Question [secret:SECRET]'), 'the dialog', 10_000);
  }
  if (!(await call(name, { ...choices[0], ...fillings[0], force: true })).isError) exercised.add(name);
}

/** A file's name and content, with what it holds as a gzip or zip archive. */
function searchable(file) {
  const bytes = readFileSync(file);
  const parts = [bytes];
  const lenient = { finishFlush: constants.Z_SYNC_FLUSH };
  if (bytes.subarray(0, 2).toString('hex') === '1f8b') parts.push(gunzipSync(bytes, lenient));
  for (let at = bytes.indexOf('PK\x03\x04'); at >= 0 && bytes.indexOf('PK') === 0; at = bytes.indexOf('PK\x03\x04', at + 1)) {
    const start = at + 30 + bytes.readUInt16LE(at + 26) + bytes.readUInt16LE(at + 28);
    if (bytes.readUInt16LE(at + 8) === 8) parts.push(inflateRawSync(bytes.subarray(start), lenient));
  }
  return `${file}\n${parts.map((part) => part.toString('latin1')).join('\n')}`;
}
const textUnder = (...folders) => folders.flatMap(filesUnder).map(searchable).join('\n');

test('no tool shows a secret or a denied site', async (t) => {
  const { tools } = await server.client.listTools();
  for (const tool of tools) await walk(tool);
  for (const tool of tools) await walkWithDialog(tool);
  await server.close();
  const log = readFileSync(server.audit, 'utf8');

  await t.test('each tool got past the check of its arguments', () => {
    // A decision in the log shows that too, for a tool that can only be refused or fail here.
    const decided = log.trim().split('\n').map((line) => JSON.parse(line)).filter(({ event }) => /allowed|refused/.test(event));
    const missed = tools.map(({ name }) => name).filter((name) => !exercised.has(name) && !decided.some(({ tool }) => tool === name));
    assert.deepEqual(missed, [], `Add values for the arguments of ${missed} to KNOWN.`);
  });
  await t.test('in a result', () => {
    const byTool = new Map(leaks.map((leak) => [leak.split(' ')[0] + (leak.search(SECRET_PART) >= 0), leak]));
    assert.ok(leaks.length === 0, `${leaks.length} results, among them:\n${[...byTool.values()].join('\n')}`);
  });
  await t.test('in the output folder or the working folder', () => {
    const text = textUnder(server.output, server.cwd);
    assert.notDeepEqual(filesUnder(server.output), []);
    for (const pattern of [SECRET_PART, DENIED_CONTENT, DENIED_URL]) assertAbsent(text, pattern, 'a file');
  });
  await t.test('in the audit log', () => {
    for (const pattern of [SECRET_PART, DENIED_CONTENT]) assertAbsent(log, pattern, 'the audit log');
  });
  await t.test('in a saved login, which may hold the secret', () => {
    const text = [...homeTexts, textUnder(server.home)].join('\n');
    assert.match(text, /"token"/);
    for (const pattern of [DENIED_CONTENT, DENIED_URL]) assertAbsent(text, pattern, 'a saved login');
  });
});
