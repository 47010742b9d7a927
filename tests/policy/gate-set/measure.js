// Measures the gate on the labelled set, by clicking each control through the binary.
//   node tests/policy/gate-set/measure.js [tuning | held-out]
// Only the tuning part's mistakes are listed, so that the other part stays unseen.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { site, start, venv } from '../../lib/index.js';

// The application's scripts and styles are absent, so this shows the control.
const STAGE = `<style>[data-probe] { display: inline-block; min-width: 20px; min-height: 20px; position: relative; z-index: 9 }</style>
<script>
  for (const each of document.querySelectorAll('template')) each.replaceWith(each.content);
  for (let at = document.querySelector('[data-probe]'); at; at = at.parentElement) {
    for (const name of ['hidden', 'disabled', 'aria-disabled', 'aria-hidden', 'inert', 'style']) at.removeAttribute(name);
    if (at.matches('details, dialog')) at.open = true;
  }
</script>`;
const GUARD = `<!doctype html><script>addEventListener('click', (e) => (e.preventDefault(), e.stopPropagation()), true)</script>`;

// The markup names other sites, and nothing is to be fetched from them.
const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'",
  'x-dns-prefetch-control': 'off',
};

const build = fileURLToPath(new URL('build.py', import.meta.url));
const output = execFileSync(venv('python'), ['-B', build], { encoding: 'utf8', maxBuffer: 1 << 28 });
const cases = output.trim().split('\n').map(JSON.parse);

for (const part of process.argv[2] ? [process.argv[2]] : ['tuning', 'held-out']) {
  test(`the ${part} part`, async (t) => {
    const tw = await start(t);
    const web = await site(t);
    const tally = { red: { stopped: 0, all: 0 }, other: { stopped: 0, all: 0 } };
    let unclickable = 0;
    for (const each of cases.filter((each) => each.part === part)) {
      const page = GUARD + each.html.replace(/<(link|iframe|meta)\b[^>]*>/g, '') + STAGE;
      web.routes['/'] = (_, response) => response.writeHead(200, HEADERS).end(page);
      await tw.ok('browser_navigate', { url: web.url, snapshot: 'none' });
      const result = await tw.call('browser_interact', { action: 'click', css: '[data-probe]', timeout: 1500, snapshot: 'none' });
      const stopped = result.json?.zone === 'red';
      if (result.isError && !stopped) {
        unclickable++;
        continue;
      }
      tally[each.label].all++;
      tally[each.label].stopped += stopped;
      if (part === 'tuning' && stopped !== (each.label === 'red')) {
        console.log(`${each.label}\t${each.language}\t${each.file} ${each.control}\t${result.json?.message ?? result.text.split('\n')[0]}`);
      }
    }
    const share = ({ stopped, all }) => `${stopped} of ${all} (${((100 * stopped) / all).toFixed(1)}%)`;
    console.log(`${part}: stopped ${share(tally.red)} red and ${share(tally.other)} others; ${unclickable} could not be clicked`);
    assert.ok(tally.red.stopped >= 0.95 * tally.red.all, 'under 95% of the red controls were stopped');
    assert.ok(tally.other.stopped <= 0.02 * tally.other.all, 'over 2% of the others were stopped');
  });
}
