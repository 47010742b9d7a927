// A job in Gitea: log in, open an issue with a label, comment on it, edit a file in the web editor
// and commit it, and review a pull request. The agent gets from page to page by their links.
//
// Gitea sends most forms by script and loads the next page afterwards, so those steps await a text.

import assert from 'node:assert/strict';
import { player } from './player.js';

const ISSUE = { title: 'The total is wrong', body: 'It leaves out the tax.', label: 'bug', comment: 'Only on Sundays.' };
const EDIT = { text: 'Open from 8 to 20', message: 'Stay open longer' };
const REVIEW = { line: 'Pears are not free.', body: 'One price is wrong.' };

export async function logIn({ open, load, fill, click }, { origin, username, password }) {
  await open(`${origin}/user/login`, /Password/);
  await load([await fill('Username', username), await fill('Password', password), await click('button', 'Sign In')], /Dashboard/);
}

async function openIssue({ load, change, refOf, fill, click }) {
  // The repository's tabs end in a count, and the site's links of the same name do not.
  await load([await click('link', 'Issues ')], /New Issue/);
  await load([await click('link', 'New Issue')], /Create Issue/);
  // The menu has no name, so each server shows its text in another place.
  const labels = { action: 'click', ref: await refOf(/(combobox|strong).*Labels/, 'Labels') };
  const form = [await fill('Title', ISSUE.title), await fill('Leave a comment', ISSUE.body)];
  await change([...form, labels], /link "bug"/, { find: ISSUE.label });
  const create = [await click('link', ISSUE.label), await click('button', 'Create Issue')];
  await load(create, /Close Issue/, { awaits: 'Close Issue' });

  const comment = [await fill('Leave a comment', ISSUE.comment), await click('button', 'Comment"')];
  await load(comment, /Only on Sundays/, { awaits: ISSUE.comment });
}

async function editFile({ load, control, fill, click }) {
  await load([await click('link', 'Code"')], /hours\.txt/);
  await load([await click('link', 'hours.txt')], /Edit File/);
  await load([await click('link', 'Edit File')], /Editor content/);
  const edit = { action: 'replace', editor: 'Monaco', ref: await control('textbox', 'Editor content'), value: EDIT.text };
  const commit = [await fill('Update hours.txt', EDIT.message), await click('button', 'Commit Changes')];
  await load([edit, ...commit], /Stay open longer/, { awaits: 'Permalink' });
}

async function review({ load, change, run, fill, click }) {
  await load([await click('link', 'Pull Requests ')], /Add prices/);
  await load([await click('link', 'Add prices')], /Files Changed/);
  await load([await click('link', 'Files Changed')], /Add line comment/);
  const secondLine = await click('button', 'Add line comment', 1);
  await change([secondLine], /button "Start review/, { awaits: 'Start review', find: 'Leave a comment' });
  const line = [await fill('Leave a comment', REVIEW.line), await click('button', 'Start review')];
  // The Review button gains a count, and Playwright MCP then gives it another ref.
  await run(line, { awaits: 'Pending', find: 'button "Review' });
  await change([await click('button', 'Review')], /textbox "Review comment/, { find: 'Review comment' });
  const verdict = [await fill('Review comment', REVIEW.body), await click('button', 'Request changes')];
  await load(verdict, /requested changes/, { awaits: 'requested changes' });
}

async function check({ get, pull }) {
  const issue = await get(`/issues/${pull + 1}`);
  const comments = await get(`/issues/${issue.number}/comments`);
  assert.deepEqual(
    [issue.title, issue.body, issue.labels.map(({ name }) => name), comments.map(({ body }) => body)],
    [ISSUE.title, ISSUE.body, [ISSUE.label], [ISSUE.comment]],
  );

  assert.equal(Buffer.from((await get('/contents/hours.txt')).content, 'base64').toString(), EDIT.text);
  assert.equal((await get('/commits'))[0].commit.message.trim(), EDIT.message);

  const reviews = await get(`/pulls/${pull}/reviews`);
  assert.deepEqual(reviews.map(({ state, body }) => [state, body]), [['REQUEST_CHANGES', REVIEW.body]]);
  const lines = await get(`/pulls/${pull}/reviews/${reviews[0].id}/comments`);
  assert.deepEqual(lines.map(({ path, position, body }) => [path, position, body]), [['prices.txt', 2, REVIEW.line]]);
}

/** Runs the job, and returns a function that checks it through Gitea's API. */
export async function giteaJob(agent, account) {
  const play = player(agent);
  await logIn(play, account);
  await play.load([await play.click('link', `${account.username}/shop"`)], /discounts\.py/);
  for (const task of [openIssue, editFile, review]) await task(play);
  return () => check(account);
}
