// Reads the code blocks of the manual, so that tests run what it shows.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from '../lib/index.js';

/** The blocks under a second-level heading, as { language, file, code }. A fence names its file after the language. */
export function blocksUnder(heading, page = 'plugins.md') {
  const sections = readFileSync(path.join(root, 'docs', page), 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  assert.ok(section, `docs/${page} has no section ${heading}`);
  const blocks = section.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```$/gms);
  return [...blocks].map(([, language, file, code]) => ({ language, file, code }));
}
