// The pages that every server gets. They report by beacon, so that the server can check outcomes.

import { notesSite, pythonDocs, staticFiles } from '../lib/index.js';

const HEAD = '<link rel="icon" href="data:,">';

const counter = (
  onClick,
) => `${HEAD}<title>Counter</title><h1>Counter</h1><p id="out">Count is 0.</p><button>Add one</button>
  <script>let count = 0; document.querySelector('button').onclick = async () => { const now = ++count; ${onClick}; out.textContent = 'Count is ' + now + '.' }</script>`;

export const WRITES = 200;

/** It sends its writes one after another, and reports the median time of one. */
const writer = `${HEAD}<title>Writes</title><script type="module">
  const [body, times] = [JSON.stringify({ text: 'word '.repeat(200), status: '' }), []];
  for (let n = 0; n < ${WRITES}; n++) {
    const began = performance.now();
    await fetch('/team/site/comments', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    times.push(performance.now() - began);
  }
  fetch('/took?ms=' + times.sort((a, b) => a - b)[${WRITES / 2}]);
</script>`;

function table(rows) {
  const row = (n) =>
    `<tr><td>${n}</td><td><a href="/orders/${n}">Order ${n}</a></td><td>Customer ${n % 97}</td><td><button>Edit</button></td></tr>`;
  const body = Array.from({ length: rows }, (_, index) => row(index + 1)).join('');
  return `${HEAD}<title>Orders</title><h1>Orders</h1><table><thead><tr><th>No.<th>Order<th>Customer<th>Action</thead><tbody>${body}</tbody></table>`;
}

export async function benchSite(scope) {
  const web = await notesSite(scope);
  Object.assign(web.routes, {
    '/counter': counter(`navigator.sendBeacon('/counted')`),
    '/counter/slow': counter(`await (await fetch('/counted/slowly', { method: 'POST' })).text()`),
    '/counted': (_request, response) => response.writeHead(204).end(),
    '/counted/slowly': (_request, response) => void setTimeout(() => response.end('ok'), 300),
    '/writes': writer,
    '/team/site/comments': (_request, response) => response.writeHead(204).end(),
    '/took': 'ok',
    '/table/2000': table(2000),
    '/table/20000': table(20_000),
    '/docs/*': staticFiles(pythonDocs),
  });
  return web;
}
