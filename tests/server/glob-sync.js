// Lets the conformance suite load on Node 20. It imports `globSync`, which came with Node 22, for a
// command that these tests do not use.

import fs from 'node:fs';
import { register } from 'node:module';

const patched = `export * from 'node:fs'; export { default } from 'node:fs';
  export function globSync() { throw new Error('globSync needs Node 22'); }`;
const url = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
const hook = `export const resolve = (name, context, next) =>
  name === 'fs' && context.parentURL.includes('/conformance/') ? { url: ${JSON.stringify(url(patched))}, shortCircuit: true } : next(name, context);`;

if (!fs.globSync) register(url(hook));
