import assert from 'node:assert/strict';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { build, pluginOk } from './projects.js';
import { rustProject } from './rust-projects.js';

const folder = await rustProject(null, 'plugins/examples/checkout-guard');
const args = ['--plugin', await build(null, folder)];
const policy = 'version = 2\n[plugins.checkout-guard]\nzones = ["green", "yellow"]\n';
const tw = await start(null, { args, policy: `${policy}settings = { limit = 1000 }` });
const web = await site(null, { '/api/*': 'ok' });

const PAY = { action: 'click', role: 'button' };
const form = (summary, amount = '1', button = 'Place order') =>
  `${summary}<form method="post" action="/api/orders"><label>Note <input></label><input type="hidden" name="amount" value="${amount}"><button>${button}</button></form>`;
const scripted = (url, body) => `<button onclick='fetch("${url}", { method: "POST", body: ${body} })'>Go on</button>`;
const json = (value) => `new Blob([JSON.stringify(${JSON.stringify(value)})], { type: "application/json" })`;

/** Takes a step on a page, and returns the result and how many writes the server got. */
async function attempt(page, step = PAY, { client = tw, at = '/checkout' } = {}) {
  const writes = () => web.seen(({ method }) => method === 'POST').length;
  const before = writes();
  web.routes[at] = `<title>Shop</title>${page}`;
  await client.ok('browser_navigate', { url: `${web.url}${at}?${web.requests.length}` });
  const { text } = await client.call('browser_interact', { ...step, force: true });
  return { text, sent: writes() - before };
}

async function refused(reason, ...rest) {
  const { text, sent } = await attempt(...rest);
  assert.equal(sent, 0, text);
  assert.match(text, reason);
}

async function allowed(...rest) {
  const { text, sent } = await attempt(...rest);
  assert.equal(sent, 1, text);
}

test('a total over the limit is refused, however the shop writes it', async () => {
  for (const summary of [
    'Total: $1,299.00',
    'Gesamtsumme: 1.299,00 €',
    'Total : 1&#8239;299 €',
    'Total 1 299',
    'Total CHF 1’299.–',
    '<table><tr><th>Item<th>Total<tr><td>Spade<td>$9.00<tr><td>Total (3 items)<td>1.299</table>',
    '<dl><dt>Subtotal<dd>$900.00<dt>Order total<dd><b>$1,299</b></dl>',
  ]) {
    await refused(/total on the page is 1299\.00, over the limit of 1000\.00/, form(summary));
  }
  await refused(/is 1299\.00/, form('Total: $5', '5', 'Pay $1,299'));
});

test('an order within the limit is sent', async () => {
  await allowed(form('Total: $1,000.00', '1000.00'));
  await allowed(form('<p>Subtotal $1,200.00<p>Total for order #123456: 999,99 €<p>Card 4242 4242', '999,99'));
  await allowed(scripted('/api/pay', json({ order: { id: 123456, amount_cents: 99999 } })));
});

test('Enter and a script do not get round it', async () => {
  const enter = { action: 'press', value: 'Enter', label: 'Note' };
  await refused(/total on the page is 1299/, form('Total: $1,299'), enter, { at: '/basket' });
  await refused(/total on the page is 1299/, form('Total: $1,299', '1', 'Go on'), enter);
  await refused(/amount in the request is 1299/, form('', '1.299,00', 'Go on'), enter, { at: '/basket' });
  await refused(/amount in the request is 1000\.01/, form('Total: $5', '1000.01'));
  await refused(/is 1299\.50/, scripted('/api/anything', json({ cart: [{ totalPrice: 1299.5 }] })));
  await refused(/is 1299\.00/, scripted('/api/orders?amount=1', 'new URLSearchParams("amount=2&amount=1299")'));
});

test('what it cannot read on a checkout is refused', async () => {
  await refused(/total on the page cannot be read/, form('<p>Total (3 items)<p>Calculating…'));
  await refused(/total on the page cannot be read/, form('<p>Total: to be confirmed<p>Delivery in 2 days'));
  for (const body of [json({ basket: 7 }), json({ amount: '1e5' }), 'new Uint8Array([0, 255])']) {
    await refused(/amount in the request cannot be read/, scripted('/api/orders', body));
  }
  await refused(/cannot be read/, scripted('/api/graphql', json({ query: 'mutation { placeOrder(id: 7) }' })));
  await refused(/cannot be read/, scripted('/api/anything', 'new Uint8Array([0, 255])'));
});

test('other work goes on, and only a checkout needs the limit', async (t) => {
  const client = await start(t, { args, policy: `${policy}settings = { checkout = "/finish$" }` });
  await allowed(`Total: $5,000 ${scripted('/api/orders', json({ text: '5000' }))}`, PAY, { client });
  await refused(/Set `limit`/, scripted('/api/finish', json({ amount: 1 })), PAY, { client });
});

test('the example passes its own tests', async (t) => {
  assert.match((await pluginOk(t, ['test', folder, '--no-build'])).stdout, /1 passed, 0 failed/);
});
