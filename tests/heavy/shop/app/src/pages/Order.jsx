import { Pending } from '../components/Pending.jsx';
import { useResource } from '../lib/api.js';
import { formatDay, formatPrice } from '../lib/format.js';

export function Order({ id }) {
  const { data: order, error } = useResource(`/orders/${id}`);
  if (!order) return <Pending error={error} />;
  return (
    <>
      <h1>Order {order.id}</h1>
      <p>
        {order.status} with {order.carrier}, {order.tracking}.
      </p>
      <p>
        Delivery: <time dateTime={order.deliveryDate}>{formatDay(order.deliveryDate)}</time>
      </p>
      <p className="price">Total: {formatPrice(order.cents)}</p>
    </>
  );
}
