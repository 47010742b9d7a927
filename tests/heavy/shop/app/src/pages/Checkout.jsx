import { useState } from 'react';
import { request } from '../lib/api.js';

export function Checkout() {
  const [order, setOrder] = useState();
  const [failed, setFailed] = useState(false);

  function submit(event) {
    event.preventDefault();
    const address = Object.fromEntries(new FormData(event.target));
    request('POST', '/orders', address).then(setOrder, () => setFailed(true));
  }

  if (order) return <h1>Thank you. Your order is number {order.id}.</h1>;
  return (
    <form className="address" onSubmit={submit}>
      <h1>Delivery address</h1>
      <label>
        Full name <input name="name" defaultValue="Ada Byron" required />
      </label>
      <label>
        Street <input name="street" defaultValue="12 Mill Lane" required />
      </label>
      <label>
        Postcode <input name="postcode" defaultValue="LS1 4AB" required />
      </label>
      <button className="button button-primary">Continue</button>
      {failed && <p role="alert">Something went wrong. Please try again.</p>}
    </form>
  );
}
