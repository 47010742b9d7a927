// The apps whose sessions are exported. Each run of one has other times, ids and tokens.

import { randomBytes, randomInt } from 'node:crypto';
import { html } from '../lib/index.js';

/** A shop. The header `x-fault` asks for a broken copy. */
export const SHOP = {
  '/': ({ headers }, response) =>
    html(
      response,
      `<title>Shop</title><style>.error::before { content: '! ' } .line { display: flex }</style>
      <h1>Cart</h1><p>Session ${randomBytes(4).toString('hex')}, ${new Date().toISOString()}</p><p id=clock></p><p id=stock></p>
      <label>Item <input id=item></label><button id=add>Add</button><p id=problem class=error hidden></p>
      <table><tr><th>No.<th>Item<th>Price<th>Added<th><tbody id=rows></table>
      <div><div>Total</div><div id=total>$0.00</div></div><div>Free shipping from $4.50</div>
      <div id=note role=status></div><button id=next>Continue</button>
      <script>
        const fault = ${JSON.stringify(headers['x-fault'] ?? '')};
        setInterval(() => {
          clock.textContent = new Date().toLocaleString();
          stock.textContent = 'In stock: ' + Math.floor(Math.random() * 900);
        }, 120);
        let count = 0;
        const sum = () => (total.textContent = '$' + (count * (fault === 'total' ? 45 : 4.5)).toFixed(2));
        add.onclick = async () => {
          problem.hidden = item.value !== '' || fault === 'message';
          problem.innerHTML = 'Name <span hidden>x</span>an item';
          if (item.value === '') return;
          note.textContent = 'Saving…';
          const id = await (await fetch('/items', { method: 'POST' })).text();
          note.textContent = 'Saved at ' + new Date().toLocaleTimeString() + ', token ' + Math.random().toString(36).slice(2);
          if (fault !== 'save') rows.insertRow().innerHTML = '<td>' + id + '<td>' + item.value + '<td>$4.50<td>' + new Date().toDateString() + '<td><button>Put back ' + item.value + '</button>';
          count++;
          sum();
        };
        rows.onclick = ({ target }) => (fault === 'removal' || target.closest('tr').remove(), count--, sum());
        next.onclick = () => (location = '/orders/' + Date.now());
      </script>`,
    ),
  '/items': (_, response) => response.end(String(randomInt(999))),
  '/orders/*': ({ headers, rest }, response) =>
    html(
      response,
      `<h1>${headers['x-fault'] === 'page' ? 'Sign in' : `Order ${rest} placed`}</h1><p id=spinner>Packing</p>
      <script>setTimeout(() => (spinner.outerHTML = '<p>Ready to ship</p>'), 700)</script>`,
    ),
};

/** Each button shows something that a careless locator would miss, or find twice. */
export const AWKWARD = {
  '/frame': `<button onclick="this.after('Framed result')">In a frame</button>`,
  '/popup': `<h1>Pop-up</h1><button onclick="opener.out.append('Signed in'); window.close()">Finish</button>`,
  '/awkward': ({ headers }, response) =>
    html(
      response,
      `<h1>Awkward</h1><p hidden>Twice</p><p>Twice</p><div id=out></div><ul><li>Ann <i id=ann>waits</i><li>Bo <i>done</i></ul>
      <iframe src="http://${headers.host.replace('localhost', '127.0.0.1')}/frame"></iframe><iframe id=inline srcdoc="<p>Inline"></iframe>
      <dialog id=box aria-label=Details><h2>All <b>about</b> it</h2><button onclick="box.close()">Shut</button></dialog>
      <script>
        const add = (markup) => out.insertAdjacentHTML('beforeend', markup);
        const shadow = (mode, markup, light = '') => {
          add('<div>' + light + '</div>');
          out.lastChild.attachShadow({ mode }).innerHTML = markup;
        };
        const shows = {
          Duplicate: () => add('<p>Twice</p><p style="opacity:0">Unseen words</p>'),
          Quotes: () => add('<p role=alert></p>') || (out.lastChild.textContent = 'It\\'s "a" \\\\ /b/ \${c} (d) >> e\\u2028</' + 'script>'),
          Closed: () => shadow('closed', '<h2>Closed heading</h2><p>Closed text</p>'),
          Slotted: () => shadow('open', '<div role=alert><slot></slot></div><p>Before <slot name=x></slot> after</p>', 'Slotted text<b slot=x>middle</b>'),
          Flex: () => add('<div style="display:flex"><span>Sum</span><span>12</span></div><div>Left 5<div>3 more</div></div><h2 aria-hidden=true>Muted</h2>'),
          Toast: () => add('<div role=alert><p style="position:fixed;bottom:0;text-transform:uppercase">Fixed <b>toast</b></p></div>'),
          Inline: () => inline.contentDocument.body.append('Inline result'),
          Later: () => setTimeout(() => (ann.textContent = 'done'), 700),
          Dialog: () => box.showModal(),
          Window: () => open('/popup'),
          Route: () => (location.hash = '/next/12'),
        };
        for (const [name, onclick] of Object.entries(shows)) out.before(Object.assign(document.createElement('button'), { textContent: name, onclick }));
      </script>`,
    ),
};

/** Tells its server what it finds of its browser and of its API. */
export const PROBE = {
  '/api/items': 'real',
  '/found': '',
  '/probe': `<meta name=viewport content="width=device-width"><h1>Probe</h1><button id=probe>Probe</button><p id=out></p><script>
    probe.onclick = async () => {
      const ask = (method) => fetch('/api/items', { method }).then(async (it) => it.status + ' ' + (await it.text()).slice(-12), () => 'failed');
      const { state } = await navigator.permissions.query({ name: 'geolocation' });
      const place = state === 'granted' && (await new Promise((done) => navigator.geolocation.getCurrentPosition(done))).coords.latitude;
      const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
      const found = [innerWidth, devicePixelRatio, navigator.maxTouchPoints > 0, /iPhone/.test(navigator.userAgent), navigator.language, locale, timeZone,
        matchMedia('(prefers-color-scheme: dark)').matches, place, await ask('GET'), await ask('POST')];
      await fetch('/found?' + new URLSearchParams({ found }));
      out.append('Probed ' + 'abcdefg'[out.childNodes.length] + '; ');
    };
  </script>`,
};
