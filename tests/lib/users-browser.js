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
 * (of its debugging port) and `tabs()`, which lists the addresses of its tabs.
 */
export async function usersBrowser(t, url, { display } = {}) {
  const home = tempDir(t);
  const folder = path.join(home, process.platform === 'darwin' ? 'Library/Application Support/Chromium' : '.config/chromium');
  const flags = [...chromiumFlags, '--password-store=basic', '--remote-debugging-port=0', `--user-data-dir=${folder}`];
  const env = { ...process.env, HOME: home, DISPLAY: display };
  const browser = watch(t, chromium({ full: true }), [...flags, ...(display ? [] : ['--headless']), url], { env });
  const file = path.join(folder, 'DevToolsActivePort');
  const [, port] = await until(() => existsSync(file) && /^(\d+)\n./.exec(readFileSync(file, 'utf8')), file, 60_000);
  const endpoint = `http://127.0.0.1:${port}`;
  const tabs = async () =>
    (await (await fetch(`${endpoint}/json/list`)).json()).filter(({ type }) => type === 'page').map((tab) => tab.url);
  return { ...browser, home, folder, url: endpoint, tabs };
}
