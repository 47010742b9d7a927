// What judging adds to a request: the same writes under a narrow policy, under the default one,
// which does not pause them, and in a bare browser.

import assert from 'node:assert/strict';
import path from 'node:path';
import { tempDir, until } from '../lib/index.js';
import { connect } from './floor.js';
import { WRITES } from './pages.js';
import { scoped } from './running.js';

const rule = (name) => `[[requests]]
  methods = ["POST"]
  path = "/{owner}/{repo}/${name}"
  fields = { status = "", text = ".*" }
  zone = "yellow"`;
/** Only the last of its 20 rules lets the page's writes out. */
const NARROW = ['version = 2\nwrites.mode = "deny"', ...Array.from({ length: 19 }, (_, n) => rule(`other${n}`)), rule('comments')].join('\n');

export async function judging({ fresh, chrome, web, record }) {
  /** The page's own figure for one write, in ms. */
  async function perWrite(open) {
    web.requests.length = 0;
    await open(`${web.url}/writes`);
    const { query } = await until(() => web.seen('/took')[0]);
    assert.equal(web.seen('/team/site/comments').length, WRITES);
    return Number(query.ms);
  }
  /** Three figures, after one to warm up. */
  async function warm(open) {
    const figures = [];
    while (figures.length < 4) figures.push(await perWrite(open));
    return figures.slice(1);
  }

  const bare = await scoped(async (scope) => {
    const { send, close } = connect(scope, chrome);
    return warm((url) => send('Target.createTarget', { url })).finally(close);
  });
  const unjudged = await fresh((agent) => warm(agent.open));
  const judged = await scoped((scope) => {
    const policy = path.join(tempDir(scope, { 'policy.toml': NARROW }), 'policy.toml');
    return fresh((agent) => warm(agent.open), { policy });
  });
  for (const [n, ms] of judged.entries()) {
    record('judging', ms - unjudged[n]);
    record('judging.bare', ms - bare[n]);
  }
}
