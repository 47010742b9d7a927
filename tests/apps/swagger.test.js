import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nodeModule, site, start, staticFiles } from '../lib/index.js';
import { Agent } from './agent.js';

const responses = { 200: { description: 'The pet' } };
const api = {
  openapi: '3.0.3',
  info: { title: 'Pets', version: '1' },
  paths: {
    '/pets/{id}': {
      get: { summary: 'Find a pet', parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }], responses },
    },
    '/pets': {
      post: { summary: 'Add a pet', requestBody: { content: { 'application/json': { schema: { type: 'object' } } } }, responses },
    },
  },
};
const json = (response, body) => response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));

const web = await site(null, {
  '/': `<title>Pets</title><link rel="stylesheet" href="/ui/swagger-ui.css"><div id="docs"></div>
    <script src="/ui/swagger-ui-bundle.js"></script>
    <script>SwaggerUIBundle({ url: '/api.json', dom_id: '#docs', validatorUrl: null })</script>`,
  '/ui/*': staticFiles(nodeModule('swagger-ui-dist')),
  '/api.json': JSON.stringify(api),
  '/pets/7': (_, response) => json(response, { id: 7, name: 'Biscuit', tags: ['small', 'loud'] }),
  '/pets': (request, response) => json(response, { added: JSON.parse(request.body).name }),
});
const agent = new Agent(await start(null));

async function tryOut(summary) {
  await agent.open(web.url);
  await agent.waitFor({ text: summary });
  await agent.click('button', new RegExp(summary));
  await agent.waitFor({ role: 'button', name: 'Try it out' });
  await agent.click('button', 'Try it out');
}

test('an operation is tried, and its highlighted response reads as one piece of JSON', async () => {
  await tryOut('Find a pet');
  await agent.fill(agent.one('textbox', 'id'), '7');
  const result = await agent.click('button', 'Execute');
  await web.saw('/pets/7');
  assert.match(result.text, /Biscuit/);
  assert.deepEqual(JSON.parse(agent.one(null, /Biscuit/).text), { id: 7, name: 'Biscuit', tags: ['small', 'loud'] });
});

test('a request body is edited and sent', async () => {
  await tryOut('Add a pet');
  await agent.fill(agent.one('textbox', '{}'), '{"name": "Pepper"}');
  await agent.click('button', 'Execute');
  assert.deepEqual(JSON.parse((await web.saw('/pets')).body), { name: 'Pepper' });
  assert.deepEqual(JSON.parse(agent.one(null, /added/).text), { added: 'Pepper' });
});
