// What must be in place before the vendored libraries load, since they look at the globals then.

import { performance } from './clock.js';
import { scheduling } from './loop.js';
import { crypto, random } from './random.js';

Object.assign(globalThis, scheduling, { self: globalThis, performance, crypto });
Math.random = random;

// These use the engine's job queue. core-js supplies each one that it finds missing.
Reflect.deleteProperty(globalThis, 'Promise');
Reflect.deleteProperty(Array, 'fromAsync');

// As in Node.js, a rejection that nothing handles is a failure. It is usually a missing `await`.
globalThis.onunhandledrejection = ({ reason }) => {
  throw reason;
};
