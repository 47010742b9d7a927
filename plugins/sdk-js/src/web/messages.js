// `Request` and `Response`. A body is held whole, so there is no `body` stream.

import { Blob, bytesOf } from './blob.js';
import { FormData, multipart } from './form-data.js';
import { Headers } from './headers.js';

/** @typedef {import('./blob.js').Part | FormData | URLSearchParams | null} BodyInit */
/** @typedef {import('./headers.js').HeadersInit} HeadersInit */

/**
 * @typedef {object} RequestInit
 * @property {string} [method]
 * @property {HeadersInit} [headers]
 * @property {BodyInit} [body]
 * @property {AbortSignal | null} [signal]
 * @property {string} [redirect]
 */

/** @type {WeakMap<Message, Uint8Array>} */
const bodies = new WeakMap();

class Message {
  bodyUsed = false;

  /**
   * @param {BodyInit | undefined} body
   * @param {HeadersInit | undefined} headers
   */
  constructor(body, headers) {
    this.headers = new Headers(headers);
    if (body == null) return;
    const content = body instanceof FormData ? multipart(body) : body;
    const type = typeOf(content);
    const bytes = bytesOf(content);
    // The caller may change its own array later.
    bodies.set(this, type ? bytes : bytes.slice());
    if (type && !this.headers.has('content-type')) this.headers.set('content-type', type);
  }

  async bytes() {
    return takeBody(this)?.slice() ?? new Uint8Array();
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async blob() {
    return new Blob([takeBody(this) ?? ''], { type: this.headers.get('content-type') ?? '' });
  }

  async text() {
    return new TextDecoder().decode(takeBody(this));
  }

  /** @returns {Promise<unknown>} */
  async json() {
    return JSON.parse(await this.text());
  }
}

export class Request extends Message {
  /**
   * @param {Request | URL | string} input
   * @param {RequestInit} [init]
   */
  constructor(input, init = {}) {
    const base = input instanceof Request ? input : undefined;
    const body = init.body ?? (base && takeBody(base));
    super(body, init.headers ?? base?.headers);
    /** @type {string} */
    this.url = base?.url ?? absolute(String(input));
    /** @type {string} */
    this.method = String(init.method ?? base?.method ?? 'GET').toUpperCase();
    /** @type {AbortSignal} */
    this.signal = init.signal ?? base?.signal ?? new AbortController().signal;
    /** @type {string} */
    this.redirect = init.redirect ?? base?.redirect ?? 'follow';
    if (body != null && ['GET', 'HEAD'].includes(this.method)) {
      throw new TypeError(`A ${this.method} request cannot have a body. Set \`method\`, such as 'POST'.`);
    }
  }

  clone() {
    return new Request(this, { body: peekBody(this) });
  }

  get [Symbol.toStringTag]() {
    return 'Request';
  }
}

export class Response extends Message {
  url = '';
  redirected = false;
  type = 'default';

  /**
   * @param {BodyInit} [body]
   * @param {{ status?: number, statusText?: string, headers?: HeadersInit }} [init]
   */
  constructor(body, { status = 200, statusText = '', headers } = {}) {
    super(body, headers);
    this.status = status;
    this.statusText = statusText;
    this.ok = status >= 200 && status < 300;
  }

  /**
   * @param {unknown} value
   * @param {ConstructorParameters<typeof Response>[1]} [init]
   */
  static json(value, init) {
    return new Response(new Blob([JSON.stringify(value)], { type: 'application/json' }), init);
  }

  clone() {
    return Object.assign(new Response(peekBody(this), this), { url: this.url, redirected: this.redirected });
  }

  get [Symbol.toStringTag]() {
    return 'Response';
  }
}

/** @param {Message} message */
export function takeBody(message) {
  const bytes = peekBody(message);
  message.bodyUsed = bytes !== undefined;
  return bytes;
}

/** @param {Message} message */
function peekBody(message) {
  if (message.bodyUsed) throw new TypeError('The body was already read. Use clone() to read it twice.');
  return bodies.get(message);
}

/**
 * @param {NonNullable<BodyInit>} body
 * @returns {string} The Content-Type that it implies, if any.
 */
function typeOf(body) {
  if (body instanceof Blob) return body.type;
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return '';
  if (body instanceof URLSearchParams) return 'application/x-www-form-urlencoded;charset=UTF-8';
  // A browser would send "[object Object]".
  if (typeof body === 'object') {
    throw new TypeError('A body is a string, bytes, a Blob, a FormData or URLSearchParams. For JSON, use JSON.stringify.');
  }
  return 'text/plain;charset=UTF-8';
}

/** @param {string} url */
function absolute(url) {
  const parsed = URL.parse(url);
  if (!parsed) throw new TypeError(`${JSON.stringify(url)} is not an absolute URL, such as https://example.com/path.`);
  return parsed.href;
}
