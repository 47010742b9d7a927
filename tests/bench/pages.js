// The pages that every server gets. They report by beacon, so that the server can check outcomes.

import { notesSite, pythonDocs, staticFiles } from '../lib/index.js';

const HEAD = '<link rel="icon" href="data:,">';

const counter = (
  onClick,
) => `${HEAD}<title>Counter</title><h1>Counter</h1><p id="out">Count is 0.</p><button>Add one</button>
  <script>let count = 0; document.querySelector('button').onclick = async () => { const now = ++count; ${onClick}; out.textContent = 'Count is ' + now + '.' }</script>`;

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
    '/table/2000': table(2000),
    '/table/20000': table(20_000),
    '/docs/*': staticFiles(pythonDocs),
  });
  return web;
}
