// A prompt of the browser's own is outside the page, where no tool can see or answer it, and many
// take all input until they are answered. So the page gets what a person's "Cancel" would give it.
// The isolated world cancels the hint `unattended` where a person is there to answer.
import { wrap } from '../wrap.js';

/**
 * Calls that open a prompt: the interface, its method, the kind of prompt, and the error after "Cancel".
 * @type {[string, string, string, string][]}
 */
const DISMISSED = [
  ['MediaDevices', 'getDisplayMedia', 'screen', 'NotAllowedError'],
  ['USB', 'requestDevice', 'device', 'NotFoundError'],
  ['Bluetooth', 'requestDevice', 'device', 'NotFoundError'],
  ['Serial', 'requestPort', 'device', 'NotFoundError'],
  ['PaymentRequest', 'show', 'payment', 'AbortError'],
  ['Navigator', 'share', 'share', 'AbortError'],
  ['EyeDropper', 'open', 'colour', 'AbortError'],
];

/** @param {import('./index.js').SendHint} hint */
export function hookPrompts(hint) {
  const { apply } = Reflect;
  /** @param {string} name */
  const global = (name) => Reflect.get(globalThis, name);

  const soon = queueMicrotask.bind(globalThis);
  /** @param {string} kind After `document.open()`, the isolated world listens again only by then. */
  const tell = (kind) => soon(() => hint('prompt', kind));

  /** @param {string} name */
  const refusal = (name) => Promise.reject(new DOMException('The prompt was dismissed.', name));

  /**
   * @param {unknown} owner
   * @param {string} method
   * @param {(...args: any[]) => string | false} kindOf False for a call that opens no prompt.
   * @param {() => unknown} cancel
   */
  function dismiss(owner, method, kindOf, cancel) {
    wrap(owner, method, (original, self, args) => {
      const kind = kindOf(args[0]);
      if (!kind || !hint('unattended')) return apply(original, self, args);
      tell(kind);
      return cancel();
    });
  }

  for (const [owner, method, kind, error] of DISMISSED) dismiss(global(owner)?.prototype, method, () => kind, () => refusal(error));
  dismiss(global('HID')?.prototype, 'requestDevice', () => 'device', () => Promise.resolve([]));

  /** @param {any} options */
  function kindOfCredential(options) {
    const { publicKey, digital, identity, mediation, signal } = options ?? {};
    // A conditional request only adds to a field's suggestions, and many sign-in pages make one.
    if (mediation === 'conditional' || signal?.aborted) return false;
    return publicKey ? 'passkey' : Boolean(digital || identity?.mode === 'active') && 'identity';
  }
  for (const method of ['get', 'create']) dismiss(global('CredentialsContainer')?.prototype, method, kindOfCredential, () => refusal('NotAllowedError'));

  function cancelPrint() {
    for (const type of ['beforeprint', 'afterprint']) dispatchEvent(new Event(type));
  }
  dismiss(globalThis, 'print', () => 'print', cancelPrint);
  dismiss(Document.prototype, 'execCommand', (command) => typeof command === 'string' && command.toLowerCase() === 'print' && 'print', () => {
    cancelPrint();
    return true;
  });

  // The browser answers these by itself, from what the site has been granted.
  /** @type {[unknown, string, string][]} */
  const permissions = [
    [global('Geolocation')?.prototype, 'getCurrentPosition', 'location'],
    [global('Geolocation')?.prototype, 'watchPosition', 'location'],
    [global('Notification'), 'requestPermission', 'notifications'],
    [global('PushManager')?.prototype, 'subscribe', 'notifications'],
    [global('MediaDevices')?.prototype, 'getUserMedia', 'camera'],
    [Navigator.prototype, 'requestMIDIAccess', 'midi'],
    [global('IdleDetector'), 'requestPermission', 'idle'],
    [globalThis, 'queryLocalFonts', 'fonts'],
    [globalThis, 'getScreenDetails', 'screens'],
  ];
  for (const [owner, method, kind] of permissions) {
    wrap(owner, method, (original, self, args) => {
      tell(kind);
      return apply(original, self, args);
    });
  }
}
