// A full Chromium that stands for the user's own, in a throwaway home.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { watch } from './cli.js';
import { chromium, chromiumFlags } from './paths.js';
import { tempDir } from './sandbox.js';
import { until } from './until.js';

/**
 * Starts Chromium at `url` with its usual user data folder, so that `--attach` finds it from `home`.
 * It has a window if there is a `display`. Returns what `watch` does, with `home`, `folder`, `url`
 * and `ws` (of its debugging `port`) and `tabs()`, which lists the addresses of its tabs.
 */
export async function usersBrowser(t, url, { display, port = 0 } = {}) {
  const home = tempDir(t);
  const folder = path.join(home, process.platform === 'darwin' ? 'Library/Application Support/Chromium' : '.config/chromium');
  const flags = [...chromiumFlags, '--password-store=basic', `--remote-debugging-port=${port}`, `--user-data-dir=${folder}`];
  const env = { ...process.env, HOME: home, DISPLAY: display };
  const browser = watch(t, chromium({ full: true }), [...flags, ...(display ? [] : ['--headless']), url], { env });
  const [, ws] = await browser.waitFor(/listening on (ws:\S+)\n/);
  // The browser writes this file only for a port that it chose.
  const file = path.join(folder, 'DevToolsActivePort');
  if (port === 0) await until(() => existsSync(file) && /^\d+\n./.test(readFileSync(file, 'utf8')), file);
  const endpoint = `http://${new URL(ws).host}`;
  const tabs = async () =>
    (await (await fetch(`${endpoint}/json/list`)).json()).filter(({ type }) => type === 'page').map((tab) => tab.url);
  return { ...browser, home, folder, url: endpoint, ws, tabs };
}
