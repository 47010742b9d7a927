import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { binary, cli, notesSite, onPath, sandbox, site, spawnCli, watch } from '../lib/index.js';

const noteFlow = (url, note) => `# Adds a note.
browser_navigate ${url}

browser_interact fill label="Note" value="${note}"
browser_interact press label="Note" value="Enter"
browser_snapshot
`;

const savedAs = {
  'a pipe': (text) => [['run'], { input: text }],
  'a file': (text) => [['run', 'flow.txt'], { files: { 'flow.txt': text } }],
  'a file that Windows saved': (text) => [['run', 'flow.txt'], { files: { 'flow.txt': Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le') } }],
};
for (const [source, save] of Object.entries(savedAs)) {
  test(`the note flow runs from ${source}`, async (t) => {
    const web = await notesSite(t);
    const { status, stdout, output } = await cli(t, ...save(noteFlow(web.url, 'Buy more RAM, café')));
    assert.equal(status, 0, output);
    assert.match(stdout, /listitem: Buy more RAM, café\n[^]*Console: clean\n$/);
    await web.noted('Buy more RAM, café');
  });
}

test('a slip anywhere in a file runs none of it', async (t) => {
  const web = await site(t, { '/': '' });
  for (const [slip, fix] of [['click "Save', /line 2: .*not closed/], ['clik Save', /line 2: .*`click`/], ['click Log in', /line 2: .*Quote/]]) {
    const { status, stderr } = await cli(t, ['run', 'flow.txt'], { files: { 'flow.txt': `browser_navigate ${web.url}\n${slip}\n` } });
    assert.match(stderr, fix);
    assert.equal(status, 2);
  }
  assert.deepEqual(web.requests, []);
});

test('a flow stops at its first failure, unless it is told to keep going', async (t) => {
  const web = await site(t, { '/': '' });
  const input = `evaluate_script 1\nbrowser_navigate ${web.url}\n`;
  const stopped = await cli(t, ['run'], { input });
  assert.match(stopped.stderr, /line 1: evaluate_script was refused/);
  assert.deepEqual([stopped.status, web.requests.length], [3, 0]);
  assert.deepEqual([(await cli(t, ['run', '--keep-going'], { input })).status, web.requests.length], [3, 1]);
});

test('each image is saved in the output folder under a new name', async (t) => {
  const input = 'browser_navigate about:blank\nbrowser_screenshot\nbrowser_screenshot\n';
  const { stdout, cwd } = await cli(t, ['run', '--output', 'out'], { input });
  const paths = stdout.match(/(?<=^Image: ).*/gm);
  assert.deepEqual(paths, [`${cwd}/out/image-1.png`, `${cwd}/out/image-2.png`]);
  assert.equal(readFileSync(paths[1]).toString('latin1', 1, 4), 'PNG');
});

test('Ctrl-C stops the call and the flow, and leaves nothing behind', async (t) => {
  const web = await site(t, { '/': '', '/held': () => {} });
  const flow = `browser_navigate ${web.url}\nevaluate_script fetch("/held") force=true\nbrowser_navigate ${web.url}/later\n`;
  const running = spawnCli(t, ['run', 'flow.txt', '--keep-going'], { files: { 'flow.txt': flow } });
  await web.saw('/held');
  assert.equal((await running.stop('SIGINT')).status, 1);
  assert.deepEqual([web.seen('/later'), readdirSync(running.tmp)], [[], []]);
});

const CONFIRM = 'version = 1\n[zones.red]\nmode = "confirm"\n';

test('a piped yes approves nothing', async (t) => {
  assert.equal((await cli(t, ['evaluate', '1', '--force'], { policy: CONFIRM, input: 'y\n' })).status, 3);
});

test('on a terminal there is a prompt, a slip is survived, and a person approves', { skip: !onPath('script') && 'needs script' }, async (t) => {
  const web = await site(t, { '/': '<title>Home</title>', '/ran': '' });
  const { args, env, cwd } = sandbox(t, { policy: CONFIRM });
  const terminal = watch(t, 'script', ['-qec', [binary, 'run', ...args].map((word) => `'${word}'`).join(' '), '/dev/null'], { env, cwd });
  const type = async (line, expected) => {
    terminal.stdout = '';
    terminal.child.stdin.write(`${line}\n`);
    await terminal.waitFor(expected);
  };
  await type('help click', /`selector`/);
  await type('clik Save', /Did you mean `click`/);
  await type(`browser_navigate ${web.url}`, /Page: Home/);
  for (const [answer, outcome, runs] of [['', /declined/, 0], ['y', /"result": ?200/, 1]]) {
    await type(`evaluate_script "(await fetch('/ran')).status" force=true`, /\[y\/N\]/);
    await type(answer, outcome);
    assert.equal(web.seen('/ran').length, runs);
  }
  terminal.child.stdin.write('exit\n');
  assert.equal((await terminal.exited).status, 0);
});
