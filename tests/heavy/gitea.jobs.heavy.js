// Everyday work in Gitea, with no script and no force. Its API is the judge.

import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import { ref, start } from '../lib/index.js';
import { extracted, snapshotted } from '../pitfalls/documents.js';
import { gitea } from './gitea/index.js';

const { origin, username, password, api } = await gitea(null);
const TRACE = { name: 'Résumé of totals.txt', text: 'Total: 41\n' };
const tw = await start(null, { files: { [TRACE.name]: TRACE.text } });

/** Every step here changes the page, and Gitea answers each at once. */
async function call(tool, args) {
  const { text } = await tw.ok(tool, args);
  if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(`[call] ${tool} ${JSON.stringify(args)}\n${text}\n`);
  assert.doesNotMatch(text, /Nothing changed|Still pending|still loading/, `${JSON.stringify(args)}\n${text}`);
  return text;
}
const open = (where) => call('browser_navigate', { url: origin + where });
const act = (action, args) => call('browser_interact', { action, ...args });
const press = (name, more) => act('click', { role: 'button', name, ...more });

const get = (where) => api('GET', where);
const base64 = (text) => Buffer.from(text).toString('base64');

/** Returns the paths of its pages and of its API. */
async function newRepo(name) {
  await api('POST', '/user/repos', { name, auto_init: true });
  return { pages: `/${username}/${name}`, repo: `/repos/${username}/${name}` };
}

beforeEach(async () => {
  await tw.ok('browser_close');
  await open('/user/login');
  await act('fill', { label: 'Username', value: username });
  await act('fill', { label: 'Password', value: password });
  assert.match(await press('Sign In'), /^Page: operator - Dashboard/m);
});

test('open an issue with a label and an attachment', async () => {
  const { pages, repo } = await newRepo('issues-shop');
  for (const name of ['bug', 'docs']) await api('POST', `${repo}/labels`, { name, color: '#aa0000' });

  await open(`${pages}/issues/new`);
  await act('fill', { placeholder: 'Title', value: 'The total is wrong' });
  await act('fill', { placeholder: 'Leave a comment', value: 'See the trace:\n\n- one\n- two' });
  const menu = await act('click', { role: 'combobox', name: 'Labels' });
  await act('click', { ref: ref(menu, 'link "bug"') });
  const uploaded = await act('upload', { text: 'Drop files', values: [TRACE.name] });
  assert.match(uploaded, /Sent: POST \S+\/attachments \(200\)/);
  assert.match(await press('Create Issue'), /^Page: #1 - The total is wrong/m);

  const { title, body, labels, assets } = await get(`${repo}/issues/1`);
  assert.equal(title, 'The total is wrong');
  assert.equal(body.replaceAll('\r', ''), 'See the trace:\n\n- one\n- two');
  assert.deepEqual([...labels, ...assets].map(({ name }) => name), ['bug', TRACE.name]);
  assert.equal(await (await fetch(assets[0].browser_download_url)).text(), TRACE.text);
});

test('read a long file in Monaco, replace it and commit', async () => {
  const code = (word) => Array.from({ length: 100 }, (_, n) => `def ${word}_${n}(items):\n    if items:\n        return {"${word}": [${n}]}\n\n`).join('');
  const { pages, repo } = await newRepo('files-shop');
  await api('POST', `${repo}/contents/cart.py`, { content: base64(code('old')) });

  await open(`${pages}/src/branch/main/cart.py`);
  const state = await act('click', { role: 'link', name: 'Edit File' });
  const editor = ref(state, 'textbox "Editor content');
  assert.match(state, /lines 1-\d+ of 401/);
  assert.doesNotMatch(state, /scroll for more/);
  assert.equal(await snapshotted(tw, editor), code('old'));
  assert.equal((await extracted(tw, '.monaco-editor')).trimEnd(), code('old').trimEnd());

  await act('fill', { ref: editor, value: code('new') });
  await act('fill', { placeholder: 'Update cart.py', value: 'Rename the totals' });
  assert.match(await press('Commit Changes'), /^URL: \S+\/src\/branch\/main\/cart.py$/m);

  assert.equal(Buffer.from((await get(`${repo}/contents/cart.py`)).content, 'base64').toString(), code('new'));
  assert.equal((await get(`${repo}/commits`))[0].commit.message.trim(), 'Rename the totals');
});

test('review a pull request, with a comment on one line', async () => {
  const { pages, repo } = await newRepo('pulls-shop');
  await api('POST', '/admin/users', { username: 'guest', email: 'guest@example.com', password, must_change_password: false });
  await api('PUT', `${repo}/collaborators/guest`, { permission: 'write' });
  await api('POST', `${repo}/contents/prices.txt?sudo=guest`, { content: base64('apple 1\npear 0\nplum 2\n'), new_branch: 'prices' });
  await api('POST', `${repo}/pulls?sudo=guest`, { title: 'Add prices', head: 'prices', base: 'main' });

  await open(`${pages}/pulls`);
  await act('click', { role: 'link', name: 'Add prices' });
  assert.match(await act('click', { role: 'link', name: 'Files Changed' }), /pear 0/);
  await press('Add line comment', { within: 'pear 0' });
  await act('fill', { placeholder: 'Leave a comment', value: 'Pears are not free.' });
  assert.match(await press('Start review'), /Pending/);
  await press('Review 1');
  await act('fill', { placeholder: 'Review comment', value: 'One price is wrong.' });
  assert.match(await press('Request changes'), /requested changes/);

  const [review, ...others] = await get(`${repo}/pulls/1/reviews`);
  assert.deepEqual([review.state, review.body, others], ['REQUEST_CHANGES', 'One price is wrong.', []]);
  const comments = await get(`${repo}/pulls/1/reviews/${review.id}/comments`);
  assert.deepEqual(comments.map(({ path, position, body }) => [path, position, body]), [['prices.txt', 2, 'Pears are not free.']]);
});
