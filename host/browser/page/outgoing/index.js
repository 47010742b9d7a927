// Runs in each page's and worker's own world. It tells the host which timer a request comes from,
// and puts WebSocket messages to the policy, since the browser cannot pause those.
import { keepOpener } from './new-tabs.js';
import { hintRequests } from './requests.js';
import { withholdSharedWorkers } from './shared-workers.js';
import { slowCode, watchEvents } from './slow-code.js';
import { watchSockets } from './sockets.js';
import { watchTimers } from './timers.js';

/**
 * @param {object} given
 * @param {string} given.name Of the binding that posts to the host.
 * @param {boolean} given.holds Whether a message waits for the host's answer.
 * @param {boolean} given.isBesideUser Whether its requests are judged, in a profile whose other tabs' are not.
 */
export default function install({ name, holds, isBesideUser }) {
  const answerName = `${name}_answer`;
  if (Object.hasOwn(globalThis, answerName)) return;
  const { stringify } = JSON;
  /** @type {((text: string) => void) | undefined} */
  let binding;

  // In the first document of a tab, the binding may arrive after this script.
  function takeBinding() {
    binding ??= Reflect.get(globalThis, name);
    Reflect.deleteProperty(globalThis, name);
  }
  takeBinding();

  if (isBesideUser) {
    withholdSharedWorkers();
    keepOpener();
  }

  if ('document' in globalThis) watchEvents();
  const currentTimer = watchTimers();
  /** @param {object} fields */
  function post(fields) {
    takeBinding();
    binding?.(stringify({ ...fields, timer: currentTimer() }));
  }

  hintRequests(post, currentTimer);
  Object.defineProperty(globalThis, `${name}_slow`, { value: slowCode });
  Object.defineProperty(globalThis, answerName, { value: watchSockets(post, holds) });
}
