// A function node is edited in Node-RED's own Monaco. The deployed flow is the judge.

import assert from 'node:assert/strict';
import test from 'node:test';
import { start } from '../lib/index.js';
import { extracted } from '../pitfalls/documents.js';
import { nodeRed } from './node-red/index.js';

const SOURCE = `const words = [
${Array.from({ length: 200 }, (_, index) => `      "word ${index}",`).join('\n')}
];
if (words) {
\tmsg.payload = words.at(-1);
}
return msg;`;

test('a function node is replaced, read back and deployed', async (t) => {
  const [{ origin, source }, tw] = [await nodeRed(t), await start(t)];
  const act = (action, args) => tw.ok('browser_interact', { action, timeout: 30_000, ...args });
  await tw.ok('browser_navigate', { url: origin });
  await act('dblclick', { css: '#greet' });
  assert.match((await act('fill', { css: '#node-input-func-editor', value: SOURCE })).text, /exactly that text: 206 lines/);
  assert.equal(await extracted(tw, '#node-input-func-editor'), SOURCE);
  await act('click', { role: 'button', name: 'Done' });
  assert.match((await act('click', { role: 'link', name: 'Deploy', force: true })).text, /Sent: POST \/flows/);
  assert.equal(await source(), SOURCE);
  assert.equal(await (await fetch(`${origin}/hello`)).text(), 'word 199');
});
