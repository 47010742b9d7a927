// What is costly to ask twice may be remembered while the page cannot have changed: during one call, or one revision.

/** @type {Map<Function, Map<unknown, unknown>> | null} */
let callMemo = null;

/**
 * Runs `work` with a memory that ends with it.
 * @template T
 * @param {() => T} work
 * @returns {T}
 */
export function withMemo(work) {
  if (callMemo) return work();
  callMemo = new Map();
  try {
    return work();
  } finally {
    callMemo = null;
  }
}

/**
 * `compute(key)`, worked out at most once inside `withMemo`.
 * @template K, V
 * @param {(key: K) => V} compute
 * @param {K} key
 * @returns {V}
 */
export function memoized(compute, key) {
  if (!callMemo) return compute(key);
  let values = callMemo.get(compute);
  if (!values) callMemo.set(compute, (values = new Map()));
  let value = /** @type {V | undefined} */ (values.get(key));
  if (value === undefined) values.set(key, (value = compute(key)));
  return value;
}

/** Goes up with each change to the DOM that is seen. It is 0 until the document is watched. */
export const revision = { number: 0 };
