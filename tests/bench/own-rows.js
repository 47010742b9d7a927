// The measurements of Tabwarden alone. Each starts servers of its own with `fresh(work)`.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { binary, shell } from '../lib/index.js';
import { causing } from './rows.js';
import { mebibytes, timed } from './running.js';
import { median } from './statistics.js';

const run = promisify(execFile);

async function medianOf(count, work) {
  const samples = [];
  for (let n = 0; n < count; n++) samples.push((await timed(work))[0]);
  return median(samples);
}

export const ownRows = {
  // With no browser running, browser_close is a whole call and nothing else: the schema check, the
  // grant, a fresh instance, one permitted import and the audit log. A ping is the transport alone.
  overhead: ({ fresh, record }) =>
    fresh(async (agent) => {
      const [close, ping] = [() => agent.call('browser_close'), () => agent.client.ping()];
      await medianOf(100, () => close().then(ping));
      for (let n = 0; n < 3; n++) record('overhead', (await medianOf(100, close)) - (await medianOf(100, ping)));
      assert.equal(agent.memory().browser, 0, 'browser_close started a browser');
    }),

  // The command is timed from its start to its end. The two ways take turns, so that noise meets both.
  call: ({ fresh, chrome, web, record }) =>
    fresh(async (agent, scope) => {
      const { cwd, env } = shell(scope);
      const call = async (...words) => (await run(binary, ['call', '--chrome', chrome, ...words], { cwd, env })).stdout;
      const url = `${web.url}/counter`;
      await Promise.all([agent.open(url), call('browser_navigate', url)]);
      for (let n = 0; n < 3; n++) {
        const [byShell, byMcp] = [[], []];
        for (let i = 0; i < 20; i++) {
          const [[shellMs, printed], [mcpMs, state]] = [await timed(() => call('browser_snapshot')), await timed(agent.see)];
          for (const text of [printed, state]) assert.match(text, /button "Add one"/);
          byShell.push(shellMs);
          byMcp.push(mcpMs);
        }
        record('call', median(byShell) - median(byMcp));
      }
    }),

  async sessions({ fresh, web, record }) {
    const CLICKS = 200;
    for (const count of [1, 10, 50]) {
      await fresh(async (agent) => {
        const tokens = [{}];
        while (tokens.length < count)
          tokens.push({
            _browserToken: JSON.parse((await agent.call('browser_session', { action: 'new' })).match(/\{.*?\}/s))
              ._browserToken,
          });
        for (const token of tokens) await agent.call('browser_navigate', { url: `${web.url}/counter`, ...token });
        const session = async (token) => {
          for (let n = 1; n <= CLICKS / count; n++) {
            const state = await agent.call('browser_interact', {
              action: 'click',
              role: 'button',
              name: 'Add one',
              ...token,
            });
            assert.ok(state.includes(`Count is ${n}.`), state);
          }
        };
        const [ms] = await causing(web, '/counted', CLICKS, () => timed(() => Promise.all(tokens.map(session))));
        const { own, browser } = agent.memory();
        record(`sessions.${count}.rate`, (CLICKS * 1000) / ms);
        record(`sessions.${count}.own`, own);
        record(`sessions.${count}.browser`, browser);
      });
    }
  },

  async growth({ fresh, web, record }) {
    for (const rows of [2000, 20_000]) {
      await fresh(async (agent) => {
        const peak = () => mebibytes(agent.pid, 'status', 'VmHWM');
        await agent.open(web.url);
        await agent.see();
        const before = peak();
        await agent.open(`${web.url}/table/${rows}`);
        record(`growth.${rows}.ms`, await medianOf(2, agent.see));
        record(`growth.${rows}.memory`, peak() - before);
        assert.match(await agent.unfold(`Order ${rows}`), new RegExp(`link "Order ${rows}"`));
      });
    }
  },
};
