import { Pending } from '../components/Pending.jsx';
import { ProductGrid } from '../components/ProductGrid.jsx';
import { Promotion } from '../components/Promotion.jsx';
import { useResource } from '../lib/api.js';

export function Home() {
  const { data: products, error } = useResource('/featured');
  return (
    <>
      <Promotion />
      <section className="featured">
        <h1>Teas of the month</h1>
        {products ? <ProductGrid products={products} /> : <Pending error={error} />}
      </section>
    </>
  );
}
