// Shows the host each WebSocket message and, if the policy may hold one, waits for its answer.
import { wrap } from '../wrap.js';
import { isInInputEvent, sinceInput } from './timers.js';

/** The host does not read a longer message. */
const MAX_TEXT = 256 << 10;
const OPEN = 1;

/**
 * @param {(fields: object) => void} post
 * @param {boolean} holds
 * @returns {(id: string, allowed: boolean) => boolean} Takes the host's answer, and says whether the socket was still open.
 */
export function watchSockets(post, holds) {
  const { apply } = Reflect;
  const world = Math.random().toString(36).slice(2);
  let count = 0;
  /** @type {Map<string, { socket: object, answer: (allowed: boolean) => void }>} */
  const waiting = new Map();
  /** @type {WeakMap<object, () => void>} A socket closes once its messages have their answers. */
  const closing = new WeakMap();

  /** @param {object} socket */
  const isWaiting = (socket) => [...waiting.values()].some((each) => each.socket === socket);

  /**
   * @param {{ url: string, protocol?: string }} socket
   * @param {unknown} data
   * @param {(allowed: boolean) => void} answer
   */
  function show(socket, data, answer) {
    const id = `${world}-${++count}`;
    if (holds) waiting.set(id, { socket, answer });
    const isText = typeof data === 'string';
    const isLong = isText && data.length > MAX_TEXT;
    const text = isText && !isLong ? data.toWellFormed() : null;
    post({ message: { id, url: socket.url, protocol: socket.protocol ?? '', text, isLong, inInputEvent: isInInputEvent(), sinceInput: sinceInput() } });
    if (!holds) answer(true);
  }

  wrap(globalThis.WebSocket?.prototype, 'send', (original, socket, args) => {
    if (args.length === 0 || socket?.readyState !== OPEN) return apply(original, socket, args);
    if (closing.has(socket)) return;
    const data = holds ? frozen(args[0]) : args[0];
    show(socket, data, (allowed) => allowed && apply(original, socket, [data]));
  });

  wrap(globalThis.WebSocket?.prototype, 'close', (original, socket, args) => {
    if (!isWaiting(socket)) return apply(original, socket, args);
    closing.set(socket, () => apply(original, socket, args));
  });

  // A stream's writer is the only way into it.
  const streams = Reflect.get(globalThis, 'WebSocketStream');
  const opened = streams && Object.getOwnPropertyDescriptor(streams.prototype, 'opened');
  /** @type {WeakMap<object, Promise<object>>} */
  const infos = new WeakMap();
  if (opened) {
    wrap(opened, 'get', (original, socket, args) => {
      const known = infos.get(socket) ?? apply(original, socket, args).then((/** @type {{ writable: WritableStream }} */ info) => {
        const writer = info.writable.getWriter();
        /** @param {unknown} chunk */
        async function write(chunk) {
          const data = frozen(chunk);
          if (await new Promise((resolve) => show(socket, data, resolve))) await writer.write(data);
        }
        return { ...info, writable: new WritableStream({ write, close: () => writer.close(), abort: (reason) => writer.abort(reason) }) };
      });
      infos.set(socket, known);
      return known;
    });
    Object.defineProperty(streams.prototype, 'opened', opened);
  }

  return (id, allowed) => {
    const held = waiting.get(id);
    waiting.delete(id);
    if (!held) return false;
    const isOpen = (Reflect.get(held.socket, 'readyState') ?? OPEN) === OPEN;
    held.answer(allowed && isOpen);
    if (closing.has(held.socket) && !isWaiting(held.socket)) closing.get(held.socket)?.();
    return isOpen;
  };
}

/**
 * The data as it is now, since the page may change a buffer while its message waits.
 * @param {unknown} data
 */
function frozen(data) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  const tag = Object.prototype.toString.call(data);
  if (tag === '[object ArrayBuffer]') return /** @type {ArrayBuffer} */ (data).slice(0);
  return /^\[object (Blob|File)\]$/.test(tag) ? data : `${data}`;
}
