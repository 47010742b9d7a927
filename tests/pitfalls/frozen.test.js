// A browser that stops answering while its connection stays open.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { browserProcess, start, usersBrowser } from '../lib/index.js';
import { reportingSite } from './stage.js';

const PAGES = { '/': `<input aria-label="Note"><button onclick="tell('go')">Go</button>` };
const GO = { action: 'click', text: 'Go' };

async function launched(t) {
  const tw = await start(t);
  return { tw, parent: tw.pid };
}

async function attached(t) {
  const browser = await usersBrowser(t, 'about:blank');
  return { tw: await start(t, { args: ['--cdp-endpoint', browser.ws] }), parent: browser.pid };
}

describe('a frozen browser is named, not its page, and the session goes on when it wakes', { concurrency: true }, () => {
  for (const [name, open, tool, args] of [
    ['a snapshot in an attached browser', attached, 'browser_snapshot', {}],
    ['a click in a launched browser', launched, 'browser_interact', GO],
  ]) {
    test(name, async (t) => {
      const [web, { tw, parent }] = [await reportingSite(t, PAGES), await open(t)];
      await tw.ok('browser_navigate', { url: web.url });
      await tw.ok('browser_interact', { action: 'fill', label: 'Note', value: 'kept' });

      // A browser that the test started is not below `parent`, but is that process.
      const browser = browserProcess(parent)?.pid ?? parent;
      process.kill(browser, 'SIGSTOP');
      const { text } = await tw.fails(tool, args).finally(() => process.kill(browser, 'SIGCONT'));
      assert.match(text, /the browser itself did not answer/);
      assert.doesNotMatch(text, /endless loop/);

      assert.match((await tw.ok('browser_snapshot')).text, /textbox "Note".*kept/);
      assert.deepEqual(web.reports(), []);
    });
  }
});
