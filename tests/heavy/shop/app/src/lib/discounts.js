import { formatPrice } from './format.js';

class PercentOff {
  constructor(percent) {
    this.percent = percent;
  }

  apply(cents) {
    return Math.round(cents * (1 - this.percent / 100));
  }
}

class AmountOff {
  constructor(cents) {
    this.cents = cents;
  }

  apply(cents) {
    return Math.max(0, cents - this.cents);
  }
}

const WORDING = {
  PercentOff: { label: ({ percent }) => `${percent}% off` },
  AmountOff: { label: ({ cents }) => `${formatPrice(cents)} off` },
};

export const toDiscount = ({ type, value }) => (type === 'percent' ? new PercentOff(value) : new AmountOff(value));

export function describe(discount) {
  const wording = WORDING[discount.constructor.name];
  return wording.label(discount);
}
