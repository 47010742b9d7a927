// Tabwarden's calls for each of the shop's faults, which the tests and the benchmark share. They
// use nothing but the fault's report.
//
// `reach` makes the fault happen. `ask` has the calls that follow while the cause is not yet named.

export function tabwardenPlans({ call, url, change }) {
  const open = (snapshot = 'none') => call('browser_navigate', { url, snapshot });
  const button = (name) => ({ role: 'button', name });
  const audit = (what) => ['browser_audit', { what }];

  return {
    exception: {
      async reach() {
        await open();
        const steps = [
          { action: 'fill', label: 'Coupon code', value: 'SPRING10' },
          { action: 'click', ...button('Apply') },
        ];
        await call('browser_interact', { steps, snapshot: 'none' });
      },
      ask: [['get_console_messages', { filter: 'error' }]],
    },
    rejected: {
      async reach() {
        await open();
        await call('browser_interact', { action: 'click', ...button('Continue'), snapshot: 'none' });
      },
      ask: [],
    },
    cascade: {
      reach: open,
      ask: [['browser_inspect', { ...button('Empty cart'), styles: ['background-color'] }]],
    },
    overflow: {
      async reach() {
        await call('browser_emulate', { device: 'iPhone 15' });
        await open();
      },
      ask: [audit('layout')],
    },
    shift: { reach: open, ask: [audit('performance')] },
    slow: {
      async reach() {
        await open();
        const steps = ['In stock', 'Best sellers', 'Lowest price'].map((text) => ({ action: 'click', text }));
        await call('browser_interact', { steps, snapshot: 'none' });
      },
      ask: [audit('performance')],
    },
    contrast: { reach: open, ask: [audit('accessibility')] },
    errorState: {
      async reach() {
        await call('browser_route', { action: 'add', pattern: '**/api/products/1/reviews', status: 500 });
        await open();
      },
      ask: [['browser_snapshot', { find: 'Reviews' }]],
    },
    timeZone: {
      async reach() {
        await call('browser_emulate', { timezone: 'America/Los_Angeles' });
        await open();
      },
      ask: [['browser_snapshot', { find: 'Delivery' }]],
    },
    regression: {
      async reach() {
        await open();
        await call('browser_screenshot', { path: 'before.png' });
        await change();
      },
      ask: [['browser_screenshot', { compare: 'before.png' }]],
    },
  };
}
