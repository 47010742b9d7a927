// What `tabwarden login` runs in a person's browser. It is a bundle of its own, which only reads
// and leaves nothing in the page.
import login from './index.js';

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  lasting: (/** @type {number} */ room, /** @type {string} */ limit) => login.methods.exportLogin(origin, room, limit),
  session: () => ({ origin, ...login.methods.exportSession(origin) }),
  loaded: () => document.readyState === 'complete' || new Promise((done) => addEventListener('load', () => done(true), { once: true })),
};

/**
 * @param {[string, unknown[]]} call A method's name and its arguments.
 * @returns {Promise<string>}
 */
export default async function run([method, args]) {
  return JSON.stringify(await methods[method](...args));
}
