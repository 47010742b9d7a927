import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, descendants, isAlive, nodeModule, site, start, tempDir, until } from '../lib/index.js';

// npm would otherwise ask a registry about itself, and about a package that it does not find.
Object.assign(process.env, { npm_config_offline: 'true', npm_config_update_notifier: 'false' });

const web = await site(null, { '/': '<h1>Seeds</h1>', '/*': 'ok' });
const IMPORT = "const { test, expect } = require('@playwright/test');";

function project(t, specs, { executablePath = chromium() } = {}) {
  const config = { testDir: 'e2e', retries: 1, workers: 1, use: { launchOptions: { executablePath, args: chromiumFlags } } };
  const cwd = tempDir(t, {
    'package.json': '{}',
    'playwright.config.js': `console.log('{ loading }'); module.exports = ${JSON.stringify(config)};`,
    ...specs,
  });
  symlinkSync(nodeModule(), path.join(cwd, 'node_modules'));
  return cwd;
}

const cwd = project(null, {
  'e2e/shop.spec.js': `${IMPORT}
    test('shows the seeds', async ({ page }) => {
      await page.goto('${web.url}');
      await expect(page.getByRole('heading')).toHaveText('Seeds');
    });
    test.describe('basket', () => {
      test('adds up', async ({}, info) => {
        await info.attach('receipt', { path: __filename });
        expect(1 + 1).toBe(3);
      });
    });
    test('settles', async ({}, info) => expect(info.retry).toBe(1));
    test.skip('ships abroad', () => {});`,
  'e2e/(admin)/[id].spec.js': `${IMPORT} test('opens a record', () => {});`,
});
const tw = await start(null, { cwd });

test('it counts each outcome, and gives each failure its place, message and attachments', async () => {
  const progress = [];
  const { text } = await tw.ok('browser_run_tests', {}, { onprogress: ({ message }) => progress.push(message) });
  assert.match(text, /^2 passed, 1 failed, 1 flaky, 1 skipped /);
  assert.match(text, /^Failed: basket › adds up \(e2e\/shop\.spec\.js:7\)\n.*toBe.*\n {2}Expected: 3\n {2}Received: 2\n {2}at e2e\/shop\.spec\.js:9$/m);
  assert.match(text, /^Flaky: settles \(e2e\/shop\.spec\.js:12\)$/m);
  assert.ok(existsSync(path.join(cwd, /Attachment receipt: (.*)/.exec(text)[1])));
  assert.ok(!text.includes('\x1b'));
  assert.ok(progress.length > 0);
  assert.equal(web.seen('/').length, 1);
});

test('spec selects a file, even one whose name looks like a pattern', async () => {
  assert.match((await tw.ok('browser_run_tests', { spec: 'e2e/(admin)/[id].spec.js' })).text, /^1 passed, 0 failed, 0 flaky, 0 skipped /);
});

test('grep selects by title', async () => {
  assert.match((await tw.ok('browser_run_tests', { grep: 'record|abroad' })).text, /^1 passed, 0 failed, 0 flaky, 1 skipped /);
});

test('spec and grep never become a flag or leave the workspace', async () => {
  assert.match((await tw.fails('browser_run_tests', { spec: '--help', grep: '--version' })).text, /^No tests found for spec "--help" and grep "--version"/);
  for (const spec of ['../other.spec.js', tempDir(null)]) {
    assert.match((await tw.fails('browser_run_tests', { spec })).text, /outside|leads out|leave/);
  }
});

test('a syntax error is given with its file and line', async (t) => {
  const broken = await start(t, { cwd: project(t, { 'e2e/bad.spec.js': `${IMPORT}\ntest('x', () => { let = = 1 });` }) });
  assert.match((await broken.fails('browser_run_tests')).text, /^No test ran\..*\nError at e2e\/bad\.spec\.js:2\n {2}SyntaxError/);
});

test('a missing browser is named with its fix', async (t) => {
  const specs = { 'e2e/a.spec.js': `${IMPORT} test.describe.configure({ retries: 0 }); test('x', ({ page }) => {});` };
  const lost = await start(t, { cwd: project(t, specs, { executablePath: '/no/such/browser' }) });
  assert.match((await lost.fails('browser_run_tests')).text, /npx playwright install/);
});

test('a missing Playwright is named with its fix', async (t) => {
  const env = { PATH: [path.dirname(process.execPath), '/usr/bin', '/bin'].join(path.delimiter) };
  const bare = await start(t, { env, files: { 'package.json': '{}' } });
  assert.match((await bare.fails('browser_run_tests')).text, /npm install --save-dev @playwright\/test/);
});

const endless = (mark) => ({
  'e2e/a.spec.js': `${IMPORT} test('hangs', async ({ page }) => {
    test.setTimeout(0);
    await page.goto('${web.url}/${mark}');
    await new Promise(() => {});
  });`,
});

test('a cancelled run leaves no process behind, its browser included', async (t) => {
  const server = await start(t, { cwd: project(t, endless('running')) });
  const cancel = new AbortController();
  const call = server.call('browser_run_tests', {}, { signal: cancel.signal });
  await web.saw('/running');
  const tree = descendants(server.pid);
  assert.ok(tree.some(({ args }) => /chrom/i.test(args)));
  cancel.abort();
  await assert.rejects(call);
  await until(() => !tree.some(({ pid }) => isAlive(pid)));
});

test('a run that outlasts its timeout is stopped, and the setting is named', async (t) => {
  const policy = 'version = 1\n[commands.playwright]\nseconds = 1';
  const server = await start(t, { cwd: project(t, endless('late')), policy });
  assert.match((await server.fails('browser_run_tests')).text, /timed out.*`seconds` under \[commands\.playwright\]/);
  await until(() => descendants(server.pid).length === 0);
});
