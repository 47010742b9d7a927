import { useResource } from '../lib/api.js';

export function Promotion() {
  const { data: promotion } = useResource('/promotion');
  if (!promotion) return null;
  return (
    <div className="promotion">
      <strong>{promotion.title}</strong>
      <p>{promotion.text}</p>
    </div>
  );
}
