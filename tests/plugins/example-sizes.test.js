import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { root } from '../lib/index.js';

const NO_SOURCE = /(^|\/)(\.\w+|tests|dist|target|node_modules|__pycache__)\//;

for (const name of ['markdown', 'gitea-bug', 'page-changes', 'django-admin', 'cookie-banners', 'checkout-guard']) {
  test(`the example ${name} has under 100 lines of source`, () => {
    const folder = path.join(root, 'plugins/examples', name);
    const sources = readdirSync(folder, { recursive: true }).filter((file) => /\.(rs|[cm]?js|ts|py)$/.test(file) && !NO_SOURCE.test(file));
    const lines = sources.flatMap((file) => readFileSync(path.join(folder, file), 'utf8').trimEnd().split('\n'));
    assert.ok(lines.length > 0 && lines.length < 100, `${sources.join(', ')}: ${lines.length} lines`);
  });
}
