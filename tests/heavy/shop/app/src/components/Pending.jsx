export function Pending({ error }) {
  return error ? <p role="alert">This could not be loaded. Please try again.</p> : <p>Loading…</p>;
}
