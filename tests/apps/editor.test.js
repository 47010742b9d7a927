import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodeModule, site, start, staticFiles } from '../lib/index.js';
import { Agent } from './agent.js';

const web = await site(null, {
  '/': `<title>Compose</title><link rel="stylesheet" href="/quill/quill.snow.css">
    <div id="editor"></div><button id="keep">Keep</button><script src="/quill/quill.js"></script>
    <script>
      const quill = new Quill('#editor', { theme: 'snow', placeholder: 'Write here' });
      keep.onclick = () => fetch('/kept', { method: 'POST', body: JSON.stringify(quill.getContents().ops) });
    </script>`,
  '/quill/*': staticFiles(nodeModule('quill', 'dist')),
  '/kept': (_, response) => response.end(),
});
const agent = new Agent(await start(null));

/** What Quill's own model holds. */
async function kept() {
  web.requests.length = 0;
  await agent.click('button', 'Keep');
  return JSON.parse((await web.saw('/kept')).body);
}

test('filling the editor replaces its document', async () => {
  await agent.open(web.url);
  assert.equal(agent.one('textbox').attributes.placeholder, 'Write here');
  await agent.fill(agent.one('textbox'), 'First draft');
  await agent.fill(agent.one('textbox'), 'Café 東京 🎉');
  assert.equal(agent.one('textbox').text, 'Café 東京 🎉');
  assert.deepEqual(await kept(), [{ insert: 'Café 東京 🎉\n' }]);
});

test('the toolbar and key chords format text, and the snapshot shows the formatting', async () => {
  await agent.open(web.url);
  await agent.act('type', agent.one('textbox'), { value: 'Plan' });
  await agent.click('button', /Normal|picker-label/);
  await agent.click('button', 'Heading 1');
  await agent.act('press', null, { value: 'Enter' });
  await agent.click('button', 'bold');
  assert.ok(agent.one('button', 'bold').attributes.pressed);
  await agent.act('type', null, { value: 'Ship' });
  await agent.act('press', null, { value: 'Control+b' });
  await agent.act('type', null, { value: ' today' });

  assert.equal(agent.one('heading', 'Plan').parent.role, 'textbox');
  assert.equal(agent.one('strong').text, 'Ship');
  assert.deepEqual(await kept(), [
    { insert: 'Plan' },
    { insert: '\n', attributes: { header: 1 } },
    { insert: 'Ship', attributes: { bold: true } },
    { insert: ' today\n' },
  ]);
});
