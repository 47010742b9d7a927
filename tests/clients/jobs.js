// What the mock models do, as lists of [tool, arguments], and the policies that they do it under.

import { cli, site } from '../lib/index.js';

export const POLICY_FILE = '.config/tabwarden/policy.toml';
export const ASK_FOR_WRITES = 'version = 2\n[writes]\nmode = "ask"\n';
export const WITH_SECRET = 'version = 2\n[secrets.ADMIN_PASSWORD]\norigins = ["localhost:*"]\n';
export const PASSWORD = 'correct-horse-battery';

/** The tools as the server itself describes them. */
export const serversTools = async (t) => JSON.parse((await cli(t, ['tools', '--json'])).stdout);

/** Fills the one field of a form and posts it. `posted()` gives the bodies that the page's server got. */
export async function formJob(t, { type = 'text', value = 'Buy more RAM' } = {}) {
  const web = await site(t, {
    '/': `<form method="post" action="/sent"><input type="${type}" name="entry" aria-label="Entry"></form>`,
    '/sent': 'Thanks',
  });
  const calls = [
    ['browser_navigate', { url: web.url }],
    ['browser_interact', { action: 'fill', label: 'Entry', value }],
    ['browser_interact', { action: 'press', label: 'Entry', value: 'Enter' }],
  ];
  return { calls, posted: () => web.seen('/sent').map((request) => request.body) };
}

export const passwordJob = (t) => formJob(t, { type: 'password', value: '{{secret:ADMIN_PASSWORD}}' });
