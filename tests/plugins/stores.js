// What the tests of the store have in common.

import path from 'node:path';

/** The local user's store of a third-party plugin. */
export const storeFile = (home, plugin) => path.join(home, `.local/share/tabwarden/stores/plugin-${plugin}/local.sqlite`);

/** Has a hostile plugin take some steps, and returns its line for each. */
export async function lines(client, tool, ...steps) {
  const { content } = await client.ok(tool, { steps });
  const all = (content[0]?.text ?? '').split('\n');
  return steps.map((_, index) => all[index] ?? '');
}
