// One-time codes. The server knows the seed, and says whether the code that it got is current.

import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { chromium, chromiumFlags, cli, command, html, nodeModule, site, start, tempDir } from '../lib/index.js';
import { assertDenied } from './helpers.js';

const KEY = Buffer.from('48656c6c6f21deadbeef', 'hex');
const SEED = /JBSW.?Y3DP/i;
const policy = `version = 2
  secrets.CODE = { env = "APP_SEED", totp = true, origins = ["localhost:*"] }
  secrets.LONG = { totp = true, origins = ["localhost:*"] }`;
const env = {
  APP_SEED: 'jbsw y3dp ehpk 3pxp\n',
  LONG: 'otpauth://totp/App:ada?secret=JBSWY3DPEHPK3PXP&digits=8&period=60&algorithm=SHA256',
};
const SETTINGS = { 6: { period: 30, algorithm: 'sha1' }, 8: { period: 60, algorithm: 'sha256' } };

/**
 * Whether it is the code of this period or one of the two before it.
 * @param {string} code
 */
function isCurrent(code) {
  const { period, algorithm } = SETTINGS[code.length] ?? SETTINGS[6];
  return [0, 1, 2].some((age) => {
    const counter = Buffer.alloc(8);
    counter.writeUInt32BE(Math.floor(Date.now() / 1000 / period) - age, 4);
    const mac = createHmac(algorithm, KEY).update(counter).digest();
    const number = mac.readUInt32BE(mac.at(-1) & 15) & 0x7fffffff;
    return code.length in SETTINGS && String(number).padStart(10, '0').endsWith(code);
  });
}

/** @type {string[]} */
const accepted = [];
const web = await site(null, {
  '/verify': (request, response) => {
    const code = new URLSearchParams(request.body).getAll('code').join('');
    if (!isCurrent(code)) return html(response, 'Wrong', 403);
    accepted.push(code);
    html(response, `<h1>Welcome</h1><p>Got ${code}, or ${code.slice(0, 3)} ${code.slice(3)}.<p>Key JBSWY3DPEHPK3PXP`);
  },
});
const tw = await start(null, { policy, env });

const form = (fields) => `<form method=post action=/verify>${fields}<button>Verify</button></form>`;
const boxes = (attributes) => `<span><input name=code ${attributes}></span>`.repeat(6);
const advance = 'oninput="this.parentNode.nextSibling.firstChild.focus?.()"';
const enter = (action, name = 'CODE') => ({ action, css: 'input', nth: 0, value: `{{secret:${name}}}` });
const verify = { action: 'click', role: 'button', name: 'Verify' };

const forms = {
  'a text field': ['<input name=code autocomplete=one-time-code maxlength=6>'],
  'a number field': ['<input name=code type=number>'],
  'a password field': ['<input name=code type=password>'],
  'a field, by the settings of a URI': ['<input name=code>', 'LONG'],
  'a field that draws its digits': [
    `<div id=slots></div><input name=code oninput="slots.innerHTML = value.replace(/./g, '<div>$&</div>')">`,
  ],
  'boxes that move the focus': [boxes(`maxlength=1 ${advance}`)],
  'boxes that leave the focus': [boxes('maxlength=1')],
  'boxes that hold an earlier code': [boxes(`maxlength=1 value=0 ${advance}`)],
  'square boxes with no maxlength': [boxes(`style="width:2em;height:2em" ${advance}`)],
};

for (const [name, [fields, secret]] of Object.entries(forms)) {
  for (const action of ['fill', 'type']) {
    test(`${action} enters a current code in ${name}`, async () => {
      web.routes['/'] = form(fields);
      accepted.length = 0;
      await tw.ok('browser_navigate', { url: web.url });
      const entered = await tw.ok('browser_interact', enter(action, secret));
      const state = await tw.ok('browser_snapshot');
      assert.doesNotMatch(entered.text + state.text, /(\]:|text:|holds|with) "?\d|edited|changed the text/);
      const answer = await tw.ok('browser_interact', verify);
      assert.equal(accepted.length, 1, answer.text);
      assert.match(answer.text, /Got \[secret:\w+\], or \[secret:\w+\]\./);
    });
  }
}

test('a code goes to no other origin', async () => {
  web.routes['/'] = form('<input name=code>');
  await tw.ok('browser_navigate', { url: web.crossUrl });
  assertDenied(await tw.call('browser_interact', enter('fill')), 'black', /\[secrets\.CODE\]/);
});

test('seed and code are in no result and not in the log, and the exported test makes its own codes', async (t) => {
  web.routes['/'] = form('<input name=code aria-label=Code>');
  web.routes['/boxes'] = form(boxes(`maxlength=1 ${advance}`));
  const own = await start(t, { policy, env });
  accepted.length = 0;
  let shown = '';
  for (const [page, secret] of [['/boxes', 'CODE'], ['/', 'LONG']]) {
    await own.ok('browser_navigate', { url: web.url + page });
    shown += (await own.ok('browser_interact', { steps: [enter('fill', secret), verify] })).text;
    shown += (await own.ok('extract', { what: 'text' })).text;
  }
  await own.close();
  const exported = (await cli(t, ['audit', 'export'], { home: own.home })).stdout;
  shown += own.stderr() + exported + readFileSync(path.join(own.home, '.local/state/tabwarden/audit.jsonl'), 'utf8');
  assert.equal(accepted.length, 2);
  assert.doesNotMatch(shown, SEED);
  assert.doesNotMatch(shown, new RegExp(`\\b(${accepted.join('|')})\\b`));
  assert.doesNotMatch(JSON.stringify(web.requests.map(({ url, body }) => [url, body])), SEED);

  const use = { launchOptions: { executablePath: chromium(), args: chromiumFlags } };
  const project = tempDir(t, { 'code.spec.mjs': exported });
  symlinkSync(nodeModule(''), path.join(project, 'node_modules'));
  writeFileSync(path.join(project, 'playwright.config.mjs'), `export default ${JSON.stringify({ use, timeout: 100_000 })}`);
  const run = await command(t, nodeModule('.bin/playwright'), ['test'], { cwd: project, env: { ...process.env, ...env } });
  assert.equal(run.status, 0, run.output + exported);
  assert.equal(accepted.length, 4);
});

test('a bad seed is reported with its fix, and never shown', async (t) => {
  const bad = { ...env, APP_SEED: 'JBSWY3DP-0189' };
  const own = await start(t, { policy, env: bad });
  web.routes['/'] = form('<input name=code>');
  await own.ok('browser_navigate', { url: web.url });
  const refusal = assertDenied(await own.call('browser_interact', enter('fill')), 'black', /set APP_SEED to the setup key/);
  await own.close();
  const folder = tempDir(t, { 'policy.toml': policy });
  const check = await cli(t, ['policy', 'check', path.join(folder, 'policy.toml')], { env: bad });
  for (const text of [refusal.message, own.stderr(), check.output]) {
    assert.match(text, /The secret CODE is not a seed for one-time codes: it has characters other than/);
    assert.doesNotMatch(text, SEED);
  }
});
