// Debian's docker-registry on loopback, which scripts/setup unpacks.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { onPath, tempDir, watch } from '../lib/index.js';
import { tools } from '../lib/paths.js';

const program = [path.join(tools, 'registry/docker-registry'), onPath('docker-registry')].find(existsSync);

/** For a test's `skip`. Where apt-get can provide the registry, its absence is a failure. */
export const noRegistry = !program && !onPath('apt-get') && 'docker-registry is not installed';

export const LOGIN = { user: 'me', password: 'open:sesame' };
const HTPASSWD = 'me:$2b$04$I3jKBGxpNXGpu.HrnMQnaOgb90nNH2agfsgOrZ/fEwebE2E9RyH/e\n';

/** Starts an empty registry, which with `login` admits only LOGIN. Returns its `HOST:PORT`. */
export async function registry(t, { login = false } = {}) {
  if (!program) throw new Error('docker-registry is missing. Run scripts/setup registry.');
  const config = {
    version: '0.1',
    storage: { inmemory: {} },
    http: { addr: '127.0.0.1:0' },
    ...(login && { auth: { htpasswd: { realm: 'test', path: 'htpasswd' } } }),
  };
  const cwd = tempDir(t, { 'config.yml': JSON.stringify(config), htpasswd: HTPASSWD });
  const running = watch(t, program, ['serve', 'config.yml'], { cwd, env: {} });
  return (await running.waitFor(/listening on (127\.0\.0\.1:\d+)/))[1];
}
