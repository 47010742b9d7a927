// Facts about the WIT package.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './paths.js';

/** The version of the WIT package, such as `1.0.0`. */
export const witVersion = /^package tabwarden:plugin@(.*);$/m.exec(readFileSync(path.join(root, 'wit/types.wit'), 'utf8'))[1];
