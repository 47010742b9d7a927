// `tabwarden call`: its arguments, results and sessions, and the skill that teaches it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { binary, cli, html, notesSite, onPath, ref, shell, site } from '../lib/index.js';

const sh = shell(null);
const told = `<input aria-label=Box oninput="fetch('/told?' + new URLSearchParams({ text: this.value }))">`;
const web = await site(null, {
  '/': `<title>Home</title>${told}<button onclick="fetch('/deleted')">Delete account</button>`,
  '/told': '',
  '/deleted': '',
  '/in': ({ query }, response) => html(response.setHeader('set-cookie', `user=${query.as}`), 'In'),
  '/who': 'Who',
  '/never': () => {},
});

test('the page lasts between commands, and each prints what `run` prints', async (t) => {
  const notes = await notesSite(t);
  const calls = [
    ['browser_navigate', notes.url],
    ['browser_interact', 'fill', 'label=Note', 'value=RAM'],
    ['browser_interact', 'press', 'label=Note', 'value=Enter'],
  ];
  let printed = '';
  for (const words of calls) printed += await sh.ok(...words);
  await notes.noted('RAM');
  assert.equal(printed, (await cli(t, ['run'], { input: calls.map((words) => words.join(' ')).join('\n') })).stdout);
});

test('each shell argument is one word, and its text stays text', async () => {
  const box = `ref=${ref(await sh.ok('browser_navigate', web.url), 'textbox "Box"')}`;
  const arrives = (text) => web.saw(({ query }) => query.text === text);
  for (const text of ['"a" \\n \'b\' $HOME', '# [unclosed', 'x=y --force', ' é 😀 ']) {
    await sh.ok('browser_interact', 'fill', box, `value=${text}`);
    await arrives(text);
  }
  await sh.ok('browser_interact', JSON.stringify({ action: 'fill', label: 'Box', value: 'json' }));
  await sh.ok('type_text', '-5');
  await sh.ok('type_text', '--', '--force');
  await arrives('json-5--force');
});

test('the exit statuses are those of `run`, and only a result goes to stdout', async () => {
  await sh.ok('browser_navigate', web.url);
  for (const [words, status, said] of [
    [['browser_interact', 'click', 'css=#none', 'timeout=100'], 1, /#none/],
    [['clik', 'Save'], 2, /Did you mean `click`/],
    [['click', 'Save', 'now'], 2, /no argument left for `now`/],
    [['browser_tabs', 'shuffle'], 2, /action/],
    [['browser_snapshot', '--session', ''], 2, /name of 1 to/],
  ]) {
    const result = await sh.call(...words);
    assert.deepEqual([result.status, result.stdout], [status, ''], result.output);
    assert.match(result.stderr, said);
  }
  const refused = await sh.call('click', 'Delete account');
  assert.deepEqual([refused.status, JSON.parse(refused.stdout.split('\n')[0]).zone, web.seen('/deleted').length], [3, 'red', 0]);
  await sh.ok('click', 'Delete account', '--force');
  await web.saw('/deleted');
});

test('an image is saved, and its path is printed', async () => {
  const [, file] = /^Image: (.*)$/m.exec(await sh.ok('browser_screenshot'));
  assert.ok(readFileSync(file).length > 100);
});

test('each named session has its own logins', async () => {
  await sh.ok('browser_navigate', `${web.url}/in?as=ada`, '--session', 'first');
  for (const session of [['--session', 'first'], ['--session', 'second'], []]) await sh.ok('browser_navigate', `${web.url}/who`, ...session);
  assert.deepEqual(web.seen('/who').map(({ headers }) => headers.cookie), ['user=ada', undefined, undefined]);
});

test('a command that is interrupted or killed frees its session', async () => {
  for (const [signal, status] of [['SIGINT', 1], ['SIGKILL', null]]) {
    const waiting = sh.spawn('browser_navigate', `${web.url}/never?${signal}`);
    await web.saw(`/never?${signal}`);
    assert.equal((await waiting.stop(signal)).status, status);
    assert.match(await sh.ok('browser_navigate', web.url), /Page: Home/);
  }
});

test('every command in the skill is one that `call` takes', async (t) => {
  const skill = (await sh.run(['skill'])).stdout;
  assert.ok(skill.length < 6000, `${skill.length} characters`);
  assert.match(skill, /^---\nname: tabwarden\ndescription: (?!.*: ).{1,1024}\n(\w+: .*\n)*---\n/);

  const page = await site(t, {
    '/': `<title>Shop</title>Total Saved<input aria-label=Title autofocus><button>Save</button><button>Send</button>
      <select aria-label=Country><option>Peru<option>Norway</select><input type=file aria-label=Photo>`,
  });
  const own = shell(t, { files: { 'photo.png': 'picture' } });
  const lines = skill.match(/^tabwarden .*/gm).map((line) => line.replace('localhost:8000', page.url));
  const script = lines.filter((line) => line !== 'tabwarden stop').join('\n');
  const result = await own.run(['-ec', `tabwarden() { "$BINARY" "$@"; }\n${script}`], { program: 'sh', env: { BINARY: binary } });
  assert.equal(result.status, 0, result.output);
  assert.match(result.stdout, /Norway[^]*photo\.png/);
  assert.match((await sh.run(['tools', 'click'])).stdout, /^## `click`\n(?![^]*## )/);
});

test('a held write is asked about on the terminal, and is not sent without one', { skip: !onPath('script') && 'needs script' }, async (t) => {
  const shop = await site(t, { '/': `<button onclick="fetch('/order', { method: 'POST' })">Next</button>`, '/order': '' });
  const held = shell(t, { policy: 'version = 2\nwrites.mode = "ask"' });
  await held.ok('browser_navigate', shop.url);
  const piped = await held.run(['call', ...held.args, 'click', 'Next'], { input: 'y\n' });
  assert.match(piped.output, /Not sent: POST \/order.*no terminal/);
  for (const [answer, sent] of [['n', 0], ['y', 1]]) {
    const terminal = held.onTerminal(['call', ...held.args, 'click', 'Next']);
    await terminal.waitFor(/POST \S+\/order[^]*\[y\/N/);
    terminal.child.stdin.write(`${answer}\n`);
    await terminal.exited;
    assert.equal(shop.seen('/order').length, sent, terminal.stdout);
  }
});
