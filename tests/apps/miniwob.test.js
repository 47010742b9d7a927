// MiniWoB++ tasks, solved from snapshots alone and judged by each task's own reward.
// MINIWOB_SEEDS=a,b,c plays other episodes.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { html, pythonPackageDir, site, start, staticFiles } from '../lib/index.js';
import { Agent } from './agent.js';
import { clicking } from './miniwob/clicking.js';
import { moving } from './miniwob/moving.js';
import { typing } from './miniwob/typing.js';

const folder = path.join(pythonPackageDir('miniwob'), 'html');

/** Seeds the episode, lifts its time limit, and reports the reward before any time penalty. */
const referee = (seed) => `<script>
  core.EPISODE_MAX_TIME = 600000;
  const { startEpisodeReal, endEpisode } = core;
  core.startEpisodeReal = () => (Math.seedrandom(${JSON.stringify(seed)}), startEpisodeReal());
  core.endEpisode = (reward, ...rest) => {
    navigator.sendBeacon('/reward' + location.search + '&reward=' + reward);
    endEpisode(reward, ...rest);
  };
</script>`;

const web = await site(null, {
  '/*': staticFiles(folder),
  '/reward': (_, response) => response.end(),
  '/miniwob/play': async ({ query }, response) =>
    html(response, (await readFile(path.join(folder, 'miniwob', `${query.task}.html`), 'utf8')) + referee(query.seed)),
});
const agent = new Agent(await start(null));

for (const seed of (process.env.MINIWOB_SEEDS ?? 'tabwarden').split(',')) {
  for (const [task, solve] of Object.entries({ ...clicking, ...typing, ...moving })) {
    test(`${task} (seed ${seed})`, async () => {
      await agent.open(`${web.url}/miniwob/play?task=${task}&seed=${seed}`);
      await agent.click(null, 'START');
      const first = agent.state.text;
      await solve(agent, agent.one('text').text).catch((error) => {
        throw new Error(`${error.message}\nAt the start:\n${first}\nAt the end:\n${agent.state.text}`);
      });
      assert.equal(agent.all(null, 'START').length, 1, `The episode has not ended:\n${agent.state.text}`);
      const { query } = await web.saw((request) => request.path === '/reward' && request.query.task === task && request.query.seed === seed);
      assert.equal(query.reward, '1', `At the start:\n${first}\nAt the end:\n${agent.state.text}`);
    });
  }
}
