import test from 'node:test';
import { logInTogether } from './visitors.js';

test("fifty sessions log in at once, and none sees another's data", (t) => logInTogether(t, 50));
