// The measurements that every server takes part in. Each gets a running server and records samples.

import assert from 'node:assert/strict';
import { until } from '../lib/index.js';
import { timed } from './running.js';
import { refsIn } from './servers.js';

/** Runs `work`, and checks that it made the page send exactly `count` such requests. */
export async function causing(web, wanted, count, work) {
  const before = web.seen(wanted).length;
  const value = await work();
  await until(() => web.seen(wanted).length >= before + count, `${count} requests for ${wanted}`, 10_000);
  assert.equal(web.seen(wanted).length, before + count);
  return value;
}

/** Times a click until the agent has seen its outcome, looking again for as long as it has not. */
async function clicks(agent, url, count) {
  let state = await agent.open(url);
  let button;
  const samples = [];
  for (let n = 1; n <= count; n++) {
    button = refsIn(state, /button "Add one"/)[0] ?? button;
    const shown = () => state.includes(`Count is ${n}.`);
    const [ms, atOnce] = await timed(async () => {
      state = await agent.perform([{ action: 'click', ref: button }]);
      if (shown()) return true;
      await until(async () => (state = await agent.see()) && shown(), 'the count to change', 10_000);
      return false;
    });
    samples.push({ ms, atOnce });
  }
  return samples;
}

async function noteFlow(agent, web) {
  const [ref] = refsIn(await agent.open(web.url), /textbox "Note"/);
  await agent.act({ action: 'fill', ref, value: 'Buy more RAM' });
  await agent.act({ action: 'press', ref, value: 'Enter' });
  return agent.see();
}

const snapshotOf =
  (name, path, expected) =>
  async ({ agent, web, record }) => {
    await agent.open(web.url + path);
    for (let n = 0; n < 2; n++) {
      const [ms, state] = await timed(agent.see);
      assert.match(state, expected);
      record(name, ms);
      record(`${name}.chars`, state.length);
    }
  };

// In the order in which they run: memory is read once after the small pages, and once at the end.
export const sharedRows = {
  async click({ agent, web, record }) {
    const samples = await causing(web, '/counted', 15, () => clicks(agent, `${web.url}/counter`, 15));
    for (const { ms } of samples.slice(3)) record('click', ms);
  },

  async update({ agent, web, record }) {
    for (const { ms, atOnce } of await causing(web, '/counted/slowly', 3, () =>
      clicks(agent, `${web.url}/counter/slow`, 3),
    )) {
      record('update', ms);
      record('update.seen', atOnce ? 100 : 0);
    }
  },

  async notes({ agent, web, record }) {
    for (let n = 0; n < 6; n++) {
      const [ms, state] = await causing(web, '/notes?text=Buy+more+RAM', 1, () => timed(() => noteFlow(agent, web)));
      assert.match(state, /^(?!.*textbox).*Buy more RAM/m);
      if (n > 0) record('notes', ms);
    }
  },

  memory({ agent, record }) {
    const { own, anonymous } = agent.memory();
    record('memory', own);
    record('memory.private', anonymous);
  },

  table: snapshotOf('table', '/table/2000', /Order 1"/),

  async stdtypes(context) {
    await snapshotOf('stdtypes', '/docs/library/stdtypes.html', /Built-in Types/)(context);
    context.record('memory.after', context.agent.memory().own);
  },
};
