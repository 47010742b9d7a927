import { Cart } from './pages/Cart.jsx';
import { Catalog } from './pages/Catalog.jsx';
import { Checkout } from './pages/Checkout.jsx';
import { Home } from './pages/Home.jsx';
import { Order } from './pages/Order.jsx';
import { Orders } from './pages/Orders.jsx';
import { Product } from './pages/Product.jsx';

const PAGES = {
  '/': Home,
  '/catalog': Catalog,
  '/products/:id': Product,
  '/cart': Cart,
  '/checkout': Checkout,
  '/orders': Orders,
  '/orders/:id': Order,
};

const NotFound = () => <h1>Page not found</h1>;

export function App() {
  const Page = PAGES[location.pathname.replace(/\d+$/, ':id')] ?? NotFound;
  return (
    <>
      <header className="site-header">
        <a className="brand" href="/">
          Leaf and Kettle
        </a>
        <nav>
          <a href="/catalog">Catalog</a>
          <a href="/orders">Orders</a>
          <a href="/cart">Cart</a>
        </nav>
      </header>
      <main>
        <Page id={/\d+$/.exec(location.pathname)?.[0]} />
      </main>
    </>
  );
}
