// Playwright MCP's calls for each of the shop's faults. It takes a selector in place of a ref, so
// it acts on the labels in the report without a snapshot.

import * as scripts from './scripts.js';

export function playwrightPlans({ call, url, change }) {
  const open = () => call('browser_navigate', { url });
  const click = (target) => call('browser_click', { target });
  const evaluate = (script) => call('browser_evaluate', { function: script });

  return {
    async exception() {
      await open();
      await call('browser_type', { target: 'role=textbox[name="Coupon code"]', text: 'SPRING10', submit: true });
      await call('browser_console_messages', { level: 'error' });
    },
    async rejected() {
      await open();
      await click('text=Continue');
      const requests = await call('browser_network_requests', { static: false });
      const index = Number(/^(\d+)\. .*\[4\d\d\]/m.exec(requests)[1]);
      await call('browser_network_request', { index, part: 'response-body' });
    },
    async cascade() {
      await open();
      await evaluate(scripts.backgroundRules('Empty cart'));
    },
    async overflow() {
      await call('browser_resize', { width: 393, height: 659 });
      await open();
      await evaluate(scripts.overflowing);
    },
    async shift() {
      await open();
      await evaluate(scripts.shifts);
    },
    async slow() {
      await open();
      for (const name of ['In stock', 'Best sellers', 'Lowest price']) await click(`text=${name}`);
      await evaluate(scripts.slowestEvent);
    },
    async contrast() {
      await open();
      await evaluate(scripts.lowContrast);
    },
    async errorState() {
      await call('browser_route', { pattern: '**/api/products/1/reviews', status: 500 });
      await open();
      await call('browser_find', { text: 'Reviews' });
    },
    async timeZone() {
      // It has no tool for a time zone, and the same script can open the page.
      const code = `async (page) => {
        const cdp = await page.context().newCDPSession(page);
        await cdp.send('Emulation.setTimezoneOverride', { timezoneId: 'America/Los_Angeles' });
        await page.goto('${url}');
      }`;
      await call('browser_run_code_unsafe', { code: code.replace(/\n +/g, ' ') });
      await call('browser_find', { text: 'Delivery' });
    },
    async regression() {
      await open();
      await evaluate(scripts.rememberStyles);
      await change();
      await evaluate(scripts.changedStyles);
    },
  };
}
