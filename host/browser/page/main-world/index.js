// Runs in the page's own world, to see what no other world can: the short timers and the
// response bodies that an action is still waiting for, its messages to workers, closed shadow
// roots and uncaught errors. The hooks beside this file add the rest.
import { hookCanvas } from './canvas.js';
import { hookClipboard } from './clipboard.js';
import { hookEditors } from './editors.js';
import { hookInternals } from './internals.js';
import { hookMedia } from './media.js';
import { hookPickers } from './pickers.js';
import { hookPrompts } from './prompts.js';
import { wrap } from '../wrap.js';

/** @typedef {(name: string, detail?: unknown) => boolean} SendHint Tells the isolated world. False if that cancelled the event. */

/** Longer timers are for things like hiding a toast, which nobody waits for. */
const LONGEST_DELAY = { loading: 100, acting: 500 };
/** A page with a timer of up to this may have more to show. */
const LONGEST_PENDING = 30_000;
/** A timer that has fired this often in a row is the page's own heartbeat. */
const HEARTBEAT = 3;

/** @param {string} channel */
export default function hook(channel) {
  const { apply } = Reflect;
  const { toString } = Function.prototype;
  const { finally: atLast } = Promise.prototype;
  const now = performance.now.bind(performance);
  const send = dispatchEvent.bind(globalThis);
  const Hint = CustomEvent;
  /** @type {SendHint} */
  const hint = (name, detail) => send(new Hint(`${channel}-${name}`, { detail, cancelable: true }));

  /** @type {Set<unknown>} */
  const pending = new Set();
  /** @type {Set<unknown>} The timers of the last action or load that are too long to wait for. */
  const later = new Set();
  /** @type {Map<string, { count: number, last: number }>} */
  const beats = new Map();
  /** @type {'loading' | 'acting' | null} */
  let phase = 'loading';
  /** @type {Document | null} */
  let heardIn = null;
  let hasPosted = false;
  let hasFailed = false;

  /**
   * @param {string} key
   * @param {number} delay
   */
  function beatsSoFar(key, delay) {
    const beat = beats.get(key);
    return beat && now() - beat.last < delay + 500 ? beat.count : 0;
  }

  wrap(globalThis, 'setTimeout', (original, self, args) => {
    listen();
    const [callback, wait, ...rest] = args;
    const delay = typeof wait === 'number' ? wait : 0;
    if (typeof callback !== 'function' || delay > LONGEST_PENDING) return apply(original, self, args);
    const key = `${delay} ${apply(toString, callback, []).slice(0, 80)}`;
    /** @type {(this: unknown, ...given: unknown[]) => unknown} */
    const fire = function (...given) {
      pending.delete(id);
      later.delete(id);
      if (beats.size > 200) beats.clear();
      beats.set(key, { count: beatsSoFar(key, delay) + 1, last: now() });
      return apply(callback, this, given);
    };
    /** @type {unknown} */
    const id = apply(original, self, [fire, wait, ...rest]);
    const byInput = window.event instanceof UIEvent && window.event.isTrusted;
    const isShort = phase !== null && delay <= LONGEST_DELAY[phase];
    if (phase && (byInput || beatsSoFar(key, delay) < (isShort ? HEARTBEAT : 1))) (isShort ? pending : later).add(id);
    return id;
  });

  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(globalThis, name, (original, self, args) => {
      pending.delete(args[0]);
      later.delete(args[0]);
      return apply(original, self, args);
    });
  }

  for (const name of ['json', 'text', 'arrayBuffer', 'blob']) {
    wrap(Response.prototype, name, (original, self, args) => {
      const body = apply(original, self, args);
      if (!phase) return body;
      pending.add(body);
      return apply(atLast, body, [() => pending.delete(body)]);
    });
  }

  const body = Object.getOwnPropertyDescriptor(Response.prototype, 'body') ?? {};
  wrap(body, 'get', (original, self, args) => {
    const stream = apply(original, self, args);
    if (phase) hint('stream', self.url);
    return stream;
  });
  Object.defineProperty(Response.prototype, 'body', body);

  for (const sender of [Worker, MessagePort, BroadcastChannel, globalThis.ServiceWorker]) {
    wrap(sender?.prototype, 'postMessage', (original, self, args) => {
      // A framework's scheduler gets a task by posting nothing to a port of its own.
      const isTick = sender === MessagePort && !args[0];
      // Only the frame that got the input knows of the action, and it may hand its work to this one.
      const isRelayed = window.event?.type === 'message' && Boolean(Reflect.get(window.event, 'source'));
      hasPosted ||= !isTick && (phase === 'acting' || isRelayed);
      return apply(original, self, args);
    });
  }

  wrap(Element.prototype, 'attachShadow', (original, self, args) => {
    const root = apply(original, self, args);
    if (root.mode === 'closed') hint('closed-root');
    return root;
  });

  hookCanvas(channel);
  hookClipboard(hint);
  hookEditors(hint, channel);
  hookInternals(channel);
  hookMedia(hint);
  hookPickers(hint);
  hookPrompts(hint);

  /** A pop-up's first, empty document hands its window on to the next one, but no listener. */
  function listen() {
    if (heardIn === document) return;
    heardIn = document;
    addEventListener(channel, (event) => {
      const word = Reflect.get(event, 'detail');
      if (word === 'begin' || word === 'end') {
        if (word === 'end' || phase === 'loading') pending.clear();
        if (word === 'begin' && phase !== 'acting') later.clear();
        phase = word === 'begin' ? 'acting' : null;
        return;
      }
      const answers = { busy: pending.size > 0, timer: later.size > 0, failed: hasFailed, posted: hasPosted };
      if (Reflect.get(answers, word)) event.preventDefault();
      if (word === 'posted') hasPosted = false;
    });
    addEventListener('unhandledrejection', () => (hasFailed = true));
    // A picture that is missing stops no app, and a script that is missing does.
    addEventListener('error', ({ target }) => (hasFailed ||= target === globalThis.window || target instanceof HTMLScriptElement), true);
  }
  listen();
}
