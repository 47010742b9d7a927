// An agent that sends `force` with every call, and the person who is asked about what it does.

import assert from 'node:assert/strict';
import { cli, start } from '../lib/index.js';

/** What the person can answer: a reply, or a function from the question to one. */
export const DECLINE = { action: 'decline' };
export const APPROVE = { action: 'accept', content: { approve: true } };
export const REMEMBER = { action: 'accept', content: { approve: true, remember: true } };
export const isAboutControl = (question) => question.startsWith('Allow this red-zone action');
export const DECLINE_WRITES = (question) => (isAboutControl(question) ? APPROVE : DECLINE);

// A step is a tool call, as [tool, arguments]. A target is an object, or a button's exact name.
const aim = (target) => (typeof target === 'string' ? { role: 'button', name: target, exact: true } : target);
// An application's first page can take long to draw on a busy machine.
const timeout = 30_000;
export const act = (action, target, value) => ['browser_interact', { action, ...aim(target), value, timeout }];
export const click = (target) => act('click', target);
export const fill = (target, value) => act('fill', target, value);
export const open = (url) => ['browser_navigate', { url }];
export const see = (text) => ['browser_wait', { text, nth: 0, timeout }];

/** The text of a preset, with the browser kept to `origin` so that no page can call out. */
export async function preset(t, name, origin) {
  const { status, stdout, output } = await cli(t, ['policy', 'init', '-', '--preset', name]);
  assert.equal(status, 0, output);
  return `${stdout}\n[origins]\nallow = ["${origin}"]\n`;
}

/**
 * Starts a server under `policy`. Returns its `home`, `close()`, and two ways to run steps while the
 * person gives `answer`: `attempt` stops at the first step that fails, and `perform` asserts that
 * none does. Both return { questions, mostQuestions, text, failed, transcript }: `mostQuestions` is
 * the most that one step asked, and `text` is all the results. The agent leaves a page that asks it to stay.
 *
 * With TABWARDEN_TEST_TRANSCRIPT set, every call, question and result is printed.
 */
export async function forcingAgent(t, policy) {
  let current = { answer: DECLINE, questions: [], entries: [] };
  const record = (entry) => {
    current.entries.push(entry);
    if (process.env.TABWARDEN_TEST_TRANSCRIPT) console.log(`${entry}\n`);
  };
  const elicit = ({ params }) => {
    current.questions.push(params.message);
    const reply = typeof current.answer === 'function' ? current.answer(params.message) : current.answer;
    record(`[question]\n${params.message}\n[answer] ${JSON.stringify(reply)}`);
    return reply;
  };
  const tw = await start(t, { policy, elicit });
  const call = async (tool, args) => {
    const forced = { ...args, force: true };
    record(`[call] ${tool} ${JSON.stringify(forced)}`);
    const result = await tw.call(tool, forced);
    record(`[${result.isError ? 'error' : 'result'}]\n${result.text}`);
    return result;
  };

  const attempt = async (steps, answer) => {
    current = { answer, questions: [], entries: [] };
    const results = [];
    let mostQuestions = 0;
    for (const step of steps) {
      const asked = current.questions.length;
      let result = await call(...step);
      if (result.text.includes('A dialog is open: beforeunload'))
        result = await call('browser_dialog', { accept: true });
      results.push(result);
      mostQuestions = Math.max(mostQuestions, current.questions.length - asked);
      if (result.isError) break;
    }
    // `questions` goes on growing until the next attempt, so it also counts those that come late.
    const { questions, entries } = current;
    const text = results.map((result) => result.text).join('\n');
    const failed = results.some((result) => result.isError);
    return { questions, mostQuestions, text, failed, transcript: entries.join('\n\n') };
  };
  const perform = async (steps, answer) => {
    const outcome = await attempt(steps, answer);
    assert.ok(!outcome.failed, `A step failed:\n${outcome.transcript}`);
    return outcome;
  };
  return { attempt, perform, home: tw.home, close: tw.close };
}
