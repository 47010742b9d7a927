// A person who answers questions, and a site that says which writes reached it.

import { WebSocketServer } from 'ws';
import { atEnd, html, site, start, until } from '../lib/index.js';

export const ASK = 'version = 2\n[writes]\nmode = "ask"\n';
export const DENY = 'version = 2\n[writes]\nmode = "deny"\n';

export const APPROVE = { action: 'accept', content: { approve: true } };
export const REMEMBER = { action: 'accept', content: { approve: true, remember: true } };
export const DECLINE = { action: 'decline' };

/** A server whose `person` gives `person.answer`, a result or a function, and keeps `questions` and `forms`. */
export async function withPerson(t, policy, options = {}) {
  const person = { answer: DECLINE, questions: [], forms: [] };
  const elicit = ({ params }) => {
    person.questions.push(params.message);
    person.forms.push(params.requestedSchema);
    return typeof person.answer === 'function' ? person.answer(params.message) : person.answer;
  };
  const tw = await start(t, { policy, elicit, ...options });
  /** Runs a call with this answer, and adds the `questions` that it caused to its result. */
  const answering = async (answer, name, args) => {
    const before = person.questions.length;
    person.answer = answer;
    return { ...(await tw.call(name, args)), questions: person.questions.slice(before) };
  };
  const click = (answer, text = 'Go', more = {}) => answering(answer, 'browser_interact', { action: 'click', text, ...more });
  return { ...tw, person, answering, click };
}

/** A page with a button `Go` that runs `script`. `post(path, body)` sends JSON, and reports how it ended. */
export const page = (script, more = '') => `<title>App</title><button id=go>Go</button>${more}<script>
  const report = (outcome) => fetch('/outcome/' + outcome);
  const post = (path, body = {}, method = 'POST') =>
    fetch(path, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) })
      .then(() => report('done'), () => report('failed'));
  go.onclick = async () => { ${script} };
</script>`;

/** A site that accepts anything under `/api`, and WebSocket `messages`. `writes()` lists what reached `/api`. */
export async function app(t, routes = {}) {
  const accept = (request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    html(response, 'Saved');
  };
  const web = await site(t, { '/api/*': accept, '/outcome/*': 'ok', ...routes });
  const messages = [];
  const sockets = new WebSocketServer({ server: web.server });
  sockets.on('connection', (socket) => socket.on('error', () => {}).on('message', (data) => messages.push(String(data))));
  atEnd(t, () => sockets.clients.forEach((socket) => socket.terminate()));
  const writes = () => web.seen(({ path, method }) => path.startsWith('/api/') && method !== 'OPTIONS');
  const heard = (text) => until(() => messages.includes(text), () => `the message ${text}, not only ${messages}`);
  return { ...web, writes, messages, sockets, heard };
}

/** The lines of a result that start with `words`. */
export const linesOf = (result, words) => result.text.split('\n').filter((line) => line.startsWith(words));
