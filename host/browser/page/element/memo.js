// The page cannot change while a call runs, so one call may remember what is costly to ask twice.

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
