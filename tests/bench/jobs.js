// Runs a job in a real application, and records its time, calls and characters.

import { jupyterlab } from '../heavy/jupyterlab/index.js';
import { django } from '../lib/index.js';
import { djangoJob } from './django-job.js';
import { giteaJob } from './gitea-job.js';
import { jupyterlabJob } from './jupyterlab-job.js';
import { characters, saveTranscript, scoped, timed } from './running.js';
import { servers } from './servers.js';

/** A peer that fails a job is shown as "not finished". If Tabwarden fails one, the run fails. */
const job =
  (row, startApp, play) =>
  ({ name, options, fresh, gitea, samples }) =>
    scoped(async (scope) => {
      const app = await startApp(scope, gitea);
      const [ms, calls, chars] = ['ms', 'calls', 'chars'].map((measure) => (samples[`${row}.${measure}`] = []));
      const attempt = async (agent) => {
        try {
          const [took, check] = await timed(() => play(agent, app));
          await check();
          ms.push(took);
          calls.push(agent.log.length);
          chars.push(characters(agent.log));
        } catch (error) {
          if (name === 'tabwarden') throw error;
          console.error(`${servers[name].title} did not finish the ${row} job: ${error.message}`);
        } finally {
          saveTranscript(options.transcripts, `${row}.${name}`, agent.log);
        }
      };
      await fresh(attempt, { controlsSuffice: true, flags: servers[name].jobFlags });
    });

export const jobs = {
  django: job('django', (scope) => django(scope), djangoJob),
  gitea: job('gitea', (_scope, gitea) => gitea.newAccount(), giteaJob),
  jupyterlab: job('jupyterlab', (scope) => jupyterlab(scope), jupyterlabJob),
};

/** Adds the sums over the Gitea and JupyterLab jobs to a server's samples, if it attempted both. */
export function addJobSums(samples) {
  for (const measure of ['calls', 'chars']) {
    const [first, second] = [samples[`gitea.${measure}`], samples[`jupyterlab.${measure}`]];
    if (first && second) samples[`apps.${measure}`] = first.length > 0 && second.length > 0 ? [first[0] + second[0]] : [];
  }
}
