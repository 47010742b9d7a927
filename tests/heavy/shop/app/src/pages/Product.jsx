import { useState } from 'react';
import { Pending } from '../components/Pending.jsx';
import { Reviews } from '../components/Reviews.jsx';
import { request, useResource } from '../lib/api.js';
import { formatPrice } from '../lib/format.js';

export function Product({ id }) {
  const { data: product, error } = useResource(`/products/${id}`);
  const [message, setMessage] = useState('');
  if (!product) return <Pending error={error} />;

  async function addToCart() {
    try {
      await request('POST', '/cart', { productId: product.id });
      setMessage('Added to your cart.');
    } catch {
      setMessage('That did not work. Please try again.');
    }
  }

  return (
    <>
      <article className="product">
        <img src="/teapot.svg" alt="" width="280" height="210" />
        <div>
          <h1>{product.name}</h1>
          <p>
            <span className="price">{formatPrice(product.cents)}</span>
            {product.onSale && <span className="badge">On sale</span>}
          </p>
          <p>Whole leaves from a single estate, packed in a tin that keeps out the light.</p>
          <button className="button button-primary" onClick={addToCart}>
            Add to cart
          </button>
          <p className="shipping-note">Ships within two working days.</p>
          <p role="status">{message}</p>
        </div>
      </article>
      <Reviews productId={product.id} />
    </>
  );
}
