// Gemini CLI, set up by the lines of docs/clients.md. Run by scripts/test-clients.

import assert from 'node:assert/strict';
import test from 'node:test';
import { ASK_FOR_WRITES, PASSWORD, POLICY_FILE, WITH_SECRET, formJob, passwordJob, serversTools } from './jobs.js';
import { geminiModel } from './models.js';
import { documented, newUser } from './user.js';

const [add, addWithSecret] = documented('Gemini CLI');

/** Types `setup`, has the model make `calls`, and returns the model's record and the settings file. */
async function gemini(t, setup, calls, { policy, flags = ['--yolo'] } = {}) {
  const model = await geminiModel(t, calls.map(([tool, args]) => ({ name: `mcp_tabwarden_${tool}`, args })));
  const user = newUser(t, {
    GEMINI_API_KEY: 'mock',
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    ADMIN_PASSWORD: PASSWORD,
  });
  const settings = {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  };
  user.writes('.gemini/settings.json', JSON.stringify(settings));
  if (policy) user.writes(POLICY_FILE, policy);
  await user.types(setup);
  await user.run('gemini', ['--model', 'gemini-2.5-pro', ...flags, '--prompt', 'Do the job.']);
  return { ...model, settings: user.reads('.gemini/settings.json') };
}

test('the model gets every tool with its schema, and completes a job', async (t) => {
  const job = await formJob(t);
  const { requests, results } = await gemini(t, add.replace(' add ', ' add --trust '), job.calls, { flags: [] });
  assert.deepEqual(job.posted(), ['entry=Buy+more+RAM'], results.join('\n'));
  assert.match(results[2], /Sent: POST \/sent \(200\)/);

  const declared = requests[0].tools.flatMap((tool) => tool.functionDeclarations);
  for (const { name, description, inputSchema } of await serversTools(t)) {
    const seen = declared.find((each) => each.name === `mcp_tabwarden_${name}`);
    assert.ok(seen, `The model was not given ${name}.`);
    // Gemini CLI adds this argument to every tool, for its own use.
    delete seen.parametersJsonSchema.properties.wait_for_previous;
    assert.deepEqual([seen.description, seen.parametersJsonSchema], [description, inputSchema]);
  }
});

test('a secret reaches the page, and neither the model nor the settings file', async (t) => {
  const job = await passwordJob(t);
  const { requests, results, settings } = await gemini(t, addWithSecret, job.calls, { policy: WITH_SECRET });
  assert.deepEqual(job.posted(), [`entry=${PASSWORD}`], results.join('\n'));
  assert.ok(!JSON.stringify([requests, settings]).includes(PASSWORD));
});

test('a secret that the settings do not name is kept from the server', async (t) => {
  const job = await passwordJob(t);
  const { results } = await gemini(t, add, job.calls, { policy: WITH_SECRET });
  assert.match(results[1], /The secret ADMIN_PASSWORD has no value/);
  assert.deepEqual(job.posted(), ['entry=']);
});

test('nobody can be asked, so a held write is not sent', async (t) => {
  const job = await formJob(t);
  const { results } = await gemini(t, add, job.calls, { policy: ASK_FOR_WRITES });
  assert.match(results[2], /Not sent: POST \/sent: no person could be asked/);
  assert.deepEqual(job.posted(), []);
});

test('the model is told of the skill', async (t) => {
  const { requests } = await gemini(t, documented('The skill')[0], []);
  assert.match(JSON.stringify(requests[0].systemInstruction), /\.agents\/skills\/tabwarden\/SKILL\.md/);
});
