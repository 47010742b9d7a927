import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { test } from 'node:test';
import { atEnd, site, tempDir } from '../lib/index.js';
import { plugin, pluginOk } from './projects.js';
import { contents, hello, sha256, user, variant } from './variants.js';

const component = variant(hello, {});
const sends = (bytes) => (_, response) => response.end(bytes);
const redirects = (location) => (_, response) => response.writeHead(302, { location }).end();

async function refused(t, args, options) {
  const { status, stderr, output } = await plugin(t, args, options);
  assert.equal(status, 2, output);
  return stderr;
}

test('a download that goes wrong installs nothing, and leaves the installed version whole', async (t) => {
  const web = await site(t, { '/latest/Hello.wasm': redirects('/files/other.wasm'), '/files/*': sends(component) });
  const { where, store } = user(t);
  const url = `${web.url}/latest/Hello.wasm?raw=1`;
  await pluginOk(t, ['add', url, '--yes'], where);
  const { stdout } = await pluginOk(t, ['list'], where);
  assert.ok(stdout.startsWith(`hello  sha256:${sha256(component)}`) && stdout.includes(`From: ${url}`), stdout);

  const before = contents(store);
  const next = variant(hello, { version: '2.0.0' });
  const half = next.subarray(0, next.length / 2);
  const promising = (length, then) => (_, response) =>
    response.writeHead(200, { 'content-length': length }).write(half, () => then?.(response));
  for (const [route, said, flags = []] of [
    [sends(next), new RegExp(`${sha256(next)}.*${sha256(component)}`), ['--sha256', sha256(component)]],
    [promising(next.length, (response) => response.destroy()), /cut short\. Try again/],
    [sends(half), /may have been cut short/],
    [sends(''), /cut short/],
    [promising(2 ** 30), /over the limit of 256 MiB/],
    [promising(next.length), /stalled.*--timeout/, ['--timeout', '1']],
    [() => {}, /stalled/, ['--timeout', '1']],
    ['<title>Sign in</title>', /a web page.*raw/],
    [sends('version https://git-lfs.github.com/spec/v1'), /not a WebAssembly file/],
    [undefined, /404 Not Found\. Check the address/],
    [redirects('/files/again'), /in a loop/],
    [redirects('file:///hello.wasm'), /no valid address/],
  ]) {
    web.routes['/files/*'] = route;
    assert.match(await refused(t, ['update', 'hello', '--yes', ...flags], where), said);
    if (!flags.includes('--timeout')) assert.match(await refused(t, ['add', url, '--yes', ...flags], where), said);
  }
  assert.deepEqual(contents(store), before);
});

test('a mistake in the command is named before anything is fetched', async (t) => {
  const web = await site(t, { '/*': sends(component) });
  for (const [args, said] of [
    [[`${web.url}/a.wasm`, '--sha256', 'abc'], /64 hexadecimal digits/],
    [[`${web.url}/`], /--name/],
    [[`ftp://localhost:${web.port}/a.wasm`], /not ftp:\/\//],
    [[`oci://localhost:${web.port}/Upper`], /lower case/],
    [[`localhost:${web.port}/a`], /Cannot read.*oci:\/\//],
  ])
    assert.match(await refused(t, ['add', ...args, '--yes']), said);
  assert.doesNotMatch(await refused(t, ['add', `git+https://me:Hunter2@localhost:${web.port}/a.wasm`, '--yes']), /Hunter2/);
  assert.deepEqual(web.requests, []);
});

test('plain HTTP beyond loopback takes a digest, also after a redirect, and never carries a login', async (t) => {
  const web = await site(t, { '/hello.wasm': sends(component) });
  // This reaches the test's own server, by an address that does not count as loopback.
  const url = `http://0.0.0.0:${web.port}/hello.wasm`;
  web.routes['/hop.wasm'] = redirects(url);
  const [{ where }, pin] = [user(t), ['--sha256', sha256(component)]];
  for (const from of [url, `${web.url}/hop.wasm`])
    assert.match(await refused(t, ['add', from, '--yes']), /plain HTTP.*--sha256/);
  assert.match(await refused(t, ['add', url.replace('//', '//me:pw@'), '--yes', ...pin]), /login is not sent/);
  assert.deepEqual(web.seen('/hello.wasm'), []);

  await pluginOk(t, ['add', url, '--yes', ...pin], where);
  assert.match((await pluginOk(t, ['update', 'hello'], where)).stdout, /up to date/);
});

test('HTTPS needs a trusted certificate, and no redirect leaves it', async (t) => {
  const [key, cert] = ['key', 'cert'].map((name) => path.join(tempDir(t), name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'.split(' ');
  const extensions = ['subjectAltName=DNS:localhost', 'basicConstraints=CA:FALSE'].flatMap((it) => ['-addext', it]);
  execFileSync('openssl', [...request, ...extensions, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const plain = await site(t, { '/*': sends(component) });
  const server = https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    if (request.url === '/v2/' || request.url === '/hello.wasm') response.end(component);
    else redirects(plain.url + request.url)(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections());

  const [host, trusting] = [`localhost:${server.address().port}`, { env: { SSL_CERT_FILE: cert } }];
  assert.match(await refused(t, ['inspect', `https://${host}/hello.wasm`]), /not trusted.*SSL_CERT_FILE/);
  assert.match((await pluginOk(t, ['inspect', `https://${host}/hello.wasm`], trusting)).stdout, /hello_outline/);
  for (const from of [`https://${host}/down.wasm`, `oci://${host}/down`])
    assert.match(await refused(t, ['add', from, '-y', '--sha256', sha256(component)], trusting), /HTTPS to plain HTTP/);
  assert.deepEqual(plain.requests, []);
});

test("a URL's credentials reach its own server alone, and are neither printed nor recorded", async (t) => {
  const files = await site(t, { '/*': sends(component) });
  const web = await site(t, { '/hello.wasm': redirects(`${files.url}/blob`) });
  const url = (name) => `http://me:s3cret%40@localhost:${web.port}/${name}.wasm?ref=main&private_token=s3cret`;
  const { where } = user(t);
  const { output } = await pluginOk(t, ['add', url('hello'), '--yes'], where);
  assert.equal(web.requests[0].headers.authorization, `Basic ${btoa('me:s3cret@')}`);
  assert.equal(web.requests[0].query.private_token, 's3cret');
  assert.doesNotMatch(JSON.stringify(files.requests), /s3cret|authorization/);

  const update = await refused(t, ['update', 'hello'], where);
  assert.match(update, /hello\.wasm\?ref=main .*not recorded.*plugin add/);
  const failure = await refused(t, ['add', url('missing')], where);
  for (const text of [output, update, failure, JSON.stringify(contents(where.home))]) assert.ok(!text.includes('s3cret'));
});
