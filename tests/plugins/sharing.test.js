import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { site, start } from '../lib/index.js';
import { build, inspect, plugin, pluginOk } from './projects.js';
import { LOGIN, noRegistry, registry } from './registry.js';
import { rustProject } from './rust-projects.js';
import { contents, hello, sha256, user, variant } from './variants.js';

const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const component = variant(hello, {});
const files = { 'hello.wasm': component };
const digestOf = (bytes) => `sha256:${sha256(bytes)}`;
const layer = (mediaType, bytes, more) => ({ mediaType, digest: digestOf(bytes), size: bytes.length, ...more });
const wasmLayer = layer('application/wasm', component);
const manifestOf = (...layers) =>
  JSON.stringify({ schemaVersion: 2, config: layer('application/vnd.oci.empty.v1+json', '{}'), layers });

async function refused(t, args, options) {
  const { status, stderr, output } = await plugin(t, args, options);
  assert.equal(status, 2, output);
  return stderr;
}

test('an example is pushed to a registry, installed from it, used and updated', { skip: noRegistry }, async (t) => {
  const [host, project, { where }] = [await registry(t), await rustProject(t, 'plugins/examples/cookie-banners'), user(t)];
  const reference = `oci://${host}/team/cookie-banners:1`;
  const banner = (name) =>
    `<div role="dialog">We use cookies on this site. <button onclick="fetch('/rejected/${name}'); this.parentNode.remove()">Reject all</button></div>`;
  const web = await site(t, { '/a': banner('a'), '/b': banner('b'), '/c': banner('c'), '/rejected/*': 'ok' });

  // The first version is for one of the server's two names.
  const manifest = path.join(project, 'plugin.toml');
  const original = readFileSync(manifest, 'utf8');
  writeFileSync(manifest, original.replace('"*"', `"${web.url}"`));
  const built = await build(t, project);
  const pushed = (await pluginOk(t, ['push', project, reference])).stdout;
  assert.ok(pushed.includes(`${reference} --sha256 ${sha256(readFileSync(built))}`), pushed);

  const { stdout } = await pluginOk(t, ['add', reference], { ...where, input: 'y\n' });
  const policy = /save this as .*:\n\n([^]*)\nInstalled/.exec(stdout)[1];
  const tw = await start(t, { ...where, policy });
  await tw.ok('browser_navigate', { url: `${web.crossUrl}/a` });
  await tw.ok('browser_navigate', { url: `${web.url}/b` });
  await web.saw('/rejected/b');
  assert.deepEqual(web.seen('/rejected/a'), []);
  assert.match((await pluginOk(t, ['update', 'cookie-banners'], where)).stdout, /up to date/);

  writeFileSync(manifest, original.replace(/^version = .*/m, 'version = "9.0.0"'));
  await pluginOk(t, ['push', await build(t, project), reference]);
  const unanswered = await plugin(t, ['update', 'cookie-banners'], where);
  assert.equal(unanswered.status, 2);
  assert.match(unanswered.stdout, /becomes 9\.0\.0[^]*more origins: every site/);
  assert.notEqual((await inspect(t, 'cookie-banners', where)).version, '9.0.0');

  await pluginOk(t, ['update', 'cookie-banners'], { ...where, input: 'y\n' });
  assert.match((await pluginOk(t, ['list'], where)).stdout, new RegExp(`Version: 9\\.0\\.0[^]*From: ${reference}`));
  await (await start(t, { ...where, policy })).ok('browser_navigate', { url: `${web.crossUrl}/c` });
  await web.saw('/rejected/c');
});

test('what is pushed has the Wasm layout, and its digest outlasts the tag', { skip: noRegistry }, async (t) => {
  const [host, { where }] = [await registry(t), user(t)];
  const { stdout } = await pluginOk(t, ['push', 'hello.wasm', `oci://${host}/greeter`], { files });
  const get = async (what) => (await fetch(`http://${host}/v2/greeter/${what}`, { headers: { accept: MANIFEST } })).json();
  const { config, layers, annotations } = await get('manifests/latest');
  assert.equal(config.mediaType, 'application/vnd.wasm.config.v0+json');
  assert.deepEqual(layers, [{ ...wasmLayer, annotations: { 'org.opencontainers.image.title': 'greeter.wasm' } }]);
  assert.equal(annotations['org.opencontainers.image.version'], '1.0.0');
  const { created, component: world, ...rest } = await get(`blobs/${config.digest}`);
  assert.match(created, /^\d{4}-.*Z$/);
  assert.deepEqual(rest, { architecture: 'wasm', os: 'wasip2', layerDigests: [wasmLayer.digest] });
  assert.deepEqual(world.exports, ['tabwarden:plugin/tools@1.0.0']);

  const [, exact, manifestDigest] = /^Reference: (.*@(.*))/m.exec(stdout);
  assert.match(await refused(t, ['add', exact, '--sha256', manifestDigest]), /takes the \.wasm file's/);
  await pluginOk(t, ['push', 'hello.wasm', `oci://${host}/greeter`], { files: { 'hello.wasm': hello } });
  await pluginOk(t, ['add', exact, '--yes'], where);
  assert.equal((await inspect(t, 'greeter', where)).digest, wasmLayer.digest);
  assert.match((await pluginOk(t, ['update', 'greeter'], where)).stdout, /pinned by digest/);

  assert.match(await refused(t, ['add', `oci://${host}/greeter`, '--sha256', sha256(component)]), /--sha256 asks for/);
  assert.match(await refused(t, ['add', `oci://${host}/greeter:2`]), /no such repository, tag or digest/);
  assert.match(await refused(t, ['push', 'hello.wasm', exact], { files }), /under a tag/);
  assert.match(await refused(t, ['push', 'a.wasm', `oci://${host}/a`], { files: { 'a.wasm': 'x' } }), /not a WebAssembly/);
});

test("a private registry takes a login from the variables or from Docker's file", { skip: noRegistry }, async (t) => {
  const [host, { where }] = [await registry(t, { login: true }), user(t)];
  const push = ['push', 'hello.wasm', `oci://${host}/hello`];
  const env = {
    DOCKER_CONFIG: undefined,
    TABWARDEN_REGISTRY: host,
    TABWARDEN_REGISTRY_USERNAME: LOGIN.user,
    TABWARDEN_REGISTRY_PASSWORD: LOGIN.password,
  };
  const failing = (more) => refused(t, push, { files, env: { ...env, ...more } });
  assert.match(await failing({ TABWARDEN_REGISTRY: 'other.example' }), /wants a login.*TABWARDEN_REGISTRY=127/);
  const wrong = await failing({ TABWARDEN_REGISTRY_PASSWORD: 'not sesame' });
  assert.match(wrong, /refused the login from TABWARDEN_REGISTRY_USERNAME/);
  const pushed = await pluginOk(t, [...push, '--log', 'trace'], { files, env });

  const auth = btoa(`${LOGIN.user}:${LOGIN.password}`);
  const docker = { files: { 'config.json': JSON.stringify({ auths: { [host]: { auth } } }) }, env: { DOCKER_CONFIG: '.' } };
  const added = await pluginOk(t, ['add', push[2], '--yes', '--log', 'trace'], { ...where, ...docker });
  for (const text of [wrong, pushed.output, added.output, JSON.stringify(contents(where.home))])
    assert.ok(!text.includes('sesame') && !text.includes(auth));
});

test('a token is fetched, and neither it nor the login goes to another host', async (t) => {
  const grant = (request, response) => response.end(JSON.stringify({ token: request.headers.authorization ? 'mine' : 'any' }));
  const other = await site(t, { '/token': grant, '/blob': (_, response) => response.end(component) });
  let [realm, admitted] = ['/token', 'any'];
  const web = await site(t, {
    '/token': grant,
    '/v2/*': ({ headers, path: asked }, response) => {
      const challenge = { 'www-authenticate': `Bearer realm="${new URL(realm, web.url)}",service="a,b"` };
      if (headers.authorization !== `Bearer ${admitted}`) response.writeHead(401, challenge).end();
      else if (asked.includes('/blobs/')) response.writeHead(307, { location: `${other.url}/blob` }).end();
      else response.end(manifestOf(wasmLayer));
    },
  });
  const [host, service] = [`localhost:${web.port}`, `127.0.0.1:${other.port}`];
  const args = ['inspect', `oci://${host}/team/hello`];
  const login = (hosts) => ({
    env: { TABWARDEN_REGISTRY: hosts, TABWARDEN_REGISTRY_USERNAME: 'me', TABWARDEN_REGISTRY_PASSWORD: 'pw' },
  });
  await pluginOk(t, args);
  assert.deepEqual(web.seen('/token')[0].query, { scope: 'repository:team/hello:pull', service: 'a,b' });
  admitted = 'mine';
  await pluginOk(t, args, login(host));

  realm = `http://${service}/token`;
  assert.ok((await refused(t, args, login(host))).includes(`TABWARDEN_REGISTRY=${host},${service}`));
  assert.match(await refused(t, args, login(service)), /wants a login/);
  assert.deepEqual(other.seen(({ headers }) => headers.authorization), []);
  await pluginOk(t, args, login(`${host},${service}`));
});

test("other tools' artifacts are read, and an image or a changed layer is not", async (t) => {
  const answers = (text) => (_, response) => response.end(text);
  const web = await site(t, { '/v2/hello/blobs/*': answers(component) });
  const repository = `oci://localhost:${web.port}/hello`;
  const serve = (manifest, name = 'latest') => (web.routes[`/v2/hello/manifests/${name}`] = answers(manifest));
  const plain = manifestOf(wasmLayer);
  const entry = (architecture, text) => layer(MANIFEST, text, { platform: { architecture, os: 'wasip2' } });
  const index = (...manifests) => JSON.stringify({ schemaVersion: 2, manifests });
  const tar = 'application/vnd.oci.image.layer.v1.tar';
  serve(plain, digestOf(plain));
  for (const manifest of [
    manifestOf(layer('application/vnd.wasm.policy.v1+yaml', 'a: b'), wasmLayer),
    manifestOf(layer(tar, component, { annotations: { 'org.opencontainers.image.title': 'claimed.wasm' } })),
    index(entry('amd64', 'x'), entry('wasm', plain)),
  ]) {
    serve(manifest);
    const { name, digest } = await inspect(t, repository);
    assert.deepEqual([name, digest], ['hello', wasmLayer.digest]);
  }

  const { where } = user(t);
  for (const [manifest, said] of [
    [manifestOf(layer(`${tar}+gzip`, 'x')), /container image/],
    [index(entry('amd64', 'x'), entry('arm64', 'y')), /container image/],
    [manifestOf(wasmLayer, wasmLayer), /2 WebAssembly layers/],
    [manifestOf(layer('application/wasm', hello)), /cut or changed/],
    [manifestOf({ ...wasmLayer, size: 2 ** 40 }), /over the limit/],
    [manifestOf({ ...wasmLayer, digest: '../../x' }), /no valid SHA-256/],
    ['<html>', /is an OCI registry/],
  ]) {
    serve(manifest);
    assert.match(await refused(t, ['add', repository, '--yes'], where), said);
  }
  serve(plain, digestOf('another'));
  assert.match(await refused(t, ['add', `${repository}@${digestOf('another')}`, '--yes'], where), /cut or changed/);
  assert.deepEqual(contents(where.home), {});
});
