import assert from 'node:assert/strict';
import test from 'node:test';
import { freePort, html, line, until } from '../lib/index.js';
import { stage } from './stage.js';

const { tw, serve, open, act } = await stage();

const OTHER = `<title>Other</title><button onclick="tell('other')">There</button><button onclick="window.close()">Leave</button>`;

async function selectTab(title) {
  const tab = Number(/\d+/.exec(line(await tw.ok('browser_tabs', { action: 'list' }), title)));
  return tw.ok('browser_tabs', { action: 'select', tab });
}

const openers = {
  'a link': '<a href="/other" target=_blank>Open</a>',
  'a link to another site': '<a href="CROSS/other" target=_blank rel=noopener>Open</a>',
  'window.open': `<button onclick="window.open('/other', 'popup', 'width=400,height=300')">Open</button>`,
  'a form': '<form action=/other method=post target=_blank><button>Open</button></form>',
};
for (const [what, page] of Object.entries(openers)) {
  test(`a tab that ${what} opens is reported and can be selected`, async (t) => {
    const web = await open(t, `<title>First</title>${page}<button onclick="tell('first')">Here</button>`, {
      '/other': OTHER,
    });
    assert.match((await act('click', { text: 'Open' })).text, /tab.*\/other/i);
    assert.match((await selectTab('/other')).text, /^Page: Other$/m);
    await act('click', { text: 'There' });
    await selectTab('First');
    await act('click', { text: 'Here' });
    await web.toldOnly('other', 'first');
  });
}

test('a pop-up that closes itself is said once, and the opener goes on', async (t) => {
  await open(t, `<title>First</title>${openers['window.open']}`, { '/other': OTHER });
  await act('click', { text: 'Open' });
  await selectTab('/other');
  const results = [
    await act('click', { text: 'Leave' }),
    await tw.call('browser_snapshot'),
    await tw.ok('browser_snapshot'),
  ];
  assert.equal(
    results.filter((result) => /closed/i.test(result.text)).length,
    1,
    results.map((r) => r.text).join('\n---\n'),
  );
  assert.match(results[2].text, /^Page: First$/m);
});

test('closing the last tab leaves a session that works', async (t) => {
  const web = await open(t, '<title>First</title>');
  await tw.ok('browser_tabs', { action: 'close' });
  assert.match((await tw.ok('browser_navigate', { url: web.url })).text, /^Page: First$/m);
});

test('a login lasts between calls and tabs, and ends with browser_close', async (t) => {
  const web = await open(t, `<script>document.cookie = 'user=ada'</script>`, { '/who': '<title>Who</title>' });
  await tw.ok('browser_tabs', { action: 'new', url: `${web.url}/who` });
  await tw.ok('browser_close');
  await tw.ok('browser_navigate', { url: `${web.url}/who` });
  assert.deepEqual(
    web.seen('/who').map((request) => request.headers.cookie),
    ['user=ada', undefined],
  );
});

test('back, forward and reload go through documents, across sites too', async (t) => {
  const web = await open(t, '<title>First</title><a href="CROSS/other">Next</a>', { '/other': OTHER });
  await act('click', { text: 'Next' });
  const go = async (history) => line(await tw.ok('browser_navigate', { history }), /^Page:/);
  assert.deepEqual([await go('back'), await go('forward')], ['Page: First', 'Page: Other']);
  const loads = web.seen('/other').length;
  await go('reload');
  assert.equal(web.seen('/other').length, loads + 1);
  await tw.fails('browser_navigate', { history: 'forward' });
  await act('click', { text: 'There' });
  await web.toldOnly('other');
});

test('a page that comes back from the back-forward cache can be acted on', async (t) => {
  const cacheable = (body) => (_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(body);
  const web = await open(t, cacheable(`<a href=/two>Next</a><button onclick="fetch('/clicked')">Here</button>`), {
    '/two': cacheable('Two'),
  });
  await act('click', { text: 'Next' });
  await tw.ok('browser_navigate', { history: 'back' });
  await act('click', { text: 'Here' });
  await web.saw('/clicked');
});

test('history and fragments within one document return without a load', async (t) => {
  const web = await open(
    t,
    `<h1 id=h>Inbox</h1><button onclick="history.pushState(1, '', '/sent'); h.textContent = 'Sent'">Switch</button>
    <script>onpopstate = () => h.textContent = 'Inbox again'</script>`,
  );
  assert.match((await act('click', { text: 'Switch' })).text, /^URL: .*\/sent$/m);
  assert.match((await tw.ok('browser_navigate', { history: 'back' })).text, /Inbox again/);
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/#part` })).text, /^URL: .*#part$/m);
  assert.equal(web.seen('/').length, 1);
});

const redirects = {
  'the server': (_request, response) => response.writeHead(302, { location: '/other' }).end(),
  'a script': `<script>location.replace('CROSS/other')</script>`,
  'a meta tag': '<meta http-equiv=refresh content="0;url=/other">',
};
for (const [who, page] of Object.entries(redirects)) {
  test(`a redirect by ${who} ends on the page that it leads to`, async (t) => {
    assert.match((await open(t, page, { '/other': OTHER })).state.text, /^Page: Other$/m);
  });
}

test('an error status is said, with the page that came with it', async (t) => {
  const web = await serve(t, (_request, response) => html(response, '<h1>Back soon</h1>', 503));
  const { text } = await tw.call('browser_navigate', { url: web.url });
  assert.match(text, /503/);
  assert.match(text, /Back soon/);
});

test('a link to an empty answer leaves the page where it is', async (t) => {
  await open(t, '<title>First</title><a href=/empty>Ping</a>', {
    '/empty': (_request, response) => response.writeHead(204).end(),
  });
  assert.match((await act('click', { text: 'Ping', snapshot: 'full' })).text, /^Page: First$/m);
});

test('a refused connection is an error that says so, by URL or by link', async (t) => {
  const url = `http://localhost:${await freePort()}/`;
  const web = await serve(t, `<a href="${url}">Away</a>`);
  assert.match((await tw.fails('browser_navigate', { url })).text, /refused/i);
  await tw.ok('browser_navigate', { url: `localhost:${web.port}` });
  assert.match((await tw.call('browser_interact', { action: 'click', text: 'Away' })).text, /refused/i);
});

test('basic auth takes the login from the URL, keeps it, and never shows the password', async (t) => {
  const guarded = (body) => (request, response) => {
    if (request.headers.authorization === `Basic ${btoa('ada:s3cr@t-word')}`) return html(response, body);
    response.writeHead(401, { 'www-authenticate': 'Basic realm="staff"' }).end('Who are you?');
  };
  const web = await serve(t, guarded('<a href=/inner>Staff area</a>'), { '/inner': guarded('<h1>Rota</h1>') });
  const visit = (login) => tw.call('browser_navigate', { url: web.url.replace('//', `//${login}`) });
  assert.match((await visit('')).text, /401|authenticat/i);
  assert.match((await visit('ada:wrong@')).text, /401|authenticat/i);
  const results = [
    await visit('ada:s3cr%40t-word@'),
    await act('click', { text: 'Staff area' }),
    await tw.ok('browser_network'),
  ];
  assert.match(results[1].text, /Rota/);
  for (const { text } of results) assert.doesNotMatch(text, /s3cr/);
});

const dialogs = [
  ['alert', { accept: true }, null],
  ['confirm', { accept: true }, true],
  ['confirm', { accept: false }, false],
  ['prompt', { accept: true, text: 'Zoë' }, 'Zoë'],
  ['prompt', { accept: true }, 'suggested'],
  ['prompt', { accept: false }, null],
];
for (const [kind, answer, value] of dialogs) {
  test(`a click returns with its ${kind}, and the page gets the answer ${JSON.stringify(answer)}`, async (t) => {
    const web = await open(
      t,
      `<button onclick="tell([${kind}('Shall we?', 'suggested')]); textContent = 'Answered'">Ask</button>`,
    );
    assert.match((await act('click', { text: 'Ask' })).text, new RegExp(`${kind}.*Shall we\\?`));
    assert.match((await tw.ok('browser_dialog', answer)).text, /Answered/);
    await web.toldOnly([value]);
  });
}

test('while a dialog is open every tool says so, and none acts', async (t) => {
  const web = await open(
    t,
    `<button onclick="alert('Look here')">Ask</button><button onclick="tell('other')">Other</button>`,
  );
  await act('click', { text: 'Ask' });
  const calls = {
    browser_snapshot: {},
    browser_screenshot: {},
    browser_wait: { text: 'Other' },
    click: { selector: 'text=Other' },
    press_key: { key: 'Tab' },
    extract: { what: 'text' },
    analyze_page: {},
    evaluate_script: { script: 'tell("script")', force: true },
  };
  for (const [tool, args] of Object.entries(calls)) assert.match((await tw.call(tool, args)).text, /Look here/, tool);
  await tw.ok('browser_dialog', { accept: true });
  await web.toldOnly();
  assert.match((await tw.fails('browser_dialog', { accept: true })).text, /no .*dialog/i);
});

for (const [where, page] of [
  ['the page', ''],
  ['a cross-site frame', '<h1>Top</h1><iframe src="CROSS/inner"></iframe>'],
]) {
  test(`dialogs while ${where} loads are answered one by one`, async (t) => {
    const inner = `<script>alert('First'); tell(confirm('Second'))</script><h2>Loaded</h2>`;
    const web = await open(t, page || inner, { '/inner': inner });
    assert.match(web.state.text, /alert.*First/);
    assert.match((await tw.ok('browser_dialog', { accept: true })).text, /confirm.*Second/);
    assert.match((await tw.ok('browser_dialog', { accept: true })).text, /Loaded/);
    await web.toldOnly(true);
  });
}

test('a dialog that a timer opens between calls is in the next result', async (t) => {
  let release;
  await open(t, `<script>new EventSource('/events').onmessage = () => { tell('now'); alert('Time is up') }</script>`, {
    '/events': (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      release = () => response.write('data: go\n\n');
    },
  }).then(async (web) => {
    (await until(() => release))();
    await web.told('now');
  });
  assert.match((await tw.call('browser_snapshot')).text, /Time is up/);
});

test('beforeunload keeps the page when it is dismissed, and lets go when it is accepted', async (t) => {
  const web = await open(
    t,
    `<title>Draft</title><input aria-label=Text><script>onbeforeunload = (e) => e.preventDefault()</script>`,
    { '/other': OTHER },
  );
  await act('type', { label: 'Text', value: 'unsaved' });
  const leave = async (accept) => {
    assert.match((await tw.call('browser_navigate', { url: `${web.url}/other` })).text, /beforeunload/);
    return (await tw.ok('browser_dialog', { accept })).text;
  };
  assert.match(await leave(false), /^Page: Draft$/m);
  assert.deepEqual(web.seen('/other'), []);
  assert.match(await leave(true), /^Page: Other$/m);
});

test('browser_close is not held up by a dialog', async (t) => {
  const web = await open(t, `<script>alert('Stay')</script>`, { '/other': OTHER });
  await tw.ok('browser_close');
  assert.match((await tw.ok('browser_navigate', { url: `${web.url}/other` })).text, /^Page: Other$/m);
});
