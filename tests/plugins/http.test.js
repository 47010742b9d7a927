// A plugin's own requests: where they may go, what they may carry, and what the result says of them.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { describe, test } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { atEnd, cli, descendants, site, start, tempDir, until } from '../lib/index.js';
import { hostile, table, toml } from '../sandbox/hostile.js';
import { operator } from '../server/team.js';
import { APPROVE, DECLINE, linesOf, REMEMBER, withPerson } from '../writes/helpers.js';

const env = { TOKEN: 'tok-Zq9f/Kw27+LmXv\n', KEY: 'key 7pRt&Yb3NcQe', WIDE: 'pässwört-5521', OTHER: 'other-4hGt88Lw' };
const TOKEN = env.TOKEN.trim();
const CANARY = 'Quokka4821';
const MIB = 1 << 20;

const stalled = [];
const routes = {
  '/*': (request, response) => response.writeHead(request.method === 'POST' ? 201 : 200).end('done'),
  '/mail': `<p>${CANARY}`,
  '/login': (_, response) => response.writeHead(200, { 'set-cookie': 'session=abc' }).end('In'),
  '/to/*': ({ rest, query }, response) => response.writeHead(Number(rest), { location: query.url }).end(),
  '/telling': ({ headers }, response) => response.writeHead(307, { location: `/${headers.authorization.slice(6)}` }).end(),
  '/loop': (_, response) => response.writeHead(302, { location: '/loop' }).end(),
  '/stall': ({ socket }) => stalled.push(socket),
  '/cut': (_, response) => response.writeHead(200, { 'content-length': 9 }).write('half', () => response.destroy()),
  '/large': (_, response) => response.writeHead(200, { 'content-length': 16 * MIB + 1 }).flushHeaders(),
  '/bomb': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(17 * MIB))),
  '/echo/*': ({ rest, headers, url }, response) => {
    const text = `<${headers.authorization}>`;
    const [body, encoding] = {
      plain: [text],
      json: [JSON.stringify(text).replaceAll('/', '\\/')],
      gzip: [gzipSync(text), 'gzip'],
      brotli: [brotliCompressSync(text), 'br'],
      binary: [Buffer.from(`\xff\xc3${text}\xfe`, 'latin1')],
      'utf-16': [Buffer.from(text, 'utf16le')],
      base64: [btoa(text)],
    }[rest];
    const more = encoding && { 'content-encoding': encoding };
    response.writeHead(200, { 'x-echo': `${text} ${url}`, 'content-length': body.length, ...more }).end(body);
  },
};
const sites = await Promise.all(Array.from({ length: 9 }, () => site(null, routes)));
const [api, second, outside, blocked, withheld, strict, careful, mail, calendar] = sites.map((it) => ({ ...it, url: it.crossUrl }));

const anywhere = { hosts: ['*'], secrets: ['TOKEN', 'KEY', 'WIDE'] };
const [caller, narrow] = await Promise.all([hostile(null, 'caller', anywhere), hostile(null, 'narrow', { hosts: [second.url] })]);
const args = ['--plugin', caller, '--plugin', narrow];
const granted = [api, second, blocked, withheld, strict, careful, mail, calendar].map((it) => it.url);
const policy = (more = '', hosts = [...granted, `localhost:${blocked.port}`]) => `version = 2
  ${more}
  [secrets]
  TOKEN.origins = ["${api.url}"]
  WIDE.origins = ["${api.url}"]
  OTHER.origins = ["${api.url}"]
  KEY = { origins = ["${api.url}"], any_field = true }
  ${table('caller', { hosts })}${table('narrow', { hosts: ['*'] })}`;
const entries = (name, list) => `${name} = ${toml(list)}\n`;

const tw = await withPerson(
  null,
  policy(
    `origins.block = ["${blocked.url}"]\n` +
      entries('sites', [
        { origin: withheld.url, green: 'deny' },
        { origin: strict.url, yellow: 'confirm' },
        { origin: careful.url, writes: 'ask' },
        { origin: second.url, writes: 'deny' },
      ]) +
      entries('requests', [
        { origin: second.url, methods: ['POST'], path: '/comments', fields: { status: '' }, zone: 'yellow' },
        { origin: api.url, methods: ['DELETE'], path: '/everything', zone: 'red' },
      ]),
  ),
  { args, env },
);

const step = (method, url, body = '', { headers = {}, ...options } = {}) => {
  const pairs = Array.isArray(headers) ? headers : Object.entries(headers);
  return ['http', method, url, body, JSON.stringify({ headers: pairs, ...options })];
};
const via = (from, status, url) => `${from.url}/to/${status}?url=${encodeURIComponent(url)}`;
const JSON_TYPE = { headers: { 'content-type': 'application/json' } };
const BEARER = { headers: { Authorization: 'Bearer {{secret:TOKEN}}' } };

/** Runs steps, and adds what each site `got` meanwhile, and `seen`: what the plugin had from its last step, unmasked. */
async function run(steps, { server = tw, answer = DECLINE, tool = 'caller', force } = {}) {
  const before = sites.map((it) => it.requests.length);
  const input = { steps: [...steps, ['spaced', '$LAST']], ...(force && { force }) };
  const result = await (server.answering ? server.answering(answer, tool, input) : server.call(tool, input));
  const got = sites.flatMap((it, index) => it.requests.slice(before[index]));
  const seen = result.text.split('\n').filter((line) => line.includes('·')).join('\n').replaceAll('·', '');
  return { ...result, got, seen };
}
const send = (...request) => run([step(...request)]);
const paths = ({ got }) => got.map(({ method, path }) => `${method} ${path}`);

function assertRefused(result, reason, sent = []) {
  assert.equal(result.json?.success, false, result.text);
  assert.match(result.json.message, reason);
  assert.deepEqual(paths(result), sent);
}

describe('a request', () => {
  test('arrives as it was written, is reported and learned, and starts no browser', async () => {
    const body = '{"title":"{{secret:TOKEN}} é"}';
    const result = await send('post', `${api.url}/issues/7?a=b#c`, body, { headers: { ...JSON_TYPE.headers, 'X-Title': 'é' } });
    const [{ method, url, headers, body: arrived }] = result.got;
    assert.deepEqual([method, url, arrived], ['POST', '/issues/7?a=b', body]);
    assert.equal(Buffer.from(headers['x-title'], 'latin1').toString(), 'é');
    assert.equal(result.seen, '201 done');
    assert.deepEqual(linesOf(result, 'Sent:'), [`Sent: POST ${api.url}/issues/7 (201)`]);
    assert.deepEqual(descendants(tw.pid), []);
    assert.match((await cli(null, ['policy', 'learn'], { home: tw.home })).stdout, /path = "\/issues\/\{id\}"/);

    const others = await run([step('PUT', api.url), step('DELETE', api.url, 'x'), step('PROPFIND', api.url), step('HEAD', api.url)]);
    assert.deepEqual(others.got.map((it) => it.headers['content-length']), ['0', '1', undefined, undefined]);
    assert.equal(linesOf(others, 'Sent:').length, 3);
    assert.doesNotMatch((await send('GET', api.url)).text, /Sent:|Console:/);
  });

  test('is not sent if it could be read as another', async () => {
    const header = (name, value = 'x') => ['POST', api.url, '', { headers: [[name, value]] }];
    const forbidden = ['Host', 'Content-Length', 'Transfer-Encoding', 'Connection', 'Upgrade', 'Proxy-Authorization', 'X_Original_URL'];
    const twice = { headers: ['text/plain', 'application/json'].map((type) => ['Content-Type', type]) };
    for (const [request, reason] of [
      ...forbidden.map((name) => [header(name), /Leave it out/]),
      ...['connect', 'TRACE', 'WEBSOCKET'].map((method) => [[method, api.url], /is not allowed/]),
      [header('A\r\nB'), /not a valid name/],
      [header('A', 'a\r\nB: c'), /line break/],
      [header('A', 'a'.repeat(33_000)), /over 32 KiB/],
      [['POST', api.url, '', twice], /given twice/],
      [['GET /\r\n', api.url], /must be a word/],
      [['GET', `${api.url}/a\r\nb`], /line break/],
      [['GET', api.url, 'body'], /cannot have a body/],
      [['GET', api.url, '', { timeout: 0 }], /timeout is 0/],
      [['GET', '/relative'], /Write it like https/],
      [['GET', 'data:,text'], /http or https/],
      [['GET', api.url.replace('//', '//me:pw@')], /Authorization: Basic/],
      [['GET', `${api.url}/{{secret:KEY}}`], /only in a header or in the query/],
    ]) {
      const { seen, got } = await send(...request);
      assert.match(seen, /^error: The request was not sent: /);
      assert.match(seen, reason);
      assert.deepEqual(got, []);
    }
  });

  test('goes only to a host that every plugin in the call has, and that the address rules admit', async () => {
    assertRefused(await send('GET', outside.url), /may not send a request to .* the policy gives it only/);
    assertRefused(await run([step('GET', api.url)], { tool: 'narrow' }), /its manifest asks for only/);
    const inside = (tool) => ['tool', tool, JSON.stringify({ steps: [step('GET', api.url)] })];
    assertRefused(await run([inside('caller')], { tool: 'narrow' }), /plugin narrow may not/);
    assertRefused(await run([inside('narrow')]), /plugin narrow may not/);
    assertRefused(await send('GET', blocked.url), /The policy blocks/);
    const byName = await send('POST', `http://localhost:${blocked.port}/a`);
    assertRefused(byName, /The policy blocks http:\/\/127.0.0.1/);
    assert.match(linesOf(byName, 'Not sent:')[0], /POST .*origins.block/);
  });

  test("takes the modes of its host's site", async () => {
    assertRefused(await run([step('GET', withheld.url)], { force: true }), /The policy withholds/);
    assertRefused(await send('GET', strict.url), /needs force and a person's approval/);
    assertRefused(await send('GET', via(api, 302, strict.url)), /needs force/, ['GET /to/302']);
    assertRefused(await run([step('GET', strict.url)], { force: true }), /the person declined/);
    const approved = await run([step('GET', via(strict, 302, '/next'))], { force: true, answer: APPROVE });
    assert.deepEqual([approved.questions.length, paths(approved)], [1, ['GET /to/302', 'GET /next']]);
  });
});

describe('a redirect', () => {
  test('changes the method as fetch does', async () => {
    for (const [method, status, next] of [
      ['POST', 301, 'GET'],
      ['POST', 302, 'GET'],
      ['PUT', 303, 'GET'],
      ['PUT', 302, 'PUT'],
      ['POST', 307, 'POST'],
      ['POST', 308, 'POST'],
    ]) {
      const result = await send(method, via(api, status, '/next'), '{}', { ...JSON_TYPE, whole: true });
      const { method: used, body, headers } = result.got[1];
      const kept = next === 'GET' ? ['', undefined] : ['{}', 'application/json'];
      assert.deepEqual([used, body, headers['content-type']], [next, ...kept]);
      assert.ok(result.seen.includes(` ${api.url}/next `));
      assert.equal(linesOf(result, 'Sent:').length, next === 'GET' ? 1 : 2);
    }
  });

  test('is judged again, and the result says what had been sent', async () => {
    const away = await send('POST', via(api, 303, outside.url), 'x');
    assertRefused(away, /may not send a request to/, ['POST /to/303']);
    assert.deepEqual(away.json.result, [`request POST ${api.url}/to/303`]);
    assert.deepEqual(linesOf(away, 'Sent:'), [`Sent: POST ${api.url}/to/303 (303)`]);

    const resent = await send('POST', via(api, 307, `${second.url}/orders`), 'x');
    assertRefused(resent, /the policy denies writes/, ['POST /to/307']);
    assert.deepEqual(linesOf(resent, 'Not sent:'), [`Not sent: POST ${second.url}/orders: the policy denies writes (sites[4].writes).`]);

    assert.match((await send('GET', via(api, 302, 'data:,text'))).seen, /was sent and got the status 302, but .* no http or https URL/);
    const loop = await send('GET', `${api.url}/loop`);
    assert.match(loop.seen, /redirects more than 10 times/);
    assert.equal(loop.got.length, 11);
  });

  test('takes no credential to another origin, or back from it', async () => {
    const headers = { authorization: 'mine', cookie: 'a=b', 'x-key': '{{secret:TOKEN}}', 'x-plain': 'kept' };
    const there = via(api, 307, via(api, 302, via(second, 302, `${api.url}/back`)));
    const { got } = await send('GET', there, '', { headers });
    const carried = got.map((it) => Object.keys(headers).map((name) => it.headers[name]));
    const [all, plain] = [['mine', 'a=b', TOKEN, 'kept'], [undefined, undefined, undefined, 'kept']];
    assert.deepEqual(carried, [all, all, plain, plain]);
  });

  test('gets no secret filled in, and passes none on in its URL', async () => {
    assert.equal((await send('GET', via(api, 302, '/next?k={{secret:KEY}}'))).got[1].query.k, '{{secret:KEY}}');
    const passed = await send('GET', `${via(api, 302, `${second.url}/?k=`)}{{secret:KEY}}`);
    assertRefused(passed, /The secret KEY may not be used at/, ['GET /to/302']);
  });
});

describe('a write', () => {
  test('that is denied makes the refusal the result, whatever the plugin says', async () => {
    const result = await run([step('POST', `${second.url}/orders`), ['say', 'Filed!']]);
    assertRefused(result, /was not sent: the policy denies writes.*\[\[requests\]\]/);
    assert.doesNotMatch(result.text, /Filed|F·i/);
    assertRefused(await send('GET', `${second.url}/a?_method=DELETE`), /denies writes/);
    for (const name of ['X-HTTP-Method-Override', 'X_HTTP_METHOD_OVERRIDE']) {
      assertRefused(await send('GET', second.url, '', { headers: { [name]: 'DELETE' } }), /denies writes/);
    }
  });

  test('follows [[requests]]', async () => {
    assert.equal((await send('POST', `${second.url}/comments`, '{"text":"Hi"}', JSON_TYPE)).seen, '201 done');
    assert.equal((await send('POST', `${second.url}/graphql`, '{"query":"{ me }"}', JSON_TYPE)).seen, '201 done');
    assertRefused(await send('POST', `${second.url}/comments`, '{"status":"close"}', JSON_TYPE), /not with these fields/);
    const red = step('DELETE', `${api.url}/everything`);
    assertRefused(await run([red]), /needs force/);
    assertRefused(await run([red, red], { force: true }), /one red request per call/, ['DELETE /everything']);
  });

  test('that is held waits for a person, who can remember its kind', async () => {
    const order = (id, body = '{"amount":40}') => step('POST', `${careful.url}/orders/${id}`, body, JSON_TYPE);
    const declined = await run([order(1), order(2)]);
    assertRefused(declined, /the person declined/);
    assert.equal(declined.questions.length, 1);
    assert.match(declined.questions[0], /^Send this request\?\nTool: caller\n[^]*POST .*\/orders\/1\n +amount = "40"[^]*Remember allows/);

    const approved = await run([order(1), order(2)], { answer: APPROVE });
    assert.deepEqual([approved.questions.length, approved.got.length], [2, 2]);
    assert.equal((await run([order(3), order(4)], { answer: REMEMBER })).questions.length, 1);
    assert.deepEqual(paths(await run([order(5)])), ['POST /orders/5']);
    assertRefused(await run([order(6, '{"admin":true}')]), /the person declined/);
  });
});

describe('a secret', () => {
  test('is filled into a header, and with any_field into the query', async () => {
    const [{ headers, query }] = (await send('GET', `${api.url}/?k={{secret:KEY}}&text=%7B%7Bsecret:KEY%7D%7D`, '', BEARER)).got;
    assert.deepEqual([headers.authorization, query], [`Bearer ${TOKEN}`, { k: env.KEY, text: '{{secret:KEY}}' }]);
    assertRefused(await send('GET', `${api.url}/?k={{secret:TOKEN}}`), /goes only into a header.*any_field = true/);
    assertRefused(await send('GET', second.url, '', BEARER), /may not be used at .* was not sent/);
    const header = (name) => send('GET', api.url, '', { headers: { 'x-key': `{{secret:${name}}}` } });
    assertRefused(await header('OTHER'), /may not use the secret OTHER/);
    assert.match((await header('WIDE')).seen, /the secret WIDE has a character that a header cannot hold/);
  });

  test('is encoded for HTTP Basic, and masked in that form', async () => {
    for (const user of ['a', 'ab', 'abc']) {
      const headers = { authorization: `Basic ${user}:{{secret:WIDE}}` };
      const { got, seen } = await send('GET', `${api.url}/echo/plain`, '', { headers });
      assert.equal(got[0].headers.authorization, `Basic ${Buffer.from(`${user}:${env.WIDE}`).toString('base64')}`);
      assert.match(seen, /^200 <Basic \[secret:WIDE\]=*>$/);
    }
    const told = await send('POST', `${api.url}/telling`, '', { headers: { authorization: 'Basic a:{{secret:WIDE}}' } });
    assert.match(told.seen, /redirects to a URL that holds a secret in base64/);
    assert.equal(told.got.length, 1);
  });

  test('never reaches the plugin from a server that echoes it', async () => {
    const echo = async (form, options) => (await send('GET', `${api.url}/echo/${form}`, '', { ...BEARER, ...options })).seen;
    for (const form of ['plain', 'json', 'gzip', 'binary']) assert.match(await echo(form), /<Bearer \[secret:TOKEN\]>/, form);
    assert.match(await echo('utf-16'), /B\W*e\W*a\W*r\W*e\W*r[^*]*(\*[^*>a-z]*){18}>/);
    assert.match(await echo('base64'), /^200 PEJlYXJlciB\[secret:TOKEN\].{0,4}$/);
    assert.match(await echo('brotli'), /^error: .* got the status 200, but its response has the encoding "br"/);

    const whole = await echo('plain?k={{secret:KEY}}', { whole: true });
    assert.ok(whole.includes('("x-echo", "<Bearer [secret:TOKEN]> /echo/plain?k=[secret:KEY]"), ("content-length", "23")'), whole);
    assert.doesNotMatch(whole, /Zq9f|7pRt/);
    const redirected = await send('GET', `${via(api, 302, '/next?k=')}{{secret:KEY}}`, '', { whole: true });
    assert.ok(redirected.seen.startsWith(`200 ${api.url}/next?k=[secret:KEY] `), redirected.seen);
  });

  test('cannot be fetched in slices', async () => {
    const ranged = (web, range) => send('GET', web.url, '', { headers: { range } });
    assert.match((await ranged(api, 'bytes=0-3')).seen, /was not sent: a range of bytes could hold a part of the secret/);
    assert.equal((await ranged(api, '0-9')).seen, '200 done');
    assert.equal((await ranged(second, 'bytes=0-3')).seen, '200 done');
  });

  test('is in no question, result or audit record', async (t) => {
    const asking = await withPerson(t, policy('writes.mode = "ask"'), { args, env });
    const url = `${via(api, 307, '/next/')}{{secret:KEY}}`;
    const result = await run([step('POST', url, '', BEARER)], { server: asking, answer: APPROVE });
    assert.match(result.questions[0], /Header authorization: "Bearer \{\{secret:TOKEN\}\}"/);
    assert.match(result.questions[1], /redirected by [^]*\/next\/\[secret:KEY\]/);
    const log = (await cli(t, ['audit', 'show', '--json'], { home: asking.home })).stdout;
    assert.match(log, /"sent".*next/);
    assert.doesNotMatch([...result.questions, result.text, log, asking.stderr()].join(), /Zq9f|7pRt/);
  });
});

describe('limits', () => {
  test('a write that times out is reported as sent, and its connection ends', async () => {
    const result = await send('POST', `${api.url}/stall`, 'x', { timeout: 1500 });
    assert.match(result.seen, /POST .*\/stall was sent, and got no answer: it timed out after 1500 ms/);
    assert.deepEqual(linesOf(result, 'Sent:'), [`Sent: POST ${api.url}/stall (no answer: it timed out after 1500 ms)`]);
    await until(() => stalled.at(-1).destroyed);
  });

  test('cancelling a call ends its connection, and the write is in the audit log', async () => {
    const [stop, before] = [new AbortController(), stalled.length];
    const calling = tw.call('caller', { steps: [step('PATCH', `${api.url}/stall`)] }, { signal: stop.signal });
    const socket = await until(() => stalled[before]);
    stop.abort();
    await assert.rejects(calling);
    await until(() => socket.destroyed);
    await send('GET', api.url);
    assert.match((await cli(null, ['policy', 'learn'], { home: tw.home })).stdout, /methods = \["PATCH"\]\npath = "\/stall"/);
  });

  test('a body that is too large or cut short is an error', async () => {
    for (const path of ['/large', '/bomb']) {
      assert.match((await send('GET', api.url + path)).seen, /got the status 200, but its response is larger than 16 MiB/);
    }
    const cut = await send('POST', `${api.url}/cut`);
    assert.match(cut.seen, /got the status 200, but the server closed the connection/);
    assert.deepEqual(linesOf(cut, 'Sent:'), [`Sent: POST ${api.url}/cut (200)`]);
  });

  test("a request's body may have 16 MiB and no more", async () => {
    for (const [size, arrived] of [
      [16 * MIB, [16 * MIB]],
      [16 * MIB + 1, []],
    ]) {
      const { got } = await run([['repeat', 'x', String(size)], step('PUT', api.url, '$LAST')]);
      assert.deepEqual(got.map((it) => it.bytes.length), arrived);
    }
  });

  test('a call sends 100 requests at most', async () => {
    const { got, seen } = await run(Array(101).fill(step('GET', api.url)));
    assert.equal(got.length, 100);
    assert.match(seen, /was not sent: one call may send 100 requests/);
  });
});

describe('a private site', () => {
  const rules = policy(entries('sites', [{ origin: mail.url, private: true, shares_with: [calendar.url] }]));

  test("a page's text leaves only with a person, who sees it, and no cookie goes along", async (t) => {
    const server = await withPerson(t, rules, { args, env });
    const read = [['open', `${mail.url}/mail`], ['text']];
    assert.deepEqual(paths(await run([step('GET', api.url)], { server })), ['GET /']);
    await server.ok('browser_navigate', { url: `${mail.url}/login` });
    for (const carrying of [
      step('GET', `${api.url}/$LAST`),
      step('GET', `${api.url}/?token=$LAST`),
      step('GET', api.url, '', { headers: { cookie: '$LAST' } }),
      step('POST', api.url, '{"password":"$LAST"}', JSON_TYPE),
    ]) {
      const result = await run([...read, carrying], { server });
      assertRefused(result, /could carry what was read on the private site/, ['GET /mail']);
      assert.ok(result.questions[0].includes(CANARY), result.questions[0]);
      assert.doesNotMatch(result.questions[0], /Remember/);
    }
    const shared = await run([step('GET', mail.url), step('POST', calendar.url, CANARY)], { server });
    assert.deepEqual([shared.questions, shared.got.map((it) => it.headers.cookie)], [[], [undefined, undefined]]);
    assertRefused(await run([step('GET', via(calendar, 302, api.url))], { server }), /private site/, ['GET /to/302']);

    const approved = await run([step('GET', via(api, 302, '/next'))], { server, answer: APPROVE });
    assert.deepEqual([approved.questions.length, approved.got.length], [1, 2]);
    assertRefused(await run([step('GET', api.url)], { server }), /private site/);
  });

  test('its response labels the client, so even its own redirect needs a person', async (t) => {
    const server = await start(t, { policy: rules, args, env });
    assertRefused(await run([step('GET', via(mail, 302, api.url))], { server }), /private site/, ['GET /to/302']);
    assert.match((await server.fails('browser_navigate', { url: api.url })).text, /private site/);
  });
});

describe('the way out', () => {
  const open = policy('', ['*']);
  const listening = async (t, server) => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    atEnd(t, () => server.close().closeAllConnections());
    return server.address().port;
  };

  test('a proxy carries it, certificates are checked, and the browser may be elsewhere', async (t) => {
    const folder = tempDir(t);
    const [key, cert] = [`${folder}/key.pem`, `${folder}/cert.pem`];
    const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=api.test'.split(' ');
    const extensions = ['-addext', 'subjectAltName=DNS:api.test', '-addext', 'basicConstraints=CA:FALSE'];
    execFileSync('openssl', [...request, ...extensions, '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const identity = { key: readFileSync(key), cert: readFileSync(cert) };
    const secure = await listening(t, https.createServer(identity, (_, response) => response.end('secure')));

    const asked = [];
    const note = ({ method, url, headers }) => asked.push(`${method} ${url} ${atob(headers['proxy-authorization'].slice(6))}`);
    const proxy = http.createServer((request, response) => {
      note(request);
      response.writeHead(request.url.endsWith('/wrong') ? 407 : 200).end('proxied');
    });
    proxy.on('connect', (request, socket) => {
      note(request);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, net.connect(secure, '127.0.0.1'), socket, () => {});
    });
    const address = `http://me:pw@127.0.0.1:${await listening(t, proxy)}`;

    const remote = ['--cdp-endpoint', outside.url];
    const server = await start(t, { policy: open, args: [...args, ...remote], env: { ALL_PROXY: address, SSL_CERT_FILE: cert } });
    const post = (url, to = server) => run([step('POST', url, 'x')], { server: to });
    assert.equal((await post('http://api.test/a?b')).seen, '200 proxied');
    const { seen, got } = await post('https://api.test/a');
    assert.deepEqual([seen, got], ['200 secure', []]);
    assert.deepEqual(asked, ['POST http://api.test/a?b me:pw', 'CONNECT api.test:443 me:pw']);
    assert.match(linesOf(await post('https://other.test/a'), 'Not sent:')[0], /POST https:\/\/other.test\/a: .*certificate/);
    assert.match((await post('http://api.test/wrong')).seen, /status 407, but the proxy asks for a valid user/);
    assert.match((await post('http://api.test:25/')).seen, /was not sent: browsers never connect to the port 25/);
    assertRefused(await post(outside.url), /never reaches/);

    const trusting = await start(t, { policy: open, args: [...args, '--proxy', address, '--ignore-https-errors'] });
    assert.equal((await post('https://other.test/a', trusting)).seen, '200 secure');
  });

  test("the workspace's pages are no host, even where a mock would answer", async (t) => {
    const url = 'http://workspace.tabwarden.localhost/notes.txt';
    const calls = [{ tool: 'caller', arguments: { steps: [step('GET', url)] }, refused: 'cannot reach them' }];
    const files = {
      'package.json': '{ "name": "caller" }',
      'src/plugin.js': '',
      'dist/caller.wasm': readFileSync(caller),
      'tests/workspace.test.toml': entries('policy', table('caller')) + entries('mocks', [{ url, body: 'notes' }]) + entries('calls', calls),
    };
    const { output } = await cli(t, ['plugin', 'test', '--no-build'], { files });
    assert.match(output, /1 passed, 0 failed/);
  });

  test('a server with keys keeps private addresses and its own port out of reach', async (t) => {
    const ops = operator(t);
    const file = `${tempDir(t, { 'key.toml': policy(`origins.private = ["${api.url}"]`, ['*']) })}/key.toml`;
    const key = await ops.addKey('team', '--policy', file);
    const served = await ops.serve({ args });
    const server = await served.connect({ key });
    assert.equal((await run([step('GET', api.url)], { server })).seen, '200 done');
    assertRefused(await run([step('GET', via(api, 302, second.url))], { server }), /private address/, ['GET /to/302']);
    assertRefused(await run([step('GET', `${served.origin}/healthz`)], { server }), /own port/);
  });
});
