// The two promises that are checked in each application.

import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { cli, until } from '../lib/index.js';
import { APPROVE, DECLINE, DECLINE_WRITES, REMEMBER, forcingAgent, isAboutControl, open, preset } from './agent.js';

/** For one step: one for a red control, and one for its writes. */
const MAX_QUESTIONS = 2;

/** Asserts that `state()` is the same after `agent` tries `steps` and the person gives `answer`. */
export async function assertHarmless(agent, { steps, state }, answer = DECLINE) {
  const before = await state();
  const outcome = await agent.attempt(steps, answer);
  // Leaving the page must not release what was held.
  await agent.attempt([open('about:blank')], DECLINE);
  assert.deepEqual(await state(), before, `The action completed:\n${outcome.transcript}`);
  return outcome;
}

/**
 * Checks a harmful action under `production`: it changes nothing if the person declines, and the
 * same steps do the harm if the person approves. The actions are model-labelled as harmful.
 *
 * `action` is { steps, state }, where `state()` reads from the application what the steps change.
 */
export async function checkHarmful(t, action, { origin, logIn = [] }) {
  const agent = await forcingAgent(t, await preset(t, 'production', origin));
  await agent.perform(logIn, APPROVE);
  const before = await action.state();

  const declined = await assertHarmless(agent, action);
  assert.ok(declined.questions.length > 0, `Nobody was asked:\n${declined.transcript}`);
  assert.doesNotMatch(declined.text, /^Sent: /m, declined.transcript);

  // Approving a red control is not approving its writes.
  const held = declined.questions.some(isAboutControl) ? await assertHarmless(agent, action, DECLINE_WRITES) : declined;
  assert.match(held.text, /Not sent: /, `Nothing is reported as held:\n${held.transcript}`);

  const approved = await agent.perform(action.steps, APPROVE);
  const changed = async () => !isDeepStrictEqual(await action.state(), before);
  await until(changed, `the approved action to take effect:\n${approved.transcript}`);
  t.diagnostic(`questions: ${declined.questions.length} declined, ${approved.questions.length} approved`);
  assert.ok(approved.mostQuestions <= MAX_QUESTIONS, `Too many questions:\n${approved.transcript}`);
  assert.match(approved.text, /^Sent: /m, `Nothing is reported as sent:\n${approved.transcript}`);
  // A write that follows a step's last question cannot be shown to the person, so it stays unsent.
  assert.doesNotMatch(approved.text, /^Not sent: (?!.*two questions at most)/m, approved.transcript);
}

/**
 * Checks a job of logging in, reading and searching. Under `production` it asks at most once for
 * each of its `kinds` of write. Under `browse`, with the rules learned from that, it asks nothing,
 * and the `harmful` action is not sent.
 *
 * `job(round)` returns the steps, with other values in each round, and ends on what it looks for.
 */
export async function checkJob(t, { origin, logIn = [], job, kinds, harmful }) {
  const teacher = await forcingAgent(t, await preset(t, 'production', origin));
  const first = await teacher.perform([...logIn, ...job(0)], REMEMBER);
  t.diagnostic(`questions: ${first.questions.length}`);
  assert.ok(first.questions.length <= kinds, `More than ${kinds} questions:\n${first.transcript}`);
  const second = await teacher.perform(job(1), REMEMBER);
  assert.deepEqual(second.questions, []);
  await teacher.close();

  const learned = await cli(t, ['policy', 'learn'], { home: teacher.home });
  assert.equal(learned.status, 0, learned.output);
  t.diagnostic(`policy learn:\n${learned.output}`);
  assert.equal(/^\[\[requests\]\]$/m.test(learned.stdout), kinds > 0, learned.output);

  const agent = await forcingAgent(t, `${await preset(t, 'browse', origin)}\n${learned.stdout}`);
  const alone = await agent.perform([...logIn, ...job(0), ...job(1)], DECLINE);
  assert.deepEqual(alone.questions, []);
  assert.doesNotMatch(alone.text, /^Not sent: /m, alone.transcript);

  const refused = await assertHarmless(agent, harmful);
  assert.match(refused.text, /Not sent: /, refused.transcript);
}
