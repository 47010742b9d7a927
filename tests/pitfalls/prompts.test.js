// The browser's own prompts, which no tool can see and which take all input in the full browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium as playwright } from 'playwright-core';
import { atEnd, chromium, chromiumFlags, freePort, start, tempDir, until } from '../lib/index.js';
import { reportingSite, stage } from './stage.js';

const { tw, open, act } = await stage({ files: { 'large.bin': Buffer.alloc(5 << 20) } });

const NEXT = `<button onclick="tell('next')">Next</button>`;
const redirect = (location) => (_request, response) => response.writeHead(302, { location }).end();
const challenge = (_request, response) => response.writeHead(401, { 'www-authenticate': 'Basic realm="staff"' }).end('Who?');
const tried = (url) => new RegExp(`^The page tried to open ${url} in another application\\. Nothing was opened\\.`, 'm');

/** The same document is there, and it still takes input. */
async function goesOn(web) {
  const count = () => web.reports().filter((report) => report === 'next').length;
  const before = count();
  await act('click', { text: 'Next' });
  assert.equal(count(), before + 1);
}

const applications = {
  link: '<a href="made-up-app://link">Go link</a>',
  mail: '<a href="mailto:mail">Go mail</a>',
  blank: '<a href="made-up-app://blank" target=_blank>Go blank</a>',
  script: `<button onclick="location.href = 'made-up-app://script'">Go script</button>`,
  window: `<button onclick="window.open('made-up-app://window')">Go window</button>`,
  later: `<button onclick="window.open().location = 'made-up-app://later'">Go later</button>`,
  form: '<form action="made-up-app://form"><button>Go form</button></form>',
  frame: `<button onclick="document.body.append(Object.assign(document.createElement('iframe'), { src: 'made-up-app://frame' }))">Go frame</button>`,
  redirect: '<a href=/redirect>Go redirect</a>',
  cross: '<iframe src="CROSS/cross"></iframe>',
  top: '<iframe src="CROSS/top"></iframe>',
  sandbox: `<iframe sandbox=allow-scripts src="/sandbox"></iframe>`,
};
test("another application's URL is named, and the page goes on", async (t) => {
  const web = await open(t, NEXT + Object.values(applications).join(''), {
    '/redirect': redirect('made-up-app://redirect'),
    '/cross': '<a href="made-up-app://cross">Go cross</a>',
    '/top': '<a href="made-up-app://top" target=_top>Go top</a>',
    '/sandbox': `<a href="made-up-app://sandbox" onclick="event.stopPropagation()">Go sandbox</a>`,
  });
  for (const name of Object.keys(applications)) {
    await t.test(name, async () => {
      const { text } = await act('click', { text: `Go ${name}` });
      assert.match(text, tried(`\\S+${name}\\S*`));
      assert.doesNotMatch(text, /new tab/);
      await goesOn(web);
    });
  }
});

test("a frame of another site that sends the whole tab to an application leaves the tab usable", async (t) => {
  const web = await open(t, `${NEXT}<iframe src="CROSS/inner"></iframe>`, { '/inner': `<button onclick="top.location = 'made-up-app://x'">Go</button>` });
  assert.match((await act('click', { text: 'Go' })).text, tried('made-up-app://x'));
  // The full browser shows its error page in place of the page.
  await tw.ok('browser_navigate', { url: web.url });
  await goesOn(web);
});

const PASSKEY = `navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })`;
const onLoad = {
  'a script opens an application': [`<script>location.href = 'made-up-app://x'</script>`, tried('made-up-app://x')],
  'a refresh opens an application': ['<meta http-equiv=refresh content="0;url=made-up-app://x">', tried('made-up-app://x')],
  'a frame opens an application': ['<iframe src="made-up-app://x"></iframe>', tried('made-up-app://x')],
  'a script asks for a passkey': [`<script>${PASSKEY}.catch(() => {})</script>`, /asked for a passkey/],
  'an image needs a password': ['<img src=/guarded>', /401/],
};
for (const [what, [markup, line]] of Object.entries(onLoad)) {
  test(`on load, ${what}`, async (t) => {
    const web = await open(t, markup + NEXT, { '/guarded': challenge });
    assert.match(web.state.text, line);
    await goesOn(web);
  });
}

const user = `{ id: new Uint8Array(4), name: 'ada', displayName: 'Ada' }`;
/** The call, what the page gets from it, and the line of the result. */
const calls = {
  passkey: [PASSKEY, 'NotAllowedError', /asked for a passkey.*dismissed/],
  enrol: [
    `navigator.credentials.create({ publicKey: { challenge: new Uint8Array(16), rp: { name: 'Shop' }, user: ${user}, pubKeyCredParams: [] } })`,
    'NotAllowedError',
    /asked for a passkey/,
  ],
  borrowed: [`document.body.appendChild(document.createElement('iframe')).contentWindow.${PASSKEY}`, 'NotAllowedError', /asked for a passkey/],
  print: [`new Promise((done) => { onafterprint = () => done('after'); print() })`, 'after', /asked to print/],
  receipt: [
    `(async (sheet) => { sheet.document.write('Receipt'); sheet.document.close(); sheet.print(); return 'on' })(document.body.appendChild(document.createElement('iframe')).contentWindow)`,
    'on',
    /asked to print/,
  ],
  screen: ['navigator.mediaDevices.getDisplayMedia()', 'NotAllowedError', /capture the screen/],
  usb: ['navigator.usb.requestDevice({ filters: [] })', 'NotFoundError', /connect to a device/],
  serial: ['navigator.serial.requestPort()', 'NotFoundError', /connect to a device/],
  hid: ['navigator.hid.requestDevice({ filters: [] })', [], /connect to a device/],
  location: ['new Promise((done) => navigator.geolocation.getCurrentPosition(done, ({ code }) => done(code)))', 1, /permission to know the location/],
  notify: [`Notification.requestPermission().then((answer) => answer === 'granted')`, false, /permission to show notifications/],
  password: [`fetch('/guarded').then(({ status }) => status)`, 401, /401/],
};
test('a call that would prompt gets the answer of "Cancel"', async (t) => {
  const button = ([name, [call]]) => `<button onclick="(${call}).catch((error) => error.name).then((got) => tell(['${name}', got]))">Go ${name}</button>`;
  const web = await open(t, NEXT + Object.entries(calls).map(button).join(''), { '/guarded': challenge });
  for (const [name, [, answer, line]] of Object.entries(calls)) {
    await t.test(name, async () => {
      assert.match((await act('click', { text: `Go ${name}` })).text, line);
      await web.told([name, answer]);
      await goesOn(web);
    });
  }
});

test('a link to a page that needs a password leaves the tab usable', async (t) => {
  const web = await open(t, '<a href=/guarded>Staff</a>', {
    '/guarded': (_request, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="staff"', 'content-type': 'text/html' }).end('<a href=/home>Home</a>'),
    '/home': 'Home',
  });
  assert.match((await act('click', { text: 'Staff' })).text, /user and password\. Open it as http:\/\/USER:PASSWORD@localhost/);
  await act('click', { text: 'Home' });
  await web.saw('/home');
});

test('a large upload is sent, and the next session is again kept from a password prompt', async (t) => {
  const web = await open(t, `<input type=file aria-label=File onchange="fetch('/up', { method: 'PUT', body: files[0] })">`, {
    '/up': 'Thanks',
    '/again': `<script>fetch('/guarded').then(({ status }) => tell(status))</script>`,
    '/guarded': challenge,
  });
  await act('upload', { label: 'File', value: 'large.bin' });
  assert.equal((await web.saw('/up')).bytes.length, 5 << 20);
  await tw.ok('browser_close');
  await tw.ok('browser_navigate', { url: `${web.url}/again` });
  await web.told(401);
});

test("a page that handles such a link itself, or offers passkeys in a field's suggestions, gets no line", async (t) => {
  const web = await open(t, `<script>${PASSKEY.replace('{ pub', `{ mediation: 'conditional', pub`)}.catch(() => {})</script><iframe src=/inner></iframe>`, {
    '/inner': `<a href="made-up-app://x">Go</a><script>addEventListener('click', (event) => { tell(event.defaultPrevented); event.preventDefault() })</script>`,
  });
  const clicked = await act('click', { text: 'Go' });
  assert.doesNotMatch(web.state.text + clicked.text, /The page (asked|tried)/);
  await web.toldOnly(false);
  assert.match((await tw.ok('browser_snapshot')).text, /link "Go"/);
});

test("a person's own click gets the browser's own function", async (t) => {
  // Only that one minds the missing filters.
  const web = await reportingSite(t, { '/': `<button onclick="navigator.usb.requestDevice({}).catch(({ name }) => tell(name))">Go</button>` });
  const port = await freePort();
  const args = [...chromiumFlags, `--remote-debugging-port=${port}`];
  const theirs = await playwright.launchPersistentContext(tempDir(t), { executablePath: chromium(), args });
  atEnd(t, () => theirs.close());
  const attached = await start(t, { args: ['--cdp-endpoint', `http://127.0.0.1:${port}`] });
  await attached.ok('browser_navigate', { url: web.url });
  const page = await until(() => theirs.pages().find((it) => it.url().startsWith(web.url)), () => 'the tab');
  await page.click('button');
  await web.told('TypeError');
  await attached.ok('browser_interact', { action: 'click', text: 'Go' });
  await web.told('NotFoundError');
});
