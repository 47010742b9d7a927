/** The value below which a `share` of the samples lie, interpolated. */
export function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * share;
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1);
}

export const median = (samples) => quantile(samples, 0.5);

/** Whole numbers from 10 up, and two digits below that. */
export const figure = (value) =>
  value.toLocaleString('en-US', Math.abs(value) >= 10 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 });

/** The median, with the quartiles where they differ from each other. */
export function summary(samples) {
  const [low, high] = [0.25, 0.75].map((share) => figure(quantile(samples, share)));
  return figure(median(samples)) + (low === high ? '' : ` (${low}–${high})`);
}
