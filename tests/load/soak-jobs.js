// The soak's page, and the short jobs that it does there. A job ends at the first call that fails.

import { EventEmitter } from 'node:events';
import { site } from '../lib/index.js';

const PAGE = `<title>Soak</title><input aria-label=Note id=note><input type=file aria-label=File><a href=/report>Report</a><ul id=list></ul>
  <button onclick="console.error('added', { list }); list.innerHTML += '<li><a href=#>Item</a>'">Add</button>
  <button onclick="fetch('/write', { method: 'POST', body: JSON.stringify({ note: note.value }) }).catch(() => {})">Save</button>
  <button onclick="fetch('/mocked')">Fetch</button>`;

export async function soakSite(t) {
  const arrivals = new EventEmitter();
  const web = await site(t, {
    '/': PAGE,
    '/write': 'ok',
    '/never/*': (request) => arrivals.emit(request.rest),
    '/report': (_request, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=report.txt' }).end('The report'),
  });
  return { ...web, arrivals };
}

export function jobsOn(web) {
  let count = 0;
  const act = (call, action, more, options) => call('browser_interact', { action, timeout: 1000, ...more }, options);
  const click = (call, name, options) => act(call, 'click', { text: name, exact: true }, options);
  const recording = (kind) => async (call) => {
    await call('browser_record', { action: 'start', kind });
    await click(call, 'Add');
    await call('browser_record', { action: 'stop' });
  };
  /** Cancels a call once it is known to run. */
  const cancelling = (tool, argumentsFor) => async (call) => {
    const [id, stop] = [String(++count), new AbortController()];
    web.arrivals.once(id, () => stop.abort());
    await call(tool, argumentsFor(`${web.url}/never/${id}`), { signal: stop.signal }).finally(() => web.arrivals.removeAllListeners(id));
  };
  return {
    open: (call) => call('browser_navigate', { url: web.url }),
    refusal: (call) => call('evaluate_script', { script: '1' }, { mayBeRefused: true }),
    script: (call) => call('evaluate_script', { script: 'document.title', force: true }),
    async read(call) {
      await call('browser_snapshot');
      await call('extract', { what: 'text' });
      await call('get_console_messages');
    },
    screenshot: (call) => call('browser_screenshot'),
    click: (call) => click(call, 'Add'),
    upload: (call) => act(call, 'upload', { label: 'File', values: ['report.txt'] }),
    download: (call) => click(call, 'Report'),
    async heldWrite(call) {
      await act(call, 'fill', { label: 'Note', value: `note-${++count}` });
      await click(call, 'Save', { mayBeRefused: true });
    },
    async mock(call) {
      await call('browser_route', { action: 'add', pattern: '**/mocked', status: 200, body: 'Mock' });
      await click(call, 'Fetch');
      await call('browser_route', { action: 'remove' });
    },
    har: recording('har'),
    video: recording('video'),
    cancelledLoad: cancelling('browser_navigate', (url) => ({ url })),
    cancelledScript: cancelling('evaluate_script', (url) => ({ script: `fetch('${url}')`, force: true })),
  };
}
