// The user agent, the screen and the locale, where the browser's own overrides do not reach.
import { wrap } from '#engine/wrap.js';
import { replaceGetter } from './hooks.js';

/** @typedef {import('./hooks.js').Live} Live */

const FORMATS = ['Collator', 'DateTimeFormat', 'DisplayNames', 'DurationFormat', 'ListFormat', 'NumberFormat', 'PluralRules', 'RelativeTimeFormat', 'Segmenter'];

/** @param {Live} live */
export function hookWorkerNavigator(live) {
  const navigatorType = Object.getPrototypeOf(navigator);
  replaceGetter(navigatorType, 'userAgent', () => live.settings.userAgent);
  replaceGetter(navigatorType, 'platform', () => live.settings.platform);
}

/**
 * A frame in another process than its tab is told of the real screen.
 * @param {Live} live
 */
export function hookScreen(live) {
  replaceGetter(globalThis, 'devicePixelRatio', () => live.settings.screen?.ratio);
  for (const name of ['width', 'availWidth']) replaceGetter(Screen.prototype, name, () => live.settings.screen?.width);
  for (const name of ['height', 'availHeight']) replaceGetter(Screen.prototype, name, () => live.settings.screen?.height);
}

/**
 * A pop-up starts in its opener's process, where it cannot set the locale. If it then moves to
 * another, its first scripts run before the locale has been set there.
 * @param {Live} live
 */
export function hookIntl(live) {
  /**
   * @param {unknown[]} args
   * @param {number} at Where the locales are among them.
   */
  function localized(args, at) {
    const given = args[at];
    const isDefault = given === undefined || given === 'default' || (Array.isArray(given) && given.length === 0);
    return isDefault && live.settings.locale ? Object.assign([...args], { [at]: live.settings.locale }) : args;
  }

  for (const name of FORMATS.filter((each) => each in Intl)) {
    Reflect.set(Intl, name, new Proxy(Reflect.get(Intl, name), {
      apply: (original, self, args) => Reflect.apply(original, self, localized(args, 0)),
      construct: (original, args, type) => Reflect.construct(original, localized(args, 0), type),
    }));
  }
  for (const { prototype } of [Date, Number, BigInt, String]) {
    for (const name of Object.getOwnPropertyNames(prototype).filter((each) => /^(toLocale|localeCompare)/.test(each))) {
      wrap(prototype, name, (original, self, args) => Reflect.apply(original, self, localized(args, name === 'localeCompare' ? 1 : 0)));
    }
  }
}
