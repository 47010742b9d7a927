// What a page is told about the permissions that a hook answers for, and notifications.
import { replace, replaceGetter, standsIn } from './hooks.js';

/** @typedef {import('./hooks.js').Live} Live */

/** The names that a status has in place of those that a query takes. */
const QUERY_NAMES = new Map([['video_capture', 'camera'], ['audio_capture', 'microphone']]);

/** @param {Live} live */
export function hookQuery(live) {
  replaceGetter(globalThis.PermissionStatus?.prototype, 'state', ({ name }) => (standsIn(live, QUERY_NAMES.get(name) ?? name.replace('_', '-')) ? 'granted' : null));
}

/**
 * The headless shell says "denied" even where it has granted the permission.
 * @param {Live} live
 */
export function hookNotifications(live) {
  const Native = globalThis.Notification;
  if (!Native) return;
  const isGranted = () => live.settings.granted.includes('notifications') && isSecureContext;
  const own = Object.getOwnPropertyDescriptor(Native, 'permission')?.get;
  const isScripted = () => isGranted() && own?.call(Native) !== 'granted';

  replaceGetter(Native, 'permission', () => (isGranted() ? 'granted' : null));
  replace(Native, 'requestPermission', isGranted, async (callback) => {
    await null;
    callback?.('granted');
    return 'granted';
  });
  replace(globalThis.ServiceWorkerRegistration?.prototype, 'showNotification', isScripted, async () => {});
  globalThis.Notification = new Proxy(Native, {
    construct(original, args, type) {
      const notification = Reflect.construct(original, args, type);
      if (!isScripted()) return notification;
      notification.addEventListener('error', (/** @type {Event} */ event) => {
        event.stopImmediatePropagation();
        notification.dispatchEvent(new Event('show'));
      }, { once: true });
      return notification;
    },
  });
}
