// Asks the browser whether it knows a locale and a time zone, and how it spells them.
import { PageError } from '../element/errors.js';

/** @param {string} message */
const invalid = (message) => new PageError('invalid', `${message} Nothing was changed.`);

/**
 * @param {string | null} locale
 * @param {string | null} timezone
 */
export function resolveNames(locale, timezone) {
  return { locale: locale && resolveLocale(locale.trim()), timezone: timezone && resolveTimezone(timezone.trim()) };
}

/** @param {string} given */
function resolveLocale(given) {
  try {
    const locale = new Intl.Locale(given.replaceAll('_', '-'));
    const languages = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
    const isKnown = Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0 || (!/^und\b/.test(locale.baseName) && languages.of(locale.language));
    if (isKnown && String(locale) === locale.baseName) return locale.baseName;
  } catch {
    // It is no language tag.
  }
  throw invalid(`${JSON.stringify(given)} is not a locale. Give a language and optionally a region, such as de-DE.`);
}

/** @param {string} given */
function resolveTimezone(given) {
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: given }).resolvedOptions();
    // `Intl` also takes an offset, which cannot be emulated.
    if (/^[a-z]/i.test(timeZone)) return timeZone;
  } catch {
    // It has no such zone.
  }
  const city = (/** @type {string} */ name) => name.split('/').at(-1)?.toLowerCase().replaceAll(' ', '_');
  const near = Intl.supportedValuesOf('timeZone').find((name) => city(name) === city(given));
  throw invalid(`${JSON.stringify(given)} is not a time zone. ${near ? `Did you mean ${near}?` : 'Give an IANA name, such as Europe/Berlin or UTC.'}`);
}
