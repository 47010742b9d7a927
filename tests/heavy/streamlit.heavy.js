// Streamlit answers every action over a WebSocket. Its script's own record is the judge.

import assert from 'node:assert/strict';
import test from 'node:test';
import { APPROVE, act, click, fill, forcingAgent, open, preset, see } from './agent.js';
import { streamlit } from './streamlit/index.js';

const { origin, lastRun } = await streamlit(null);

test("each action's result has its own answer", async (t) => {
  const agent = await forcingAgent(t, await preset(t, 'default', origin));
  const check = async (step, answer, run) => {
    const { text } = await agent.perform([step], APPROVE);
    assert.match(text, answer);
    assert.doesNotMatch(text, /Still pending|Nothing changed/);
    assert.deepEqual(lastRun(), { ordered: null, ...run });
  };
  await agent.perform([open(origin), see('10 crates of Apples cost 20.'), see('Quinces')], APPROVE);

  const slider = { role: 'slider', name: 'Crates' };
  await check(act('press', slider, 'ArrowRight'), /11 crates of Apples cost 22/, { crates: 11, fruit: 'Apples' });
  await check(fill(slider, '40'), /40 crates of Apples cost 80/, { crates: 40, fruit: 'Apples' });
  const chosen = { crates: 40, fruit: 'Pears' };
  await check(act('select', { role: 'combobox', name: 'Fruit' }, 'Pears'), /40 crates of Pears cost 120/, chosen);
  await check(fill({ label: 'Customer' }, 'Ada'), /Filled/, chosen);
  await check(click('Place order'), /Ordered for Ada/, { ...chosen, ordered: 'Ada' });
});
