// Mock models on loopback. Each makes the calls that it was given, one to a turn, and then stops.
// Each returns { url, requests, results }: what it was sent, and each call's result as text.

import { site } from '../lib/index.js';

async function model(t, route, resultsIn, answer) {
  const mock = { requests: [], results: [] };
  const web = await site(t, {
    [route]: (request, response) => {
      const body = JSON.parse(request.body);
      mock.requests.push(body);
      mock.results = resultsIn(body);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(answer(mock.results.length).map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    },
  });
  return Object.assign(mock, { url: web.crossUrl });
}

/** OpenAI's Responses API. Codex's model reaches MCP tools from `scripts`, which it gives to the tool `exec`. */
export function openaiModel(t, scripts) {
  const text = (output) => (typeof output === 'string' ? output : output.map((part) => part.text).join('\n'));
  const resultsIn = (body) =>
    body.input.filter((item) => item.type === 'custom_tool_call_output').map((item) => text(item.output));
  return model(t, '/responses', resultsIn, (turn) => {
    const input = `// @exec: {"yield_time_ms": 300000, "max_output_tokens": 50000}\n${scripts[turn]}`;
    const item =
      turn < scripts.length
        ? { type: 'custom_tool_call', call_id: `call_${turn}`, name: 'exec', input }
        : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
    const response = { id: `response_${turn}` };
    return [
      { type: 'response.created', response },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response },
    ];
  });
}

/** The Gemini API. `calls` are { name, args }. */
export function geminiModel(t, calls) {
  const resultsIn = (body) =>
    body.contents
      .flatMap((content) => content.parts)
      .filter((part) => part.functionResponse)
      .map((part) => Object.values(part.functionResponse.response).join('\n'));
  return model(t, '/v1beta/models/*', resultsIn, (turn) => {
    const part = turn < calls.length ? { functionCall: calls[turn] } : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  });
}
