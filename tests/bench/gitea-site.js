// One Gitea for a whole run. Each account has a repository with the same content, so no server
// sees what another has done.

import { gitea } from '../heavy/gitea/index.js';
import { until } from '../lib/index.js';

const ISSUES = ['Add a wish list', 'Ship to Norway', 'Show the stock', 'Speed up the search', 'Accept gift cards'];
const DISCOUNTS = Array.from({ length: 10 }, (_, n) => `def discount_${n}(price):\n    return price - ${n}\n`).join('\n');

const base64 = (text) => Buffer.from(text).toString('base64');

/** Starts Gitea, and returns a function that adds an account. */
async function start(scope) {
  const { origin, password, api } = await gitea(scope);
  const addUser = (username) =>
    api('POST', '/admin/users', { username, email: `${username}@example.com`, password, must_change_password: false });
  await addUser('guest');

  let accounts = 0;
  return async function newAccount() {
    const username = `owner${++accounts}`;
    const repo = `/repos/${username}/shop`;
    const post = (user, where, body) => api('POST', `${repo}${where}?sudo=${user}`, body);
    const get = (where) => api('GET', repo + where);
    const addFile = (user, name, text, more) => post(user, `/contents/${name}`, { content: base64(text), ...more });

    await addUser(username);
    await api('POST', `/user/repos?sudo=${username}`, { name: 'shop', description: 'A fruit shop', auto_init: true });
    await api('PUT', `${repo}/collaborators/guest`, { permission: 'write' });
    await addFile(username, 'discounts.py', DISCOUNTS);
    await addFile(username, 'hours.txt', 'Open from 9 to 17');
    for (const name of ['bug', 'docs']) await post(username, '/labels', { name, color: '#aa0000' });
    for (const title of ISSUES) await post('guest', '/issues', { title, body: 'Customers keep asking for this.' });
    await post(username, '/issues/1/comments', { body: 'It is planned for the spring.' });
    await addFile('guest', 'prices.txt', 'apple 1\npear 0\nplum 2\n', { new_branch: 'prices' });
    const { number } = await post('guest', '/pulls', { title: 'Add prices', head: 'prices', base: 'main' });
    await until(async () => (await get(`/pulls/${number}`)).mergeable, 'Gitea to check the pull request');
    return { origin, username, password, repoUrl: `${origin}/${username}/shop`, pull: number, get };
  };
}

/**
 * Gitea starts on first use. `newAccount()` is for work that writes, and all other work shares `reader()`.
 * An account has `origin`, `username`, `password`, `repoUrl`, the number of its `pull` request, and
 * `get(path)`, which reads its repository's API.
 */
export function giteaSite(scope) {
  let started, reader;
  const newAccount = async () => (await (started ??= start(scope)))();
  return { newAccount, reader: () => (reader ??= newAccount()) };
}
