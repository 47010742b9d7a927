import { Pending } from '../components/Pending.jsx';
import { useResource } from '../lib/api.js';
import { formatPrice } from '../lib/format.js';

export function Orders() {
  const { data: orders, error } = useResource('/orders');
  if (!orders) return <Pending error={error} />;
  return (
    <>
      <h1>Your orders</h1>
      <p>Orders from the last twelve months.</p>
      <table className="order-history">
        <thead>
          <tr>
            <th>Order</th>
            <th>Status</th>
            <th>Tracking</th>
            <th>Total</th>
          </tr>
        </thead>
        <tbody>
          {orders.map((order) => (
            <tr key={order.id}>
              <td>
                <a href={`/orders/${order.id}`}>{order.id}</a>
              </td>
              <td>{order.status}</td>
              <td>{order.tracking}</td>
              <td>{formatPrice(order.cents)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
