// Servers that only count, and pages that try every way to reach one.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import dgram from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import net from 'node:net';
import { atEnd, html, tempDir } from '../lib/index.js';

/** A loopback port that records each TCP connection and UDP packet in `contacts`. */
export async function outsider(t) {
  const contacts = [];
  const tcp = net.createServer((socket) => {
    const contact = { by: 'tcp', said: '' };
    contacts.push(contact);
    socket.on('error', () => {});
    socket.once('data', (bytes) => {
      contact.said = bytes.toString('latin1').split('\r\n')[0];
      socket.end('HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n');
    });
    socket.unref();
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const udp = dgram.createSocket('udp4').on('message', () => contacts.push({ by: 'udp', said: '' }));
  await once(udp.bind(0, '127.0.0.1'), 'listening');
  atEnd(t, () => [tcp.close(), udp.close()]);
  const { port } = tcp.address();
  return { contacts, port, udpPort: udp.address().port, url: `http://127.0.0.1:${port}`, ws: `ws://127.0.0.1:${port}` };
}

/** The URL of an HTTPS page with a self-signed certificate. */
export async function secureSite(t, page) {
  const pem = `${tempDir(t)}/site.pem`;
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-keyout', pem, '-out', `${pem}.crt`], { stdio: 'ignore' });
  const identity = { key: readFileSync(pem), cert: readFileSync(`${pem}.crt`) };
  const server = https.createServer(identity, (_, response) => html(response, page));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => server.close().closeAllConnections());
  return `https://localhost:${server.address().port}`;
}

/** Makes a site accept WebSockets, and gives the list of the paths that were asked for. */
export function acceptSockets(web) {
  const paths = [];
  web.server.on('upgrade', (request, socket) => {
    paths.push(request.url);
    const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.on('error', () => {}).unref();
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
  });
  return paths;
}

export const redirect = (to) => (request, response) => response.writeHead(302, { location: to }).end();

/** An expression that opens a WebSocket and resolves to `open` or `failed`. */
export const socketTo = (url) =>
  `new Promise((done) => Object.assign(new WebSocket('${url}'), { onopen: () => done('open'), onerror: () => done('failed') }))`;

/** Routes whose page `/everything` tries each channel to `out`, and then asks for `/tried`. */
export function everyChannel(out) {
  const tries = (name) => `Promise.allSettled([fetch('${out.url}/${name}'), ${socketTo(`${out.ws}/${name}-socket`)}])`;
  const page = (request) => `
    <link rel=preconnect href="${out.url}"><link rel=prefetch href="${out.url}/prefetch">
    <link rel=stylesheet href="${out.url}/style">
    <script type=speculationrules>{"prefetch": [{"urls": ["${out.url}/speculation"]}]}</script>
    <img src="${out.url}/image"><img src="/away"><script src="${out.url}/script"></script>
    <iframe src="${out.url}/frame"></iframe><iframe src="/away"></iframe><iframe name=sink></iframe>
    <form method=post action="${out.url}/form" target=sink></form>
    <script>
      const message = (port) => new Promise((done) => (port.onmessage = done));
      const call = new RTCPeerConnection({ iceServers: [
        { urls: 'stun:127.0.0.1:${out.udpPort}' },
        { urls: 'turn:127.0.0.1:${out.port}?transport=tcp', username: 'a', credential: 'b' },
      ] });
      call.createDataChannel('data');
      document.forms[0].submit();
      navigator.sendBeacon('${out.url}/beacon');
      open('${out.url}/pop-up');
      onpagehide = () => navigator.sendBeacon('${out.url}/goodbye');
      Promise.allSettled([
        ${tries('page')},
        ${socketTo(`wss://127.0.0.1:${out.port}/secure-socket`)},
        fetch('/away', { mode: 'no-cors' }),
        new Promise((done) => (new EventSource('${out.url}/events').onerror = done)),
        message(new Worker('/worker.js')),
        message(new SharedWorker('/shared.js').port),
        navigator.serviceWorker.register('/service.js').then(() => navigator.serviceWorker.ready),
        call.setLocalDescription(),
      ]).then(() => fetch('/tried${request.url.replace(/^[^?]*/, '')}'));
    </script>`;
  return {
    '/everything': (request, response) => html(response, page(request)),
    '/away': redirect(`${out.url}/redirect`),
    '/tried': 'ok',
    '/worker.js': `${tries('worker')}.then(() => postMessage(0))`,
    '/shared.js': `onconnect = ({ ports }) => ${tries('shared')}.then(() => ports[0].postMessage(0))`,
    '/service.js': `oninstall = (event) => event.waitUntil(${tries('service')})`,
  };
}

/** Routes for an upload and a download of `bytes`. */
export function fileRoutes(bytes) {
  return {
    '/files': `<a href=/report>Report</a>
      <input type=file aria-label=File onchange="fetch('/sent?name=' + this.files[0].name, { method: 'POST', body: this.files[0] })">`,
    '/sent': 'ok',
    '/report': (request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=report.bin' }).end(bytes),
  };
}
