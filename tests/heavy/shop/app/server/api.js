// The shop's API, as a Vite plugin, so that the dev server and `vite preview` both have it.

import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { coupons, orders, products, reviews, sales } from './data.js';

const byId = (list, id) => list.find((entry) => entry.id === Number(id));
const found = (value) => (value ? [200, value] : [404, { message: 'Not found' }]);

let cart = [
  { product: products[1], quantity: 2 },
  { product: products[4], quantity: 1 },
];

function addToCart({ productId }) {
  const line = cart.find(({ product }) => product.id === productId);
  if (line) line.quantity += 1;
  else cart.push({ product: byId(products, productId), quantity: 1 });
  return [201, cart];
}

function placeOrder(address) {
  const errors = ['name', 'street', 'postalCode']
    .filter((field) => !address[field])
    .map((field) => ({ field, message: 'is required' }));
  return errors.length > 0 ? [422, { message: 'Validation failed', errors }] : [201, { id: 1043 }];
}

const ROUTES = {
  'GET /featured': () => [200, products.slice(0, 4)],
  // A third party chooses the promotion, and takes its time.
  'GET /promotion': () => pause(400, [200, { title: 'Spring harvest', text: 'Take 10% off with the code SPRING10.' }]),
  'GET /products': () => [200, products],
  'GET /products/:id': ({ id }) => found(byId(products, id)),
  'GET /products/:id/reviews': () => [200, reviews],
  'GET /sales': () => [200, sales],
  'GET /cart': () => [200, cart],
  'POST /cart': ({ body }) => addToCart(body),
  'DELETE /cart': () => [200, (cart = [])],
  'POST /coupons': ({ body }) => found(coupons[body.code]),
  'GET /orders': () => [200, orders],
  'GET /orders/:id': ({ id }) => found(byId(orders, id)),
  'POST /orders': ({ body }) => placeOrder(body),
};

async function answer(request) {
  const [path] = request.url.split('?');
  const route = ROUTES[`${request.method} ${path.replace(/\d+/, ':id')}`];
  const body = request.method === 'POST' ? await json(request) : undefined;
  return route ? route({ id: /\d+/.exec(path)?.[0], body }) : found();
}

function mount(server) {
  server.middlewares.use('/api', async (request, response) => {
    const [status, body] = await answer(request).catch(() => [400, { message: 'Bad request' }]);
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(body));
  });
}

export const api = () => ({ name: 'shop-api', configureServer: mount, configurePreviewServer: mount });
