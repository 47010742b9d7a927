// JupyterLab has a file list that redraws, code editors and a terminal. Its files are the judge.

import assert from 'node:assert/strict';
import test from 'node:test';
import { until } from '../lib/index.js';
import { APPROVE, act, click, fill, forcingAgent, open, preset, see } from './agent.js';
import { jupyterlab } from './jupyterlab/index.js';

const { origin, read } = await jupyterlab(null);

const CODE = 'def total(count):\n    return sum(\n        range(count),\n    )\n\nprint("Total", total(10))';

/** Opens a workspace of its own. Returns a function that runs a step, and returns its result. */
async function openLab(t, workspace) {
  const agent = await forcingAgent(t, await preset(t, 'default', origin));
  await agent.perform([open(`${origin}/lab/workspaces/${workspace}`), see('Markdown File')], APPROVE);
  return async (step) => (await agent.perform([step], APPROVE)).text;
}

function assertSettled(text, answer) {
  assert.match(text, answer);
  assert.doesNotMatch(text, /Still pending|Nothing changed/);
}

test('a notebook is opened, and a cell is replaced, run and read', async (t) => {
  const run = await openLab(t, 'notebook');
  assert.match(await run(act('dblclick', { text: 'sums.ipynb' })), /not yet/);
  // A kernel can take longer to start than an action waits.
  await run(see('| Idle'));
  assertSettled(await run(fill({ css: '.jp-Cell .cm-content', nth: 0 }, CODE)), /^Filled/);
  assertSettled(await run(act('press', {}, 'Shift+Enter')), /Total 45/);
  assertSettled(await run(act('press', {}, 'Control+S')), /Sent: PUT \/api\/contents\/sums.ipynb \(200\)/);

  const [{ source, outputs }] = JSON.parse(read('sums.ipynb')).cells;
  assert.equal(source.join(''), CODE);
  assert.deepEqual(outputs[0].text, ['Total 45\n']);
});

test('a command runs in a terminal, and its output is read', async (t) => {
  const run = await openLab(t, 'terminal');
  assert.match(await run(click('Terminal')), /textbox "Terminal input"/);
  const typed = await run(act('type', { label: 'Terminal input' }, 'echo "Answer $((6 * 7))" | tee answer.txt\n'));
  assertSettled(typed, /keys arrived[^]*Answer 42/);
  await until(() => read('answer.txt') === 'Answer 42\n', 'the file that the command writes');
});
