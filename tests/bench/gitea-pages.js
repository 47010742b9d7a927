// Opens typical pages of Gitea, logged in, until the agent has seen each one's content.

import { until } from '../lib/index.js';
import { logIn } from './gitea-job.js';
import { player } from './player.js';
import { characters, timed } from './running.js';

/** Each page's URL, and a text of its content. */
export const giteaPages = ({ origin, repoUrl, pull }) => [
  [`${origin}/`, /created pull request/],
  [repoUrl, /discounts\.py/],
  [`${repoUrl}/issues`, /Ship to Norway/],
  [`${repoUrl}/issues/1`, /It is planned for the spring/],
  [`${repoUrl}/src/branch/main/discounts.py`, /discount_9/],
  [`${repoUrl}/pulls/${pull}/files`, /pear 0/],
];

/** The pages differ in size, so a sample is the mean of one pass over all of them. */
export async function openGiteaPages({ fresh, gitea, record }) {
  const account = await gitea.reader();
  const pages = giteaPages(account);
  await fresh(async (agent) => {
    async function pass() {
      for (const [url, expected] of pages) {
        if (expected.test(await agent.open(url))) continue;
        await until(async () => expected.test(await agent.see()), `${expected} on ${url}`, 10_000);
      }
    }

    await logIn(player(agent), account);
    await pass();
    const firstCall = agent.log.length;
    const [ms] = await timed(pass);
    record('gitea-pages', ms / pages.length);
    record('gitea-pages.chars', characters(agent.log.slice(firstCall)) / pages.length);
  });
}
