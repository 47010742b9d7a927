// The place, in a browser profile where a real permission would also reach a person's own tabs.
import { wrap } from '#engine/wrap.js';
import { instanceOf, replace, standsIn } from './hooks.js';

const ACCURACY_METRES = 10;
const POSITION_UNAVAILABLE = 2;

/** @param {import('./hooks.js').Live} live */
export function hookGeolocation(live) {
  const isOn = () => standsIn(live, 'geolocation');
  /** @type {Map<number, () => void>} */
  const watches = new Map();
  // Far from the browser's own ids.
  let lastWatch = 1_000_000;
  let lastPlace = JSON.stringify(live.settings.place);

  /**
   * @param {PositionCallback} found
   * @param {PositionErrorCallback} [failed]
   */
  function answer(found, failed) {
    const { place } = live.settings;
    if (!place) return failed?.(instanceOf(GeolocationPositionError, { code: POSITION_UNAVAILABLE, message: 'No place is emulated.' }));
    const coords = instanceOf(GeolocationCoordinates, { ...place, accuracy: ACCURACY_METRES, altitude: null, altitudeAccuracy: null, heading: null, speed: null });
    return found(instanceOf(GeolocationPosition, { coords, timestamp: Date.now() }));
  }

  replace(Geolocation.prototype, 'getCurrentPosition', isOn, (found, failed) => void setTimeout(() => answer(found, failed)));
  replace(Geolocation.prototype, 'watchPosition', isOn, (found, failed) => {
    const id = ++lastWatch;
    const tell = () => void setTimeout(() => watches.has(id) && isOn() && answer(found, failed));
    watches.set(id, tell);
    tell();
    return id;
  });
  wrap(Geolocation.prototype, 'clearWatch', (original, self, args) => (watches.delete(args[0]) ? undefined : Reflect.apply(original, self, args)));
  live.listeners.add(() => {
    const place = JSON.stringify(live.settings.place);
    if (place !== lastPlace) watches.forEach((tell) => tell());
    lastPlace = place;
  });
}
