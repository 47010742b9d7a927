// A remote browser behind a company's own certificate authority.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { test } from 'node:test';
import tls from 'node:tls';
import { atEnd, cli, site, tempDir, usersBrowser } from '../lib/index.js';

test("a certificate is trusted once it is in the system's store", async (t) => {
  const folder = tempDir(t);
  const [key, cert] = [`${folder}/key.pem`, `${folder}/cert.pem`];
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost'.split(' ');
  const extensions = ['-addext', 'subjectAltName=DNS:localhost', '-addext', 'basicConstraints=CA:FALSE'];
  execFileSync('openssl', [...request, ...extensions, '-keyout', key, '-out', cert], { stdio: 'ignore' });

  const { port, pathname: target } = new URL((await usersBrowser(t, 'about:blank')).ws);
  const front = tls.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    pipeline(socket, net.connect(port, '127.0.0.1'), socket, () => {}),
  );
  await once(front.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => front.close());

  const web = await site(t, { '/': 'Home' });
  const host = `localhost:${front.address().port}`;
  for (const endpoint of [`https://${host}`, `wss://${host}${target}`]) {
    const open = (env) => cli(t, ['open', web.url, '--cdp-endpoint', endpoint], { env });
    const before = web.seen('/').length;
    assert.match((await open({})).stderr, /certificate/i);
    const trusted = await open({ SSL_CERT_FILE: cert });
    assert.equal(web.seen('/').length, before + 1, trusted.output);
  }
});
