// Plays an agent that knows nothing of a page beforehand: it reads each new page, and every ref
// comes from text that was returned to it. servers.js describes the steps and the hints.

import assert from 'node:assert/strict';
import { refsIn } from './servers.js';

const MAX_EXTRA_LOOKS = 3;

export function player(agent) {
  /** What the agent was given about the current page, the latest first. */
  let states = [];
  /** The same for the pages before it. */
  const earlier = [];

  const refs = (pattern) => states.map((state) => refsIn(state, pattern)).find((found) => found.length > 0) ?? [];

  /** Takes in a state, and looks again if that came too early to show `outcome`. */
  async function read(state, outcome) {
    states.unshift(state);
    for (let looks = 0; !outcome.test(states[0]) && looks < MAX_EXTRA_LOOKS; looks++) states.unshift(await agent.see());
    assert.match(states[0], outcome);
  }

  function readNewPage(state, outcome) {
    earlier.unshift(...states);
    states = [];
    return read(state, outcome);
  }

  /** The ref on a line that matches, after asking for the part with `text` if there is none yet. */
  async function refOf(pattern, text, nth = 0) {
    if (!refs(pattern)[nth]) states.unshift(await (agent.unfold?.(text) ?? agent.see()));
    assert.ok(refs(pattern)[nth], `No ${pattern} in:\n${states.join('\n')}`);
    return refs(pattern)[nth];
  }

  const control = (role, name, nth) => refOf(new RegExp(`(${role}) "\\s*${name}`, 'i'), name.replace(/\W+$/, ''), nth);

  /** Tabwarden's instructions say to target what it folded "as before" by the name that it had then. */
  function asBefore(role, name) {
    const pattern = new RegExp(`- '?(${role}) "(?=${name})([^"]*)"`);
    const now = states.join('\n');
    const then = now.includes('lines as before') && !pattern.test(now) && pattern.exec(earlier.join('\n'));
    return then && { action: 'click', role: then[1], name: then[2], exact: true };
  }

  /** Playwright MCP shows a disabled control without a ref, and takes its role and name instead. */
  async function click(role, name, nth) {
    const disabled = new RegExp(`- (${role}) "(?=${name})([^"]*)" \\[disabled\\]:?$`, 'm').exec(states.join('\n'));
    if (disabled) return { action: 'click', role: disabled[1], name: disabled[2] };
    return asBefore(role, name) || { action: 'click', ref: await control(role, name, nth) };
  }

  return {
    refs,
    refOf,
    control,
    fill: async (name, value) => ({ action: 'fill', ref: await control('textbox|searchbox', name), value }),
    click,
    open: async (url, outcome, hints) => readNewPage(await agent.open(url, hints), outcome),
    /** Runs steps that lead to a new page. */
    load: async (steps, outcome, hints) => readNewPage(await agent.perform(steps, { loads: true, ...hints }), outcome),
    /** Runs steps that change the current page. */
    change: async (steps, outcome, hints) => read(await agent.perform(steps, hints), outcome),
    /** Runs steps whose result the agent need not read. */
    run: async (steps, hints) => states.unshift(await agent.perform(steps, { unread: true, ...hints })),
  };
}
