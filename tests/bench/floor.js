// The floors: the work of each timed row through bare CDP, with no checks and no MCP.

import assert from 'node:assert/strict';
import { tempDir, watch } from '../lib/index.js';
import { giteaPages } from './gitea-pages.js';
import { causing } from './rows.js';
import { scoped, timed } from './running.js';

export function connect(scope, chrome) {
  const args = ['--headless', '--remote-debugging-pipe', `--user-data-dir=${tempDir(scope)}`];
  const browser = watch(scope, chrome, args, { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
  const [commands, answers] = browser.child.stdio.slice(3);
  const waiting = new Map();
  let rest = '';
  answers.setEncoding('utf8').on('data', (chunk) => {
    const messages = (rest + chunk).split('\0');
    rest = messages.pop();
    for (const message of messages.map((text) => JSON.parse(text)))
      waiting.get(message.id ?? message.method)?.(message);
  });
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  let id = 0;
  const send = async (method, params, sessionId) => {
    commands.write(`${JSON.stringify({ id: ++id, method, params, sessionId })}\0`);
    const { result, error } = await next(id);
    assert.ifError(error);
    return result;
  };
  const close = () => send('Browser.close').then(() => browser.exited);
  return { send, next, close };
}

/** Opens a tab in a new browser. `loading(work)` waits for the load event that `work` causes. */
async function bareTab(scope, chrome) {
  const { send, next, close } = connect(scope, chrome);
  const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  const page = (method, params) => send(method, params, sessionId);
  const evaluate = async (expression) =>
    (await page('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value;
  const loading = (work) => Promise.all([next('Page.loadEventFired'), work()]);

  await page('Page.enable');
  return { page, evaluate, loading, open: (url) => loading(() => page('Page.navigate', { url })), close };
}

const READ = 'document.body.innerText';
const READS = { floor: READ, 'floor.frame': `new Promise(requestAnimationFrame).then(() => ${READ})` };
/** The least that a snapshot must ask, to know what is shown and what is in view. */
const WALK = `[...document.querySelectorAll('*')].filter((it) => getComputedStyle(it).visibility === 'visible' && it.getBoundingClientRect().width > 0).length`;
const LARGE_PAGES = { 'floor.table': '/table/2000', 'floor.stdtypes': '/docs/library/stdtypes.html' };

async function clicks({ page, evaluate, open }, { web, record }) {
  await open(`${web.url}/counter`);
  const { x, y } = await evaluate(`document.querySelector('button').getBoundingClientRect().toJSON()`);
  const mouse = (type) => page('Input.dispatchMouseEvent', { type, x: x + 9, y: y + 9, button: 'left', clickCount: 1 });

  let count = 0;
  for (const [name, read] of Object.entries(READS)) {
    await causing(web, '/counted', 15, async () => {
      for (let n = 0; n < 15; n++) {
        const [ms, text] = await timed(() => Promise.all([mouse('mousePressed'), mouse('mouseReleased')]).then(() => evaluate(read)));
        assert.ok(text.includes(`Count is ${++count}.`), text);
        if (n >= 3) record(name, ms);
      }
    });
  }
}

async function notes({ page, evaluate, open }, { web, record }) {
  const key = (type) => page('Input.dispatchKeyEvent', { type, key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13, text: '\r' });
  async function flow(read) {
    await open(web.url);
    await evaluate(read);
    await evaluate(`document.querySelector('input').focus()`);
    await page('Input.insertText', { text: 'Buy more RAM' });
    await evaluate(read);
    await Promise.all([key('keyDown'), key('keyUp')]);
    return evaluate(read);
  }
  for (const [name, read] of Object.entries(READS)) {
    for (let n = 0; n < 6; n++) {
      const [ms, text] = await causing(web, '/notes?text=Buy+more+RAM', 1, () => timed(() => flow(read)));
      assert.match(text, /Buy more RAM/);
      if (n > 0) record(`${name}.notes`, ms);
    }
  }
}

export const floor = (context) =>
  scoped(async (scope) => {
    const { chrome, web, record } = context;
    let tab;
    const [start] = await timed(async () => {
      tab = await bareTab(scope, chrome);
      await tab.open(web.url);
      await tab.evaluate(READ);
    });
    record('floor.start', start);
    await clicks(tab, context);
    await notes(tab, context);
    for (const [name, path] of Object.entries(LARGE_PAGES)) {
      await tab.open(web.url + path);
      await tab.evaluate(READS['floor.frame']);
      for (let n = 0; n < 3; n++) record(name, (await timed(() => tab.evaluate(WALK)))[0]);
    }
    await tab.close();
  });

export const giteaFloor = ({ chrome, gitea, record }) =>
  scoped(async (scope) => {
    const account = await gitea.reader();
    const { evaluate, loading, open, close } = await bareTab(scope, chrome);
    await open(`${account.origin}/user/login`);
    const logIn = `user_name.value = '${account.username}'; password.value = '${account.password}'; password.form.submit()`;
    await loading(() => evaluate(logIn));

    const pages = giteaPages(account);
    for (let pass = 0; pass < 4; pass++) {
      let total = 0;
      for (const [url, expected] of pages) {
        total += (await timed(() => open(url)))[0];
        assert.match(await evaluate(READ), expected);
      }
      if (pass > 0) record('gitea-floor', total / pages.length);
    }
    await close();
  });
