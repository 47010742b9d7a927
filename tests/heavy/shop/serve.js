// Serves the shop until it is interrupted, for trying it by hand.

import { FAULTS } from './faults.js';
import { shop } from './index.js';

const scope = {
  after(cleanUp) {
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, cleanUp);
  },
};
const dev = await shop(scope);
const built = await shop(scope, { built: true });

console.log(`Dev server: ${dev.origin}, from ${dev.folder}\nBuild: ${built.origin}\n`);
for (const fault of Object.values(FAULTS))
  console.log(`${fault.title}: ${(fault.built ? built : dev).origin}${fault.path}\n  ${fault.report}`);
