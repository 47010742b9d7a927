import { useState } from 'react';
import { Pending } from '../components/Pending.jsx';
import { ProductGrid } from '../components/ProductGrid.jsx';
import { useResource } from '../lib/api.js';
import { byPopularity, byPrice } from '../lib/ranking.js';

const PAGE_SIZE = 8;

export function Catalog() {
  const products = useResource('/products');
  const sales = useResource('/sales');
  const [sorted, setSorted] = useState();
  const [inStockOnly, setInStockOnly] = useState(false);
  if (!products.data || !sales.data) return <Pending error={products.error ?? sales.error} />;

  const matching = (sorted ?? products.data).filter((product) => product.inStock || !inStockOnly);
  return (
    <>
      <h1>Catalog</h1>
      <div className="toolbar">
        <label>
          <input type="checkbox" checked={inStockOnly} onChange={(event) => setInStockOnly(event.target.checked)} />
          In stock
        </label>
        <button className="button" onClick={() => setSorted(byPopularity(products.data, sales.data))}>
          Best sellers
        </button>
        <button className="button" onClick={() => setSorted(byPrice(products.data))}>
          Lowest price
        </button>
      </div>
      <ProductGrid products={matching.slice(0, PAGE_SIZE)} />
    </>
  );
}
