// `fetch`, over the host's `http` interface.

import { send } from 'tabwarden:plugin/http';

import { fromHost } from './host.js';
import { ToolError } from './reply.js';
import { timeLeft } from './web/abort.js';
import { Request, Response, takeBody } from './web/messages.js';

/**
 * The request is sent, and answered, before this returns its promise.
 * @param {Request | URL | string} input
 * @param {import('./web/messages.js').RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function fetch(input, init) {
  const request = new Request(input, init);
  const { method, headers, signal } = request;
  signal.throwIfAborted();
  if (request.redirect !== 'follow') throw new TypeError('The host follows every redirect. Leave out `redirect`.');
  const [url] = request.url.split('#');
  const body = takeBody(request);
  const timeoutMs = timeLeft(signal);
  try {
    const answer = fromHost(() => send({ method: method.toWellFormed(), url, headers: [...headers], body, timeoutMs }));
    const response = new Response(answer.body, answer);
    return Object.assign(response, { url: answer.url, redirected: answer.url !== url, type: 'basic' });
  } catch (thrown) {
    const error = ToolError.from(thrown);
    if (!error) throw thrown;
    // The types are those of a browser's `fetch`. `ToolError.from` reads the payload.
    const { kind, message } = error;
    const failure = kind === 'timeout' ? new DOMException(message, 'TimeoutError') : new TypeError(message);
    throw Object.assign(failure, { payload: { kind, message } });
  }
}
