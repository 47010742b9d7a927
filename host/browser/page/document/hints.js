// Talks to main-world.js. A page can forge what is said here, so nothing that needs trust rests on it.

let hintChannel = '';

/** @param {string} channel */
export function openChannel(channel) {
  hintChannel = channel;
}

/**
 * @param {'begin' | 'busy' | 'posted' | 'end'} word
 * @returns {boolean} The answer to `busy` or `posted`.
 */
export function askHooks(word) {
  return !dispatchEvent(new CustomEvent(hintChannel, { detail: word, cancelable: true }));
}

/**
 * @param {string} topic
 * @param {(detail: string) => void} listener
 */
export function onHint(topic, listener) {
  addEventListener(`${hintChannel}-${topic}`, (event) => listener(String(Reflect.get(event, 'detail'))));
}
