// What the end-to-end tests share. See docs/contributing.md for a tour.

export { cli, command, spawnCli, watch } from './cli.js';
export { django } from './django.js';
export { attach, connect, serveHttp, start } from './mcp.js';
export { notesSite } from './notes.js';
export {
  binary,
  chromium,
  chromiumFlags,
  nodeModule,
  onPath,
  pythonDocs,
  pythonPackageDir,
  root,
  venv,
} from './paths.js';
export { browserProcess, descendants, isAlive } from './processes.js';
export { atEnd, sandbox, tempDir } from './sandbox.js';
export { noScreen, screen } from './screen.js';
export { shell } from './shell.js';
export { freePort, html, site, staticFiles } from './site.js';
export { line, ref } from './snapshot.js';
export { until } from './until.js';
export { usersBrowser } from './users-browser.js';
