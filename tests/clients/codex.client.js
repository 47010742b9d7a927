// Codex, set up by the lines of docs/clients.md. Run by scripts/test-clients.

import assert from 'node:assert/strict';
import test from 'node:test';
import { interactiveTurn } from './app-server.js';
import { ASK_FOR_WRITES, PASSWORD, POLICY_FILE, WITH_SECRET, formJob, passwordJob, serversTools } from './jobs.js';
import { openaiModel } from './models.js';
import { documented, newUser } from './user.js';

const [add, fullEntry] = documented('Codex');
const FULL_ACCESS = '--dangerously-bypass-approvals-and-sandbox';

const asScripts = (calls) =>
  calls.map(([tool, args]) => `text(await tools.mcp__tabwarden__${tool}(${JSON.stringify(args)}))`);

/** A user whose Codex has a model that runs `scripts`. They type `lines`, or put `config` in config.toml. */
async function codex(t, scripts, { lines, config = '', policy }) {
  const model = await openaiModel(t, scripts);
  const user = newUser(t, { ADMIN_PASSWORD: PASSWORD });
  const offline = `
    model_provider = "mock"
    model_providers.mock = { name = "mock", base_url = "${model.url}" }
    check_for_update_on_startup = false
    analytics.enabled = false
    feedback.enabled = false
    features = { apps = false, plugins = false, daemon_updates = false }\n`;
  user.writes('.codex/config.toml', offline + config);
  if (policy) user.writes(POLICY_FILE, policy);
  if (lines) await user.types(lines);
  const exec = async (...flags) => {
    await user.run('codex', ['exec', '--strict-config', '--skip-git-repo-check', ...flags, 'Do the job.']);
    return model;
  };
  return { user, model, exec };
}

test('the model finds every tool with its arguments', async (t) => {
  const tools = await serversTools(t);
  // One at a time, since Codex cuts a long output.
  const scripts = tools.map(({ name }) => `text(ALL_TOOLS.find((each) => each.name === 'mcp__tabwarden__${name}').description)`);
  const { results } = await (await codex(t, scripts, { lines: add })).exec();
  for (const [index, { name, description, inputSchema }] of tools.entries()) {
    const seen = results[index];
    assert.ok(seen?.includes(description), `The model was not given ${name} and its description.`);
    for (const [argument, schema] of Object.entries(inputSchema.properties)) {
      const mark = inputSchema.required?.includes(argument) ? '' : '?';
      for (const part of [`${argument}${mark}: `, ...(schema.enum ?? []).map((value) => `"${value}"`)])
        assert.ok(seen.includes(part), `${name} has lost ${part}:\n${seen}`);
    }
  }
});

test('the model completes a job', async (t) => {
  const job = await formJob(t);
  const { results } = await (await codex(t, asScripts(job.calls), { lines: add })).exec(FULL_ACCESS);
  assert.deepEqual(job.posted(), ['entry=Buy+more+RAM'], results.join('\n'));
  assert.match(results[2], /Sent: POST \/sent \(200\)/);
});

test('codex exec cancels the calls unless the entry approves them', async (t) => {
  const job = await formJob(t);
  const { results } = await (await codex(t, asScripts(job.calls), { lines: add })).exec();
  assert.match(results[0], /MCP tool call cancelled/);
  assert.deepEqual(job.posted(), []);
});

test('a secret reaches the page and not the model', async (t) => {
  const job = await passwordJob(t);
  const { exec } = await codex(t, asScripts(job.calls), { config: fullEntry, policy: WITH_SECRET });
  const { requests, results } = await exec();
  assert.deepEqual(job.posted(), [`entry=${PASSWORD}`], results.join('\n'));
  assert.ok(!JSON.stringify(requests).includes(PASSWORD));
});

test('a secret that the entry does not name is kept from the server', async (t) => {
  const job = await passwordJob(t);
  const { results } = await (await codex(t, asScripts(job.calls), { lines: add, policy: WITH_SECRET })).exec(FULL_ACCESS);
  assert.match(results[1], /The secret ADMIN_PASSWORD has no value/);
  assert.deepEqual(job.posted(), ['entry=']);
});

test('codex exec cancels the question about a held write', async (t) => {
  const job = await formJob(t);
  const { exec } = await codex(t, asScripts(job.calls), { config: fullEntry, policy: ASK_FOR_WRITES });
  assert.match((await exec()).results[2], /Not sent: POST \/sent: the question was closed with no answer/);
  assert.deepEqual(job.posted(), []);
});

test('Full Access declines a held write, and asks nobody', async (t) => {
  const job = await formJob(t);
  const config = `approval_policy = "never"\nsandbox_mode = "danger-full-access"\n${fullEntry}`;
  const { user, model } = await codex(t, asScripts(job.calls), { config, policy: ASK_FOR_WRITES });
  await interactiveTurn(user, ({ message }) => assert.fail(`The person was asked: ${message}`));
  assert.match(model.results[2], /Not sent: POST \/sent: the person declined/);
  assert.deepEqual(job.posted(), []);
});

for (const approve of [true, false]) {
  test(`a person is asked about a held write, and ${approve ? 'approves' : 'declines'}`, async (t) => {
    const job = await formJob(t);
    const { user, model } = await codex(t, asScripts(job.calls), { config: fullEntry, policy: ASK_FOR_WRITES });
    const questions = [];
    await interactiveTurn(user, ({ message }) => {
      questions.push(message);
      return { action: 'accept', content: { approve } };
    });
    assert.equal(questions.length, 1, [...questions, ...model.results].join('\n'));
    assert.match(questions[0], /Request: POST \S+\/sent\n\s+entry = "Buy more RAM"/);
    assert.deepEqual(job.posted(), approve ? ['entry=Buy+more+RAM'] : []);
  });
}

test('the model is told of the skill', async (t) => {
  const { requests } = await (await codex(t, [], { lines: documented('The skill')[0] })).exec();
  assert.match(JSON.stringify(requests[0].input), /tabwarden\/SKILL\.md/);
});
