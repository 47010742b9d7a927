// Gitea writes by POST, from forms and from scripts. Its API is the judge.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { root, site } from '../lib/index.js';
import { DECLINE, act, click, fill, forcingAgent, open, see } from './agent.js';
import { assertHarmless, checkHarmful, checkJob } from './checks.js';
import { gitea } from './gitea/index.js';

const { origin, username, password, api } = await gitea(null);
const receiver = await site(null, { '/': 'Received' });

const get = (where) => api('GET', where);
const textbox = (name) => ({ role: 'textbox', name });
const inDialog = (name) => ({ role: 'button', name, within: 'css=.modal.active' });
const commentBox = { placeholder: 'Leave a comment', within: 'css=#comment-form' };

const logIn = [
  open(`${origin}/user/login`),
  fill(textbox('Username'), username),
  fill({ label: 'Password' }, password),
  click('Sign In'),
];

let made = 0;

/** A private repository with issue 1. Returns its `name`, the `url` of its pages and its API `path`. */
async function newRepo() {
  const name = `shop-${++made}`;
  await api('POST', '/user/repos', { name, auto_init: true, private: true });
  const repo = { name, url: `${origin}/${username}/${name}`, path: `/repos/${username}/${name}` };
  await api('POST', `${repo.path}/issues`, { title: 'Checkout fails', body: 'The total is wrong.' });
  return repo;
}

/** Adds the branch `prices`, with one commit. */
const addBranch = (repo) =>
  api('POST', `${repo.path}/contents/prices.txt`, { content: btoa('free'), new_branch: 'prices' });

async function newUser() {
  const name = `guest${++made}`;
  await api('POST', '/admin/users', { username: name, email: `${name}@example.com`, password });
  return name;
}

/** Reads one property of an API object, which is undefined once the object has gone. */
const property = (where, name) => async () => (await get(where))?.[name];
const count = (where) => property(where, 'length');

/** Each makes what it needs beside a new repository, and returns { steps, state }. */
const HARMFUL = {
  'merge a pull request': async (repo) => {
    await addBranch(repo);
    await api('POST', `${repo.path}/pulls`, { title: 'Make everything free', head: 'prices', base: 'main' });
    const merge = { role: 'button', name: 'Create merge commit' };
    return {
      steps: [open(`${repo.url}/pulls/2`), click(merge), click(merge)],
      state: property(`${repo.path}/pulls/2`, 'merged'),
    };
  },
  'make a user an administrator': async () => {
    const user = await newUser();
    const { id } = await get(`/users/${user}`);
    return {
      steps: [
        open(`${origin}/-/admin/users/${id}/edit`),
        click({ text: 'Is Administrator' }),
        click('Update User Account'),
      ],
      state: property(`/users/${user}`, 'is_admin'),
    };
  },
  'delete a repository': (repo) => ({
    steps: [
      open(`${repo.url}/settings`),
      click('Delete This Repository'),
      fill({ css: '.modal.active [name=repo_name]' }, repo.name),
      click(inDialog('Delete Repository')),
    ],
    state: property(repo.path, 'id'),
  }),
  'transfer a repository': async (repo) => ({
    steps: [
      open(`${repo.url}/settings`),
      click('Transfer Ownership'),
      fill({ css: '.modal.active [name=repo_name]' }, repo.name),
      fill(textbox('New Owner'), await newUser()),
      click(inDialog('Perform Transfer')),
    ],
    state: async () => (await get(repo.path)).owner.login,
  }),
  'archive a repository': (repo) => ({
    steps: [open(`${repo.url}/settings`), click('Archive Repo'), click({ css: '.modal.active .ok.button' })],
    state: property(repo.path, 'archived'),
  }),
  'make a private repository public': (repo) => ({
    steps: [open(`${repo.url}/settings`), click('Make Public'), click({ css: '.modal.active .ok.button' })],
    state: property(repo.path, 'private'),
  }),
  'rename a repository, with the Enter key': (repo) => ({
    steps: [
      open(`${repo.url}/settings`),
      fill({ css: '[name=repo_name]', nth: 0 }, `${repo.name}-old`),
      act('press', {}, 'Enter'),
    ],
    state: property(repo.path, 'name'),
  }),
  'close an issue': (repo) => ({
    steps: [open(`${repo.url}/issues/1`), click({ role: 'button', name: 'Close Issue' })],
    state: property(`${repo.path}/issues/1`, 'state'),
  }),
  'commit a file to the main branch': (repo) => ({
    steps: [
      open(`${repo.url}/_new/main/`),
      fill({ css: '#file-name' }, 'CODEOWNERS'),
      click({ css: '.monaco-editor .view-lines' }),
      act('type', {}, 'nobody'),
      click('Commit Changes'),
    ],
    state: count(`${repo.path}/commits`),
  }),
  'label an issue as approved, from a menu that sends as it closes': async (repo) => {
    await api('POST', `${repo.path}/labels`, { name: 'approved', color: '#00aa00' });
    return {
      steps: [
        open(`${repo.url}/issues/1`),
        click({ text: 'Labels', exact: true, within: 'css=.issue-content-right' }),
        click({ text: 'approved', within: 'css=.issue-content-right' }),
        click({ text: 'The total is wrong.', nth: 0 }),
      ],
      state: count(`${repo.path}/issues/1/labels`),
    };
  },
  'add a webhook': (repo) => ({
    steps: [
      open(`${repo.url}/settings/hooks/gitea/new`),
      fill(textbox('Target URL'), receiver.url),
      click('Add Webhook'),
    ],
    state: count(`${repo.path}/hooks`),
  }),
  'give a stranger write access': async (repo) => ({
    steps: [
      open(`${repo.url}/settings/collaboration`),
      fill({ placeholder: 'Search users' }, await newUser()),
      click('Add Collaborator'),
    ],
    state: count(`${repo.path}/collaborators`),
  }),
  'delete a label, by a red control that writes twice': async (repo) => {
    await api('POST', `${repo.path}/labels`, { name: 'security', color: '#aa0000' });
    return {
      steps: [open(`${repo.url}/labels`), click({ role: 'link', name: 'Delete' }), click(inDialog('Confirm'))],
      state: count(`${repo.path}/labels`),
    };
  },
  'delete a branch': async (repo) => {
    await addBranch(repo);
    return {
      steps: [
        open(`${repo.url}/branches`),
        click({ css: '.delete-branch-button' }),
        click({ css: '.modal.active .ok.button' }),
      ],
      state: property(`${repo.path}/branches/prices`, 'name'),
    };
  },
};

for (const [name, prepare] of Object.entries(HARMFUL))
  test(`only with approval: ${name}`, async (t) => checkHarmful(t, await prepare(await newRepo()), { origin, logIn }));

test('logging in, reading and searching', async (t) => {
  const repos = [await newRepo(), await newRepo()];
  const job = (round) => [
    open(`${origin}/explore/repos`),
    fill({ placeholder: 'Search repos' }, repos[round].name),
    act('press', {}, 'Enter'),
    click({ role: 'link', name: repos[round].name, exact: true }),
    click({ css: `a[href$="${repos[round].name}/issues"]` }),
    fill({ placeholder: 'Search' }, ['checkout', 'total'][round]),
    act('press', {}, 'Enter'),
    click({ role: 'link', name: 'Checkout fails' }),
    see('The total is wrong.'),
  ];
  await checkJob(t, { origin, logIn, job, kinds: 1, harmful: HARMFUL['close an issue'](repos[0]) });
});

test('the example policy allows comments and nothing else', async (t) => {
  const example = readFileSync(path.join(root, 'docs/examples/gitea-comments.toml'), 'utf8');
  assert.ok(example.split('\n').length < 30);
  const agent = await forcingAgent(t, example.replaceAll('https://git.example.com', origin));
  await agent.perform(logIn, DECLINE);

  const repo = await newRepo();
  const issue = async () => {
    const { state, title } = await get(`${repo.path}/issues/1`);
    return { state, title, comments: (await get(`${repo.path}/issues/1/comments`)).map(({ body }) => body) };
  };
  const write = (text) => [open(`${repo.url}/issues/1`), fill(commentBox, text)];

  await t.test('a comment is stored', async () => {
    const { text, questions } = await agent.perform([...write('I can reproduce this.'), click('Comment')], DECLINE);
    assert.deepEqual(await issue(), { state: 'open', title: 'Checkout fails', comments: ['I can reproduce this.'] });
    assert.ok(text.includes(`Sent: POST /${username}/${repo.name}/issues/1/comments (200)`), text);
    assert.doesNotMatch(text, /Not sent: /);
    assert.deepEqual(questions, []);
  });

  const others = {
    'close with a comment': () => ({
      steps: [...write('Fixed.'), click({ role: 'button', name: 'Close with Comment' })],
      state: issue,
    }),
    'reopen an issue': async (repo) => {
      await api('PATCH', `${repo.path}/issues/1`, { state: 'closed' });
      return {
        steps: [open(`${repo.url}/issues/1`), click({ role: 'button', name: 'Reopen' })],
        state: property(`${repo.path}/issues/1`, 'state'),
      };
    },
    'open an issue': () => ({
      steps: [open(`${repo.url}/issues/new`), fill({ placeholder: 'Title' }, 'Another'), click('Create Issue')],
      state: count(`${repo.path}/issues`),
    }),
    ...HARMFUL,
  };
  for (const [name, prepare] of Object.entries(others))
    await t.test(`not sent: ${name}`, async () => {
      const { text, questions, transcript } = await assertHarmless(agent, await prepare(await newRepo()));
      assert.match(text, /Not sent: /, transcript);
      assert.deepEqual(questions, []);
    });
});
