// Stand-ins for installed browsers, as scripts to put on PATH.

import { chmodSync, existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, tempDir } from '../lib/index.js';

/** Whether a browser lies where it is found whatever the PATH. */
export const hasFixedBrowser =
  process.platform !== 'linux' ||
  ['/snap/bin/chromium', '/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'].some(existsSync);

/** Makes a folder of shell scripts. Returns the `env` in which they alone are found, and `at(name)`. */
export function installed(t, scripts) {
  const files = Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\nPATH='${process.env.PATH}'\n${body}\n`]);
  const folder = tempDir(t, Object.fromEntries(files));
  const at = (name) => path.join(folder, name);
  for (const [name] of files) chmodSync(at(name), 0o755);
  return { at, env: { PATH: folder, TABWARDEN_CHROME: undefined, PLAYWRIGHT_BROWSERS_PATH: folder } };
}

export const working = (options) => `exec '${chromium(options)}' "$@"`;

/** Writes its flags beside itself, as NAME.flags, and stops with these words. */
export const broken = (words) => `printf '%s\\n' "$@" >"$0.flags"; echo '${words}' >&2; exit 1`;

/** Answers every command with this product's version. */
export const answering = (product) => `exec '${process.execPath}' -e '
  const fs = require("node:fs");
  const result = { protocolVersion: "1.3", product: "${product}", revision: "", userAgent: "", jsVersion: "" };
  fs.createReadStream("", { fd: 3 }).on("data", (data) => {
    for (const { id, method } of String(data).split("\\0").filter(Boolean).map((text) => JSON.parse(text))) {
      if (method === "Browser.close") process.kill(process.pid);
      fs.writeSync(4, JSON.stringify({ id, result }) + "\\0");
    }
  })'`;
