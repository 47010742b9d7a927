import { formatPrice } from '../lib/format.js';

export function ProductGrid({ products }) {
  return (
    <ul className="product-grid">
      {products.map((product) => (
        <li key={product.id} className="card">
          <img src="/teapot.svg" alt="" width="160" height="120" />
          <a href={`/products/${product.id}`}>{product.name}</a>
          <span className="price">{formatPrice(product.cents)}</span>
        </li>
      ))}
    </ul>
  );
}
