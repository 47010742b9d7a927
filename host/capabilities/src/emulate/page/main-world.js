// Runs in the page's own world and in workers, to emulate what the browser has no command for, or
// would do with a real device. It runs again at each change. A hook goes in when it is first needed,
// and steps aside when its setting is off.
import { hookClipboard } from './clipboard.js';
import { hookGeolocation } from './geolocation.js';
import { hookIntl, hookScreen, hookWorkerNavigator } from './identity.js';
import { hookMedia } from './media.js';
import { hookNotifications, hookQuery } from './permissions.js';

/** @typedef {import('./hooks.js').Live} Live */

const KEY = Symbol.for('tabwarden.emulation');

/** @param {import('./hooks.js').Settings} settings */
export default function apply(settings) {
  if (!Object.hasOwn(globalThis, KEY)) Object.defineProperty(globalThis, KEY, { value: { settings, hooked: new Set(), listeners: new Set() } });
  /** @type {Live} */
  const live = Reflect.get(globalThis, KEY);
  live.settings = settings;
  const { userAgent, locale, granted, scripted } = settings;
  const isWorker = !('document' in globalThis);

  /** @type {[string, unknown, (live: Live) => void][]} */
  const hooks = [
    ['navigator', userAgent && isWorker, hookWorkerNavigator],
    ['screen', settings.screen && !isWorker && window !== window.top, hookScreen],
    ['intl', locale && new Intl.NumberFormat().resolvedOptions().locale !== new Intl.NumberFormat(locale).resolvedOptions().locale, hookIntl],
    ['query', scripted.length > 0, hookQuery],
    ['notifications', granted.includes('notifications'), hookNotifications],
    ['geolocation', scripted.includes('geolocation') && !isWorker, hookGeolocation],
    ['media', (scripted.includes('camera') || scripted.includes('microphone')) && !isWorker, hookMedia],
    ['clipboard', scripted.some((name) => name.startsWith('clipboard')) && !isWorker, hookClipboard],
  ];
  for (const [name, isNeeded, hook] of hooks) {
    if (!isNeeded || live.hooked.has(name)) continue;
    live.hooked.add(name);
    hook(live);
  }
  for (const listener of live.listeners) listener();
}
