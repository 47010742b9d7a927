// A job in JupyterLab: open a notebook from the file browser, replace a cell's source, run the
// cell, read its output, and save.

import assert from 'node:assert/strict';
import { until } from '../lib/index.js';
import { player } from './player.js';

const NOTEBOOK = 'sums.ipynb';
const SOURCE = 'print("Total", sum(range(10)))';
const OUTPUT = 'Total 45';

async function check({ read }) {
  // The file is empty for a moment while it is written.
  const saved = await until(() => read(NOTEBOOK)?.match(/Total[^]*\}\n$/)?.input, 'the saved notebook', 10_000);
  const [{ source, outputs }] = JSON.parse(saved).cells;
  assert.deepEqual([source, outputs.map(({ text }) => text)], [[SOURCE], [[`${OUTPUT}\n`]]]);
}

/** Runs the job, and returns a function that checks the notebook's file. */
export async function jupyterlabJob(agent, lab) {
  const { open, change, refs, refOf } = player(agent);
  await open(`${lab.origin}/lab`, /sums\.ipynb/, { awaits: 'Markdown File' });

  // Tabwarden shows the file's row without a ref, and takes its text instead.
  const [ref] = refs(/sums\.ipynb/);
  await change([{ action: 'dblclick', ...(ref ? { ref } : { text: NOTEBOOK }) }], /not yet/, { awaits: '| Idle' });

  const replace = { action: 'replace', editor: 'CodeMirror', ref: await refOf(/textbox/, 'not yet'), value: SOURCE };
  const run = { action: 'press', value: 'Shift+Enter' };
  await change([replace, run], new RegExp(OUTPUT), { awaits: OUTPUT, find: OUTPUT, textOnly: true });
  await agent.act({ action: 'press', value: 'Control+s' });
  return () => check(lab);
}
