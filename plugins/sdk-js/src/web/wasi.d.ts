declare module 'wasi:clocks/monotonic-clock@0.2.0' {
  export function now(): bigint;
  export function subscribeDuration(nanoseconds: bigint): { block(): void; [Symbol.dispose](): void };
}

declare module 'wasi:random/random@0.2.0' {
  export function getRandomBytes(length: bigint): Uint8Array<ArrayBuffer>;
}
