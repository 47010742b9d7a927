// The real browser behind a relay, which kills its renderers just before a chosen command.
//
// Usage: node crashing-browser.js PLAN BROWSER [FLAG...]
//
// PLAN is a JSON file. While its `times` is above 0, a command whose JSON holds its `before` sets off
// a crash, and `times` counts down. The command goes on once the browser has seen its target crash.

import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { descendants } from '../lib/processes.js';
import { until } from '../lib/until.js';

const [planFile, program, ...flags] = process.argv.slice(2);
const browser = spawn(program, flags, { stdio: ['ignore', 'inherit', 'inherit', 'pipe', 'pipe'] });
browser.on('exit', (code) => process.exit(code ?? 1));
const [toBrowser, fromBrowser] = browser.stdio.slice(3);

async function* messages(stream) {
  let rest = '';
  for await (const text of stream.setEncoding('utf8')) {
    const parts = (rest + text).split('\0');
    rest = parts.pop();
    yield* parts;
  }
}

function killRenderers() {
  for (const { pid, args } of descendants(browser.pid)) {
    try {
      if (args.includes('--type=renderer')) process.kill(pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
}

/** The ids of the CDP sessions and targets that have crashed. */
const crashed = new Set();

async function relayEvents() {
  const toServer = new Socket({ fd: 4, readable: false });
  for await (const message of messages(fromBrowser)) {
    const { method, sessionId, params } = JSON.parse(message);
    if (method?.endsWith('.targetCrashed')) crashed.add(sessionId ?? params.targetId);
    toServer.write(`${message}\0`);
  }
}

async function relayCommands() {
  for await (const message of messages(new Socket({ fd: 3, writable: false }))) {
    const plan = JSON.parse(readFileSync(planFile, 'utf8'));
    if (plan.times > 0 && message.includes(plan.before)) {
      writeFileSync(planFile, JSON.stringify({ ...plan, times: plan.times - 1 }));
      const { sessionId, params } = JSON.parse(message);
      // A new tab's renderer may not have started yet.
      await until(() => {
        if (crashed.has(sessionId ?? params.targetId)) return true;
        killRenderers();
      });
    }
    toBrowser.write(`${message}\0`);
  }
  toBrowser.end();
}

// So that the browser also reports the crash of a target that nobody is attached to.
toBrowser.write(`${JSON.stringify({ id: 0, method: 'Target.setDiscoverTargets', params: { discover: true } })}\0`);
await Promise.all([relayEvents(), relayCommands()]);
