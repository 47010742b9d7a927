const euros = new Intl.NumberFormat(undefined, { style: 'currency', currency: 'EUR' });

export const formatPrice = (cents) => euros.format(cents / 100);

export function formatDay(isoDate) {
  return new Date(isoDate).toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' });
}
