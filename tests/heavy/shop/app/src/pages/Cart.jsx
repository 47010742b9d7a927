import { useState } from 'react';
import { Pending } from '../components/Pending.jsx';
import { request, useResource } from '../lib/api.js';
import { describe, toDiscount } from '../lib/discounts.js';
import { formatPrice } from '../lib/format.js';

export function Cart() {
  const { data: lines, error, replace } = useResource('/cart');
  const [discount, setDiscount] = useState();
  const [message, setMessage] = useState('');
  if (!lines) return <Pending error={error} />;

  async function applyCoupon(event) {
    event.preventDefault();
    const code = new FormData(event.target).get('code');
    const coupon = await request('POST', '/coupons', { code }).catch(() => undefined);
    if (!coupon) return setMessage('We do not know that code.');
    const next = toDiscount(coupon);
    setMessage(`Coupon applied: ${describe(next)}.`);
    setDiscount(next);
  }

  const subtotal = lines.reduce((sum, { product, quantity }) => sum + product.cents * quantity, 0);
  return (
    <>
      <h1>Your cart</h1>
      <ul className="cart-lines">
        {lines.map(({ product, quantity }) => (
          <li key={product.id}>
            {quantity} × {product.name} <span className="price">{formatPrice(product.cents * quantity)}</span>
          </li>
        ))}
      </ul>
      <form className="toolbar" onSubmit={applyCoupon}>
        <label>
          Coupon code <input name="code" />
        </label>
        <button className="button">Apply</button>
      </form>
      <p role="status">{message}</p>
      <p className="price">Total: {formatPrice(discount?.apply(subtotal) ?? subtotal)}</p>
      <div className="cart-actions">
        <button className="button" onClick={() => window.print()}>
          Print
        </button>
        <button className="button button-danger" onClick={() => request('DELETE', '/cart').then(replace)}>
          Empty cart
        </button>
        <a className="button button-primary" href="/checkout">
          Go to checkout
        </a>
      </div>
    </>
  );
}
