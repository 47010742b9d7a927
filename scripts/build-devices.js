// Writes the table of devices that browser_emulate knows, from the installed playwright-core.
//
// Usage: node scripts/build-devices.js

import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devices } from 'playwright-core';

const { version } = createRequire(import.meta.url)('playwright-core/package.json');

/** @param {{ width: number, height: number }} size */
const sides = ({ width, height }) => `${width}x${height}`;

const rows = Object.entries(devices).map(([name, device]) => {
  const { viewport, deviceScaleFactor, isMobile, hasTouch, userAgent } = device;
  const traits = [isMobile && 'mobile', hasTouch && 'touch'].filter(Boolean).join(',');
  // A device on its side has the user agent of the row above.
  const isSame = name.endsWith(' landscape') && devices[name.replace(' landscape', '')].userAgent === userAgent;
  return [name, sides(viewport), sides(Reflect.get(device, 'screen') ?? viewport), deviceScaleFactor, traits || '-', ...(isSame ? [] : [userAgent])].join('\t');
});

const heading = [
  `# The device descriptors of Playwright ${version} (Copyright Microsoft Corporation, Apache-2.0).`,
  '# Written by scripts/build-devices.js: name, viewport, screen, pixel ratio, traits, user agent.',
];
writeFileSync(new URL('../plugins/emulate/src/devices.tsv', import.meta.url), `${[...heading, ...rows].join('\n')}\n`);
