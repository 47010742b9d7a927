// How each server is started, and the calls with which an agent opens, sees and acts on a page.
//
// A step is { action, ref, value }. The action is click, dblclick, fill, press, select, or replace,
// which fills a code editor and names it as `editor`. `select` has the option's own ref too.
// Where a server shows an element without a ref, the step has the `role` and `name`, or the `text`.
// `perform(steps, hints)` runs steps in as few calls as the server allows, and returns the page
// state that follows them.
//
// The hints are what an agent expects. Each server uses those that save it something:
//   loads     The steps load a page.
//   awaits    This text appears some time after the last step. `open` takes this hint too.
//   find      The page stays, and only the part with this text is of interest.
//   textOnly  No ref is needed from the result.
//   unread    The steps must have taken effect, but nothing need be read.
//
// `allTools` has the flags that turn on a server's optional tools, and `jobFlags` those that the jobs need.

import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { binary, root } from '../lib/index.js';

const WAIT_MS = 30_000;

const peer = (file) => path.join(root, 'tests/bench/peers/node_modules', file);
const version = (name) => JSON.parse(readFileSync(peer(`${name}/package.json`))).version;

/** Splits off the leading fills, if there are enough of them for a form-filling tool. */
function leadingFills(steps) {
  const count = steps.findIndex((step) => step.action !== 'fill');
  return count > 1 ? [steps.slice(0, count), steps.slice(count)] : [[], steps];
}

/** Turns each `replace` into plain steps. In Monaco, a fill gives the focus but keeps the old text. */
const asFills = (steps) =>
  steps.flatMap((step) => {
    if (step.action !== 'replace') return step;
    const fill = { ...step, action: 'fill' };
    return step.editor === 'Monaco' ? [{ ...fill, value: ' ' }, { action: 'press', value: 'Control+a' }, fill] : fill;
  });

const tabwarden = {
  title: 'Tabwarden',
  launch: ({ chrome, policy }) => ({ command: binary, args: ['serve', '--chrome', chrome, ...(policy ? ['--policy', policy] : [])] }),
  drive(call) {
    const plain = ({ action, ref, role, name, exact, text, value }) => ({
      action: action === 'replace' ? 'fill' : action,
      ...{ ref, role, name, exact, text, value },
    });
    const interact = (steps, more) =>
      call('browser_interact', { ...(steps.length > 1 ? { steps: steps.map(plain) } : plain(steps[0])), ...more });
    const run = (steps) =>
      interact(steps).catch((error) => {
        // An agent learns that an action is red by being refused, so the refusal is counted too.
        const refusal = error.result?.json;
        if (refusal?.zone !== 'red') throw error;
        return interact(steps.slice(refusal.result?.length ?? 0), { force: true });
      });
    // A result is not repeated, so what the wait returns adds to it.
    const complete = async (state, { awaits } = {}) =>
      !awaits || state.includes(awaits) ? state : `${state}\n${await call('browser_wait', { text: awaits, timeout: WAIT_MS })}`;
    return {
      open: async (url, hints) => complete(await call('browser_navigate', { url }), hints),
      see: () => call('browser_snapshot'),
      unfold: (find) => call('browser_snapshot', { find }),
      act: (step) => run([step]),
      perform: async (steps, hints) => complete(await run(steps), hints),
    };
  },
};

const playwrightWith = (title, flags, rows) => ({
  title,
  rows,
  allTools: ['--caps', 'config,devtools,network,pdf,storage,testing,vision'],
  version: () => version('@playwright/mcp'),
  launch: ({ chrome }) => ({
    command: process.execPath,
    args: [peer('@playwright/mcp/cli.js'), '--headless', '--isolated', '--executable-path', chrome, ...flags].concat(
      process.getuid() === 0 ? ['--no-sandbox'] : [],
    ),
  }),
  drive(call) {
    const see = () => call('browser_snapshot');
    const act = ({ action, role, name, ref: target = `role=${role}[name="${name}"]`, value }) =>
      ({
        click: () => call('browser_click', { target }),
        dblclick: () => call('browser_click', { target, doubleClick: true }),
        fill: () => call('browser_type', { target, text: value }),
        press: () => call('browser_press_key', { key: value }),
        select: () => call('browser_select_option', { target, values: [value] }),
      })[action]();
    const look = async ({ awaits, find } = {}) => {
      if (awaits) await call('browser_wait_for', { text: awaits, time: WAIT_MS / 1000 });
      return find ? call('browser_find', { text: find }) : see();
    };
    const perform = async (steps, hints) => {
      const [fills, rest] = leadingFills(asFills(steps));
      const fields = fills.map(({ ref, value }) => ({ target: ref, name: ref, type: 'textbox', value }));
      if (fields.length > 0) await call('browser_fill_form', { fields });
      for (const step of rest) await act(step);
      return look(hints);
    };
    return { open: (url, hints) => call('browser_navigate', { url }).then(() => look(hints)), see, act, perform };
  },
});

const devtools = {
  title: 'chrome-devtools-mcp',
  allTools: [
    ...['--categoryNetworkMocks', '--categoryExtensions', '--categoryPwa', '--categoryWebauthn'],
    ...['--experimentalVision', '--memoryDebugging', '--categoryExperimentalThirdParty', '--categoryExperimentalWebmcp'],
  ],
  version: () => version('chrome-devtools-mcp'),
  launch: ({ chrome }) => ({
    command: process.execPath,
    args: [
      peer('chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js'),
      ...['--headless', '--isolated', '--executablePath', chrome, '--viewport', '1280x720'],
      ...['--no-usage-statistics', '--no-performance-crux'],
    ],
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
  }),
  drive(call) {
    const onPage = (tool, args) => call(tool, { pageId: 1, ...args });
    const see = () => onPage('take_snapshot');
    const act = ({ action, ref: uid, value, option, list }, includeSnapshot = false) => {
      if (action === 'press') return onPage('press_key', { key: value, includeSnapshot });
      if (action === 'dblclick') return onPage('click', { uid, dblClick: true, includeSnapshot });
      if (action === 'click' || list) return onPage('click', { uid: list ? option : uid, includeSnapshot });
      return onPage('fill', { uid, value, includeSnapshot });
    };
    // Its wait returns a snapshot.
    const look = ({ awaits } = {}) => (awaits ? onPage('wait_for', { text: [awaits], visible: true, timeout: WAIT_MS }) : see());
    const perform = async (steps, { awaits, unread } = {}) => {
      const [fills, rest] = leadingFills(asFills(steps));
      if (fills.length > 0)
        await onPage('fill_form', { elements: fills.map(({ ref, value }) => ({ uid: ref, value })) });
      for (const step of rest.slice(0, -1)) await act(step);
      if (unread) return act(rest.at(-1));
      return awaits ? act(rest.at(-1)).then(() => look({ awaits })) : act(rest.at(-1), true);
    };
    const open = (url, hints) => onPage('navigate_page', { type: 'url', url }).then(() => look(hints));
    return { open, see, act, perform };
  },
};

const agentBrowser = {
  title: 'agent-browser',
  allTools: ['--tools', 'all'],
  // For its double click and its keyboard. Its batch tool is not used, because it returns more text.
  jobFlags: ['--tools', 'all'],
  version: () => version('agent-browser'),
  launch({ chrome, home }) {
    const command = peer(`agent-browser/bin/agent-browser-linux-${process.arch}`);
    // Its install script, which is not run, would do this.
    chmodSync(command, 0o755);
    const env = {
      AGENT_BROWSER_EXECUTABLE_PATH: chrome,
      AGENT_BROWSER_SOCKET_DIR: home,
      AGENT_BROWSER_NO_VERSION_CHECK: '1',
    };
    return { command, args: ['mcp'], env };
  },
  /** A daemon owns the browser, and outlives the server. */
  daemons(home) {
    const file = path.join(home, 'default.pid');
    return existsSync(file) ? [Number(readFileSync(file, 'utf8'))] : [];
  },
  farewell: 'agent_browser_close',
  drive(call, { controlsSuffice }) {
    // Its default snapshot has controls and headings but no other text, and is much shorter.
    const see = () => call('agent_browser_snapshot', controlsSuffice ? {} : { interactive: false });
    const act = ({ action, ref, value }) =>
      ({
        click: () => call('agent_browser_click', { selector: `@${ref}` }),
        dblclick: () => call('agent_browser_dblclick', { selector: `@${ref}` }),
        fill: () => call('agent_browser_fill', { selector: `@${ref}`, text: value }),
        // Its fill leaves an editor's old text in place.
        async replace() {
          await call('agent_browser_focus', { selector: `@${ref}` });
          await call('agent_browser_press', { key: 'Control+a' });
          return call('agent_browser_keyboard_insert_text', { text: value });
        },
        press: () => call('agent_browser_press', { key: value }),
        select: () => call('agent_browser_select', { selector: `@${ref}`, values: [value] }),
      })[action]();
    const look = async ({ loads, awaits, textOnly, unread } = {}) => {
      const found = awaits ? `${await call('agent_browser_wait_for_text', { text: awaits, waitTimeoutMs: WAIT_MS })}\n` : '';
      if (unread) return found;
      // It does not wait by itself, and a snapshot of a half-loaded page lacks the next controls.
      if (loads) await call('agent_browser_wait_for_load', { state: 'load' });
      return found + (await (textOnly ? call('agent_browser_get_text', { selector: 'body' }) : see()));
    };
    const perform = async (steps, hints) => {
      for (const step of steps) await act(step);
      return look(hints);
    };
    return { open: (url, hints) => call('agent_browser_open', { url }).then(() => look(hints)), see, act, perform };
  },
};

export const servers = {
  tabwarden,
  playwright: playwrightWith('Playwright MCP', []),
  'playwright-tuned': playwrightWith(
    'Playwright MCP, no settle',
    ['--timeout-settle', '0', '--snapshot-mode', 'none'],
    ['click', 'update', 'notes', 'gitea-pages', 'gitea', 'jupyterlab'],
  ),
  devtools,
  'agent-browser': agentBrowser,
};

/** The refs on the matching lines of a page state's tree, in any server's syntax. */
export const refsIn = (state, pattern) =>
  state
    .split('\n')
    .filter((line) => /^\s*(- |uid=)/.test(line) && pattern.test(line))
    .flatMap((line) => /\b(?:ref|uid)=(\w+)/.exec(line)?.[1] ?? []);
