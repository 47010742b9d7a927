// Talks to the hooks in main-world/. A page can forge what is said here, so nothing that needs trust rests on it.

let hintChannel = '';

/** @param {string} channel */
export function openChannel(channel) {
  hintChannel = channel;
}

/**
 * @param {'begin' | 'busy' | 'posted' | 'timer' | 'failed' | 'end'} word
 * @returns {boolean} The answer, for a word that is a question.
 */
export function askHooks(word) {
  return !dispatchEvent(new CustomEvent(hintChannel, { detail: word, cancelable: true }));
}

/**
 * @param {string} topic
 * @param {(detail: string, event: Event) => void} listener
 */
export function onHint(topic, listener) {
  addEventListener(`${hintChannel}-${topic}`, (event) => listener(String(Reflect.get(event, 'detail')), event), true);
}

/**
 * Asks a hook about an element. It answers at once, with a hint.
 * @param {Element} element
 * @param {string} topic
 * @param {string} detail
 * @param {string} replyTopic
 * @returns {string | null} Null if no hook answered.
 */
export function askAbout(element, topic, detail, replyTopic) {
  let reply = null;
  const listener = (/** @type {Event} */ event) => void (reply = String(Reflect.get(event, 'detail')));
  addEventListener(`${hintChannel}-${replyTopic}`, listener);
  EventTarget.prototype.dispatchEvent.call(element, new CustomEvent(`${hintChannel}-${topic}`, { detail, bubbles: true, composed: true }));
  removeEventListener(`${hintChannel}-${replyTopic}`, listener);
  return reply;
}
