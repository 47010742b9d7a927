// Fields that a secret went into. The host masks a whole secret wherever it shows. An edit could
// leave a part that the host would not know, so such a field shows only the secret's name.

/** @type {WeakMap<Element, { names: string[], whole: string | null, replaced: boolean }>} */
const secretFields = new WeakMap();

/**
 * @param {Element} field
 * @param {string[]} names The secrets that go into it.
 * @param {string | null} whole The text that holds them, unless it may hold only parts.
 */
export function noteSecrets(field, names, whole) {
  const earlier = secretsIn(field);
  if (names.length === 0) return;
  secretFields.set(field, { names: [...new Set([...earlier, ...names])], whole: earlier.length > 0 ? null : whole, replaced: false });
}

/**
 * @param {Element} field
 * @param {boolean} replaced True when its whole content is replaced, and false when that is undone.
 */
export function noteReplaced(field, replaced) {
  const held = secretFields.get(field);
  if (held) Object.assign(held, { replaced, whole: null });
}

/**
 * @param {Element} field
 * @returns {string[]} The names of the secrets that it may hold.
 */
export function secretsIn(field) {
  const held = secretFields.get(field);
  return held && !held.replaced ? held.names : [];
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function shownValue(field) {
  return shownText(field, field.value);
}

/**
 * @param {Element} field
 * @param {string} text What it holds.
 */
export function shownText(field, text) {
  const [names, whole] = [secretsIn(field), secretFields.get(field)?.whole];
  if (names.length === 0 || text === '' || (whole && text.includes(whole.trim()))) return text;
  return names.map((name) => `[secret:${name}]`).join(' ') + (whole ? ' (edited)' : '');
}
