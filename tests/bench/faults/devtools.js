// chrome-devtools-mcp's calls for each of the shop's faults. It acts only on a snapshot's uids.
// When `lean`, a script takes the place of its trace and of Lighthouse.

import { refsIn } from '../servers.js';
import * as scripts from './scripts.js';

export function devtoolsPlans({ call: callServer, url, change, lean }) {
  const call = (tool, args) => callServer(tool, { pageId: 1, ...args });
  const open = (initScript) => call('navigate_page', { url, initScript });
  const evaluate = (script) => call('evaluate_script', { function: script });
  const see = () => call('take_snapshot');
  const openAndSee = async () => {
    await open();
    const state = await see();
    return (name) => refsIn(state, new RegExp(`(button|textbox|checkbox) "${name}`))[0];
  };

  return {
    async exception() {
      const uid = await openAndSee();
      await call('fill', { uid: uid('Coupon code'), value: 'SPRING10' });
      await call('click', { uid: uid('Apply') });
      await call('list_console_messages', { types: ['error'], includeStackTraces: true });
    },
    async rejected() {
      const uid = await openAndSee();
      await call('click', { uid: uid('Continue') });
      const requests = await call('list_network_requests', { resourceTypes: ['fetch', 'xhr'] });
      await call('get_network_request', { reqid: Number(/reqid=(\d+) .*\[4\d\d\]/.exec(requests)[1]) });
    },
    async cascade() {
      // `get_css_styles` throws on Node.js 20, and would need a snapshot first.
      await open();
      await evaluate(scripts.backgroundRules('Empty cart'));
    },
    async overflow() {
      await call('emulate', { viewport: '393x659x3,mobile,touch' });
      await open();
      await evaluate(scripts.overflowing);
    },
    async shift() {
      await open();
      if (lean) return evaluate(scripts.shifts);
      const [, insightSetId] = /insight set id: (\S+)/.exec(await call('performance_start_trace'));
      await call('performance_analyze_insight', { insightSetId, insightName: 'CLSCulprits' });
    },
    async slow() {
      const uid = await openAndSee();
      for (const name of ['In stock', 'Best sellers', 'Lowest price']) await call('click', { uid: uid(name) });
      // Its trace and INPBreakdown give the time, but neither the element nor the function.
      await evaluate(scripts.slowestEvent);
    },
    async contrast() {
      await open();
      await (lean ? evaluate(scripts.lowContrast) : call('lighthouse_audit', { mode: 'snapshot' }));
    },
    async errorState() {
      // `mock_network` cannot set a status.
      await open(scripts.failFetch('/api/products/1/reviews', 500));
      await see();
    },
    async timeZone() {
      // `emulate` has no time zone.
      await open(scripts.formatDatesIn('America/Los_Angeles'));
      await see();
    },
    async regression() {
      await open();
      await evaluate(scripts.rememberStyles);
      await change();
      await evaluate(scripts.changedStyles);
    },
  };
}
