const ORIGINS = ['Assam', 'Ceylon', 'Darjeeling', 'Fujian', 'Kenya', 'Nilgiri', 'Shizuoka', 'Uji', 'Yunnan', 'Nepal'];
const KINDS = ['black', 'green', 'white', 'oolong', 'smoked', 'jasmine'];
const GRAMS = [50, 75, 100, 125, 150, 200, 250, 400, 500, 750];

export const products = Array.from({ length: 600 }, (_, at) => ({
  id: at + 1,
  name: `${ORIGINS[at % 10]} ${KINDS[Math.floor(at / 10) % 6]} tea, ${GRAMS[Math.floor(at / 60)]} g`,
  cents: 650 + ((at * 370) % 2900),
  onSale: at % 5 === 0,
  inStock: at % 7 !== 3,
}));

export const sales = Array.from({ length: 12_000 }, (_, at) => ({
  productId: ((at * 7919) % 600) + 1,
  quantity: ((at * at) % 11) + 1,
}));

export const reviews = [
  { id: 1, author: 'Mara', text: 'Malty and strong. It takes milk well.' },
  { id: 2, author: 'Tomas', text: 'My third tin this year.' },
];

export const orders = [
  { id: 1042, status: 'Shipped', carrier: 'Parcelway', tracking: 'PW-4471-0093', cents: 3120, deliveryDate: '2027-03-15' },
  { id: 1017, status: 'Delivered', carrier: 'Parcelway', tracking: 'PW-3902-7718', cents: 1670, deliveryDate: '2027-02-02' },
];

export const coupons = { SPRING10: { type: 'percent', value: 10 }, WELCOME: { type: 'amount', value: 500 } };
