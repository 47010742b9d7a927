import { useEffect, useState } from 'react';
import { request } from '../lib/api.js';

export function Reviews({ productId }) {
  const [reviews, setReviews] = useState();
  useEffect(() => {
    request('GET', `/products/${productId}/reviews`).then(setReviews);
  }, [productId]);

  return (
    <section className="reviews">
      <h2>Reviews</h2>
      {reviews ? (
        reviews.map(({ id, author, text }) => (
          <blockquote key={id}>
            {text} <cite>{author}</cite>
          </blockquote>
        ))
      ) : (
        <p>Loading reviews…</p>
      )}
    </section>
  );
}
