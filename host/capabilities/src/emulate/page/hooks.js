// What the hooks of this folder share.
import { wrap } from '#engine/wrap.js';

/**
 * @typedef {object} Settings
 * @property {string | null} userAgent
 * @property {string | null} platform
 * @property {{ width: number, height: number, ratio: number } | null} screen
 * @property {string | null} locale
 * @property {{ latitude: number, longitude: number } | null} place
 * @property {string[]} granted
 * @property {string[]} scripted Those of them that the browser has not granted.
 */

/**
 * @typedef {object} Live
 * @property {Settings} settings
 * @property {Set<string>} hooked
 * @property {Set<() => void>} listeners Called after each change.
 */

/**
 * Whether a hook answers for a permission. A frame that the browser would refuse it is still refused.
 * @param {Live} live
 * @param {string} permission
 */
export function standsIn(live, permission) {
  const policy = Reflect.get(globalThis.document ?? {}, 'featurePolicy');
  const isAllowed = !policy?.features().includes(permission) || policy.allowsFeature(permission);
  return live.settings.scripted.includes(permission) && isSecureContext && isAllowed;
}

/**
 * Replaces a method while `isOn`.
 * @param {unknown} owner
 * @param {string} name
 * @param {() => boolean} isOn
 * @param {(...args: any[]) => unknown} answer
 */
export function replace(owner, name, isOn, answer) {
  wrap(owner, name, (original, self, args) => (isOn() ? answer(...args) : Reflect.apply(original, self, args)));
}

/**
 * @param {object | undefined} owner
 * @param {string} name
 * @param {(self: any) => unknown} value Nothing for the browser's own answer.
 */
export function replaceGetter(owner, name, value) {
  const property = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!property) return;
  wrap(property, 'get', (original, self, args) => value(self) ?? Reflect.apply(original, self, args));
  Object.defineProperty(owner, name, property);
}

/**
 * An instance of one of the browser's classes that has no constructor.
 * @param {{ prototype: object }} type
 * @param {object} fields
 */
export function instanceOf(type, fields) {
  return Object.create(type.prototype, Object.getOwnPropertyDescriptors({ ...fields, toJSON: () => fields }));
}
